// A page holds other people's code and fonts, whose licences must go with them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathOfBundled } from '../bundled-files.ts';
import { PACKAGE_ROOT } from '../installation.ts';

const IN_THE_PLAYER = ['three', 'libtess', 'culori', 'assemblyscript'];
const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const FONT_LICENCES = ['fonts/Inter-LICENSE.txt', 'fonts/DejaVu-LICENSE.txt'];

const textOf = (file: string): string => readFileSync(file, 'utf8');

function licencesIn(folder: string): string {
  const { name, license } = JSON.parse(textOf(join(folder, 'package.json')));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} (${license})`, ...files.map((file) => textOf(join(folder, file)).trim())].join('\n\n');
}

/** The licences of the player, and of what is in the files that a worker was bundled from. */
export function creditsOf(sources: readonly string[], hasFonts: boolean): string {
  const isOwn = (file: string): boolean => file.startsWith(join(PACKAGE_ROOT, 'dist')) || !PACKAGE_FOLDER.test(file);
  // The built chunks name each package that went into them, in comments.
  const chunks = sources.filter(isOwn).map(textOf).join('\n');
  const isUsed = (name: string): boolean => IN_THE_PLAYER.includes(name) || chunks.includes(`node_modules/${name}/`);
  const bundled = textOf(join(PACKAGE_ROOT, 'dist', 'THIRD-PARTY-NOTICES.txt'))
    .split(/\n\n-{80}\n\n/)
    .filter((notice) => isUsed(notice.slice(0, notice.indexOf(' '))));
  const installed = new Set(sources.filter((file) => !isOwn(file)).flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const fonts = hasFonts ? FONT_LICENCES.map(pathOfBundled).map(textOf) : [];
  return [licencesIn(PACKAGE_ROOT), ...bundled, ...[...installed].map(licencesIn), ...fonts].join('\n\n* * *\n\n');
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** Parts of its standard library are compiled into the kernel, where the bundler does not see them. */
const IN_THE_KERNEL = 'node_modules/assemblyscript';

function bundledPackages({ outputs }: Metafile): string[] {
  const inputs = Object.values(outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set([...folders, IN_THE_KERNEL])].sort();
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  // MathJax's font packages have no licence file, and declare the same licence as MathJax itself.
  if (files.length === 0 && name.startsWith('@mathjax/')) return `${name} ${version} (${license})\n\nSee @mathjax/src.`;
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licence of each package whose code is in the bundle. */
export function licenceNotices(metafile: Metafile): string {
  const preface = "Kinora's built files contain the software below. The fonts' licences are in assets/fonts.";
  return `${[preface, ...bundledPackages(metafile).map(noticeOf)].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

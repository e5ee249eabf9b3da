import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUNDLED_FILES, originOfBundled } from '../src/jobs/bundled-files.ts';

/** Copies the fonts that ship with Kinora, and their licences, out of the packages that they come in. */
export function copyFonts(assets: string): void {
  for (const name of Object.keys(BUNDLED_FILES)) {
    const copy = join(assets, name);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(originOfBundled(name), copy);
  }
}

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { checkChoice } from '../math/check.ts';
import { PACKAGE_ROOT, RUNS_FROM_SOURCE } from './installation.ts';

const INTER = '@expo-google-fonts/inter';

/** The files that ship in dist/assets, each with the development package that the build takes it from. */
export const BUNDLED_FILES: Readonly<Record<string, string>> = {
  'fonts/Inter-Regular.ttf': `${INTER}/400Regular/Inter_400Regular.ttf`,
  'fonts/Inter-Bold.ttf': `${INTER}/700Bold/Inter_700Bold.ttf`,
  'fonts/Inter-Italic.ttf': `${INTER}/400Regular_Italic/Inter_400Regular_Italic.ttf`,
  'fonts/Inter-BoldItalic.ttf': `${INTER}/700Bold_Italic/Inter_700Bold_Italic.ttf`,
  'fonts/Inter-LICENSE.txt': `${INTER}/LICENSE_FONT`,
  'fonts/DejaVuSans.ttf': 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
  'fonts/DejaVu-LICENSE.txt': 'dejavu-fonts-ttf/LICENSE',
};

export function originOfBundled(name: string): string {
  return createRequire(import.meta.url).resolve(BUNDLED_FILES[name]);
}

export function pathOfBundled(name: string): string {
  checkChoice('A bundled file', name, Object.keys(BUNDLED_FILES));
  return RUNS_FROM_SOURCE ? originOfBundled(name) : join(PACKAGE_ROOT, 'dist', 'assets', name);
}

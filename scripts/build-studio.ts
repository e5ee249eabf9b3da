import type { Metafile } from 'esbuild';
import { buildForBrowsers } from './build-browser.ts';

/** Builds the studio's page and its worker into dist/studio. */
export function buildStudio(): Promise<Metafile> {
  return buildForBrowsers({
    entryPoints: {
      page: 'src/studio/page.tsx',
      style: 'src/studio/styles/page.css',
      worker: 'src/studio/worker/main.ts',
    },
    outdir: 'dist/studio',
    // The server has the fonts that films are lettered with.
    external: ['../fonts/*'],
  });
}

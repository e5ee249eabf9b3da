// The text of an exported page. All that comes from the film is in base 64, so none of it can be taken for markup.

import { deflateSync } from 'node:zlib';
import { KinoraError } from '../../math/error.ts';
import { escaped } from '../../math/words.ts';
import { VERSION } from '../installation.ts';
import { pack } from './pack.ts';
import { REEL_TYPE, REEL_VERSION, type Reel } from './reel.ts';

export interface PageParts {
  readonly reel: Reel;
  /** The source of `kinora/player`. */
  readonly player: string;
  readonly title: string;
  /** A CSS colour, which shows until the film does. */
  readonly background: string;
  readonly loops: boolean;
  readonly credits: string;
}

/** Well within the longest string that a browser can hold. */
export const PAGE_LIMITS = { megabytes: 256 } as const;

/** The page can run what is in it, and reach nothing else. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  'worker-src blob:',
  "style-src 'unsafe-inline'",
  'img-src data:',
].join('; ');

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="8" fill="#5c9fe0"/><path d="M6 4.5v7L11.5 8z" fill="#fff"/></svg>',
)}`;

const START = `
const bytes = Uint8Array.from(atob(document.getElementById('player').textContent), (it) => it.charCodeAt(0));
new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text().then((textContent) => {
  document.head.append(Object.assign(document.createElement('script'), { type: 'module', textContent }));
});`;

function squeezed(data: Uint8Array | string): string {
  const bytes = deflateSync(data);
  if (bytes.length <= PAGE_LIMITS.megabytes * 1e6) return bytes.toString('base64');
  throw new KinoraError(
    `The film's files come to ${Math.round(bytes.length / 1e6)} MB, and a page holds ${PAGE_LIMITS.megabytes} MB.`,
    {
      remedy: 'Use smaller models and data, or render a video.',
    },
  );
}

/** One file that plays a reel. */
export function pageHtml({ reel, player, title, background, loops, credits }: PageParts): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Kinora ${VERSION}">
<meta name="theme-color" content="${background}">
<title>${escaped(title)}</title>
<link rel="icon" href="${ICON}">
<style>html, body { height: 100%; margin: 0; background: ${background} } kinora-player { height: 100% }</style>
</head>
<body>
<kinora-player autoplay autofocus${loops ? ' loop' : ''}>
<script type="${REEL_TYPE}" data-version="${REEL_VERSION}">${squeezed(pack(reel))}</script>
</kinora-player>
<noscript><p style="position: fixed; top: 0; padding: 1em; background: #fff">This film needs JavaScript.</p></noscript>
<script id="player" type="application/octet-stream">${squeezed(player)}</script>
<script>${START}
</script>
<template id="licences">
${escaped(credits)}
</template>
</body>
</html>
`;
}

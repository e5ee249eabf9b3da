// Exports pages with the built command line, and opens them from disk.
import { pathToFileURL } from 'node:url';
import { inflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { unpack } from '../../src/jobs/page/pack.ts';
import type { Reel } from '../../src/jobs/page/reel.ts';
import type { KinoraPlayer } from '../../src/player/index.ts';
import { openPage, type TestPage } from '../support/browser.ts';
import type { folderWith } from '../support/folder.ts';
import { readPicture } from '../support/pictures.ts';

type Folder = ReturnType<typeof folderWith>;

export function reelOf(html: string): Reel {
  const [, text] = /kinora-reel"[^>]*>([^<]*)/.exec(html) ?? [];
  return unpack(inflateSync(Buffer.from(text, 'base64'))) as Reel;
}

/** Runs a function in the page, on its first player, once that is open. */
export async function withPlayer<T, A>(page: TestPage, work: (player: KinoraPlayer, argument: A) => T, argument?: A) {
  await page.evaluate(() =>
    customElements.whenDefined('kinora-player').then(() => document.querySelector('kinora-player')?.ready),
  );
  return page
    .locator('kinora-player')
    .first()
    .evaluate(work as never, argument) as Promise<Awaited<T>>;
}

/** The page of a film, open and not yet playing. */
export async function pageOf(folder: Folder, args: string, options: Parameters<typeof openPage>[1] = {}) {
  const { status, stderr } = await folder.kinora(`render ${args} -o page.html`);
  expect(status, stderr).toBe(0);
  const address = pathToFileURL(folder.path('page.html')).href;
  const page = await openPage(address, { viewport: { width: 640, height: 480 }, reducedMotion: 'reduce', ...options });
  await withPlayer(page, () => undefined);
  return page;
}

/** What the canvas shows at a time. */
export async function pictureAt(page: TestPage, time: number) {
  const seek = (player: KinoraPlayer, time: number) =>
    new Promise<string>((resolve) => {
      // A WebGL canvas can be read only in the animation frame that draws it.
      const read = () => resolve(player.shadowRoot?.querySelector('canvas')?.toDataURL() ?? '');
      player.addEventListener('timeupdate', () => requestAnimationFrame(read), { once: true });
      player.currentTime = time;
    });
  return readPicture(Buffer.from((await withPlayer(page, seek, time)).split(',')[1], 'base64'));
}

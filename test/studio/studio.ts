// The few things that every job does in the studio's page.
import { existsSync } from 'node:fs';
import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import type { Sample } from '../../src/scene/take.ts';
import { openPage } from '../support/browser.ts';
import { folderWith } from '../support/folder.ts';
import { serve } from './serve.ts';

/** A new folder with the studio open on it, in a browser of laptop size. */
export async function openStudio(files: Record<string, string>, film?: string, { webgl = false } = {}) {
  const folder = folderWith(files);
  const server = await serve(folder, film);
  const page = await openPage(server.url.href, { viewport: { width: 1280, height: 720 }, webgl });
  page.setDefaultTimeout(60_000);
  await page.locator('.picture canvas').waitFor();
  const dragFrom = async (x: number, y: number, across: number, down: number) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + across, y + down, { steps: 2 });
    await page.mouse.up();
  };
  const saved = () => page.getByRole('status', { name: 'Saving' }).getByText('Saved', { exact: true }).waitFor();
  const studio = {
    page,
    folder,
    server,
    saved,
    dragFrom,
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    field: (name: string) => page.getByLabel(name, { exact: true }),
    tab: (name: string) => page.getByRole('tab', { name }).click(),
    select: (name: string) => page.getByRole('treeitem', { name, exact: true }).click(),
    lastCommand: () => page.getByRole('status', { name: 'Last command' }).textContent(),
    async menu(top: string, ...items: string[]) {
      await studio.button(top).click();
      for (const name of items) await page.getByRole('menuitem', { name, exact: true }).click();
    },
    async enter(name: string, value: string | number) {
      await studio.field(name).fill(String(value));
      await page.keyboard.press('Enter');
    },
    async drag(what: Locator, across: number, down: number) {
      await what.waitFor();
      const { x, y, width, height } = await what.boundingBox();
      await dragFrom(x + width / 2, y + height / 2, across, down);
    },
    async read(name: string) {
      await saved();
      return existsSync(folder.path(name)) ? folder.read(name).toString() : undefined;
    },
    /** Where the command line says that everything is. */
    async sample(name: string, times: string): Promise<Sample[]> {
      await saved();
      const { stdout, stderr } = await folder.kinora(['sample', name, '--at', times]);
      return JSON.parse(stdout || JSON.stringify(stderr));
    },
    /** Which of red, green and blue is strongest in the middle of the picture. It needs a page without WebGL. */
    hue: () =>
      page.locator('.picture canvas').evaluate((canvas: HTMLCanvasElement) => {
        const pixel = [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data].slice(
          0,
          3,
        );
        return ['red', 'green', 'blue'][pixel.indexOf(Math.max(...pixel))];
      }),
    /** Undoes every step, checks the files, then redoes every step and checks them again. */
    async undoAndRedo(originals: Record<string, string>) {
      const readAll = async () =>
        Object.fromEntries(
          await Promise.all(Object.keys(originals).map(async (name) => [name, await studio.read(name)])),
        );
      const finished = await readAll();
      while (await studio.button('Undo').isEnabled()) await studio.button('Undo').click();
      expect(await readAll()).toEqual(originals);
      while (await studio.button('Redo').isEnabled()) await studio.button('Redo').click();
      expect(await readAll()).toEqual(finished);
    },
  };
  return studio;
}

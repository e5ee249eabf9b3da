// A page that draws Frames in a Viewport, bundled from the source.
import { build } from 'esbuild';
import { FOR_BROWSERS } from '../../src/jobs/page/for-browsers.ts';
import { pack } from '../../src/jobs/page/pack.ts';
import type { ViewportLook } from '../../src/player/viewport/viewport.ts';
import type { Frame, Image } from '../../src/scene/frame.ts';
import { openPage } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { readPicture } from '../support/pictures.ts';

const PAGE = `
  import { unpack } from './src/jobs/page/pack.ts';
  import { Viewport } from './src/player/viewport/viewport.ts';
  const viewport = new Viewport();
  viewport.on('problem', ({ message }) => console.error(message));
  document.body.append(viewport.element);
  window.draw = (packed, [width, height], look) => {
    Object.assign(viewport.element.style, { width: width + 'px', height: height + 'px' });
    viewport.set({ look });
    viewport.show(unpack(Uint8Array.from(atob(packed), (it) => it.charCodeAt(0))));
    viewport.drawNow();
    return [viewport.renderer, viewport.element.firstChild.toDataURL()];
  };`;

/** Gives a function that draws a Frame with WebGL, at a size. */
export async function webglPainter() {
  const { outputFiles } = await build({ ...FOR_BROWSERS, stdin: { contents: PAGE, resolveDir: ROOT }, write: false });
  const page = await openPage('about:blank');
  await page.evaluate(outputFiles[0].text.replaceAll('import.meta.url', '""'));
  return async (frame: Frame, size: readonly number[], look: ViewportLook = {}): Promise<Image> => {
    const packed = Buffer.from(pack(frame)).toString('base64');
    const [renderer, url] = (await page.evaluate(`draw("${packed}", [${size}], ${JSON.stringify(look)})`)) as string[];
    if (renderer !== 'webgl' || page.faults.length > 0) throw new Error(`${renderer}: ${page.faults.join('\n')}`);
    return readPicture(Buffer.from(url.split(',')[1], 'base64'));
  };
}

/** The mean difference in red, green and blue, over all the picture and over its worst block of 40 by 40. */
export function disagreement(a: Image, b: ArrayLike<number>) {
  const columns = Math.ceil(a.width / 40);
  const blocks = Array.from({ length: columns * Math.ceil(a.height / 40) }, () => ({ sum: 0, count: 0 }));
  for (let at = 0; at < b.length; at++) {
    if (at % 4 === 3) continue;
    const block = blocks[Math.floor(at / 4 / a.width / 40) * columns + Math.floor(((at >> 2) % a.width) / 40)];
    block.sum += Math.abs(a.pixels[at] - b[at]);
    block.count++;
  }
  const mean = blocks.reduce((total, { sum }) => total + sum, 0) / (0.75 * b.length);
  return { mean, worstBlock: Math.max(...blocks.map(({ sum, count }) => sum / count)) };
}

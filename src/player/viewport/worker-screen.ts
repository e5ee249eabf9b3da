import { clamp } from '../../math/scalar.ts';
import type { Size } from '../../scene/frame.ts';
import { putPixels, type Screen } from './screen.ts';

/** In milliseconds: how long a picture may take while things move, and how long they must rest to be drawn in full. */
const BUDGET = 70;
const REST = 200;
const COARSEST = 0.2;

/** Shows pictures that are drawn in another thread: coarsely while they change, if they are slow, and in full at rest. */
export function workerScreen(paint: (time: number, size: Size) => Promise<Uint8Array>): Screen {
  const canvas = document.createElement('canvas');
  let wanted: { readonly time: number; readonly size: Size } | undefined;
  let [isPainting, isClosed] = [false, false];
  let millisecondsAPixel = 0.002;
  let resting: ReturnType<typeof setTimeout> | undefined;
  const work = async (isFull: boolean): Promise<void> => {
    const job = wanted;
    if (isPainting || isClosed || !job) return;
    clearTimeout(resting);
    isPainting = true;
    const fine = isFull ? 1 : clamp(Math.sqrt(BUDGET / (millisecondsAPixel * job.size[0] * job.size[1])), COARSEST, 1);
    const size: Size = [Math.ceil(job.size[0] * fine), Math.ceil(job.size[1] * fine)];
    const start = performance.now();
    const pixels = await paint(job.time, size).catch(() => undefined);
    millisecondsAPixel = (millisecondsAPixel + (performance.now() - start) / (size[0] * size[1])) / 2;
    isPainting = false;
    if (pixels) putPixels(canvas, pixels, size);
    if (wanted !== job) void work(false);
    else if (pixels && fine < 1) resting = setTimeout(() => work(true), REST);
  };
  return {
    kind: 'raster',
    canvas,
    density: Math.min(devicePixelRatio, 2),
    draw({ time }, size): void {
      wanted = { time, size };
      void work(false);
    },
    close(): void {
      isClosed = true;
    },
  };
}

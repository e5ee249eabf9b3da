// Each frame stores only the pixels that changed, so what holds still never flickers and costs next to nothing. A
// palette is kept for as long as it suits those pixels, and is then fitted afresh.
import { open } from 'node:fs/promises';
import { GIFEncoder } from 'gifenc';
import type { Size } from '../../scene/frame.ts';
import { type FrameRate, timeOfFrame } from '../frame-rate.ts';
import { MOST_COLORS, Palette } from './palette.ts';

const UNCHANGED = MOST_COLORS;
const SAMPLE_STEP = 7;
const LEAVE_IN_PLACE = 1;
/** An error, in levels of 255, that shows as a wrong colour and not as grain. */
const GLARING = 32;

/** How badly a palette suits some pixels. */
interface Misfit {
  readonly meanSquare: number;
  readonly glaring: number;
}

function misfitOf(palette: Palette, pixels: Int32Array): Misfit {
  let [sum, glaring] = [0, 0];
  for (let i = 0; i < pixels.length; i++) {
    const error = palette.errorOf(pixels[i]);
    sum += error * error;
    if (error > GLARING) glaring++;
  }
  return { meanSquare: sum / (pixels.length || 1), glaring };
}

const isWorse = (now: Misfit, atFirst: Misfit): boolean =>
  now.meanSquare > 1.5 * atFirst.meanSquare + 6 || now.glaring > 2 * atFirst.glaring + 16;

/** What stands still gets a say in the palette too, or it would show a trail where something has passed over it. */
function withSampleOf(picture: Int32Array, changed: Int32Array): Int32Array {
  const pixels = new Int32Array(changed.length + Math.floor(picture.length / SAMPLE_STEP));
  pixels.set(changed);
  for (let i = changed.length; i < pixels.length; i++) pixels[i] = picture[(i - changed.length) * SAMPLE_STEP];
  return pixels;
}

/** Turns pictures into indices, each against the picture before. */
class Indexer {
  readonly indices: Uint8Array;
  readonly #width: number;
  /** It starts clear, which no pixel of an opaque picture is. */
  readonly #previous: Int32Array;
  readonly #changed: Int32Array;
  #fit?: { readonly palette: Palette; readonly misfit: Misfit };

  constructor([width, height]: Size) {
    this.#width = width;
    this.indices = new Uint8Array(width * height);
    this.#previous = new Int32Array(width * height);
    this.#changed = new Int32Array(width * height);
  }

  /** Fills `indices`, and gives the palette that they refer to. */
  next(rgba: Uint8Array): Palette {
    const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
    const [previous, width] = [this.#previous, this.#width];
    let count = 0;
    for (let i = 0; i < pixels.length; i++) if (pixels[i] !== previous[i]) this.#changed[count++] = pixels[i];
    const palette = this.#paletteFor(this.#changed.subarray(0, count), pixels);
    for (let y = 0, i = 0; i < pixels.length; y++) {
      for (let x = 0; x < width; x++, i++) {
        this.indices[i] = pixels[i] === previous[i] ? UNCHANGED : palette.indexAt(pixels[i], x, y);
      }
    }
    previous.set(pixels);
    return palette;
  }

  #paletteFor(changed: Int32Array, picture: Int32Array): Palette {
    if (!this.#fit || isWorse(misfitOf(this.#fit.palette, changed), this.#fit.misfit)) {
      const palette = new Palette(withSampleOf(picture, changed));
      this.#fit = { palette, misfit: misfitOf(palette, changed) };
    }
    return this.#fit.palette;
  }
}

/** Writes opaque RGBA pictures as a GIF that loops. */
export async function writeGif(
  path: string,
  { size, rate }: { size: Size; rate: FrameRate },
  pictures: AsyncIterable<Uint8Array>,
): Promise<void> {
  // Delays are whole hundredths of a second: rounding each frame's start keeps the film's length.
  const startOf = (frame: number): number => 10 * Math.round(100 * timeOfFrame(frame, rate));
  const [gif, indexer] = [GIFEncoder(), new Indexer(size)];
  const file = await open(path, 'w');
  try {
    let frame = 0;
    let filePalette: Palette | undefined;
    for await (const rgba of pictures) {
      const palette = indexer.next(rgba);
      gif.writeFrame(indexer.indices, ...size, {
        palette: palette === filePalette ? undefined : palette.colors,
        delay: startOf(frame + 1) - startOf(frame),
        transparent: frame > 0,
        transparentIndex: UNCHANGED,
        dispose: LEAVE_IN_PLACE,
      });
      filePalette ??= palette;
      frame++;
      await file.appendFile(gif.stream.bytesView());
      gif.stream.reset();
    }
    gif.finish();
    await file.appendFile(gif.stream.bytesView());
  } finally {
    await file.close();
  }
}

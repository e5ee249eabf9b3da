// Pictures of final quality, in whatever form they are wanted. This loads with the first of them, and the tracer with it.
import { linearToSrgb, srgbToLinear } from '../../math/color.ts';
import { joinExrBands } from '../../output/exr.ts';
import { joinBands } from '../../output/png.ts';
import { type TraceOptions, Tracer } from '../../render/trace/tracer.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import { exrBandOf, pngBandOf, type TracedBand } from './deep-pictures.ts';
import type { Look } from './look.ts';

/** Where there is no alpha, what is see-through is seen over black. */
export function overBlack(frame: Frame): Frame {
  const { color, opacity } = frame.background;
  if (opacity === 1) return frame;
  const dimmed = (k: number): number => srgbToLinear(opacity * linearToSrgb(color[k]));
  return { ...frame, background: { color: [dimmed(0), dimmed(1), dimmed(2)], opacity: 1 } };
}

/** The ray tracer of one thread, with the look of one job. */
export class FinalPainter {
  readonly #tracer: Tracer;
  readonly #look: Look;

  private constructor(tracer: Tracer, look: Look) {
    this.#tracer = tracer;
    this.#look = look;
  }

  static async create(look: Look): Promise<FinalPainter> {
    return new FinalPainter(await Tracer.create(), look);
  }

  rgba(frames: readonly Frame[], size: Size, rows?: TraceOptions['rows']): Uint8Array {
    return this.#tracer.drawRgba(frames, this.#options(size, rows));
  }

  /** A band of a PNG or an EXR file; or with no rows, a whole file. */
  deep(format: 'png' | 'exr', frames: readonly Frame[], size: Size, rows?: TraceOptions['rows']): Uint8Array {
    const options = { ...this.#options(size, rows), unclipped: format === 'exr' };
    const band: TracedBand = {
      size,
      rows: rows ?? [0, size[1]],
      alpha: frames[0].background.opacity < 1,
      middleDepth: frames[0].views[0]?.camera.screen.distance ?? 1,
      floats: () => this.#tracer.drawFloats(frames, options),
      passes: () => this.#tracer.drawPasses(frames, options),
    };
    const bytes = (format === 'exr' ? exrBandOf : pngBandOf)(band, this.#look);
    return rows ? bytes : (format === 'exr' ? joinExrBands : joinBands)([bytes], size);
  }

  #options(size: Size, rows: TraceOptions['rows']): TraceOptions {
    const { style, samples, bounces, denoise, toneMap, exposure } = this.#look;
    return { size, rows, style: style === 'lines' ? undefined : style, samples, bounces, denoise, toneMap, exposure };
  }
}

import { asKinoraError, type KinoraError, type Problem } from '../math/error.ts';
import { formatLocation } from '../math/site.ts';
import { Mixer, SAMPLE_RATE } from '../render/audio/mixer.ts';
import type { Rasteriser } from '../render/raster/rasteriser.ts';
import type { Frame } from '../scene/frame.ts';
import { load } from './inspect.ts';
import type { FilmInput } from './open-film.ts';
import type { LoadOptions } from './options.ts';
import { spanOf } from './timing.ts';
import { type WarningListener, Warnings } from './warnings.ts';

export interface CheckResult {
  readonly duration: number;
  readonly frames: number;
  readonly warnings: readonly Problem[];
  /** Each distinct error, as it was first met. */
  readonly errors: readonly KinoraError[];
}

/** Shaders can fail as they run, so this many frames that have any are drawn, small. */
const TRIALS = 12;
const TRIAL_HEIGHT = 64;

/** One fault, met at many times, differs only in the numbers of its message. */
function faultOf({ location, message }: KinoraError): string {
  return `${location ? formatLocation(location) : ''} ${message.replace(/-?\d[\d.e+-]*/g, '')}`;
}

/** Works out every frame of a film, its end and its sound, and writes nothing. It rejects if the film does not open. */
export async function check(film: FilmInput, options: LoadOptions, onWarning: WarningListener): Promise<CheckResult> {
  const take = await load(film, options);
  const span = spanOf({ from: 0, to: take.duration, fps: take.fps });
  const mixer = take.sounds.length > 0 ? new Mixer(take) : undefined;
  const warnings = new Warnings(onWarning);
  const errors = new Map<string, KinoraError>();
  const attempt = (work: () => unknown): boolean => {
    try {
      work();
      return true;
    } catch (thrown) {
      const error = asKinoraError(thrown);
      if (!errors.has(faultOf(error))) errors.set(faultOf(error), error);
      return false;
    }
  };
  let mixed = 0;
  let rasteriser: Rasteriser | undefined;
  for (let frame = 0; frame <= span.count; frame++) {
    const time = frame < span.count ? span.timeOf(frame) : take.duration;
    const due = Math.round(time * SAMPLE_RATE);
    attempt(() => mixer?.read(due - mixed));
    mixed = due;
    let drawn: Frame | undefined;
    if (attempt(() => (drawn = take.at(time)))) attempt(() => take.sample(time));
    if (drawn?.views.some(({ shading }) => shading) && frame % Math.ceil(span.count / TRIALS || 1) === 0) {
      rasteriser ??= await (await import('../render/raster/rasteriser.ts')).Rasteriser.create();
      const [width, height] = drawn.size;
      attempt(() =>
        rasteriser?.drawRgba(drawn as Frame, { size: [Math.ceil((TRIAL_HEIGHT * width) / height), TRIAL_HEIGHT] }),
      );
    }
    warnings.add(...take.warnings);
  }
  warnings.add(...(mixer?.warnings ?? []));
  return { duration: take.duration, frames: span.count, warnings: warnings.all, errors: [...errors.values()] };
}

import type { Problem } from '../math/error.ts';
import { shownPath } from '../output/paths.ts';
import { checkTarget } from '../output/staging.ts';
import type { Size } from '../scene/frame.ts';
import type { Job, Writer, Written } from './job.ts';
import { lossesOfLook } from './losses.ts';
import { type FilmInput, fullPath, type HostFor, type LoadedFilm, openFilm } from './open-film.ts';
import { checkAll, RENDER_CHECKS, type RenderOptions } from './options.ts';
import { formatOf } from './output-formats.ts';
import { withQuality } from './quality.ts';
import { LocalSupplier } from './segments/local.ts';
import { asUsage, UsageError } from './usage.ts';
import { Warnings } from './warnings.ts';

/** What a render made, and what it cost. */
export interface RenderResult {
  /** The full path of the file, or the pattern of the numbered files. */
  readonly output: string;
  readonly frames: number;
  readonly size: Size;
  readonly fps: number;
  /** How long it took. */
  readonly seconds: number;
  /** The CPU time that the process used meanwhile, in all its threads. */
  readonly cpuSeconds: number;
  readonly warnings: readonly Problem[];
  /** How many frames, or tiles, were left by an earlier run, if any were. */
  readonly resumed?: number;
  /** The id of the job, on a farm. */
  readonly job?: string;
}

async function writeHere(job: Job, writer: Writer): Promise<Written & Pick<RenderResult, 'resumed'>> {
  const supplier = new LocalSupplier(job);
  const written = await writer.write(job, supplier);
  supplier.finish();
  return supplier.resumed > 0 ? { ...written, resumed: supplier.resumed } : written;
}

const isOnFarm = ({ farm }: RenderOptions): boolean => farm !== undefined && farm !== false;

function checkRequest(options: RenderOptions): void {
  checkAll('render', options, RENDER_CHECKS);
  const { from = 0, to, hidden, style } = options;
  if (hidden && style !== 'lines') {
    throw new UsageError('--hidden is for line drawings.', { remedy: 'Add --style lines.' });
  }
  if (!isOnFarm(options) && (options.detach || options.priority)) {
    throw new UsageError(`${options.detach ? '--detach' : '--priority'} is for a render on a farm.`, {
      remedy: 'Add --farm redis://….',
    });
  }
  if (typeof to === 'number' && to <= from) {
    throw new UsageError(`There is nothing to render from ${from} s to ${to} s.`, {
      remedy: 'End later than you start.',
    });
  }
}

/**
 * Renders a film to a file, whose extension chooses the format. The file appears only when it is whole.
 *
 * ```ts
 * await render('orbit.ts', 'orbit.mp4', { size: [1280, 720], params: { mass: 2 } });
 * ```
 *
 * A film that is given as an object, and not by its file, is drawn in the calling thread.
 */
export function render(film: FilmInput, output: string | URL, options: RenderOptions = {}): Promise<RenderResult> {
  return renderWith(film, output, options);
}

/** @internal The same, with the files that another host gives. */
export async function renderWith(
  film: FilmInput | LoadedFilm,
  output: string | URL,
  asked: RenderOptions,
  hostFor?: HostFor,
): Promise<RenderResult> {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const target = asUsage(() => fullPath('render: the output', output));
  checkRequest(asked);
  const format = formatOf(target, asked);
  const options = withQuality(asked, target, format.extension);
  checkTarget(target);

  const { params, input, size, fps, transparent, stereo, paper } = options;
  const settings = { params, input, size, fps, transparent, stereo, defaultBackground: paper };
  const [writer, opened] = await Promise.all([format.module(), openFilm(film, settings, hostFor)]);
  if (opened.host.assets.has(target)) {
    throw new UsageError(`The film is made from ${shownPath(target)}, which the output would replace.`, {
      remedy: 'Give the output another name.',
    });
  }
  const warnings = new Warnings(options.onWarning);
  warnings.add(...opened.take.warnings);
  const job = { ...opened, target, format: format.extension.slice(1), options, warnings };
  warnings.add(...lossesOfLook(job));
  const written = await (isOnFarm(options) ? (await import('./farm/submit.ts')).writeOnFarm : writeHere)(job, writer);
  warnings.add(...opened.take.warnings);

  const { user, system } = process.cpuUsage(cpuAtStart);
  const cost = { seconds: (performance.now() - start) / 1000, cpuSeconds: (user + system) / 1e6 };
  return { output: target, ...written, ...cost, warnings: warnings.all };
}

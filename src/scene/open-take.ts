import { checkOptions, mustBe } from '../math/check.ts';
import { checkColor } from '../math/css-color.ts';
import { asKinoraError, KinoraError, problem } from '../math/error.ts';
import { buildInTurn } from '../time/building.ts';
import { DEFAULT_SIZE, type Film, isFilm } from './film.ts';
import type { Host } from './host.ts';
import { Feed } from './input/feed.ts';
import { idOfInput } from './input/input.ts';
import type { LiveTake } from './input/live-take.ts';
import { checkFps, checkSeconds, checkSize } from './limits.ts';
import { Params } from './params.ts';
import { Production } from './production.ts';
import { Run } from './run.ts';
import { build } from './run-film.ts';
import { RunningTake } from './running-take.ts';
import { readViewOptions, Space } from './space.ts';
import { Stage } from './stage.ts';
import type { TakeOptions } from './take.ts';
import { DEFAULT_BACKGROUND } from './theme.ts';

const DEFAULT_FPS = 30;

function refuseFile(path: unknown): Promise<never> {
  const remedy = "Open the film with load() from 'kinora/node', which supplies files.";
  return Promise.reject(
    new KinoraError(`This take has no host to read ${typeof path === 'string' ? path : 'files'} from.`, { remedy }),
  );
}

const NO_HOST: Host = {
  read: refuseFile,
  list: refuseFile,
  readBundled: refuseFile,
  locate: (path) => path,
  decodeImage: refuseFile,
  decodeSound: refuseFile,
  loadFilm: refuseFile,
};

/** A film with handlers may be keeping an animation for one of them. */
function warnOfUnplayed({ score, desk }: Production): void {
  const [first] = desk.hasHandlers ? [] : score.unplayed;
  const remedy = 'An animation does nothing until it is given to stage.play(…).';
  if (first) score.warn('unplayed', () => problem('This animation is never played.', { remedy, at: first.site }));
}

async function buildFilm(film: Film, options: TakeOptions): Promise<Run> {
  const { host = NO_HOST, defaultBackground = DEFAULT_BACKGROUND } = options;
  const size = checkSize('size', options.size ?? film.options.size ?? DEFAULT_SIZE);
  const production = new Production(size, checkColor('defaultBackground', defaultBackground));
  const run = new Run({ production, film, timeline: production.score.root, host, params: new Params(options.params) });
  const whole = readViewOptions('film', {});
  const space = new Space({ run, valuesAt: (t) => ({ ...whole.at(t), background: run.background(t) }) });
  try {
    await buildInTurn(async () => build(new Stage(run, space)));
    run.params.checkAllUsed(film.site);
    for (const load of production.loads) await load();
  } catch (thrown) {
    throw asKinoraError(thrown, film.site);
  }
  warnOfUnplayed(production);
  production.loads.length = 0;
  production.isOpen = true;
  production.score.changed();
  return run;
}

/** Applies the inputs that a film gives itself. One that does not fit is a mistake in the film. */
async function feedScript(feed: Feed): Promise<void> {
  const { desk, score } = feed.shown.run.production;
  await feed.give(
    desk.scripted.map(({ run, input }) => ({ ...input, time: run.timeline.convert(input.time, score.root) })),
  );
  const misfit = desk.faults.find(({ isMisfit }) => isMisfit);
  if (!misfit) return;
  const at = desk.scripted.find(({ input }) => idOfInput(input) === idOfInput(feed.inputs[misfit.index]))?.site;
  throw new KinoraError(misfit.message, { remedy: misfit.remedy, at });
}

/** Builds a film, loads what it needs, and gives a take that can show any of its moments and be given inputs. */
export async function openTake(film: Film, options: TakeOptions = {}): Promise<LiveTake> {
  if (!isFilm(film)) throw mustBe('openTake: its first argument', 'a film', film);
  checkOptions('openTake', options, [
    'host',
    'params',
    'size',
    'fps',
    'transparent',
    'defaultBackground',
    'inputs',
    'lasts',
  ]);
  const { transparent = false, inputs, lasts = 0 } = options;
  const fps = checkFps('fps', options.fps ?? film.options.fps ?? DEFAULT_FPS);
  const feed = new Feed(await buildFilm(film, options), () => buildFilm(film, options));
  await feedScript(feed);
  if (inputs) await feed.give(inputs);
  return new RunningTake(feed, { fps, transparent, lasts: checkSeconds('lasts', lasts) });
}

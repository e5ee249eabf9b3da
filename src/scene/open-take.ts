import { checkNumber, checkOptions, mustBe } from '../math/check.ts';
import { checkColor } from '../math/css-color.ts';
import { asKinoraError, KinoraError, type Problem, problem } from '../math/error.ts';
import type { Vec3 } from '../math/vec3.ts';
import { buildInTurn } from '../time/building.ts';
import type { Score } from '../time/score.ts';
import { drawFrame } from './draw-frame.ts';
import { DEFAULT_SIZE, type Film, isFilm } from './film.ts';
import type { Frame, Size } from './frame.ts';
import type { Host } from './host.ts';
import { checkFps, checkSize } from './limits.ts';
import { Params } from './params.ts';
import { Production } from './production.ts';
import { Run } from './run.ts';
import { build } from './run-film.ts';
import { sampleProduction } from './sample.ts';
import { cameraOf } from './shot.ts';
import type { SoundSource } from './sound/soundtrack.ts';
import { readViewOptions, Space } from './space.ts';
import { Stage } from './stage.ts';
import type { Sample, SharedState, Take, TakeOptions } from './take.ts';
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

class OpenTake implements Take {
  readonly production: Production;
  readonly duration: number;
  readonly fps: number;
  readonly #run: Run;
  readonly #transparent: boolean;

  constructor(run: Run, { fps, transparent }: { fps: number; transparent: boolean }) {
    this.production = run.production;
    this.duration = run.duration;
    this.fps = fps;
    this.#run = run;
    this.#transparent = transparent;
  }

  get size(): Size {
    return this.production.size;
  }

  get warnings(): readonly Problem[] {
    return this.production.score.warnings;
  }

  get sounds(): readonly SoundSource[] {
    return this.production.sounds;
  }

  get up(): Vec3 {
    return this.#run.up;
  }

  get hasCamera(): boolean {
    return this.production.spaces.some(({ shots }) => shots.length > 0);
  }

  at(t: number): Frame {
    return this.#evaluate(t, () => drawFrame(this.production, t, this.#transparent));
  }

  sample(t: number): Sample {
    return this.#evaluate(t, () => sampleProduction(this.production, t));
  }

  share(t: number): SharedState {
    const { facts, simulations } = this.production.score;
    return this.#evaluate(t, () => {
      // Facts come first, since finding them moves the simulations through the whole film.
      for (const space of this.production.spaces) if (space.isShown(t)) cameraOf(space, t);
      const checkpoints = simulations.map((it) => [it.id, it.share(it.timeline.fromTake(t))] as const);
      return { facts: new Map(facts), checkpoints: new Map(checkpoints) };
    });
  }

  adopt({ facts, checkpoints }: SharedState): void {
    const { score } = this.production;
    for (const [key, fact] of facts) if (!score.facts.has(key)) score.facts.set(key, fact);
    for (const simulation of score.simulations) {
      const bytes = checkpoints.get(simulation.id);
      if (bytes) simulation.adopt(bytes);
    }
  }

  #evaluate<T>(t: number, work: () => T): T {
    checkNumber('the time', t);
    try {
      return work();
    } catch (thrown) {
      throw asKinoraError(thrown, this.#run.film.site);
    }
  }
}

function warnOfUnplayed(score: Score): void {
  const [first] = score.unplayed;
  const remedy = 'An animation does nothing until it is given to stage.play(…).';
  if (first) score.warn('unplayed', () => problem('This animation is never played.', { remedy, at: first.site }));
}

/** Builds a film, loads what it needs, and gives a take that can show any of its moments. */
export async function openTake(film: Film, options: TakeOptions = {}): Promise<Take> {
  if (!isFilm(film)) throw mustBe('openTake: its first argument', 'a film', film);
  checkOptions('openTake', options, ['host', 'params', 'size', 'fps', 'transparent', 'defaultBackground']);
  const { host = NO_HOST, transparent = false, defaultBackground = DEFAULT_BACKGROUND } = options;
  const size = checkSize('size', options.size ?? film.options.size ?? DEFAULT_SIZE);
  const fps = checkFps('fps', options.fps ?? film.options.fps ?? DEFAULT_FPS);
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
  warnOfUnplayed(production.score);
  production.isOpen = true;
  production.score.changed();
  return new OpenTake(run, { fps, transparent });
}

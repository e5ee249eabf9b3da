// `stage.run`: builds one film inside another, and fits its time to the place that it was given.
import { checkInteger, checkOptions, checkString, mustBe } from '../math/check.ts';
import { KinoraError, locatedAt } from '../math/error.ts';
import { clamp } from '../math/scalar.ts';
import { callSite, type Site } from '../math/site.ts';
import { setTimelineBeingBuilt } from '../time/building.ts';
import { addTimes, Timeline } from '../time/timeline.ts';
import { type Film, isFilm } from './film.ts';
import type { Host } from './host.ts';
import { checkSeconds, LIMITS } from './limits.ts';
import { Params } from './params.ts';
import { Run } from './run.ts';
import { readViewOptions, Space, type ViewOptions } from './space.ts';
import type { Stage } from './stage.ts';

/** The options of `stage.run`. */
export interface RunOptions {
  /** Stretches or squeezes each playing to this many seconds. */
  readonly lasts?: number;
  /** Values for its `param` and `slider`. Signals, variables and handles arrive in its own time. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** Comes before the names of its objects and values, as `name/ball`. */
  readonly name?: string;
  /** The part of it to play, in its own time. The same time twice, with `lasts`, is a freeze frame. */
  readonly from?: number;
  readonly to?: number;
  /** How many times it plays. */
  readonly repeat?: number;
  /** Seconds for which its last picture is held, or its first and its last. */
  readonly hold?: number | readonly [first: number, last: number];
  /** Plays it in a view of its own, apart from this film's objects, lights and camera. */
  readonly view?: ViewOptions;
  /** Starts it this many seconds early, in a view of its own that fades in over what came before. */
  readonly crossFade?: number;
}

interface Setting {
  readonly parent: Run;
  readonly space: Space;
  readonly stageFor: (run: Run, space: Space) => Stage;
}

/** One playing of a film. */
interface Playing extends Setting, Omit<RunOptions, 'hold' | 'repeat'> {
  readonly film: Film;
  readonly host: Host;
  readonly site: Site;
  readonly hold: readonly [first: number, last: number];
}

const MOST_REPEATS = 10_000;

function checkRunOptions(options: RunOptions): RunOptions & { repeat: number; hold: Playing['hold'] } {
  checkOptions('run', options, ['lasts', 'params', 'name', 'from', 'to', 'repeat', 'hold', 'view', 'crossFade']);
  for (const name of ['lasts', 'from', 'to', 'crossFade'] as const) checkSeconds(`run: ${name}`, options[name] ?? 0);
  const { from = 0, to = Infinity, repeat = 1, hold = 0, name = '' } = options;
  if (to < from) throw mustBe('run: to', `no earlier than from (${from})`, to);
  checkString('run: name', name);
  const [first, last] = (Array.isArray(hold) ? hold : [0, hold]).map((seconds) => checkSeconds('run: hold', seconds));
  return { ...options, repeat: checkInteger('run: repeat', repeat, 1, MOST_REPEATS), hold: [first, last ?? 0] };
}

function retime(value: unknown, from: Timeline, to: Timeline): unknown {
  if (Array.isArray(value)) return value.map((item) => retime(item, from, to));
  const { retimed } = Object(value) as { retimed?: (from: Timeline, to: Timeline) => unknown };
  return retimed ? retimed.call(value, from, to) : value;
}

/** The view that a film plays in: its parent's, unless it needs one of its own. */
function spaceFor(run: Run, { space, parent, view, crossFade = 0 }: Playing): Space {
  if (!view && crossFade === 0 && run.up === parent.up) {
    space.admit(run);
    return space;
  }
  const values = readViewOptions('run: view', view ?? {});
  const valuesAt: Space['valuesAt'] = (t) => {
    const outer = parent.timeline.fromTake(t);
    const own = values.at(outer);
    const background = own.background ?? run.background(t);
    if (crossFade === 0) return { ...own, background };
    const opacity = own.opacity * clamp((outer - run.span[0]) / crossFade, 0, 1);
    return { ...own, opacity, background: background ?? space.backgroundAt(t) };
  };
  const own = new Space({ run, valuesAt, parent: space });
  own.admit(run);
  return own;
}

/** Sets how a run's time follows its parent's, by what is known of its length, and gives how long it plays. */
function fitTime(run: Run, start: number, { lasts, from = 0, to }: Playing, length: number | undefined): number {
  const end = Math.max(from, to ?? length ?? (lasts === undefined ? Infinity : from + lasts));
  const rate = lasts ? (end - from) / lasts : 1;
  run.timeline.playback = { start, rate, from: lasts === 0 ? end : from, to: end };
  return lasts ?? end - from;
}

function play(playing: Playing): Promise<void> | undefined {
  const { parent, film, host, site, name, hold, params = {} } = playing;
  if (parent.depth >= LIMITS.runDepth) {
    throw new KinoraError(`Films run films more than ${LIMITS.runDepth} deep.`, {
      remedy: 'Give the recursion an end.',
      at: site,
    });
  }
  const timeline = new Timeline(parent.timeline.score, parent.timeline);
  const given = Object.entries(params).map(([key, value]) => [key, retime(value, parent.timeline, timeline)]);
  const prefix = name ? `${parent.prefix}${name}/` : parent.prefix;
  const run = new Run({
    production: parent.production,
    film,
    timeline,
    host,
    params: new Params(Object.fromEntries(given), { params: parent.production.spaces[0].run.params, prefix }),
    parent,
    prefix,
  });
  const begin = Math.max(0, addTimes(parent.now, -(playing.crossFade ?? 0)));
  const start = addTimes(begin, hold[0]);
  run.span = [begin, Infinity];
  fitTime(
    run,
    start,
    { ...playing, lasts: film.options.duration === undefined ? undefined : playing.lasts },
    film.options.duration,
  );

  const finish = (): void => {
    run.params.checkAllUsed(site);
    const lasts = fitTime(run, start, playing, playing.lasts === undefined ? run.duration : run.ownDuration);
    run.span = [begin, addTimes(addTimes(start, lasts), hold[1])];
    parent.timeline.cue('run', { start: begin, lasts: run.span[1] - begin, site });
    parent.now = Math.max(parent.now, run.span[1]);
  };
  const building = build(playing.stageFor(run, spaceFor(run, playing)));
  if (building) return building.then(finish);
  finish();
  return undefined;
}

/** Calls a film's build function, and gives a promise only if there is something to wait for. */
export function build(stage: Stage): Promise<void> | undefined {
  const run = stage.current;
  const leave = (): void => setTimelineBeingBuilt(run.parent?.timeline);
  setTimelineBeingBuilt(run.timeline);
  let result: unknown;
  try {
    result = run.film.build(stage);
  } catch (thrown) {
    leave();
    throw thrown;
  }
  if (result instanceof Promise || run.pending)
    return Promise.resolve(result)
      .then(() => run.pending)
      .finally(leave);
  leave();
  return undefined;
}

/** Plays a film `repeat` times, staying synchronous for as long as its builds are. */
function playEach(playing: Playing, repeat: number, first = 0): Promise<void> | undefined {
  for (let i = first; i < repeat; i++) {
    const hold = [i === 0 ? playing.hold[0] : 0, i === repeat - 1 ? playing.hold[1] : 0] as const;
    const view = playing.view ?? (playing.crossFade ? {} : undefined);
    const building = play({ ...playing, hold, view, crossFade: i === 0 ? playing.crossFade : 0 });
    if (building) return building.then(() => playEach(playing, repeat, i + 1));
  }
  return undefined;
}

export function runFilm(setting: Setting, film: Film | string, options: RunOptions): Promise<void> {
  if (typeof film !== 'string' && !isFilm(film))
    throw mustBe('run: its first argument', 'a film, or the path of one', film);
  const { parent } = setting;
  const { repeat, ...rest } = checkRunOptions(options);
  const common = { ...setting, ...rest, site: callSite() };
  const building = isFilm(film)
    ? playEach({ ...common, film, host: parent.host }, repeat)
    : locatedAt(common.site, parent.host.loadFilm(film)).then((loaded) => playEach({ ...common, ...loaded }, repeat));
  if (!building) return Promise.resolve();
  parent.pending = building.finally(() => {
    parent.pending = undefined;
  });
  // A build that forgot to await it is told so, and must not also die of an unhandled rejection.
  parent.pending.catch(() => undefined);
  return parent.pending;
}

// Sliders, buttons, fields and shared variables: what a page shows beside a film.
import { checkNumber, checkOptions, checkPositive, checkString, mustBe } from '../../math/check.ts';
import { Hand } from '../../time/hand.ts';
import { Constant, Signal, type Varying } from '../../time/signal.ts';
import { Track } from '../../time/track.ts';
import { Variable, variable } from '../../time/variable.ts';
import type { Run } from '../run.ts';
import { checkText, INPUT_LIMITS } from './check-input.ts';
import { Events } from './events.ts';

/** The options of `stage.slider`. */
export interface SliderOptions {
  readonly min?: number;
  readonly max?: number;
  /** What its thumb moves by. */
  readonly step?: number;
}

/** A variable that people set. Animations and constraints can change it too, and its control then follows. */
export class InputVariable<T> extends Variable<T> {
  /** Each value that a person gives it. */
  readonly changed: Events<T>;

  /** @internal */
  constructor(track: Track<T>, run: Run) {
    super(track);
    this.changed = new Events(run);
  }
}

/** Text that people type. */
export class Field extends InputVariable<string> {
  /** The text, each time that it is entered. */
  readonly entered: Events<string>;

  /** @internal */
  constructor(track: Track<string>, run: Run) {
    super(track, run);
    this.entered = new Events(run);
  }
}

/** What different films can share. */
export type SharedValue = number | string | boolean | readonly number[];

/** Seconds over which a held slider is smoothed where constraints may want its rate and its acceleration. */
const THUMB_LAG = 0.2;

/** Makes a variable follow a signal from the time of the input, unless its constraints then fail. */
export function steer<T>(run: Run, track: Track<T>, target: Signal<T>): void {
  const { timeline, production } = run;
  const start = production.desk.timeIn(run);
  timeline.score.journal.attempt(() => {
    track.drive(timeline.cue('drive', { start, site: track.site }), { target, ease: (progress) => progress });
    track.governor?.check(track, timeline.convert(start, track.claim(timeline)));
  });
}

function trackOf<T>(name: string, first: unknown): Track<T> {
  const { track } = variable(first as Varying<T>, { name }) as Variable<T>;
  track.isInput = true;
  return track;
}

/** A variable that the film which runs this one passed in stays that film's to set. */
function passedIn<T>(given: Variable<T>, run: Run): InputVariable<T> {
  return Object.assign(new InputVariable(given.track, run), { timeline: given.timeline });
}

export function slider(run: Run, name: string, fallback: number, options: SliderOptions): InputVariable<number> {
  const { min = -Infinity, max = Infinity, step } = checkOptions('slider', options, ['min', 'max', 'step']);
  if (step !== undefined) checkPositive('slider: step', step);
  const inRange = (given: unknown): number => {
    const value = checkNumber(`The slider "${name}"`, given);
    if (value >= min && value <= max) return value;
    throw mustBe(`The slider "${name}"`, `from ${min} to ${max}`, value);
  };
  const first = run.params.take(checkString('slider: the name', name), checkNumber('slider: the default', fallback));
  if (first instanceof Variable) return passedIn(first, run);
  const made = new InputVariable(
    trackOf<number>(name, first instanceof Signal || typeof first === 'function' ? first : inRange(first)),
    run,
  );
  const [{ track }, { desk, score }] = [made, run.production];
  desk.sliders.push(track);
  const held: { thumb?: Hand<number> } = {};
  const numberIn = (value: unknown): number => inRange((value as { hold?: unknown } | null)?.hold ?? value);
  const receive = (value: unknown): void => {
    const [number, now] = [numberIn(value), desk.timeIn(run)];
    if (typeof value === 'number') {
      score.journal.assign(held, 'thumb', undefined, true);
      steer(run, track, new Constant(number));
    } else {
      const thumb = held.thumb ?? new Hand<number>(run.timeline, made.at(now), THUMB_LAG);
      if (!held.thumb) steer(run, track, thumb);
      score.journal.assign(held, 'thumb', thumb, true);
      score.journal.attempt(() => {
        thumb[track.governor ? 'move' : 'jump'](now, number);
        track.governor?.check(track, thumb.restsAt(now));
      });
    }
    made.changed.emit(number);
  };
  desk.offer(
    { kind: 'slider', name: run.prefix + name, min, max, step },
    { run, check: numberIn, receive, read: (t) => made.at(t) },
  );
  return made;
}

export function button(run: Run, name: string): Events<{ readonly source: string }> {
  const presses = new Events<{ readonly source: string }>(run);
  const check = (value: unknown): void => {
    if (value !== true) throw mustBe(`The input of the button "${name}"`, 'true', value);
  };
  run.production.desk.offer(
    { kind: 'button', name: run.prefix + checkString('button: the name', name) },
    { run, check, receive: (_, source) => presses.emit({ source }), read: (t) => presses.count.at(t) },
  );
  return presses;
}

export function field(run: Run, name: string, fallback: string): Field {
  const first = run.params.take(checkString('field: the name', name), checkString('field: the default', fallback));
  const made = new Field(trackOf<string>(name, first), run);
  const textIn = (value: unknown): string =>
    checkText(`The field "${name}"`, (value as { enter?: unknown } | null)?.enter ?? value);
  const receive = (value: unknown): void => {
    const text = textIn(value);
    if (text !== made.at(run.production.desk.timeIn(run))) {
      steer(run, made.track, new Constant(text));
      made.changed.emit(text);
    }
    if (typeof value !== 'string') made.entered.emit(text);
  };
  run.production.desk.offer(
    { kind: 'field', name: run.prefix + name },
    { run, check: textIn, receive, read: (t) => made.at(t) },
  );
  return made;
}

function kindOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.every(Number.isFinite) ? `${value.length} numbers` : undefined;
  if (typeof value === 'string') return value.length <= INPUT_LIMITS.text ? 'a string' : undefined;
  return typeof value === 'boolean' ? 'true or false' : Number.isFinite(value) ? 'a number' : undefined;
}

/** Its name has no prefix: the films of one take share it, as those of one room do. */
export function shared<T extends SharedValue>(run: Run, name: string, fallback: T): InputVariable<T> {
  const kind = kindOf(fallback);
  if (!kind) throw mustBe('shared: the default', 'a number, a string, true or false, or a list of numbers', fallback);
  const { desk, spaces } = run.production;
  const main = spaces[0].run;
  const check = (value: unknown): void => {
    if (kindOf(value) !== kind) throw mustBe(`The shared variable "${name}"`, kind, value);
  };
  const known = desk.shared.get(checkString('shared: the name', name)) as Track<T> | undefined;
  const first = known?.initial.at(0) ?? main.params.take(name, fallback);
  check(first);
  const track = known ?? Object.assign(new Track(new Constant(first as T), main.timeline), { name, isInput: true });
  desk.shared.set(name, track);
  const made = passedIn(new Variable(track, run === main ? undefined : run.timeline), run);
  const receive = (value: unknown): void => {
    if (!known) steer(main, track, new Constant(value as T));
    made.changed.emit(value as T);
  };
  desk.offer({ kind: 'shared', name }, { run, check, receive, read: (t) => made.at(t) });
  return made;
}

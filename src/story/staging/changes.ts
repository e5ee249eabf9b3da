// Writes the cues for what is set, coupled and decoupled.
import { KinoraError } from '../../math/error.ts';
import { Quat } from '../../math/quat.ts';
import type { Timing } from '../../time/animation.ts';
import { add } from '../../time/operators/arithmetic.ts';
import { vector } from '../../time/operators/vectors.ts';
import { Constant, type Signal, signal } from '../../time/signal.ts';
import { misfit } from '../check/arguments.ts';
import { type Message, realOf } from '../run/performance.ts';
import { shapeOf, Term, Thing, type Value } from '../run/values.ts';
import { type Course, isFixed, type Label, type Named } from '../types/row.ts';
import type { Actor } from './actor.ts';
import { type Cast, converted, labelOf } from './cast.ts';
import type { Coupling, Effect, EffectOf } from './effects.ts';
import { type Event, type Scene, speak } from './scenes.ts';
import { type Sources, signalOf } from './signals.ts';

const AT_ONCE: Timing = { lasts: 0 };

function checkCurve(path: string, label: Named<Label>, first: unknown): void {
  const isPlain = typeof first === 'number' || Array.isArray(first);
  const complaint =
    first instanceof Quat
      ? misfit(label, { shape: 'quaternion' })
      : isPlain && misfit(label, { shape: shapeOf(first as Value) });
  if (complaint)
    throw new KinoraError(`The curve ${path} does not suit its KEY: ${complaint[0]}`, {
      remedy: 'After its times, a table has one column for a real, three for a vector, and four for a rotation.',
    });
}

/** A share of a label as a sentence gave it. One with no signal ends all the shares of its label. */
interface Share {
  readonly when: number;
  readonly actor: Actor;
  readonly label: string;
  readonly key?: unknown;
  readonly signal?: Signal<unknown>;
}

export class Changes {
  readonly #cast: Cast;
  /** The signals of each `couple`, and the run in whose time they are. */
  readonly #courses: WeakMap<Message, { readonly scene: Scene; readonly signals: Signal<unknown>[] }>;
  /** For labels that several things decide together: the share of each, in the master's time. */
  readonly #shares = new Map<Actor, Map<string, Map<unknown, Signal<unknown>>>>();
  /** The shares that the scripts give at their own times, and how many of them handlers have come past. */
  readonly #timed: Share[];
  #passed: number | undefined;

  /** For handlers, `timed` has made all the changes that have times of their own. */
  constructor(cast: Cast, timed?: Changes) {
    this.#cast = cast;
    this.#courses = timed ? timed.#courses : new WeakMap();
    this.#timed = timed ? timed.#timed : [];
    this.#passed = timed && 0;
  }

  set(effect: EffectOf<'set'>): void {
    const { thing, label, value, message, event } = effect;
    const actor = this.#cast.actorOf(thing);
    const isEarly = !actor.madeWith.has(effect) && this.#isReplaced(actor, effect);
    if (isFixed(label)) {
      if (thing.type.renews || actor.madeWith.has(effect) || isEarly) return;
      throw new KinoraError(`'${label.name}' cannot change once the ${thing.type.name} '${thing.name}' is on stage.`, {
        remedy: 'Set it before it appears, or let a second object take its place.',
      });
    }
    // A body or a constrained object keeps to a moving value only if a cue holds it there.
    const moves = value instanceof Term || value instanceof Thing;
    const needsCue =
      moves && (actor.isBody || actor.variables.has(label.name)) && ['position', 'rotation'].includes(label.name);
    if (isEarly || (actor.madeWith.has(effect) && !needsCue)) return;
    const canBlend = !['boolean', 'text'].includes(label.type);
    const timing = {
      lasts: canBlend ? realOf(message, 'LASTS') : 0,
      ease: message.values.get('ease') as Timing['ease'],
    };
    this.#drive(effect, this.#cast.option(label, value, event.scene, this.#sourcesFor(effect)), timing);
  }

  /** In `ball set x ball.x + 1`, what is being set stands for the value that it has just then. */
  #sourcesFor({ thing, label, event }: EffectOf<'set'>): Sources {
    const sources = this.#cast.sources(event.scene);
    const own = label.axis === undefined ? label.name : 'position';
    const reading: Sources['reading'] = (other, name) => {
      const read = sources.reading(other, name);
      return other === thing && name === own ? new Constant(read.at(event.time)) : read;
    };
    return { ...sources, reading };
  }

  /** Whether a later `set` of the same label went into the object's making. */
  #isReplaced({ madeWith }: Actor, { label, event }: Effect): boolean {
    for (const other of madeWith) {
      if (other.label !== label) continue;
      return other.event.order > event.order;
    }
    return false;
  }

  couple(effect: EffectOf<'couple' | 'decouple'> & { coupling: Coupling }): void {
    const { thing, message, event, coupling } = effect;
    const { scene, time, when } = event;
    const signals =
      this.#courses.get(message)?.signals ??
      (message.course as Course).follow({
        time,
        pose: () => this.#cast.actorOf(thing).poseAt(when),
        signalOf: (value) => signalOf(value, this.#cast.sources(scene)),
      });
    this.#courses.set(message, { scene, signals });
    const course = signals[coupling.index];
    const curve = message.values.get('SPLINE');
    if (typeof curve === 'string') checkCurve(curve, coupling.label, course.at(time));
    // Only a target that may move keeps a body from the simulation.
    const target = course.isConstant ? signal((t) => course.at(t)) : course;
    this.#drive(effect, converted(coupling.label, target), AT_ONCE, coupling.valuator);
  }

  decouple(effect: Effect & { coupling: Coupling }): void {
    const { message, event, coupling } = effect;
    const course = this.#courses.get(message);
    if (!course) return;
    const last = course.signals[coupling.index].at(course.scene.fromMaster(event.when));
    this.#drive(effect, converted(coupling.label, last), AT_ONCE, coupling.valuator);
  }

  #drive(effect: Effect, target: unknown, timing: Timing, by?: Thing): void {
    const { thing, event } = effect;
    const label = effect.label as Named<Label>;
    const actor = this.#cast.actorOf(thing);
    this.#catchUp(event.when);
    if (label.name === 'position') this.#share({ when: event.when, actor, label: 'position' });
    if (!label.adds && label.axis === undefined) {
      event.scene.stage.play(actor.changes(label, target, timing, event.when));
      return;
    }
    const { scene, time, when, at } = event;
    const whole = label.adds ? label : labelOf(thing, 'position');
    const own = signal(target).retimed(scene.timeline, scene.master.timeline);
    this.#share({ when, actor, label: whole.name, key: label.axis ?? by, signal: own });
    const shares = this.#sharesOf(actor, whole.name);
    const total = label.adds
      ? add(new Constant(label.initial as number), ...([...shares.values()] as [Signal<number>]))
      : this.#point(actor, shares, event);
    const lasts = scene.toMaster(time + (timing.lasts ?? 0)) - when;
    speak({ scene: scene.master, time: when, at }, (stage) =>
      stage.play(actor.changes(whole, total, { ...timing, lasts }, when)),
    );
  }

  #share(share: Share): void {
    const { actor, label, key, signal } = share;
    if (this.#passed === undefined) this.#timed.push(share);
    if (signal) this.#sharesOf(actor, label).set(key, signal);
    else this.#shares.get(actor)?.delete(label);
  }

  /** A handler that changes one share keeps the others as the scripts have them by then. */
  #catchUp(when: number): void {
    while (this.#passed !== undefined && this.#timed[this.#passed]?.when <= when)
      this.#share(this.#timed[this.#passed++]);
  }

  #sharesOf(actor: Actor, label: string): Map<unknown, Signal<unknown>> {
    const all = this.#shares.get(actor) ?? new Map<string, Map<unknown, Signal<unknown>>>();
    const shares = all.get(label) ?? new Map<unknown, Signal<unknown>>();
    this.#shares.set(actor, all.set(label, shares));
    return shares;
  }

  /** Coordinates that nothing has set stay as they are. */
  #point(actor: Actor, shares: ReadonlyMap<unknown, Signal<unknown>>, { when }: Event): Signal<unknown> {
    const { position } = actor.poseAt(when);
    return vector(...position.map((now, axis) => (shares.get(axis) as Signal<number> | undefined) ?? now));
  }
}

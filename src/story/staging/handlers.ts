// Carries out the sentences of `AT event:` while the film runs.
import { Constraint } from '../../constraints/constraint.ts';
import type { Strength } from '../../constraints/relations/relation.ts';
import { Color } from '../../math/color.ts';
import { KinoraError } from '../../math/error.ts';
import { Quat } from '../../math/quat.ts';
import { formatLocation } from '../../math/site.ts';
import { CameraHandle } from '../../scene/camera-handle.ts';
import { fadeIn, fadeOut } from '../../scene/entrances.ts';
import { Handle } from '../../scene/handle.ts';
import { Node } from '../../scene/node.ts';
import type { Stage } from '../../scene/stage.ts';
import type { Timing } from '../../time/animation.ts';
import { pinned } from '../errors.ts';
import { setCourse } from '../run/course.ts';
import { quatNumbers } from '../run/operations.ts';
import { type Handler, type Message, realOf } from '../run/performance.ts';
import type { Term, Value } from '../run/values.ts';
import type { Actor, Presence } from './actor.ts';
import type { Cast } from './cast.ts';
import { Changes } from './changes.ts';
import { type Effect, type EffectOf, Referee } from './effects.ts';
import { Placements } from './placements.ts';
import { type Event, type Scene, speak } from './scenes.ts';
import { signalOf } from './signals.ts';

function timingOf({ message }: Effect): Required<Pick<Timing, 'lasts'>> & Timing {
  return {
    lasts: message.verb.play ? 0 : realOf(message, 'LASTS'),
    ease: message.values.get('ease') as Timing['ease'],
  };
}

export class Handlers {
  readonly #cast: Cast;
  readonly #changes: Changes;
  /** What has been set on each object, to be set again on the node with which it comes back. */
  readonly #settings = new Map<Actor, Map<string, EffectOf<'set'>>>();
  /** It hears the events that have times of their own too, so that it knows what valuators hold. */
  readonly #referee = new Referee();
  readonly #timed: readonly Event[];
  #passed = 0;

  constructor(cast: Cast, timed: readonly Event[], changes: Changes) {
    this.#cast = cast;
    this.#timed = timed;
    this.#changes = new Changes(cast, changes);
  }

  listen(scene: Scene, { subject, event, react }: Handler): void {
    const events = subject.type.events?.[event](this.#cast.actorOf(subject).handleAt(0) as Handle);
    events?.on(() => {
      const time = scene.stage.current.production.desk.timeIn(scene.stage.current);
      react({ time, read: (term) => this.#read(term, scene, time), send: (message) => this.#send(message, scene) });
    });
  }

  #read(term: Term, scene: Scene, time: number): Value {
    const value = signalOf(term, this.#cast.sources(scene)).at(time);
    return value instanceof Quat ? quatNumbers(value) : value instanceof Color ? value.toJSON() : (value as Value);
  }

  #send(command: Message, scene: Scene): void {
    const [{ time, at }, priority] = [command, realOf(command, 'PRIORITY')];
    const event = { scene, time, at, when: scene.toMaster(time), order: Infinity, priority, command };
    // Each finds its goal once, before its first cue moves the object.
    const placements = new Placements(this.#cast);
    try {
      setCourse(command, scene.performance.curves);
      for (const effect of this.#settle(event)) {
        const actor = this.#cast.actorOf(effect.thing);
        speak(event, () => {
          if (effect.kind === 'set') this.#set(actor, effect);
          else if (effect.kind === 'place') placements.play(effect);
          else if ('coupling' in effect) this.#changes[effect.kind](effect);
          else if (effect.kind === 'appear') this.#appear(actor, effect);
          else if (effect.kind === 'disappear') this.#disappear(actor, effect);
          const { play } = command.verb;
          if (play)
            scene.stage.at(time).play(play(actor.handleAt(event.when) as Handle, this.#cast.optionsOf(command, scene)));
        });
      }
    } catch (thrown) {
      throw pinned(thrown, at);
    }
  }

  #settle(event: Event): Effect[] {
    const { effects, warnings } = this.#referee;
    while (this.#timed[this.#passed]?.when <= event.when) this.#referee.hear(this.#timed[this.#passed++]);
    effects.length = warnings.length = 0;
    this.#referee.hear(event);
    for (const warning of warnings) event.scene.timeline.score.warn(`story ${formatLocation(event.at)}`, () => warning);
    return [...effects];
  }

  #set(actor: Actor, effect: EffectOf<'set'>): void {
    const settings = this.#settings.get(actor) ?? new Map<string, EffectOf<'set'>>();
    settings.delete(effect.label.name);
    this.#settings.set(actor, settings.set(effect.label.name, effect));
    this.#changes.set(effect);
  }

  #presenceOf({ presences, part }: Actor, when: number): Presence {
    const presence = presences.findLast(({ from }) => from <= when) ?? presences[0];
    if (presence?.made instanceof Handle || presence?.made instanceof Constraint) return presence;
    throw new KinoraError(`A handler cannot bring '${part.thing.name}' on or off.`, {
      remedy: 'Set its labels instead.',
    });
  }

  #onStage<T>({ home }: Actor, { event }: Effect, work: (stage: Stage) => T): T {
    return speak({ scene: home, time: home.fromMaster(event.when), at: event.at }, work);
  }

  #appear(actor: Actor, effect: Effect): void {
    const { when } = effect.event;
    const camera = actor.presences[0]?.made instanceof CameraHandle && actor.handleAt(when);
    if (camera instanceof CameraHandle) {
      const [{ cuts, place }, time] = [camera.shot, actor.home.fromMaster(when)];
      place.run.timeline.score.journal.insert(cuts, cuts.findLastIndex((cut) => cut <= time) + 1, time);
      return;
    }
    const { from, until, made } = this.#presenceOf(actor, when);
    if (from > when || until <= when) this.#bringOn(actor, effect, made as Handle | Constraint);
    if (made instanceof Constraint) return;
    const handle = actor.handleAt(when) as Handle;
    this.#onStage(actor, effect, (stage) =>
      stage.play(handle.set({ visible: true }), fadeIn(handle, timingOf(effect))),
    );
  }

  #bringOn(actor: Actor, effect: Effect, made: Handle | Constraint): void {
    const { part, presences } = actor;
    const { event } = effect;
    const stay = { from: event.when, until: Infinity };
    if (made instanceof Constraint) {
      const strength = part.settings(0, event.when).get('strength')?.value as Strength | undefined;
      this.#onStage(actor, effect, (stage) => stage.assert(made, { name: part.thing.name, strength }));
      presences.push({ ...stay, made });
      return;
    }
    const { spec, path, run } = made.placed;
    const handle = this.#onStage(actor, effect, (stage) =>
      stage.add(new Node(spec.content).with({ ...spec, name: undefined })),
    );
    // It is the same object, to samples and to picks.
    handle.placed.path = path;
    if (path) run.timeline.score.journal.put(run.production.named, path, handle.placed);
    run.production.desk.pointers.inherit(handle.placed, made.placed);
    presences.push({ ...stay, made: handle });
    for (const earlier of this.#settings.get(actor)?.values() ?? []) {
      const message = { ...earlier.message, values: new Map([...earlier.message.values, ['LASTS', 0]]) };
      speak(event, () => this.#changes.set({ ...earlier, message, event }));
    }
  }

  #disappear(actor: Actor, effect: Effect): void {
    const { when, scene, time } = effect.event;
    const presence = this.#presenceOf(actor, when);
    const { from, until, made } = presence;
    if (from > when || until <= when) return;
    const timing = timingOf(effect);
    // What was never on by the script's own times leaves for good, as forces and constraints do.
    const leaves = made instanceof Constraint || actor.part.thing.type.renews || actor.presences[0].until === 0;
    this.#onStage(actor, effect, (stage) => {
      if (made instanceof Constraint) return stage.retract(made);
      if (timing.lasts > 0) stage.play(fadeOut(made as Handle, timing));
      return leaves ? stage.remove(made as Handle) : stage.play((made as Handle).set({ visible: false }));
    });
    if (leaves) presence.until = scene.toMaster(time + timing.lasts);
  }
}

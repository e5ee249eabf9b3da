import { NETWORK_ID } from '../constraints/network.ts';
import { checkNumber } from '../math/check.ts';
import { asKinoraError, KinoraError, type Problem } from '../math/error.ts';
import { suggest } from '../math/suggest.ts';
import type { Vec3 } from '../math/vec3.ts';
import { drawFrame } from './draw-frame.ts';
import type { Frame, Size } from './frame.ts';
import type { Control } from './input/control.ts';
import type { Fault } from './input/desk.ts';
import type { Feed } from './input/feed.ts';
import type { Input } from './input/input.ts';
import type { LiveTake, Wants } from './input/live-take.ts';
import type { Production } from './production.ts';
import type { Run } from './run.ts';
import { sampleProduction } from './sample.ts';
import { cameraOf } from './shot.ts';
import type { SoundSource } from './sound/soundtrack.ts';
import type { Sample, SharedState } from './take.ts';

/** A built film and its inputs, as a take. It shows each time with just the inputs up to then in effect. */
export class RunningTake implements LiveTake {
  readonly duration: number;
  readonly fps: number;
  readonly #feed: Feed;
  readonly #transparent: boolean;
  #sounds: { readonly revision: number; readonly sources: readonly SoundSource[] } | undefined;

  constructor(feed: Feed, { fps, transparent, lasts }: { fps: number; transparent: boolean; lasts: number }) {
    this.duration = Math.max(feed.shown.run.duration, lasts);
    this.fps = fps;
    this.#feed = feed;
    this.#transparent = transparent;
  }

  get #run(): Run {
    return this.#feed.shown.run;
  }

  /** It is another once an input has come before one that a handler had seen. */
  get production(): Production {
    return this.#run.production;
  }

  get size(): Size {
    return this.production.size;
  }

  get warnings(): readonly Problem[] {
    const { score, desk } = this.production;
    // A page lives on after a handler has thrown, and so does the film of its recording.
    const distinct = new Map(desk.faults.map((fault) => [fault.message, fault]).reverse() as [string, Fault][]);
    const faults = [...distinct.values()].reverse().map(({ message, remedy, location, index }) => {
      return {
        message: `The input at t = ${Number(this.inputs[index]?.time.toFixed(3))} failed: ${message}`,
        remedy,
        location,
      };
    });
    return [...score.warnings, ...faults];
  }

  get sounds(): readonly SoundSource[] {
    const { production, revision } = this;
    if (production.score.journal.entries.length === 0) return production.sounds;
    if (this.#sounds?.revision !== revision) {
      this.#showInputsBy(Infinity);
      this.#sounds = { revision, sources: production.sounds.map((source) => this.#withInputs(source)) };
    }
    return this.#sounds.sources;
  }

  /** A mixer reads a source at times of its own, between any of the take's frames. */
  #withInputs({ emission, place, ...rest }: SoundSource): SoundSource {
    const timely =
      <T>(read: (t: number) => T) =>
      (t: number): T => {
        this.#showInputsBy(Math.max(t, rest.start));
        return read(t);
      };
    return {
      ...rest,
      emission: timely(emission),
      place: place && { position: timely(place.position), listener: timely(place.listener) },
    };
  }

  get up(): Vec3 {
    return this.#run.up;
  }

  get hasCamera(): boolean {
    return this.production.spaces.some(({ shots }) => shots.length > 0);
  }

  get inputs(): readonly Input[] {
    return this.#feed.inputs;
  }

  get controls(): readonly Control[] {
    return [...this.production.desk.controls.values()].map(({ control }) => control);
  }

  get pauses(): readonly number[] {
    const { desk, score } = this.production;
    return [...new Set(desk.pauses.map(({ run, time }) => run.timeline.convert(time, score.root)))].sort(
      (a, b) => a - b,
    );
  }

  get wants(): Wants {
    const { keyListeners, pointers } = this.production.desk;
    return {
      hits: pointers.hasSubjects,
      presses: pointers.listeners.some(({ takesAll }) => takesAll),
      moves: pointers.listeners.some(({ followsMoves }) => followsMoves),
      keys: keyListeners.some(({ keys }) => !keys)
        ? 'all'
        : [...new Set(keyListeners.flatMap(({ keys = [] }) => keys))],
    };
  }

  get runsOn(): boolean {
    const { desk, score } = this.production;
    const hasOthers = this.controls.some(({ kind }) => kind !== 'slider') || desk.keyListeners.length > 0;
    const areTied = desk.sliders.some(({ governor }) => governor);
    return score.isInteractive && (hasOthers || areTied || desk.hasHandlers || desk.pointers.isHeard);
  }

  get errors(): readonly Fault[] {
    return this.production.desk.faults;
  }

  get facts(): Map<string, unknown> {
    return this.production.score.facts;
  }

  get revision(): number {
    return this.#feed.revision;
  }

  at(t: number): Frame {
    return this.#evaluate(t, () => drawFrame(this.production, t, this.#transparent));
  }

  sample(t: number): Sample {
    return this.#evaluate(t, () => sampleProduction(this.production, t));
  }

  read(control: string, t: number): unknown {
    const { controls } = this.production.desk;
    const receivers = controls.get(control)?.receivers;
    if (!receivers)
      throw new KinoraError(`The film has no control "${control}".`, { remedy: suggest(control, controls.keys()) });
    const { run, read } = receivers.findLast((it) => it.run.isPlaying(t)) ?? receivers[0];
    return this.#evaluate(t, () => read(run.timeline.fromTake(t)));
  }

  give(inputs: readonly Input[]): Promise<void> {
    return this.#feed.give(inputs);
  }

  drop(inputs: readonly Pick<Input, 'source' | 'sequence'>[]): Promise<void> {
    return this.#feed.drop(inputs);
  }

  share(t: number): SharedState {
    const { facts, simulations, journal } = this.production.score;
    return this.#evaluate(t, () => {
      // Facts come first, since finding them moves the simulations through the whole film.
      for (const space of this.production.spaces) if (space.isShown(t)) cameraOf(space, t);
      const alike = simulations.filter(({ id }) => journal.entries.length === 0 || !id.startsWith(NETWORK_ID));
      const checkpoints = alike.map((it) => [it.id, it.share(it.timeline.fromTake(t))] as const);
      return { time: t, facts: new Map(facts), checkpoints: new Map(checkpoints) };
    });
  }

  adopt({ time, facts, checkpoints }: SharedState): void {
    const { score } = this.production;
    this.#showInputsBy(time);
    for (const [key, fact] of facts) if (!score.facts.has(key)) score.facts.set(key, fact);
    for (const simulation of score.simulations) {
      const bytes = checkpoints.get(simulation.id);
      if (bytes) simulation.adopt(bytes);
    }
  }

  #showInputsBy(t: number): void {
    const { journal } = this.production.score;
    journal.show(Math.min(journal.countBy(t), this.#feed.shown.ready));
  }

  #evaluate<T>(t: number, work: () => T): T {
    checkNumber('the time', t);
    try {
      this.#showInputsBy(t);
      return work();
    } catch (thrown) {
      throw asKinoraError(thrown, this.#run.film.site);
    }
  }
}

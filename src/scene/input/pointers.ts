// Passes each pointer's presses and moves to what it is over, or to what it has hold of.
import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Score } from '../../time/score.ts';
import type { Placed } from '../placed.ts';
import type { Run } from '../run.ts';
import type { Hit, PointerValue } from './input.ts';
import type { Ray } from './meet.ts';

/** An input of a pointer, with the node that it is over. */
export interface Gesture extends Omit<PointerValue, 'ray'> {
  readonly source: string;
  readonly ray?: Ray;
  readonly placed?: Placed;
}

export type Press = Gesture & { readonly ray: Ray; readonly facing: Vec3 };

/** What a press has taken hold of. Whatever it remembers must go through the journal. */
export interface Hold {
  move(ray: Ray): void;
  release(): void;
}

export interface PointerListener {
  readonly run: Run;
  /** What it does with the nodes of `subject`. One with neither hears of every press, wherever it is. */
  readonly touch?: 'pick' | 'drag';
  /** Unless given, all nodes. */
  readonly subject?: Placed;
  /** Whether it takes the presses that fall on nothing, so that they do not turn the camera. */
  readonly takesAll?: boolean;
  readonly followsMoves?: boolean;
  press(press: Press): Hold | undefined;
  /** Told of each input. `isOver` says whether the pointer is on its subject. */
  follow?(gesture: Gesture, isOver: boolean): void;
}

/** The node that is lit up under a pointer, and which of its copies. */
export interface Hover {
  readonly placed: Placed;
  readonly instance?: number;
}

export class Pointers {
  readonly listeners: PointerListener[] = [];
  /** What is on stage, by id. */
  readonly roots: Map<string, Placed> = new Map();
  /** By source, as they are at the time that the take shows. */
  readonly hovers: Map<string, Hover> = new Map();
  readonly #holds = new Map<string, readonly Hold[]>();
  readonly #bySubject = new Map<Placed | undefined, PointerListener[]>();
  readonly #score: Score;
  readonly #named: ReadonlyMap<string, Placed>;

  constructor(score: Score, named: ReadonlyMap<string, Placed>) {
    this.#score = score;
    this.#named = named;
  }

  listen(listener: PointerListener): void {
    const { journal } = this.#score;
    if (!listener.subject || listener.follow) journal.append(this.listeners, listener, true);
    if (listener.touch)
      journal.put(this.#bySubject, listener.subject, [...(this.#bySubject.get(listener.subject) ?? []), listener]);
    this.#score.isInteractive = true;
  }

  /** Makes a node answer to pointers as another does. */
  inherit(heir: Placed, from: Placed): void {
    this.#score.journal.put(this.#bySubject, heir, this.#bySubject.get(from));
  }

  get isHeard(): boolean {
    return this.listeners.length > 0 || this.hasSubjects;
  }

  get hasSubjects(): boolean {
    return this.#bySubject.size > 0;
  }

  /** The node on stage that an id stands for, or that drew the one which it stands for. */
  find(id: string): Placed | undefined {
    const [root, ...path] = id.split('.');
    let placed = this.roots.get(root);
    for (const key of path) {
      const child = placed?.children[Number(key)];
      if (!child) break;
      placed = child;
    }
    return placed;
  }

  /** Those that pick or drag a node, the nearest to it first. */
  listenersOf(placed: Placed | undefined): PointerListener[] {
    const found: PointerListener[] = [];
    for (let node = placed; node; node = node.parent) found.push(...(this.#bySubject.get(node) ?? []));
    return placed ? [...found, ...(this.#bySubject.get(undefined) ?? [])] : found;
  }

  /** Throws if it does not fit the film. */
  deliveryOf(value: PointerValue, source: string): () => void {
    const { hit, ray: numbers, phase } = value;
    const placed = hit && this.#placedOf(hit);
    if (phase === 'down' && !this.isHeard) throw new KinoraError('The film has nothing to press or drag.');
    if (phase === 'down' && hit && !placed) throw new KinoraError(`The film has no object "${hit.name ?? hit.node}".`);
    const ray = numbers && { origin: vec.read(numbers, 0), direction: vec.normalize(vec.read(numbers, 1)) };
    return () => this.#deliver({ ...value, source, ray, placed });
  }

  /** A name outlasts edits to the film that change ids. */
  #placedOf({ node, name }: Hit): Placed | undefined {
    const placed = this.find(node);
    if (name === undefined || placed?.nearestPath === name) return placed;
    // Inputs that cross on the way can change which of two nodes of one name gets the #2.
    if (placed && node.includes('[')) return placed;
    return this.#named.get(name);
  }

  #deliver(gesture: Gesture): void {
    const { journal } = this.#score;
    const { source, phase, ray, placed, hit } = gesture;
    const time = journal.current?.time ?? 0;
    const isOn = ({ run }: { run: Run }): boolean => run.isPlaying(time);
    const held = this.#holds.get(source);
    const isThere = placed !== undefined && isOn(placed) && placed.isVisible(placed.run.timeline.fromTake(time));
    const over = isThere ? this.listenersOf(placed).filter(isOn) : [];
    if (ray && phase !== 'down') for (const hold of held ?? []) hold.move(ray);
    if (held && phase) {
      journal.put(this.#holds, source, undefined);
      for (const hold of held) hold.release();
    }
    if (!held || phase) {
      // A group is lit up only in the part that is pointed at.
      const hover = placed && over.length > 0 ? { placed, instance: hit?.instance } : undefined;
      const last = this.hovers.get(source);
      if (hover?.placed !== last?.placed || hover?.instance !== last?.instance) journal.put(this.hovers, source, hover);
    }
    const seen = isThere ? gesture : { ...gesture, placed: undefined, hit: undefined };
    for (const listener of this.listeners) listener.follow?.(seen, over.includes(listener));
    if (phase !== 'down' || !ray) return;
    const drag = over.find(({ touch }) => touch === 'drag');
    const everywhere = this.listeners.filter((it) => !it.touch && isOn(it));
    const hearers = [...over.filter((it) => it.touch === 'pick' || it === drag), ...everywhere];
    const press = { ...seen, ray, facing: gesture.facing ?? ray.direction };
    journal.put(
      this.#holds,
      source,
      hearers.flatMap((listener) => listener.press(press) ?? []),
    );
  }
}

import type { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Setting } from '../../scene/settings.ts';
import type { Signal } from '../../time/signal.ts';
import { hasReached } from '../../time/timeline.ts';
import type { World } from './world.ts';

/** What a handle can animate to move a node. */
const POSE = ['position', 'rotation', 'scale'];

/** Whether a property, which is `written` until something animates it, stays as it is until the next cue. */
function isSteady(placed: Placed, name: string, written: Signal<unknown> | undefined, t: number): boolean {
  const drive = placed.drives(name).findLast(({ start }) => hasReached(t, start));
  return drive ? hasReached(t, drive.end) && drive.move.target.isConstant : (written?.isConstant ?? true);
}

function settingsOf({ spec }: Placed): [string, Setting<unknown>][] {
  return Object.entries(spec.content.settings ?? {});
}

function hasSteadySettings(placed: Placed, t: number): boolean {
  return settingsOf(placed).every(([name, { signal }]) => isSteady(placed, `setting ${name}`, signal, t));
}

/** A node and the groups that hold it. */
export function* lineage(placed: Placed): Generator<Placed> {
  for (let node: Placed | undefined = placed; node; node = node.parent) yield node;
}

const members = new WeakMap<Placed, Member>();

/** What a placed node is to its world, if anything. */
export function memberAt(placed: Placed): Member | undefined {
  return members.get(placed);
}

/** A node that takes part in a world. Its methods take the world's time, which may not be the node's own. */
export class Member<V = unknown> {
  readonly placed: Placed;
  readonly world: World;
  /** How many inputs there had been when it was added. */
  readonly birth: number;

  constructor(placed: Placed, world: World) {
    this.placed = placed;
    this.world = world;
    this.birth = world.timeline.score.journal.entries.length;
    members.set(placed, this);
  }

  ownTime(t: number): number {
    return this.world.timeline.convert(t, this.placed.run.timeline);
  }

  worldTime(t: number): number {
    return this.placed.run.timeline.convert(t, this.world.timeline);
  }

  get since(): number {
    return this.worldTime(this.placed.since);
  }

  /** It leaves with any group that holds it, and with the film that added it to another film's world. */
  get until(): number {
    const { run } = this.placed;
    let until = run.timeline === this.world.timeline ? Infinity : run.timeline.playback.to;
    for (const node of lineage(this.placed)) until = Math.min(until, node.until);
    return until === Infinity ? until : this.worldTime(until);
  }

  isPresent(t: number): boolean {
    return hasReached(t, this.since) && !hasReached(t, this.until);
  }

  values(t: number): V {
    return this.attempt(t, () => this.placed.values(this.ownTime(t)) as V);
  }

  /** Whether one option stays as it is until the next cue. */
  isSteady(name: string, t: number): boolean {
    const settings: Record<string, Setting<unknown> | undefined> = this.placed.spec.content.settings ?? {};
    return isSteady(this.placed, `setting ${name}`, settings[name]?.signal, this.ownTime(t));
  }

  /** Whether its options stay as they are until the next cue. */
  hasSteadyValues(t: number): boolean {
    return hasSteadySettings(this.placed, this.ownTime(t));
  }

  hasSteadyProperty(name: string, t: number): boolean {
    const { placed } = this;
    return isSteady(placed, `property ${name}`, placed.spec.properties?.[name], this.ownTime(t));
  }

  /** To the world, as the script alone would have it. */
  scriptedMatrix(t: number): Mat4 {
    const own = this.ownTime(t);
    return this.attempt(t, () => mat.multiply(this.placed.parentMatrix(own), this.placed.scriptedMatrix(own)));
  }

  /** Whether the script leaves it where it is until the next cue. */
  hasSteadyScript(t: number): boolean {
    const own = this.ownTime(t);
    for (const node of lineage(this.placed)) {
      if (node !== this.placed && node.mover) return false;
      if (node.spec.transforms.some(({ isConstant }) => !isConstant)) return false;
      if (node.spec.content.place && !hasSteadySettings(node, own)) return false;
      if (!POSE.every((name) => isSteady(node, name, undefined, own))) return false;
    }
    return true;
  }

  /** When it comes and goes, and when animations of it start and end. */
  moments(): number[] {
    const { placed } = this;
    const drives = [
      ...[...lineage(placed)].flatMap((node) => POSE.flatMap((name) => node.drives(name))),
      ...settingsOf(placed).flatMap(([name]) => placed.drives(`setting ${name}`)),
      ...placed.drives('property mass'),
    ];
    return [this.since, this.until, ...drives.flatMap(({ start, end }) => [start, end].map((t) => this.worldTime(t)))];
  }

  /** Whether it follows a signal at `t`. Any cue of the score may then concern it. */
  varies(t: number): boolean {
    return !this.hasSteadyValues(t);
  }

  /** Does work whose errors are its own. */
  attempt<T>(t: number, work: () => T): T {
    try {
      return work();
    } catch (thrown) {
      throw this.explain(thrown, t);
    }
  }

  /** What was thrown, with its name, its line and the time. */
  explain(thrown: unknown, t: number): KinoraError {
    return this.placed.explain(thrown, this.ownTime(t));
  }
}

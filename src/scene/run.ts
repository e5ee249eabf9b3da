import type { Color } from '../math/color.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { hasReached, type Timeline } from '../time/timeline.ts';
import type { Film } from './film.ts';
import type { Host } from './host.ts';
import type { Params } from './params.ts';
import type { Production } from './production.ts';

/** How long a film lasts if it gives no duration and its score takes no time. */
const OPEN_ENDED_SECONDS = 5;

export interface RunParts {
  readonly production: Production;
  readonly film: Film;
  readonly timeline: Timeline;
  readonly host: Host;
  readonly params: Params;
  readonly parent?: Run;
  /** Comes before the names of its objects and values. */
  readonly prefix?: string;
}

/** One film within a take: the take's own, or one that `stage.run` plays. */
export class Run implements RunParts {
  readonly production: Production;
  readonly film: Film;
  readonly timeline: Timeline;
  readonly host: Host;
  readonly params: Params;
  readonly parent: Run | undefined;
  readonly prefix: string;
  readonly up: Vec3;
  readonly depth: number;
  /** Where its stage is writing. */
  now = 0;
  /** When it is on stage, in its parent's time. */
  span: readonly [begin: number, end: number] = [0, Infinity];
  /** A length that suits it if nothing else gives one, such as a camera's orbit. */
  naturalDuration: number | undefined;
  /** A film that it has begun to run, and whose build it must await. */
  pending: Promise<void> | undefined;

  constructor({ production, film, timeline, host, params, parent, prefix = '' }: RunParts) {
    this.production = production;
    this.film = film;
    this.timeline = timeline;
    this.host = host;
    this.params = params;
    this.parent = parent;
    this.prefix = prefix;
    this.up = film.options.up ? { y: vec.Y, z: vec.Z }[film.options.up] : (parent?.up ?? vec.Y);
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** Its length, if it gives one or its score takes time. */
  get ownDuration(): number | undefined {
    return this.film.options.duration ?? (this.timeline.end > 0 ? this.timeline.end : this.naturalDuration);
  }

  get duration(): number {
    return this.ownDuration ?? OPEN_ENDED_SECONDS;
  }

  /** Whether it is on stage at a time of the take. One that lasts to its parent's end is still there at the end. */
  isPlaying(t: number): boolean {
    const { parent } = this;
    if (!parent) return true;
    const [begin, end] = this.span;
    const outer = parent.timeline.fromTake(t);
    const isOver = hasReached(outer, end) && !hasReached(end, parent.duration);
    return hasReached(outer, begin) && !isOver && parent.isPlaying(t);
  }

  /** The background that its film names, at a time of the take. */
  background(t: number): Color | undefined {
    return this.film.options.background?.at(this.timeline.fromTake(t));
  }
}

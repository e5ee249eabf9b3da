import type { KinoraError } from '../../math/error.ts';
import type { Anchor } from '../forces/anchor.ts';
import { Schedule } from './schedule.ts';
import { type Census, Instant, State } from './state.ts';
import type { World } from './world.ts';

/** The start of a segment, at which members carry out their cues. */
export interface Opening {
  readonly state: State;
  readonly t: number;
  /** Whether a moment of the score is this one. */
  begins(moment: number): boolean;
  /** A short time for which the script can be read ahead without meeting another cue. */
  readonly glance: number;
}

/** Gives each member of a world its places in the state, for the score as it stands. */
export class Layout {
  readonly census: Census = { points: 0, solids: 0, notes: 0 };
  /** The ends of links that are not themselves points of bodies. */
  readonly anchors: Anchor[] = [];
  readonly state: State;
  readonly scratch: Instant;
  readonly schedule: Schedule;
  /** The world's, when it was made. */
  readonly enrolments: number;
  readonly #world: World;

  constructor(world: World, schedule?: Schedule) {
    const { bodies, links, influences, joints, timeline, clock } = world;
    this.#world = world;
    this.enrolments = world.enrolments;
    // What input adds comes last, so that the states saved before it still fit.
    const members = [...bodies, ...links, ...influences, ...joints].sort((a, b) => a.birth - b.birth);
    for (const member of members) member.layOut(this);
    this.state = new State(this.census, clock.speed);
    this.scratch = new Instant(this.census);
    this.schedule = Schedule.of(timeline, members, schedule);
  }

  /** Sets aside places of one kind, and gives the first. */
  reserve(kind: keyof Census, count: number): number {
    this.census[kind] += count;
    return this.census[kind] - count;
  }

  /** An error, said of the body that a point belongs to. */
  blame(point: number, error: KinoraError, t: number): KinoraError {
    const body = this.#world.bodies.find(({ first, count }) => point >= first && point < first + count);
    return (body ?? this.anchors.find((anchor) => anchor.point === point)?.owner)?.explain(error, t) ?? error;
  }
}

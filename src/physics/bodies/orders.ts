// Who has a body when: the script or the simulation. It follows from the score alone.
import type { Placed } from '../../scene/placed.ts';
import { hasReached } from '../../time/timeline.ts';

/** A cue that hands a body over. */
export interface Order {
  /** `move` and `turn` are a handle's animations of its position and its rotation. */
  readonly kind: 'capture' | 'release' | 'move' | 'turn';
  readonly start: number;
  readonly end: number;
  readonly ease: (progress: number) => number;
  /** Whether the script keeps the body after the end. */
  readonly keeps: boolean;
}

/** The way from where the simulation had a body onto its scripted course. */
export interface Glide extends Pick<Order, 'start' | 'end' | 'ease'> {
  /** Whether its position, and its rotation, join the script's. What does not stays as it was. */
  readonly moves: boolean;
  readonly turns: boolean;
}

/** From `start` until the next phase. */
export interface Phase {
  readonly start: number;
  readonly isScripted: boolean;
  readonly glide?: Glide;
  /** What is put at once where the script says, while the body stays free. */
  readonly jumps?: Pick<Glide, 'moves' | 'turns'>;
}

/** A handle's animations of a body's position and rotation. One towards a moving target keeps the body. */
export function ordersOfHandle(placed: Placed, hasRotation: boolean): Order[] {
  const of = (kind: Order['kind'], name: string): Order[] =>
    placed
      .drives(name)
      .map(({ start, end, move }) => ({ kind, start, end, ease: move.ease, keeps: !move.target.isConstant }));
  return [...of('move', 'position'), ...(hasRotation ? of('turn', 'rotation') : [])];
}

/** The phases of a body that comes on stage at `since`. Of orders given for one time, the last counts. */
export function phasesOf(orders: readonly Order[], { since, scripted }: { since: number; scripted: boolean }): Phase[] {
  const moments = [since, ...orders.flatMap(({ start, end }) => [start, end])].map((t) => Math.max(t, since));
  const sorted = [...orders].sort((a, b) => a.start - b.start);
  const phases: Phase[] = [];
  const heldUntil = { capture: scripted ? Infinity : 0, move: 0, turn: 0 };
  let next = 0;
  for (const start of moments.sort((a, b) => a - b)) {
    const previous = phases.at(-1);
    if (previous && hasReached(previous.start, start)) continue;
    const fresh: Order[] = [];
    for (; next < sorted.length && hasReached(start, sorted[next].start); next++) {
      const order = sorted[next];
      if (order.kind === 'release') heldUntil.capture = heldUntil.move = heldUntil.turn = 0;
      else {
        heldUntil[order.kind] = order.keeps ? Infinity : order.end;
        fresh.push(order);
      }
    }
    const isScripted = Object.values(heldUntil).some((until) => !hasReached(start, until));
    const channels = {
      moves: fresh.some(({ kind }) => kind !== 'turn'),
      turns: fresh.some(({ kind }) => kind !== 'move'),
    };
    if (!isScripted) phases.push({ start, isScripted, jumps: channels });
    else if (fresh.length === 0 || !previous) phases.push({ start, isScripted, glide: previous?.glide });
    else {
      const isOnCourse = previous.isScripted && (!previous.glide || hasJoined(previous.glide, start));
      const { end, ease } = fresh.reduce((longest, order) => (order.end > longest.end ? order : longest));
      phases.push({ start, isScripted, glide: isOnCourse ? undefined : { start, end, ease, ...channels } });
    }
  }
  return phases;
}

/** Whether nothing is left of the gap between a body and its script. */
export function hasJoined({ end, moves, turns }: Glide, t: number): boolean {
  return moves && turns && hasReached(t, end);
}

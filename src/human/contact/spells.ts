// Collisions over a whole motion: which parts, from when to when, and how deep.
import type { Collision } from './collisions.ts';

/** One part in one thing, for an unbroken stretch of time. */
export interface CollisionSpell extends Collision {
  /** In seconds. */
  readonly from: number;
  readonly to: number;
  /** When it has its `depth` and its `point`. */
  readonly deepestAt: number;
}

/** Seconds between looks. The ends of a spell are then found by halving, to about a millisecond. */
const [STEP, HALVINGS] = [1 / 30, 5];

/** In order of their start. */
export function spellsOf(
  collisionsAt: (t: number) => readonly Collision[],
  from: number,
  to: number,
): CollisionSpell[] {
  const keyOf = (collision: Collision): string => `${collision.part} ${collision.carrying} ${collision.with}`;
  const edge = (key: string, clear: number, colliding: number): number => {
    let [outside, inside] = [clear, colliding];
    for (let i = 0; i < HALVINGS; i++) {
      const middle = (outside + inside) / 2;
      if (collisionsAt(middle).some((collision) => keyOf(collision) === key)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  const [done, open] = [[] as CollisionSpell[], new Map<string, CollisionSpell>()];
  const steps = Math.ceil((to - from) / STEP);
  for (let i = 0, before = from; i <= steps; i++) {
    const t = Math.min(to, from + i * STEP);
    const now = new Map(collisionsAt(t).map((collision) => [keyOf(collision), collision]));
    for (const [key, spell] of open) {
      if (now.has(key)) continue;
      done.push({ ...spell, to: edge(key, t, before) });
      open.delete(key);
    }
    for (const [key, collision] of now) {
      const spell = open.get(key);
      if (spell && spell.depth >= collision.depth) continue;
      open.set(key, { ...collision, from: spell?.from ?? (i > 0 ? edge(key, before, t) : t), to, deepestAt: t });
    }
    before = t;
  }
  return [...done, ...open.values()].sort((a, b) => a.from - b.from);
}

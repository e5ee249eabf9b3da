// Another's drag arrives late. To show it where it is now, its ray is carried on by its first two derivatives, as
// inputs that stand in until the real ones come. They are never sent or recorded, so all takes still end the same.
import { type Input, POINTER, type PointerValue } from '../../scene/input/input.ts';

/** In seconds: the moves that the derivatives are taken from, the step between guesses, and the furthest guess. */
const [WINDOW, STEP, HORIZON] = [0.25, 0.04, 0.5];
/** Seconds over which an acceleration is believed, since a hand keeps none for long. */
const ACCELERATION_LASTS = 0.12;
const FIRST_SEQUENCE = 2 ** 50;

interface Move {
  readonly time: number;
  readonly ray: readonly number[];
}

/** A ray so many seconds after the last move, by the parabola through the first, middle and last. */
function carriedOn(moves: readonly Move[], ahead: number): number[] {
  const [a, b, c] = [moves[0], moves[(moves.length - 1) >> 1], moves[moves.length - 1]];
  const seconds = Math.min(ahead, HORIZON);
  const gained = ACCELERATION_LASTS * (seconds + ACCELERATION_LASTS * Math.expm1(-seconds / ACCELERATION_LASTS));
  return c.ray.map((place, i) => {
    const late = (place - b.ray[i]) / (c.time - b.time);
    const acceleration = a === b ? 0 : (2 * (late - (b.ray[i] - a.ray[i]) / (b.time - a.time))) / (c.time - a.time);
    return place + (late + (acceleration * (c.time - b.time)) / 2) * seconds + acceleration * gained;
  });
}

/** Follows the pointers that others hold down. */
export class Foresight {
  readonly #drags = new Map<string, Move[]>();

  /** Takes note of others' inputs, in the order in which each made them. */
  hear(inputs: readonly Input[]): void {
    for (const { time, source, target, value } of inputs) {
      if (target !== POINTER) continue;
      const { phase, ray } = value as PointerValue;
      const moves = phase === 'down' ? [] : phase ? undefined : this.#drags.get(source);
      if (!moves || !ray) this.#drags.delete(source);
      else
        this.#drags.set(source, [...moves.filter((it) => it.time < time && it.time >= time - WINDOW), { time, ray }]);
    }
  }

  /** A hand that sends no more moves has stopped where it last was. */
  rest(source: string): void {
    if (this.#drags.has(source)) this.#drags.set(source, []);
  }

  /** Where a pointer that is being dragged is likely to point at a time. */
  rayAt(source: string, time: number): number[] | undefined {
    const moves = this.#drags.get(source) ?? [];
    const last = moves.at(-1)?.time ?? Infinity;
    return moves.length > 1 && time >= last ? carriedOn(moves, time - last) : undefined;
  }

  /** The moves that are likely to have been made, and not yet heard of, up to a time. */
  guesses(until: number): Input[] {
    return [...this.#drags].flatMap(([source, moves]) => {
      const last = moves.at(-1)?.time ?? 0;
      const count = moves.length < 2 ? 0 : Math.floor(Math.min(until - last, HORIZON) / STEP);
      return Array.from({ length: Math.max(0, count) }, (_, i) => {
        const value = { ray: carriedOn(moves, (i + 1) * STEP) };
        return { time: last + (i + 1) * STEP, source, sequence: FIRST_SEQUENCE + i, target: POINTER, value };
      });
    });
  }
}

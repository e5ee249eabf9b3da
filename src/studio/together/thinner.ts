import { POINTER, type PointerValue } from '../../scene/input/input.ts';
import { Pace } from './pace.ts';

/** In milliseconds. What follows a pointer takes longer than this to catch up, so it still moves smoothly. */
const MOVE_GAP = 40;

/** Whether an input only says where something has got to, so that a later one can stand for it. */
function isMove(target: string, value: unknown): boolean {
  if (target === POINTER) return (value as PointerValue).phase === undefined;
  return typeof value === 'number' || (typeof value === 'object' && value !== null && 'hold' in value);
}

/** Thins the moves of pointers and sliders before they become inputs, so that a faster screen sends no more. */
export class Thinner {
  readonly #paces = new Map<string, Pace>();

  /** Calls `send` now, soon, or never if a later move overtakes it. Anything else first lets waiting moves go. */
  pass(target: string, value: unknown, finger: string, send: () => void): void {
    if (isMove(target, value)) {
      const pace = this.#paces.get(finger + target) ?? new Pace(MOVE_GAP);
      this.#paces.set(finger + target, pace);
      pace.run(send);
      return;
    }
    for (const pace of this.#paces.values()) pace.flush();
    send();
  }
}

import { Derivative } from '../time/derivative.ts';
import type { Term } from '../time/operation.ts';
import { Signal, time } from '../time/signal.ts';

/** How far before a cue a signal is read for what it was until then. It is well over the instant of a moment. */
export const JUST_BEFORE = 1e-7;

/** A signal of one segment, which can say whether its value at the segment's end is the one that it was coming to. */
export abstract class SegmentSignal extends Signal<unknown> {
  abstract readonly reachesItsEnd: boolean;
}

/** Whether a leaf is sure not to jump at a cue. Any other, read at the cue's time, is already what the cue made it. */
export function isSmooth(term: Term): boolean {
  const root = term instanceof Derivative ? term.root : term;
  return root.isConstant || root === time || (root instanceof SegmentSignal && root.reachesItsEnd);
}

import type { Take } from '../take.ts';
import type { Control } from './control.ts';
import type { Fault } from './desk.ts';
import type { Input } from './input.ts';

/** Which inputs a page should send, beside those of controls. */
export interface Wants {
  /** Presses on items that have a `touch` of `'pick'` or `'drag'`, and the moves that change which is pointed at. */
  readonly hits: boolean;
  /** Presses anywhere, which then do not turn the camera. */
  readonly presses: boolean;
  /** Every move, press and release, also those that turn the camera. */
  readonly moves: boolean;
  /** Letters are in lower case. */
  readonly keys: readonly string[] | 'all';
}

/** A take that is given inputs while it is shown. It depends only on which inputs it has, not on how they came. */
export interface LiveTake extends Take {
  /** In the order in which they take effect. */
  readonly inputs: readonly Input[];
  readonly controls: readonly Control[];
  readonly wants: Wants;
  /** The times at which a presenter's page waits, in order. */
  readonly pauses: readonly number[];
  /** Whether a page should play on past `duration`, since the film answers to more than its sliders. */
  readonly runsOn: boolean;
  /** What handlers threw, and the inputs that did not fit the film. The take goes on without them. */
  readonly errors: readonly Fault[];
  /** Grows whenever what it shows may have changed. */
  readonly revision: number;
  /** What a control shows at a time. Constraints and animations move sliders too. */
  read(control: string, t: number): unknown;
  /**
   * Adds inputs, of any times. Those that it has already are ignored, and a malformed one throws. Most have taken
   * effect on return; the promise is for those that must wait, and until then it shows what it did.
   */
  give(inputs: readonly Input[]): Promise<void>;
  /** Takes inputs away, as if they had never been given. */
  drop(inputs: readonly Pick<Input, 'source' | 'sequence'>[]): Promise<void>;
}

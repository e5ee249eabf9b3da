// The public part of time/.
export { type Animation, pause, sequence, stagger, type Timing, together } from './animation.ts';
export type { Ease } from './ease.ts';
export { lift, type Signal, signal, time, type Varying } from './signal.ts';
export { type Variable, variable } from './variable.ts';

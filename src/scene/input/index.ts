// The public part of input/.
export type { Field, InputVariable, SharedValue, SliderOptions } from './controls.ts';
export type { Drag, DragOptions } from './drag.ts';
export type { Events, Queue } from './events.ts';
export type { Input } from './input.ts';
export type { KeyEvent, KeyPresses } from './keys.ts';
export type { PickEvent, Picks, PlaneChoice, Pointer, PointerEvent } from './pointer.ts';
export type { Sketch, SketchOptions } from './sketch.ts';

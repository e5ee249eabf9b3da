// Live input is data. Whoever holds the same inputs sees the same film, in whatever order they came.
import type { Vec2, Vec3 } from '../../math/vec3.ts';

/** One thing that one person did. It survives JSON, and `source` with `sequence` identifies it. */
export interface Input {
  /** Seconds of the take. It changes nothing before then. */
  readonly time: number;
  /** Who did it. Each pointer has a source of its own. */
  readonly source: string;
  /** Counts the inputs of its source. */
  readonly sequence: number;
  /** The name of a control, or `'@pointer'` or `'@key'`. */
  readonly target: string;
  readonly value: unknown;
}

export const POINTER = '@pointer';
export const KEY = '@key';

/** What a pointer is over. */
export interface Hit {
  /** The id of the node that drew it. */
  readonly node: string;
  /** The path of the nearest named node. */
  readonly name?: string;
  /** In the world; for something pinned, in pixels from the middle of the picture. */
  readonly point: Vec3;
  readonly instance?: number;
  /** Counts the triangles of a mesh. */
  readonly face?: number;
  /** Counts the pieces of a line, or the dots of `points`. */
  readonly segment?: number;
  /** Counts the characters of a text. */
  readonly character?: number;
}

/** The value of an input to `'@pointer'`. It is in the world, so it means the same from any camera and window. */
export interface PointerValue {
  /** Absent for a move. */
  readonly phase?: 'down' | 'up' | 'leave';
  /** Where it points from, then its direction. Absent when it leaves. */
  readonly ray?: readonly [number, number, number, number, number, number];
  /** Absent over nothing, and for a move while it is down. */
  readonly hit?: Hit;
  /** With `'down'`: the way that the camera looked. */
  readonly facing?: Vec3;
  /** With `'down'`: whether it was the other button, or shift was held. */
  readonly secondary?: boolean;
  /** Fractions of the picture from its top left, for a film that reads them. */
  readonly screen?: Vec2;
}

/** The value of an input to `'@key'`. Names are those of `KeyboardEvent.key`, such as `a`, `F2` and `ArrowUp`. */
export interface KeyValue {
  readonly key: string;
  readonly down: boolean;
}

/** The order in which inputs take effect. */
export function compareInputs(a: Input, b: Input): number {
  return a.time - b.time || (a.source === b.source ? a.sequence - b.sequence : a.source < b.source ? -1 : 1);
}

/** What tells an input from all others. */
export function idOfInput({ source, sequence }: Pick<Input, 'source' | 'sequence'>): string {
  return `${sequence} ${source}`;
}

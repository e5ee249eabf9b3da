// What the page knows of a take, which lives in the worker.
import type { Bounds } from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Plain } from '../../story/editing/words.ts';
import type { ObjectType } from '../../story/types/row.ts';

/** A row of the outline: something on stage, or an object of a script that never is. */
export interface Entry {
  /** Its path in samples, which outlasts a reload. */
  readonly key: string;
  readonly name: string;
  readonly parent?: string;
  readonly depth: number;
  /** Its type in the script, or else its kind of node. */
  readonly kind: string;
  /** What the ids of its items start with. */
  readonly id?: string;
  /** Its name in the studio's script, if it has one there. */
  readonly variable?: string;
}

/** A bar or a mark on the timeline, in the take's seconds. */
export interface Cue {
  readonly start: number;
  readonly lasts: number;
  readonly label: string;
  readonly kind: 'change' | 'entrance' | 'action' | 'run';
  /** Its sentence, if a script wrote it. */
  readonly at?: SourceLocation;
  /** Seconds of that script in one of the take. */
  readonly pace?: number;
  /** Whether its sentence takes a LASTS. */
  readonly stretches?: boolean;
  /** Its place in the score, by which a program's line is found when it is wanted. */
  readonly index?: number;
}

export interface Track {
  /** That of its entry, if it has one. */
  readonly key: string;
  readonly name: string;
  readonly depth: number;
  readonly kind: string;
  /** The entry that is selected with it. */
  readonly owner?: string;
  readonly cues: Cue[];
}

export interface Parameter {
  readonly name: string;
  readonly value: Plain;
  readonly fallback: Plain;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

export interface Survey {
  readonly entries: readonly Entry[];
  readonly tracks: readonly Track[];
  /** Those of the film that was opened, which the studio's script may run. */
  readonly parameters: readonly Parameter[];
  readonly watches: readonly string[];
  /** Whether it has one that is not framed to what there is. */
  readonly hasCamera: boolean;
  readonly shutter?: number;
  /** Those that the script has from USE, without their functions. */
  readonly types: readonly ObjectType[];
}

/** One entry at one time. */
export interface Inspection {
  readonly key: string;
  /** Its labels that can be read, in a script's units. */
  readonly values: Readonly<Record<string, Plain>>;
  /** To the world, from itself and from what holds it. */
  readonly matrix?: Mat4;
  readonly parent?: Mat4;
  readonly bounds?: Bounds;
  readonly properties: Readonly<Record<string, unknown>>;
}

/** A watched value over the whole film, with a line for each of its numbers. */
export interface Plot {
  readonly name: string;
  readonly lines: readonly (readonly number[])[];
}

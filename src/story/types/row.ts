// The shape of a row in the table of types. The checker, the interpreter, completion and the reference all read it.
import type { Constraint } from '../../constraints/constraint.ts';
import type { CurveFile } from '../../formats/curves/curve-file.ts';
import type { Pose } from '../../math/mat4.ts';
import type { CameraHandle } from '../../scene/camera-handle.ts';
import type { Handle } from '../../scene/handle.ts';
import type { Node } from '../../scene/node.ts';
import type { Placement } from '../../scene/placement.ts';
import type { Stage } from '../../scene/stage.ts';
import type { Animation } from '../../time/animation.ts';
import type { Signal } from '../../time/signal.ts';
import type { Variable } from '../../time/variable.ts';
import type { Value } from '../run/values.ts';

/** What a label takes. A `place` is a vector or an object, and a `size` a real, a pair or a vector. */
export type LabelType =
  | 'real'
  | 'boolean'
  | 'string'
  | 'vector'
  | 'quaternion'
  | 'pair'
  | 'size'
  | 'place'
  | 'quantity'
  | 'text'
  | 'setting'
  | 'file'
  | 'reals'
  | 'strings'
  | 'vectors'
  | 'lists'
  | 'grid'
  | 'object'
  | 'objects'
  | 'movement';

/** One label of a message. Unless it is `fixed` or has an `initial`, it is an option that the node's handle animates. */
export interface Label {
  readonly type: LabelType;
  readonly help: string;
  /** Its name among the options, where that is another. */
  readonly as?: string;
  readonly aliases?: readonly string[];
  /** It arrives as a plain value, and cannot change while the object is on stage. */
  readonly fixed?: boolean;
  /** It arrives as a signal that follows the script, and has this value until it is set. */
  readonly initial?: number | boolean | string | readonly number[];
  /** With an `initial`: it is left out of the options if no sentence gives it. */
  readonly ifUsed?: boolean;
  readonly required?: boolean;
  readonly choices?: readonly string[];
  /** Tries a number or a string that is written out, as the script is checked. It throws if that will not do. */
  check?(what: string, value: unknown): unknown;
  /** It is written in degrees, and arrives in radians. */
  readonly degrees?: boolean;
  /** It is a formula in these names, and arrives as a function of them and of time. */
  readonly of?: readonly string[];
  /** @internal An object that is given for this place arrives as its handle, and not as its position. */
  readonly isWhole?: boolean;
  /** The role that an object given for it must have. */
  readonly role?: string;
  /** Its objects arrive as nodes to build with: `parts` stay things of their own, and `shapes` are only material. */
  readonly holds?: 'parts' | 'shapes';
  /** @internal It is one side of a constraint: the `object.label`s in it arrive as variables, which that may change. */
  readonly relates?: boolean;
  /** Values that are sent at one time add up. */
  readonly adds?: boolean;
  /** Giving it starts something that has no end of its own; `physics` also makes the script's solids bodies. */
  readonly starts?: 'physics' | 'motion';
  /** @internal It is this coordinate of `position`. */
  readonly axis?: 0 | 1 | 2;
  /** @internal It names a label of the object that another label gives, which must suit the value of a third. */
  readonly key?: { readonly object: string; readonly value?: string };
  /** What `object.label` gives, where that is not what was set. */
  read?(handle: Handle): Signal<unknown>;
  readonly readOnly?: boolean;
}

/** Among a row's labels, the one that stands for every word that is not there. */
export const OTHERS: unique symbol = Symbol('other labels');

/** The labels of a type or a verb, by name. */
export interface Labels {
  readonly [name: string]: Label;
  /** @internal */
  readonly [OTHERS]?: Label;
}

/**
 * The labels that were given, as the TypeScript API takes them. The checker has matched each to its label's type, and
 * the API checks it again, so each is typed to fit wherever it is passed.
 */
export type Options = Readonly<Record<string, never>>;

/** How a valuator guides some labels of an object. */
export interface Course {
  readonly labels: readonly string[];
  /** In the script's time; `Infinity` if it has no end. */
  readonly lasts: number;
  /** A signal for each label, in the script's time and units. */
  follow(start: { time: number; pose(): Pose; signalOf(value: Value): Signal<unknown> }): Signal<unknown>[];
}

/** Where a verb takes an object, from where it stands. */
export interface Placing {
  /** Whether it goes by `progress`, from 0 to 1, and not straight to its goal. */
  readonly isGradual?: boolean;
  changes(values: ReadonlyMap<string, Value>): readonly ('position' | 'rotation')[];
  to(own: Placement, options: Options, progress: Signal<number>): Placement;
}

/** What objects of a type can be told to do. */
export interface Verb {
  readonly help: string;
  readonly labels: Labels;
  /** @internal What the interpreter itself does for it. */
  readonly does?: 'set' | 'appear' | 'disappear' | 'couple' | 'decouple' | 'place';
  /** @internal */
  readonly places?: Placing;
  readonly starts?: Label['starts'];
  /** @internal Fetches what `play` needs, and gives its options. What reads a file must be called through `speaking`. */
  load?(options: Options, speaking: <T>(work: () => T) => T): Promise<Options>;
  /** What is played for it, from the sentence's time. */
  play?(subject: Handle, options: Options): Animation;
  /** @internal For `couple`. */
  course?(values: ReadonlyMap<string, Value>, curve: (name: string) => CurveFile<unknown>): Course;
}

/** What `make` may ask about the object that it makes. */
export interface Making {
  /** Its `now` is when the object comes on. */
  readonly stage: Stage;
  readonly name: string;
  /** @internal Whether physics concerns it. */
  readonly isBody: boolean;
  /** @internal Whether the film has nothing else that it could run into or be joined to. */
  readonly isAlone: boolean;
  /** @internal Whether a constraint names the object given for a label, and physics does not have it. */
  isBound(label: string): boolean;
  /** @internal Makes a label of its own stand for a variable, and gives that back. */
  follow<V extends Signal<unknown>>(label: string, variable: V): V;
  /** @internal When a sentence first gives it a label. */
  timeOf(label: string): number;
  /** @internal A label of the object given for `label`, as a variable that constraints can change. */
  variableOf(label: string, ofObject: string): Variable<unknown>;
}

/** A handle is that of something which is on stage already, such as a part of a model. */
export type Made = Node | Handle | CameraHandle | Constraint | undefined;

/** Events, as far as a handler needs them. */
export interface Happening {
  on(handler: () => void): unknown;
}

/** A row of the table. */
export interface ObjectType {
  /** In capitals. */
  readonly name: string;
  readonly aliases?: readonly string[];
  /** Its section in the reference, and its menu. */
  readonly family: string;
  readonly help: string;
  readonly roles: readonly string[];
  /** Those of `set`, which a valuator's KEY and `object.label` can name too. */
  readonly labels: Labels;
  readonly verbs: Readonly<Record<string, Verb>>;
  readonly starts?: Label['starts'];
  /** It is made afresh whenever it appears or a fixed label changes. Others are made once, and hidden while off. */
  readonly renews?: boolean;
  /** @internal What `AT name.event:` can wait for. `AT name:` waits for the first. */
  readonly events?: Readonly<Record<string, (subject: Handle) => Happening>>;
  /** @internal Absent for a valuator, which is never on stage. */
  make?(options: Options, making: Making): Made | Promise<Made>;
}

export type Named<T> = T & { readonly name: string };

const indexes = new WeakMap<object, Map<string, unknown>>();
const spelling = (word: string): string => word.toLowerCase().replaceAll('_', '');

/** The option under which a word that only `OTHERS` stands for arrives. No other option can have such a name. */
export const otherOptionFor = (word: string): string => `parameter ${spelling(word)}`;

/** A label or a verb, by its name or an alias, whatever the letter case and the underscores. */
export function lookUp<T extends Label | Verb>(all: Readonly<Record<string, T>>, word: string): Named<T> | undefined {
  let index = indexes.get(all);
  if (!index) {
    index = new Map();
    for (const [name, entry] of Object.entries(all)) {
      const named = { ...entry, name };
      for (const alias of (entry as Label).aliases ?? [])
        if (!index.has(spelling(alias))) index.set(spelling(alias), named);
      index.set(spelling(name), named).set(name, named);
    }
    indexes.set(all, index);
  }
  const other = (all as Labels)[OTHERS];
  if (other && !index.has(spelling(word)) && !/^(lasts|ease|priority)$/.test(spelling(word)))
    index.set(spelling(word), { ...other, name: spelling(word), as: otherOptionFor(word) });
  return (index.get(word) ?? index.get(spelling(word))) as Named<T> | undefined;
}

/** @internal Whether it must keep one value. A formula may still hold TIME. */
export function isFixed(label: Label): boolean {
  const { fixed, of, holds, relates, type } = label;
  return Boolean(fixed || of || holds || relates) || ['file', 'object', 'objects', 'movement'].includes(type);
}

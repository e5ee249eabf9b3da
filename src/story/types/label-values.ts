// The TypeScript types of what arrives for a user's labels.
import type { Quat } from '../../math/quat.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import type { Signal } from '../../time/signal.ts';
import type { Label, Labels, Options } from './row.ts';

interface PlainValues {
  real: number;
  boolean: boolean;
  string: string;
  vector: Vec3;
  pair: Vec2;
  quaternion: Quat;
}

type Plain<L extends Label> = L['type'] extends keyof PlainValues ? PlainValues[L['type']] : never;

type Sent<L extends Label> = L extends { readonly initial: unknown }
  ? Signal<Plain<L>>
  : Plain<L> | (L extends { readonly fixed: true } ? never : Signal<Plain<L>>);

type Absent<L extends Label> = L extends { readonly ifUsed: true }
  ? undefined
  : L extends { readonly initial: unknown } | { readonly required: true }
    ? never
    : undefined;

/** What arrives for a label. Formulas, lists, files and objects are typed to fit wherever they are passed. */
type Arriving<L extends Label> = L extends { readonly type: keyof PlainValues; readonly of?: undefined }
  ? Sent<L> | Absent<L>
  : never;

/** What `make` is given for some labels. */
export type LabelValues<L extends Labels> = string extends keyof L
  ? Options
  : Options & { readonly [Name in keyof L]: L[Name] extends Label ? Arriving<L[Name]> : never };

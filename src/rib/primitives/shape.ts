import type { BlobField } from '../../geometry/blobs.ts';
import type { Geometry, Instances } from '../../geometry/geometry.ts';
import type { Nurbs, Patch } from '../../geometry/patches/patch.ts';
import type { Cage } from '../../geometry/subdivision/cage.ts';
import type { Mat4 } from '../../math/mat4.ts';
import type { Arguments } from '../syntax/arguments.ts';
import type { Declarations } from '../syntax/declarations.ts';
import type { CubicBasis } from './bases.ts';
import type { Strands } from './ribbons.ts';

/**
 * A primitive in its own coordinates. Its `Os` gives it an `opacity`, which replaces the attribute. Where that varies,
 * its texture coordinates lead into `OPACITY_RAMP`.
 */
export type Shape = { readonly opacity?: number | 'varies' } & (
  | { readonly kind: 'ready'; readonly geometry: Geometry; readonly matrix?: Mat4; readonly instances?: Instances }
  | { readonly kind: 'patches'; readonly patches: readonly Patch[] }
  | { readonly kind: 'cage'; readonly cage: Cage }
  | { readonly kind: 'blobs'; readonly field: BlobField; readonly hasColors: boolean }
  | { readonly kind: 'strands'; readonly strands: Strands }
);

/** The attributes that primitives are built with. */
export interface Modelling {
  readonly bases: readonly [u: CubicBasis, v: CubicBasis];
  /** s and t at the four corners of a patch. */
  readonly textureCorners?: readonly number[];
  readonly trimLoops?: NonNullable<Nurbs['trim']>['loops'];
  readonly trimKeeps: 'inside' | 'outside';
  readonly isTextured: boolean;
  /** A shader may want its parameters and its other variables. */
  readonly isShaded: boolean;
  /** Points and curves have their width in pixels, as Kinora's own do. */
  readonly isInPixels: boolean;
}

export interface Context extends Modelling {
  readonly declarations: Declarations;
  /** What a channel of one of the file's colours is in a Frame. */
  readonly tone: (value: number) => number;
  /** Given once for each message. */
  warn(message: string, remedy?: string): void;
}

export type ShapeReader = (args: Arguments, context: Context) => Shape;

export const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

// Exact curved surfaces, as plain data. A normal is the direction of u crossed with that of v.
import type { Mat4 } from '../../math/mat4.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';

/** Numbers that vary over a patch, such as colours. In each case u changes fastest. */
export interface PatchValues {
  /** One set for each control point, for each corner of the grid of knot spans, or for each span. */
  readonly at: 'points' | 'corners' | 'spans';
  readonly values: ArrayLike<number>;
}

interface Decorated {
  /** From the patch's own coordinates. */
  readonly matrix?: Mat4;
  /** Turns its normals round. */
  readonly flipped?: boolean;
  /** Linear red, green and blue. */
  readonly colors?: PatchValues;
  /** Texture coordinates. Unless given, they go from 0 to 1 with u and v. */
  readonly uvs?: PatchValues;
  /** See `Mesh.variables`. Patches that are made into one mesh have the same ones, in the same order. */
  readonly variables?: readonly (PatchValues & { readonly name: string; readonly width: number })[];
}

/** The curve that a quadric sweeps about the Z axis, as v goes from 0 to 1. */
export type Generator =
  /** Gives cylinders, cones, discs and hyperboloids. */
  | { readonly kind: 'line'; readonly from: Vec3; readonly to: Vec3 }
  /** In the XZ plane, about x = `center`, between angles from +X towards +Z. Gives spheres and tori. */
  | { readonly kind: 'arc'; readonly center: number; readonly radius: number; readonly angles: Vec2 }
  /** z = x² / `width`, between two heights. */
  | { readonly kind: 'parabola'; readonly width: number; readonly heights: Vec2 };

/** Any of RenderMan's seven quadrics. It counts as one span. */
export interface Quadric extends Decorated {
  readonly kind: 'quadric';
  readonly generator: Generator;
  /** The angle that it sweeps as u goes from 0 to 1, from +X towards +Y. */
  readonly sweep: number;
}

/** One parameter of a spline. It has as many control points as knots, less its order. */
export interface SplineAxis {
  /** The degree plus one. */
  readonly order: number;
  readonly knots: readonly number[];
  /** The part of the knots' range that is used; all of it unless given. */
  readonly range?: Vec2;
}

/** A rational spline in a patch's parameters. */
export interface TrimCurve extends SplineAxis {
  /** Packed u w, v w, w. */
  readonly points: ArrayLike<number>;
}

export interface Nurbs extends Decorated {
  readonly kind: 'nurbs';
  readonly u: SplineAxis;
  readonly v: SplineAxis;
  /** Packed x w, y w, z w, w; u changes fastest. */
  readonly points: ArrayLike<number>;
  /** Loops of curves that join end to end. What lies inside an odd number of loops is kept, or with `outside`, is cut. */
  readonly trim?: { readonly loops: readonly (readonly TrimCurve[])[]; readonly keeps: 'inside' | 'outside' };
}

export type Patch = Quadric | Nurbs;

/** A smooth rectangle of a patch. Its own parameters, s and r, go from 0 to 1. */
export interface Piece {
  /** The patch's parameters at its sides. */
  readonly u: Vec2;
  readonly v: Vec2;
  readonly column: number;
  readonly row: number;
  /** Writes the point, and its derivatives by s and r, as nine numbers. They need only point the right way. */
  evaluate(s: number, r: number, out: Float64Array): void;
  /** Writes the `width` numbers that some values have there. */
  blend(values: PatchValues, width: number, s: number, r: number, out: Float64Array): void;
}

/** Writes the blend of four neighbours in a grid of packed values, of which `first` is the lowest. */
export function blendCorners(
  values: ArrayLike<number>,
  width: number,
  [first, stride]: Vec2,
  [s, r]: Vec2,
  out: Float64Array,
): void {
  for (let k = 0; k < width; k++) {
    const at = (index: number): number => values[width * index + k];
    const [low, high] = [first, first + stride].map((index) => at(index) + (at(index + 1) - at(index)) * s);
    out[k] = low + (high - low) * r;
  }
}

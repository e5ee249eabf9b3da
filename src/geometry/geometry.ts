// What a Frame can hold. Each is immutable plain data, so that back ends can cache by identity.
import type { Patch } from './patches/patch.ts';

/** Packed x, y, z. A point with NaN in it is a gap. Large imported models use single precision. */
export type Positions = Float64Array | Float32Array;

/** Triangles. All are two-sided. */
export interface Mesh {
  readonly kind: 'mesh';
  readonly positions: Positions;
  /** Three vertices a triangle, anticlockwise seen from outside. None refers to a gap. */
  readonly indices: Uint32Array;
  /** A unit vector for each vertex. Without them, each triangle is shaded flat. */
  readonly normals?: Float32Array;
  /** Two numbers for each vertex; 0, 0 is the picture's bottom left. */
  readonly uvs?: Float32Array;
  /** Linear red, green and blue for each vertex, multiplied by the material's colour. */
  readonly colors?: Float32Array;
  /** The same for each triangle. A mesh has these or `colors`, not both. */
  readonly faceColors?: Float32Array;
  /** For shaders, by the names of their parameters: some numbers for each vertex. */
  readonly variables?: Readonly<Record<string, Float32Array>>;
  /** Pairs of vertices: the sides of the polygons that it was made of, without the diagonals. See `wireOf`. */
  readonly edges?: Uint32Array;
  /** It encloses a volume and faces outward, so that its back faces cannot be seen from outside. */
  readonly closed?: boolean;
  /** The exact surfaces that it stands for, for outputs that can keep them. */
  readonly patches?: readonly Patch[];
}

/**
 * An exact curved solid about the Y axis, centred on the origin, of radius 1; a matrix gives it its size.
 * The cylinder and the cone reach from y = -0.5 to 0.5, the cone's tip uppermost. See `meshOfSolid`.
 */
export interface Solid {
  readonly kind: 'solid';
  readonly shape: 'sphere' | 'cylinder' | 'cone' | 'torus';
  /** The radius of a torus's tube. */
  readonly tube?: number;
  /** Steps around the axis and along the profile, where the user fixed them. */
  readonly steps?: readonly [number, number];
}

/** Polylines, as wide as the material says, in pixels. A gap ends one and starts the next. */
export interface Lines {
  readonly kind: 'lines';
  readonly positions: Positions;
  /** Linear red, green and blue for each point, multiplied by the material's colour. */
  readonly colors?: Float32Array;
  /** For each point, multiplied by the material's opacity. */
  readonly opacities?: Float32Array;
}

/** Round dots, as wide as the material says, in pixels. */
export interface Points {
  readonly kind: 'points';
  readonly positions: Positions;
  readonly colors?: Float32Array;
  readonly opacities?: Float32Array;
  /** For each point, multiplied by the material's width. */
  readonly sizes?: Float32Array;
}

/** The verbs of an `Outline`. Each but `move` is also how many points it takes; `move` takes one. */
export const Verb = { move: 0, line: 1, quadratic: 2, cubic: 3 } as const;

/** A flat region at z = 0, such as a word, filled by the non-zero rule. Each contour closes by itself. */
export interface Outline {
  readonly kind: 'outline';
  readonly verbs: Uint8Array;
  /** Packed x, y, with Y up. */
  readonly points: Float64Array;
  /** What it says, for outputs that can be searched or read aloud. */
  readonly text?: string;
  /** Two numbers for each glyph of a text: which character it draws, and where its numbers in `points` end. */
  readonly characters?: Uint32Array;
}

/** The shape of an item in a Frame. */
export type Geometry = Mesh | Solid | Lines | Points | Outline;

/** Numbers for each copy in packed matrices: the images of the X, Y and Z axes, then of the origin. */
export const INSTANCE_STRIDE = 12;

/** Copies of one geometry. */
export interface Instances {
  readonly count: number;
  readonly matrices: Float64Array;
  /** Linear red, green and blue for each copy, multiplied by the material's colour. */
  readonly colors?: Float32Array;
  readonly opacities?: Float32Array;
}

/** Whether its vertices or its faces have colours of their own. */
export function hasColors(geometry: Geometry): boolean {
  return ('colors' in geometry && !!geometry.colors) || ('faceColors' in geometry && !!geometry.faceColors);
}

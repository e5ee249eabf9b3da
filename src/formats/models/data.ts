// What every reader of models gives. It is plain data, so that one thread reads a file and all of them draw it.
import type { Geometry, Instances } from '../../geometry/geometry.ts';
import type { LinearRgb } from '../../math/color.ts';
import type { Problem } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Image } from '../../scene/frame.ts';

/** What a file says of a surface. Whatever it leaves out is inherited. */
export interface Paint {
  readonly color?: LinearRgb;
  readonly opacity?: number;
  readonly roughness?: number;
  readonly metalness?: number;
  readonly transmission?: number;
  readonly ior?: number;
  readonly emissive?: LinearRgb;
  readonly unlit?: boolean;
  readonly texture?: Image;
  readonly oneSided?: boolean;
}

/** For each vertex, `count` joints of its part's skin and their weights. */
export interface Influences {
  readonly count: number;
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
}

/** What is added to each vertex at a weight of 1. */
export interface MorphTarget {
  readonly positions?: Float32Array;
  readonly normals?: Float32Array;
}

export interface Surface {
  readonly geometry: Geometry;
  readonly paint: Paint;
  /** To its part's coordinates. */
  readonly matrix?: Mat4;
  readonly instances?: Instances;
  readonly influences?: Influences;
  readonly targets?: readonly MorphTarget[];
}

export interface Skin {
  /** Indices of parts. */
  readonly joints: readonly number[];
  /** For each joint, from the mesh to that joint as they were bound. */
  readonly inverseBinds: readonly Mat4[];
}

/** It shines along its part's -Z. */
export interface PartLight {
  readonly kind: 'sun' | 'lamp' | 'spot';
  readonly radiance: LinearRgb;
  readonly angle: number;
  readonly penumbra: number;
}

export interface Part {
  readonly name?: string;
  /** Indices of parts. */
  readonly children: readonly number[];
  readonly surfaces: readonly Surface[];
  readonly position?: Vec3;
  readonly rotation?: readonly [x: number, y: number, z: number, w: number];
  readonly scale?: Vec3;
  /** Of its surfaces' morph targets. */
  readonly weights?: readonly number[];
  readonly skin?: Skin;
  readonly light?: PartLight;
  /** It looks along -Z. The field of view is in degrees. */
  readonly camera?: { readonly fov: number } | { readonly height: number };
}

export interface Channel {
  readonly part: number;
  readonly property: 'position' | 'rotation' | 'scale' | 'weights';
  readonly interpolation: 'step' | 'linear' | 'cubic';
  readonly times: Float32Array | Float64Array;
  /** A value for each time; for `cubic`, a tangent in, a value and a tangent out. */
  readonly values: Float32Array | Float64Array;
}

export interface Clip {
  readonly name: string;
  readonly duration: number;
  readonly channels: readonly Channel[];
}

export interface ModelData {
  /** A tree. The first is the whole, which has no name and no pose. */
  readonly parts: readonly Part[];
  readonly clips: readonly Clip[];
  readonly warnings: readonly Problem[];
}

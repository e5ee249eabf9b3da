// Shaders in the RenderMan shading language, as a Frame holds them and as a renderer runs them. The compiler and what
// runs its code load with the first shader, so a renderer reaches them only through `View.shading`.
import type { Mesh } from '../geometry/geometry.ts';
import type { Mat4 } from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Image, Item, Light, Size, View } from './frame.ts';

export type ShaderKind = 'surface' | 'displacement' | 'light' | 'volume' | 'imager';

/** A compiled shader. */
export interface ShaderProgram {
  readonly kind: ShaderKind;
  readonly name: string;
  /** It may give an opacity that is neither 1 nor the surface's own. */
  readonly setsOpacity: boolean;
  /** @internal */
  readonly engine: ShadingEngine;
}

/** A program with its arguments. */
export interface BoundShader {
  readonly program: ShaderProgram;
  /** By the parameters' names. Points, vectors and normals are in its "shader" space. */
  readonly values: Readonly<Record<string, readonly number[] | readonly string[]>>;
  /** From each named space to the item's coordinates; for a light or an imager, to the world. */
  readonly spaces?: Readonly<Record<string, Mat4>>;
  /** By the names that it may ask for. Their bytes stand for 0 to 1, through the sRGB curve if `isSrgb`. */
  readonly textures?: ReadonlyMap<string, Image>;
  /** It is of a film with Kinora's conventions, not a RIB file's: pictures are in sRGB, and t is 1 - v. */
  readonly isSrgb?: boolean;
  readonly time?: number;
  /** How much of a surface's or a displacement's effect shows: all unless given. The rest is as if it were not there. */
  readonly strength?: number;
}

/** What a material runs. In a Frame, its displacement has already been applied to the item's geometry. */
export interface Programs {
  /** If there is one, it gives the colour, in place of all that the material says of light, texture and haze. */
  readonly surface?: BoundShader;
  /** What stands for the material's own look, where the surface has less than its full strength. */
  readonly beneath?: BoundShader;
  readonly displacement?: BoundShader;
  readonly atmosphere?: BoundShader;
  readonly interior?: BoundShader;
  readonly exterior?: BoundShader;
  /** The surface's `Os`: 1 unless given. The material's opacity multiplies whatever it makes of that. */
  readonly opacity?: Vec3;
  /** The area in pixels that displacement dices to: 1 unless given. */
  readonly shadingRate?: number;
  /** Its shaders need no point's place in the mesh: its triangle, its weights or its instance. */
  readonly isPlain?: boolean;
  /** If nothing in its shading changes faster than a highlight, N·H to this power, it may be shaded sparsely. */
  readonly sharpness?: number;
}

/** The most points that are shaded at once. A batch is planes of this many floats: point i of plane p is at `p * BATCH + i`. */
export const BATCH = 128;

/** The planes that describe points, in the renderer's axes. A vector or a colour takes three. */
export const PointPlane = {
  position: 0,
  /** From where the ray began to the point. */
  incident: 3,
  /** The smooth normal, as the mesh has it: not turned to the side that is seen. Any length. */
  normal: 6,
  /** The triangle's normal, on the same side as that. Any length. */
  facet: 9,
  /** Linear: the material's, times those of the instance and the vertices. */
  color: 12,
  /** The length that a pixel covers there. */
  width: 15,
  /** Its index in the mesh. */
  triangle: 16,
  /** Two planes: the weights of the triangle's second and third corners. */
  weights: 17,
  instance: 19,
  count: 20,
} as const;

/** The planes of what shading gives. All are finite. The colour is linear, and already multiplied by the opacity. */
export const ShadePlane = { color: 0, opacity: 3, count: 6 } as const;

/** The planes of what a unit of `ambient()` adds to the colour, and a unit of light that bounces into `diffuse()`. */
export const ResponsePlane = { ambient: 0, bounced: 3, count: 6 } as const;

/** What a renderer that gathers light by itself wants to know. */
export interface Responses {
  /** See `ResponsePlane`. Those that cannot matter are left as they are. */
  readonly planes: Float32Array;
  /** About how much ambient light there is, by which a shader's answer to it is measured. */
  readonly ambient: number;
  readonly hasBounces: boolean;
}

/** See `Batch.trace`. */
export const RAY_FLOATS = 8;

/** Some points of one item, with the means to ask the renderer about the rest of the scene. */
export interface Batch {
  /** Its material has `programs.surface`. */
  readonly item: Pick<Item, 'matrix' | 'material' | 'instances' | 'name'>;
  /** The triangles that stand for its geometry. */
  readonly mesh: Mesh;
  readonly count: number;
  /** See `PointPlane`. */
  readonly points: Float32Array;
  /** See `ShadePlane`. */
  readonly shades: Float32Array;
  readonly responses?: Responses;
  /** For each point, how many reflections and refractions away from the camera it is: 0 unless given. */
  readonly levels?: Float32Array;
  /** Shadow rays have met the points, so only the surface's opacity is wanted. */
  readonly isShadow?: boolean;
  /**
   * For one of the view's lights that casts shadows: the share of it, from 0 to 1, that gets to each point. That is one
   * plane, or three for a colour.
   */
  visibility(light: Light): Float32Array;
  /** The same for a place in the air before one of the points. Without it, there are no shadows there. */
  visibilityAt?(light: Light, point: number, place: Vec3): number;
  /**
   * Follows `count` rays, which may be more than `BATCH`. Each is the index of the point that sent it, an origin that
   * lies on the surface, a unit direction, and the most that it counts for there. It gives four floats for each: the
   * linear colour that is seen, and the distance to it, which is Infinity for a miss. It may shade other batches
   * meanwhile, in other arrays. Without it, every ray sees the background.
   */
  trace?(rays: Float32Array, count: number): Float32Array;
}

/** How a renderer sees a view. */
export interface ShadingSetup {
  /** From the renderer's axes to the world: a rotation or a reflection, an even scale, and a shift. */
  readonly toWorld: Mat4;
  /** The view's size in pixels. */
  readonly size: Size;
  /** What a ray that hits nothing sees. */
  readonly background: Vec3;
}

/** Runs the shaders of one view. Lights, their shaders, and atmospheres are its own work. */
export interface ViewShading {
  /** Fills `batch.shades`. The result for a point depends on no other. A shader that never ends throws a KinoraError. */
  shade(batch: Batch): void;
  /**
   * Runs the view's imager, in place, on a rectangle of the view's pixels, row by row. Each is red, green and blue as
   * they would be shown, multiplied by alpha, and then alpha: all from 0 to 1, and with no background behind them.
   */
  image(pixels: Float32Array, left: number, top: number, width: number, height: number): void;
}

/** @internal */
export interface ShadingEngine {
  /** Displaces what is to be displaced, and gives a surface shader to all that a light or volume shader touches. */
  prepare(view: View, size: Size, warn: (message: string, remedy: string) => void): View;
  begin(view: Pick<View, 'camera' | 'lights' | 'imager'>, setup: ShadingSetup): ViewShading;
}

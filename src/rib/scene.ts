// What a RIB file says, once its requests have been carried out. Nothing here changes after the file is read.
import type { BooleanOperation } from '../geometry/csg.ts';
import type { Problem } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import type { Image, Light, Material, ShaderCall } from '../scene/frame.ts';
import type { BoundShader } from '../scene/shaders.ts';
import type { Placement } from './placement.ts';
import type { Shape } from './primitives/shape.ts';

export interface Shader {
  readonly name: string;
  /** By their bare names. */
  readonly values: ReadonlyMap<string, readonly number[] | readonly string[]>;
  /** The same by their declarations. */
  readonly parameters: ShaderCall['parameters'];
  /** For one with no source, the picture that its `texturename` names. */
  readonly texture?: Image;
  /** If there is source for it. */
  readonly compiled?: Compiled;
}

export interface CoordinateSystem {
  readonly placement: Placement;
  /** Its placement leads to the camera, and not to the world. */
  readonly isBeforeWorld: boolean;
}

/** A shader in the shading language, as a request calls it. */
export interface Compiled {
  readonly bound: BoundShader;
  /** If it uses any spaces: its own, and those that it may name. */
  readonly systems?: ReadonlyMap<string, CoordinateSystem>;
  readonly keepsOpacity: boolean;
  /** It needs to know more of a surface than its shape: its parameters, its variables or its own coordinates. */
  readonly isParametric: boolean;
  /** For a light: the nearest of a Frame's. */
  readonly lightOf: (shader: BoundShader, shadows: boolean, unit: number) => Light;
}

export interface LightSource {
  readonly shader: Shader;
  /** An area light moves to the middle of its first primitive. */
  placement: Placement;
  /** The way that such a light shines, if that primitive is flat. */
  facing?: Vec3;
  /** The diameter of a ball that looks as large as that primitive. */
  size?: number;
  /** It was made before WorldBegin, so that its placement leads to the camera and not to the world. */
  readonly isBeforeWorld: boolean;
  readonly shadows: boolean;
}

/** What Kinora's own files say with `Attribute "user"`, since RenderMan has no word for it. */
export type Extras = Partial<
  Pick<Material, 'width' | 'dash' | 'layer' | 'onTop' | 'edges' | 'style' | 'shadows' | 'shadowOnly'>
>;

/** The attributes that decide how a surface looks, but for its colour. */
export interface Finish {
  readonly shaders: Readonly<Partial<Record<ShaderCall['request'], Shader>>>;
  readonly lights: readonly LightSource[];
  readonly opacity: Vec3;
  readonly isOneSided: boolean;
  /** Its inside is its front. */
  readonly isReversed: boolean;
  readonly isMatte: boolean;
  readonly shadows: boolean;
  readonly extras: Extras;
  /** The area in pixels that displacement dices to. */
  readonly shadingRate: number;
}

/** One primitive, or several that are drawn together. */
export interface Surface {
  readonly shape: Shape;
  /** For a primitive in a motion block, its shape at a time of the shutter. */
  readonly deform?: (time: number) => Shape;
  /** To the world. */
  readonly placement: Placement;
  readonly finish: Finish;
  /** There is none until the file gives one. */
  readonly color?: Vec3;
  /** Tells one attribute block from another. */
  readonly scope: number;
}

export interface Solid {
  readonly operation: BooleanOperation | 'primitive';
  readonly placement: Placement;
  parts: Part[];
}

export type Part = Surface | Solid;

/** What one name covers. The world is a block with no name. */
export interface Block {
  readonly name?: string;
  readonly parent?: Block;
  /** That of its first primitive. */
  placement: Placement;
  isEmpty: boolean;
  parts: Part[];
  readonly children: Block[];
}

export interface Options {
  readonly format: readonly [width: number, height: number, pixelAspect: number];
  readonly frameAspect?: number;
  /** Left, right, bottom and top. */
  readonly screenWindow?: readonly number[];
  /** Left, right, top and bottom, as fractions of the picture. */
  readonly cropWindow: readonly number[];
  /** In degrees. Without one, the projection is orthographic. */
  readonly fov?: number;
  /** What was the current transformation at Projection, and so applies after it. */
  readonly screenMatrix: Mat4;
  readonly clipping?: Vec2;
  readonly depthOfField?: readonly [fStop: number, focalLength: number, focalDistance: number];
  readonly shutter: Vec2;
  readonly exposure: { readonly gain: number; readonly gamma: number };
  /** Kinora's own files ask for the sRGB curve in place of their Exposure, and give their frame rate. */
  readonly isSrgb: boolean;
  readonly fps?: number;
  readonly imager?: Shader;
  readonly displays: readonly { readonly name: string; readonly isPicture: boolean }[];
  readonly searchPaths: Readonly<Record<string, readonly string[]>>;
}

/** One world block. */
export interface Scene {
  readonly options: Options;
  /** From the world to the camera. A file of bare objects has none. */
  readonly toCamera?: Placement;
  readonly root: Block;
  /** Each list of lights that is on for some surface. */
  readonly lightLists: Set<readonly LightSource[]>;
  /** Its named coordinate systems, as they stood at its end. */
  readonly systems?: ReadonlyMap<string, CoordinateSystem>;
}

export interface RibFile {
  /** There is at least one. */
  readonly scenes: readonly Scene[];
  readonly warnings: readonly Problem[];
  readonly hasSolids: boolean;
}

export function numberOf(shader: Shader | undefined, name: string, fallback: number): number {
  const first = shader?.values.get(name)?.[0];
  return typeof first === 'number' ? first : fallback;
}

/** A colour or a point. One number stands for three. */
export function tripleOf(shader: Shader | undefined, name: string, fallback: Vec3): Vec3 {
  const [x, y = x, z = y] = shader?.values.get(name) ?? [];
  return typeof x === 'number' ? ([x, y, z] as Vec3) : fallback;
}

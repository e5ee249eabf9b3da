// A Frame is all that a back end sees: numbers and typed arrays. Colours are linear; lengths on screen are in
// pixels of `Frame.size`, and grow in step when a Frame is drawn at another size.
import type { Geometry, Instances } from '../geometry/geometry.ts';
import type { LinearRgb } from '../math/color.ts';
import type { Mat4 } from '../math/mat4.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import type { BoundShader, Programs, ShadingEngine } from './shaders.ts';

/** Width and height in pixels. */
export type Size = readonly [width: number, height: number];

/** A picture in sRGB with straight alpha: four bytes a pixel, the top row first. As a texture, it repeats. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

/**
 * The light from every direction: linear red, green and blue, the top row first. That row is towards +Y; the middle
 * column is towards +X, and those to its right turn on to +Z.
 */
export interface Panorama {
  readonly width: number;
  readonly height: number;
  readonly pixels: Float32Array;
  /** Over all directions. */
  readonly mean: LinearRgb;
}

/** An ambient light's shape. From a direction comes its radiance, over π, times the map's pixel over the map's mean. */
export interface Environment {
  readonly map: Panorama;
  /** A rotation, from the map's axes to the world. */
  readonly axes: Mat4;
  /** Whether the camera sees it, in place of the background. */
  readonly backdrop: boolean;
}

/** Lets light through, bent and tinted by the material's colour. */
export interface Glass {
  /** The share of what would be paint that is clear. */
  readonly transmission: number;
  /** The index of refraction. */
  readonly ior: number;
}

/** How surfaces are drawn: smooth, with flat faces, as a see-through wireframe, or as their vertices. */
export type SurfaceStyle = 'shaded' | 'flat' | 'wire' | 'points';

/**
 * RenderMan's standard surfaces, in place of roughness and metalness. With C the surface's colour, N its normal on
 * the side that is seen, V the way to the eye, and each light's E the radiance that arrives, over π, it shows
 * `C (ambient ΣE + diffuse ΣE N·L + facing (0.2 + 0.8 (N·V)²)) + specular ΣE (N·H)^exponent`.
 * The first sum is over ambient lights, the others over lights with N·L > 0.
 */
export interface Reflectance {
  readonly ambient: number;
  readonly diffuse: number;
  readonly facing: number;
  readonly specular: LinearRgb;
  readonly exponent: number;
  /** Whether C multiplies the highlight too, as it does a metal's. */
  readonly tinted: boolean;
}

/** What the air does to a surface's colour, lit or not: it is mixed with `color`, by a share that grows with distance. */
export type Haze =
  /** The share is `1 - exp(-d / distance)`, at a distance d from the eye. */
  | { readonly kind: 'fog'; readonly color: LinearRgb; readonly distance: number }
  /** The share grows evenly from 0 to 1 between two depths along the camera's axis. */
  | { readonly kind: 'depthcue'; readonly color: LinearRgb; readonly near: number; readonly far: number };

/** A RenderMan shader as a file named it. */
export interface ShaderCall {
  readonly request: 'Surface' | 'Displacement' | 'Atmosphere' | 'Interior' | 'Exterior';
  readonly name: string;
  /** By their declarations, such as `uniform float Kd`. */
  readonly parameters: Readonly<Record<string, readonly number[] | readonly string[]>>;
}

/** How an item looks, with all that it inherits worked in. */
export interface Material {
  readonly color: LinearRgb;
  /** Blends in sRGB. */
  readonly opacity: number;
  readonly roughness: number;
  readonly metalness: number;
  readonly emissive: LinearRgb;
  /** `opacity` is already multiplied by `glassOpacity`, which stands in for it where light cannot be bent. */
  readonly glass?: Glass;
  /** Shows its colour as it is. Lines and points always do. */
  readonly unlit: boolean;
  /** Multiplies the colour and the opacity. */
  readonly texture?: Image;
  /** Replaces the style that the whole picture is drawn in. */
  readonly style?: SurfaceStyle;
  /** Lines drawn along a shaded mesh's `wireOf`. */
  readonly edges?: { readonly color: LinearRgb; readonly width: number };
  /** The width of lines and wires, and the diameter of points. */
  readonly width: number;
  /** Lengths drawn and skipped by turns along a line on screen. Ends are round, so a length of 0 is a dot. */
  readonly dash?: readonly number[];
  /** Whether it casts and receives shadows. Lines and points do neither. */
  readonly shadows: boolean;
  /** It is seen only where a shadow falls on it, as black of up to its opacity, and it casts none. */
  readonly shadowOnly: boolean;
  /** Of things in one plane, the higher layer is in front. Within a layer, lines and points are over surfaces. */
  readonly layer: number;
  /** Nothing in the view hides it. */
  readonly onTop: boolean;
  /** It receives shadows as `shadows` says, but casts none. */
  readonly castsNoShadow?: boolean;
  readonly reflectance?: Reflectance;
  readonly haze?: Haze;
  /** A mesh is seen only from the side on which, in its own coordinates, its triangles run anticlockwise. */
  readonly oneSided?: boolean;
  /** A light does not reach it if this has a bit in common with the light's `channel`. */
  readonly unlitBy?: number;
  /** @internal What the fields above stand for, or stand in for. */
  readonly shaders?: readonly ShaderCall[];
  /** @internal The compiled shaders that it runs. */
  readonly programs?: Programs;
}

/** Turns an item to face the camera: its matrix then leads to axes that point right, up and at the viewer. */
export interface Billboard {
  /** Where the origin of those axes is, in the world. */
  readonly anchor: Vec3;
  readonly units: 'world' | 'pixels';
}

/** One thing to draw: a geometry, its place and its material. */
export interface Item {
  /** The same in every Frame and every take of the film. */
  readonly id: string;
  /** The path of the nearest named node, as `kinora sample` prints it. */
  readonly name?: string;
  readonly geometry: Geometry;
  /** To the world, applied after each instance's own matrix. See `worldMatrixOf` for billboards. */
  readonly matrix: Mat4;
  readonly material: Material;
  readonly instances?: Instances;
  readonly billboard?: Billboard;
  /** @internal What the film does when it is pressed. With `'none'`, a pointer goes through it. */
  readonly touch?: 'pick' | 'drag' | 'none';
  /** @internal What its geometry was before a displacement shader moved it. */
  readonly undisplaced?: Geometry;
}

interface Shining {
  /** The colour times the intensity, in three.js's units. */
  readonly radiance: LinearRgb;
  /** One bit, for `Material.unlitBy`. */
  readonly channel?: number;
  /** @internal It shines as this light shader says. The other fields are the nearest to that, and place its shadows. */
  readonly shader?: BoundShader;
}

interface Casting extends Shining {
  readonly shadows: boolean;
  /** A lamp's diameter, or the angle across a sun, which softens its shadows. Without one, the back end chooses. */
  readonly size?: number;
}

/** A light of a view, in the world. */
export type Light =
  /** With `sky`, a unit vector, it is bright from that side and dim from the other, which gives metals a shape. */
  | (Shining & { readonly kind: 'ambient'; readonly sky?: Vec3; readonly environment?: Environment })
  /** `direction` is a unit vector towards the sun. */
  | (Casting & { readonly kind: 'sun'; readonly direction: Vec3 })
  /** Falls off with the square of the distance. */
  | (Casting & { readonly kind: 'lamp'; readonly position: Vec3 })
  /** Shines along `direction`; fades smoothly to nothing between `angle * (1 - penumbra)` and `angle` off it. */
  | (Casting & {
      readonly kind: 'spot';
      readonly position: Vec3;
      readonly direction: Vec3;
      readonly angle: number;
      readonly penumbra: number;
      /** It is also dimmed by the cosine of the angle off `direction`, to this power. */
      readonly beam?: number;
    });

/** Where a view is seen from, and through what lens. */
export interface Camera {
  /**
   * A map to the world from the camera's own axes, in which it looks along -Z with Y up. It keeps lengths, and is a
   * reflection where the world is left-handed, as RenderMan's is.
   */
  readonly matrix: Mat4;
  readonly projection: 'perspective' | 'orthographic';
  /** The window through which it looks: how far ahead it stands, and its height. Stereo has no parallax there. */
  readonly screen: { readonly distance: number; readonly size: number };
  /** The window's centre, off the camera's axis. An orthographic camera's rays run parallel to the line to it. */
  readonly shift: Vec2;
  /** The distance between the eyes, if the film gave one. */
  readonly eyes?: number;
  /** The diameter of its lens, and the depth that is sharp. Without one, all depths are. */
  readonly lens?: { readonly aperture: number; readonly focus: number };
  /** Only what lies between these depths is seen. Without them, a back end fits its planes to what there is. */
  readonly clip?: readonly [near: number, far: number];
  /** The window is this many times as wide as the view's shape would make it, so that pixels are not square. */
  readonly stretch?: number;
  /** The length in the world of a unit of the camera's space, as shaders see that: 1 unless given. */
  readonly unit?: number;
  /** In place of the sRGB curve, the view's items reach their pixels as `(gain × colour)^(1 / gamma)`. */
  readonly exposure?: { readonly gain: number; readonly gamma: number };
}

export interface Backdrop {
  readonly color: LinearRgb;
  readonly opacity: number;
}

/** Left, top, width and height, as fractions of the picture. */
export type Rect = readonly [x: number, y: number, width: number, height: number];

/** Drawn as a whole over its backdrop, clipped to its rectangle, then laid on the picture in sRGB. */
export interface View {
  readonly id: string;
  readonly rect: Rect;
  readonly camera: Camera;
  readonly lights: readonly Light[];
  readonly items: readonly Item[];
  /** What is pinned to this view, in its own pixels. See `Frame.overlay`. */
  readonly overlay: readonly Item[];
  readonly background: Backdrop;
  readonly opacity: number;
  /** `add` sums with what is below, as a second exposure does. */
  readonly blend: 'over' | 'add';
  /** Whether it touches the picture's red, green and blue. */
  readonly channels: readonly [boolean, boolean, boolean];
  /** @internal A shader that has the last word on each of its pixels. */
  readonly imager?: BoundShader;
  /** @internal What runs its shaders, if it has any. */
  readonly shading?: ShadingEngine;
}

/** All that is to be seen at one time, as plain data: views, under an overlay on the screen. */
export interface Frame {
  readonly time: number;
  readonly size: Size;
  /** The share of the time to the next frame for which the film keeps the shutter open, from `time` on. */
  readonly shutter?: number;
  readonly background: Backdrop;
  /** The lowest first. */
  readonly views: readonly View[];
  /**
   * What is pinned to the screen, in pixels from its centre, with Y up. Each item lies wholly nearer than the one
   * before, so painting them in order and drawing `overlayView` with depth give the same picture.
   */
  readonly overlay: readonly Item[];
}

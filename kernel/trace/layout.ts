// What src/render/trace writes and the tracer reads, in the manner of ../layout.ts. Lengths are in view space. Fields
// that are named for X, Y and Z, or for red, green and blue, stand together so that they load as a vector.

// Which rays can meet an instance, as bits.
export const BY_CAMERA: i32 = 1;
export const BY_MIRRORS: i32 = 2;
/** It stops light altogether, or it lets some through. */
export const BLOCKS: i32 = 4;
export const FILTERS: i32 = 8;
export const BY_BOUNCES: i32 = 16;

// A pixel keeps apart what is blended in sRGB: the first opaque surface, a see-through one, and a shadow catcher.
export const BASE: i32 = 0;
export const FRONT: i32 = 1;
export const CATCHER: i32 = 2;
export const PLATES: i32 = 3;

/** Floats for each pixel of the passes: a depth, a normal, the index of a draw or -1, and that of its instance. */
export const PASS_FLOATS: i32 = 6;

/** The most points that are shaded at once, and the planes that describe them. See scene/shaders.ts. */
export const BATCH: i32 = 128;
export const POINT_PLANES: i32 = 21;
/** A colour, an opacity, and what a unit of ambient light and one of bounced light add to the colour. */
export const ANSWER_PLANES: i32 = 12;

/** A geometry, with its placings and its material. */
@unmanaged
export class Draw {
  /** Of its stored positions: see the rasteriser's Mesh. */
  centreX: f64;
  centreY: f64;
  centreZ: f64;
  scale: f64;
  radius: f32;
  /** Its Tree of triangles, or nothing for an exact sphere of radius 1. */
  tree: usize;
  indices: usize;
  normals: usize;
  uvs: usize;
  colors: usize;
  faceColors: usize;
  /** Twelve doubles each. Where it moves, the `end` ones hold at the end of the scene's time. */
  matrix: usize;
  endMatrix: usize;
  instanceCount: i32;
  instanceMatrices: usize;
  endInstanceMatrices: usize;
  instanceColors: usize;
  instanceOpacities: usize;
  /** The rasteriser's Surface. */
  surface: usize;
  red: f32;
  green: f32;
  blue: f32;
  opacity: f32;
  /** A shader's `Os`, as a grey. */
  shadowOpacity: f32;
  transmission: f32;
  ior: f32;
  /** Its place among the scene's draws. */
  index: i32;
  casts: bool;
  /** It takes part in indirect light. */
  bounces: bool;
  oneSided: bool;
  /** It lies in a plane. As glass it is a pane, which bends nothing. */
  isThin: bool;
  /** The host gives its colour. */
  hasShader: bool;
  /** So shadow rays must ask it too. */
  shaderSetsOpacity: bool;
}

/** A light. Its first fields are as in the rasteriser's Light. */
@unmanaged
export class Lamp {
  x: f32;
  y: f32;
  z: f32;
  red: f32;
  green: f32;
  blue: f32;
  axisX: f32;
  axisY: f32;
  axisZ: f32;
  coneEdge: f32;
  coneRate: f32;
  beam: f32;
  channel: u32;
  /** The sine of the angle from its middle to its rim is `spread + radius / distance`. */
  spread: f32;
  radius: f32;
  isSun: bool;
  shadows: bool;
}

/** A panorama, as it lights one scene. */
@unmanaged
export class Environment {
  /** What its pixels are multiplied by. */
  red: f32;
  green: f32;
  blue: f32;
  width: i32;
  height: i32;
  pixels: usize;
  /** From `tabulate`. */
  table: usize;
  /** Its X, Y and Z axes in view space, as nine floats. */
  axes: usize;
  backdrop: bool;
}

/** A view during one stretch of the shutter's time, over which all that moves does so in a straight line. */
@unmanaged
export class Scene {
  /** The length in the world of a unit. */
  unit: f64;
  perspective: bool;
  /** X and Y at the picture's top left corner, at distance 1 or in the plane of focus, and a pixel's width and height. */
  cornerX: f32;
  cornerY: f32;
  pixelX: f32;
  pixelY: f32;
  /** By what share all four have grown at the end. */
  zoom: f32;
  leanX: f32;
  leanY: f32;
  eyeZ: f32;
  lensRadius: f32;
  /** Depths. */
  focus: f32;
  near: f32;
  far: f32;
  /** The way to the bright side of the ambient light, or all 0 if it is even. */
  skyX: f32;
  skyY: f32;
  skyZ: f32;
  ambients: usize;
  ambientCount: i32;
  environment: usize;
  lamps: usize;
  lampCount: i32;
  draws: usize;
  drawCount: i32;
  /** Its Tree of instances, and all the bits of their masks. */
  tree: usize = 0;
  masks: i32 = 0;
}

/** A rectangle of one view, and how to draw it. */
@unmanaged
export class Shot {
  /** One for each stretch of the shutter's time. */
  scenes: usize;
  sceneCount: i32;
  /** The pixels to draw, and those of the whole view. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  viewLeft: i32;
  viewTop: i32;
  viewRight: i32;
  viewBottom: i32;
  /** Where the first pixel goes, as four floats, and the bytes from one row to the next. */
  output: usize;
  stride: usize;
  /** Every pixel takes the first number of samples, and up to the second as it needs them. */
  firstSamples: i32;
  samples: i32;
  /** The spread of a pixel's samples, as shown, at which it needs all of them. */
  fullSpread: f32;
  bounces: i32;
  denoise: bool;
  hasShaders: bool;
  /** Something moves, or is out of focus. */
  blurs: bool;
  /** Its place in TONE_MAPS. */
  toneMap: i32;
  /** Light is multiplied by the gain, and tone mapped. Unless `gamma` is 0, it then replaces the sRGB curve. */
  gain: f32;
  gamma: f32;
  /** No sample is brighter than the first, so that bright edges stay smooth; no pixel is brighter than the second. */
  sampleCeiling: f32;
  pixelCeiling: f32;
  /** What is behind the view, as shown and times its alpha. */
  backdropRed: f32;
  backdropGreen: f32;
  backdropBlue: f32;
  backdropAlpha: f32;
  /** The light that shows as the background does, for glass to let through. */
  behindRed: f32;
  behindGreen: f32;
  behindBlue: f32;
}

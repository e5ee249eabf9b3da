// What the TypeScript side writes and the kernel reads. The build turns each class here into a typed writer and
// copies each constant, so the layout is defined once. A field with an initial value belongs to the kernel.
// Lengths are in view space: the camera's axes, scaled so that what it looks at is about 1 across.

/** The side of a tile, in pixels. */
export const TILE: i32 = 64;

/** What a tile needs for motion blur: a flag, then a word and four floats for each pixel. */
export const EXPOSURE_BYTES: i32 = 16 + 20 * TILE * TILE;

/** What a tile needs to tell whether it has changed since the last picture. */
export const RECALL_BYTES: i32 = 1024;

/** As in src/scene/shaders.ts: the most points that a shader is given at once, and the planes that describe them. */
export const BATCH: i32 = 128;
export const POINT_PLANES: i32 = 20;

// Kinds of Draw.
export const DRAW_MESH: i32 = 0;
export const DRAW_SOLID: i32 = 1;
export const DRAW_OUTLINE: i32 = 2;
export const DRAW_LINES: i32 = 3;
export const DRAW_POINTS: i32 = 4;

// The passes that a Draw takes part in, as bits.
export const IN_SCENE: i32 = 1;
export const IN_FRONT: i32 = 2;
/** The rest shade nothing: opaque casters of shadows, see-through ones, and what occludes ambient light. */
export const IN_SHADOW: i32 = 4;
export const IN_TINT: i32 = 8;
export const IN_RELIEF: i32 = 16;

/** A solid has a mesh for each size on screen: at level n, a unit of its length covers up to 2^(n/2) pixels. */
export const SOLID_LEVELS: i32 = 28;

/** Shadows are mapped in cascades by distance from the camera. Each reaches this many times as far as the last. */
export const CASCADE_RATIO: f32 = 3;
export const CASCADES: i32 = 64;
/** The cascade whose middle is at distance 1. */
export const MIDDLE_CASCADE: i32 = 32;
/** A lamp has a sheet for each face of a cube in each cascade. */
export const FACES: i32 = 6;

/** Triangles. A position is `centre + scale * stored`, so that single precision serves at any size and place. */
@unmanaged
export class Mesh {
  centreX: f64;
  centreY: f64;
  centreZ: f64;
  scale: f64;
  /** Half the sides of the box, and the radius of the ball, around the stored positions. */
  halfX: f32;
  halfY: f32;
  halfZ: f32;
  radius: f32;
  /** For a sphere, the share of that radius within which there is no triangle; or else 0. */
  roundness: f32;
  vertexCount: i32;
  triangleCount: i32;
  positions: usize;
  indices: usize;
  normals: usize;
  uvs: usize;
  colors: usize;
  faceColors: usize;
  /** For each triangle, which connected patch it is in. Nothing if there is only one. */
  patches: usize;
  closed: bool;
}

/** Polylines, points, or the contours of an outline. */
@unmanaged
export class Marks {
  /** Three doubles for each point. */
  positions: usize;
  count: i32;
  /** For a wireframe, pairs of points to join. For an outline, the end of each contour. */
  links: usize;
  linkCount: i32;
  colors: usize;
  opacities: usize;
  sizes: usize;
}

/** RenderMan's standard surfaces. */
@unmanaged
export class Reflectance {
  ambient: f32;
  diffuse: f32;
  facing: f32;
  specularRed: f32;
  specularGreen: f32;
  specularBlue: f32;
  exponent: f32;
  tinted: bool;
}

@unmanaged
export class Haze {
  isFog: bool;
  red: f32;
  green: f32;
  blue: f32;
  /** In the world's units: where a depth cue starts, and how far it goes on; or how far fog takes to dim by e. */
  start: f64;
  length: f64;
}

/** What pixels must share to be shaded in one batch: all of a material but its colour and opacity. */
@unmanaged
export class Surface {
  roughness: f32;
  metalness: f32;
  emissiveRed: f32;
  emissiveGreen: f32;
  emissiveBlue: f32;
  /** Three quartics in the cosine of the viewing angle, highest power first: see `energyCurves`. */
  energyCurves: usize;
  /** If there is one, it takes the place of all the above but what is emitted. */
  reflectance: usize;
  haze: usize;
  texture: usize;
  /** The host's callback for a shader, which then takes the place of all the above. */
  program: usize;
  /** Its texture or its shader may change from one pixel to the next. */
  isDetailed: bool;
  /** It does so with the place on the surface, and not only with the light. */
  hasPattern: bool;
  /** The channels of the lights that do not reach it. */
  unlitBy: u32;
  unlit: bool;
  receivesShadows: bool;
  shadowOnly: bool;
  /** For glass, the share of what would be paint that is clear. */
  transmission: f32;
  /** Its texture, its glass or its shadows let some of what is behind it through. */
  seeThrough: bool;
  /** Its open batches. */
  singles: usize = 0;
  quads: usize = 0;
  corners: usize = 0;
}

/** One geometry in one material. */
@unmanaged
export class Draw {
  kind: i32;
  passes: i32;
  /** The same in two pictures only if all that it draws is. */
  stamp: u32;
  /** Its place in the list. Of things in one plane, the first is in front. */
  rank: i32;
  layer: i32;
  /** How many steps its depth is nudged towards the eye, to keep the layers of one plane apart. */
  lift: f32;
  /** A Mesh or Marks; for a solid, a Mesh for each level, filled in on demand. */
  shape: usize;
  /** To view space: twelve doubles, as in an instance. */
  matrix: usize;
  instanceCount: i32;
  instanceMatrices: usize;
  instanceColors: usize;
  instanceOpacities: usize;
  surface: usize;
  flat: bool;
  oneSided: bool;
  red: f32;
  green: f32;
  blue: f32;
  opacity: f32;
  /** For glass, the share of white light that gets through each of its surfaces. */
  clearness: f32;
  width: f32;
  dashes: usize;
  dashCount: i32;
}

@unmanaged
export class Light {
  isSun: bool;
  /** The way to a sun, or the place of a lamp. */
  x: f32;
  y: f32;
  z: f32;
  red: f32;
  green: f32;
  blue: f32;
  /** The way back along a spot's axis. It is dark below a cosine of `coneEdge`, and full `1 / coneRate` above. */
  axisX: f32;
  axisY: f32;
  axisZ: f32;
  coneEdge: f32;
  coneRate: f32;
  /** A spot is also dimmed by that cosine to this power. */
  beam: f32;
  channel: u32;
  /** Across an angle of less than this, as seen from a lamp, its light can be taken to change evenly. */
  evenAngle: f32;
  /** If it casts shadows, a Sheet for each face of each cascade, filled in on demand. */
  sheets: usize;
  /** If see-through things tint it, a copy of this Light whose sheets hold those. */
  tinting: usize;
}

/** A panorama, blurred for each roughness. See src/render/raster/surroundings. */
@unmanaged
export class Surroundings {
  /** Red, green, blue and a spare float for each. Levels lie one under another, in rows of `rowBytes`. */
  texels: usize;
  rowBytes: i32;
  /** For each level, as floats: its side in texels, and its first row. */
  levels: usize;
  levelCount: i32;
  /** The panorama's axes in view space, as nine floats. */
  axes: usize;
  /** What the texels are multiplied by. */
  red: f32;
  green: f32;
  blue: f32;
  channel: u32;
}

/** A panorama as a view's background. */
@unmanaged
export class Vista {
  scene: usize;
  /** Three floats each, in latitude and longitude. */
  texels: usize;
  width: i32;
  height: i32;
  /** In its axes: the way through the picture's top left corner, and the steps for a pixel across and down. */
  rays: usize;
  red: f32;
  green: f32;
  blue: f32;
  /** Its texels look so large that squares of 4x4 pixels can be filled from their corners. */
  isMagnified: bool;
}

/** The depths that a camera sees, with a margin all round, and the ambient occlusion that follows from them. */
@unmanaged
export class Relief {
  pass: usize;
  /** Texels to a pixel, and where the picture's top left corner is among them. */
  rate: f32;
  originX: f32;
  originY: f32;
  /** In texels: how far off an occluder can be, and the margin, which is a multiple of 16. */
  reach: f32;
  margin: i32;
  distances: usize = 0;
  occlusions: usize = 0;
}

/** A camera and the lights that it sees by. */
@unmanaged
export class Scene {
  perspective: bool;
  /** Pixels to a unit of length, at distance 1. */
  focal: f32;
  /** The same across the picture, which differs if its pixels are not square. */
  focalAcross: f32;
  /** The length in the world of a unit. */
  unit: f64;
  /** Not 0 for an orthographic camera, as the origin is then in the plane of focus. */
  eyeZ: f32;
  /** View-space X and Y at the picture's top left corner, at distance 1 or in the plane of focus. */
  cornerX: f32;
  cornerY: f32;
  /** How far an orthographic camera's rays lean, for each unit of depth. */
  leanX: f32;
  leanY: f32;
  /** The world's axes in view space, as nine floats. */
  worldAxes: usize;
  /** Lights, of which only the colours and channels count. */
  ambients: usize;
  ambientCount: i32;
  /** The way to the bright side of the ambient light, or all 0 if it is even. */
  skyX: f32;
  skyY: f32;
  skyZ: f32;
  /** More ambient light, if there is a panorama. */
  surroundings: usize;
  /** If ambient light is to be occluded. */
  relief: usize;
  lights: usize;
  lightCount: i32;
  /** If there are shaders: for each light, three planes of a float for each point of a batch. */
  visibilities: usize;
  draws: usize;
  drawCount: i32;
  /** The highest layer that any surface is in. */
  topLayer: i32;
  /** The most samples that a texture seen at a slant may take for a pixel. */
  textureProbes: i32;
  /** Unless `gamma` is 0, colours are encoded as `(gain * color) ** (1 / gamma)`, not as sRGB. */
  gain: f32;
  gamma: f32;
}

/** Some of a scene's draws, projected into tiles that share one depth buffer. */
@unmanaged
export class Pass {
  scene: usize;
  /** Which draws: one bit of their `passes`. */
  selects: i32;
  /** Four columns of four doubles, from view space to X, Y, Z, W. X/W and Y/W are pixels; greater Z/W is nearer. */
  projection: usize;
  /** Moving towards the eye by the width of a pixel adds `depth * depthRate + depthStep` to a depth. */
  depthRate: f32;
  depthStep: f32;
  /** Only what is between these depths is drawn, if it `clips`. */
  clips: bool;
  nearest: f64;
  farthest: f64;
  /** The pixels to draw. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  /** The rows of the whole view. What is clipped depends on these, and so not on the band. */
  viewTop: i32;
  viewBottom: i32;
  /** Opaque surfaces get one sample a pixel, and are shaded once for 2x2 pixels. */
  coarse: bool;
  bins: usize = 0;
  /** The bytes that have gone on meshes projected before their tiles. */
  spent: f32 = 0;
}

/** A shadow map, of which only the pages that are looked up are ever drawn. */
@unmanaged
export class Sheet {
  /** Nothing, if no shadow falls here. */
  pass: usize;
  /** The pass's projection in single precision, row by row, then the sheet's right and down as unit vectors. */
  rows: usize;
  /** The width of a texel: a length for a sun, an angle for a lamp. */
  texel: f32;
  /** Its table's place in `sheetTables` times the length of a table, plus its own place in that. */
  key: i32;
  /** The pages that have been drawn, and those that have their aprons too. Before the latter is a blank one. */
  pages: usize = 0;
  joinedPages: usize = 0;
  /** The last tile to read each page. Before those is the last to read the sheet. */
  readers: usize = 0;
}

/** A view: passes over a backdrop, laid on the picture as a whole. */
@unmanaged
export class Layer {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  /** Colours in a word are sRGB with straight alpha, red in the lowest byte. */
  backdrop: u32;
  /** Takes the backdrop's place, if there is one. */
  vista: usize;
  opacity: f32;
  adds: bool;
  /** The bytes of a colour that it may change. */
  channels: u32;
  /** It can be drawn straight onto the picture. */
  direct: bool;
  /** The host's callback for an imager, which is given each tile before it is laid. */
  imager: usize;
  passes: usize;
  passCount: i32;
}

/** The band of a picture that is to be drawn. */
@unmanaged
export class Picture {
  width: i32;
  top: i32;
  bottom: i32;
  background: u32;
  layers: usize;
  layerCount: i32;
  yuv: bool;
  /** Nothing, for any but the last picture of an exposure. */
  output: usize;
  /** For an exposure: EXPOSURE_BYTES for each tile, clear at the start, and how many pictures they have in them. */
  exposure: usize;
  exposed: i32;
  /** RECALL_BYTES for each tile, if those that are as they were in the last picture may be left as they are. */
  recalls: usize;
  /** Nothing is recalled from another era. */
  era: u32;
  /** The `sheets` of all its lights. */
  sheetTables: usize;
}

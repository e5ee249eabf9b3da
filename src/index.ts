export * from './constraints/index.ts';
export * from './formats/curves/index.ts';
export * from './formats/data/index.ts';
export * from './formats/index.ts';
export type { Geometry, Mesh } from './geometry/geometry.ts';
export type { Bounds } from './math/bounds.ts';
export { type Color, hsl, rgb } from './math/color.ts';
export type { ColorLike } from './math/css-color.ts';
export { KinoraError, type Problem } from './math/error.ts';
export type { Mat4 } from './math/mat4.ts';
export { axisAngle, type Quat, type QuatLike, quat } from './math/quat.ts';
export { random } from './math/random.ts';
export { degrees } from './math/scalar.ts';
export type { SourceLocation } from './math/site.ts';
export type { Transform, TransformLike } from './math/transform.ts';
export type { Vec2, Vec3 } from './math/vec3.ts';
export { image } from './scene/assets.ts';
export { type CameraOptions, type OrbitOptions, orbit, type Place } from './scene/camera.ts';
export type { CameraHandle, CameraTargets } from './scene/camera-handle.ts';
export { type LeaderOptions, leader, type TitleCardOptions, titleCard } from './scene/composition/cards.ts';
export { type ExposuresOptions, exposures } from './scene/composition/exposures.ts';
export { fadeIn, fadeOut, write } from './scene/entrances.ts';
export { type Build, type Film, type FilmOptions, film } from './scene/film.ts';
export type { Camera, Frame, Image, Item, Light, Material, Rect, Size, View } from './scene/frame.ts';
export type { Handle, Located } from './scene/handle.ts';
export type { Targets } from './scene/handle-targets.ts';
export * from './scene/input/index.ts';
export {
  ambient,
  type LampOptions,
  type LightOptions,
  lamp,
  type SpotOptions,
  type SunOptions,
  spot,
  sun,
} from './scene/lights.ts';
export type { Dash, EdgeOptions, MaterialOptions, StrokeOptions } from './scene/look.ts';
export * from './scene/motion/index.ts';
export { group, type Node } from './scene/node.ts';
export type { Pin } from './scene/pin.ts';
export { type Bearing, type Placement, placement, type Reference } from './scene/placement.ts';
export type { RunOptions } from './scene/run-film.ts';
export { type ArrowOptions, arrow } from './scene/shapes/arrow.ts';
export { type BlobOptions, blobs } from './scene/shapes/blobs.ts';
export { difference, intersection, union } from './scene/shapes/booleans.ts';
export { type CurveOptions, curve, type TubeOptions, tube } from './scene/shapes/curves.ts';
export type { Colors, PointList } from './scene/shapes/elements.ts';
export {
  type BoxOptions,
  box,
  type PlaneOptions,
  plane,
  type ShadowPlaneOptions,
  shadowPlane,
} from './scene/shapes/flats.ts';
export { type InstancesOptions, instances } from './scene/shapes/instances.ts';
export { type LineOptions, line, type PointsOptions, points } from './scene/shapes/lines.ts';
export { type MeshOptions, mesh, type PolyhedronOptions, polyhedron } from './scene/shapes/meshes.ts';
export { type NurbsOptions, nurbs } from './scene/shapes/nurbs.ts';
export {
  type CylinderOptions,
  cone,
  cylinder,
  type SphereOptions,
  sphere,
  type TorusOptions,
  torus,
} from './scene/shapes/solids.ts';
export { type Crease, type SubdivisionOptions, subdivision } from './scene/shapes/subdivision.ts';
export { type SurfaceOptions, surface } from './scene/shapes/surface.ts';
export { type ExtrudeOptions, extrude, type LatheOptions, lathe } from './scene/shapes/swept.ts';
export { type TrailOptions, trail } from './scene/shapes/trail.ts';
export { shown } from './scene/shown.ts';
export { type ListenerOptions, listener } from './scene/sound/listener.ts';
export { narration, type Sound, type SoundOptions, sound, type ToneOptions, tone } from './scene/sound/sounds.ts';
export type { ViewOptions } from './scene/space.ts';
export type { Stage } from './scene/stage.ts';
export type { ObjectSample, Sample, Take } from './scene/take.ts';
export * from './scene/text/index.ts';
export { type Shader, type ShaderValue, type ShaderValues, shader } from './shading/shader.ts';
export * from './time/index.ts';

export type { BodyLike } from './bodies/body.ts';
export { type FlockOptions, flock } from './crowds/flock.ts';
export { type ParticlesOptions, particles } from './crowds/particles.ts';
export { type AttractionOptions, attraction } from './forces/attraction.ts';
export { type DragOptions, drag } from './forces/drag.ts';
export { type FieldPoint, field, force } from './forces/fields.ts';
export { type GravityOptions, gravity } from './forces/gravity.ts';
export type { ForceOptions } from './forces/influence.ts';
export type { BodyPoint, End } from './forces/link.ts';
export { capture, kick, release } from './handover.ts';
export {
  angularMomentum,
  centerOfMass,
  energy,
  kineticEnergy,
  momentum,
  potentialEnergy,
  spin,
  velocity,
} from './measures.ts';
export {
  type BodyOptions,
  type FloorOptions,
  floor,
  type MassPointOptions,
  massPoint,
  obstacle,
  type RigidOptions,
  rigid,
} from './nodes/bodies.ts';
export { type ClockOptions, clock } from './nodes/clock.ts';
export { type AxisJointOptions, ballJoint, hinge, type JointOptions, slide, weld } from './nodes/joints.ts';
export {
  type DamperOptions,
  damper,
  pointOn,
  type RodOptions,
  rod,
  type SpringOptions,
  spring,
} from './nodes/links.ts';
export type { ContactOptions } from './nodes/options.ts';
export { type ClothOptions, cloth } from './soft/cloth.ts';
export { type MassPointsOptions, massPoints } from './soft/mass-points.ts';
export { type SoftOptions, soft } from './soft/volume.ts';

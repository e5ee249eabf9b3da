// kinora/human: people in the scene.

export { type Clip, motionClip } from './clips/clip.ts';
export { type Collision, type CollisionOptions, collisionsOf } from './contact/collisions.ts';
export type { CollisionSpell } from './contact/spells.ts';
export { type Hit, Workplace } from './contact/workplace.ts';
export { type Appearance, type FigureOptions, figure } from './figure/figure.ts';
export { type FigureMeasures, measureFigure } from './figure/measure.ts';
export type { FigureColors } from './figure/palette.ts';
export type { BodyPart } from './figure/parts.ts';
export type { FigureLook } from './figure/skin.ts';
export { type Person, type PersonOptions, person } from './person.ts';
export { asPerson, type PersonHandle } from './person-handle.ts';
export { bodySize, type SizeOptions } from './population/size.ts';
export { type EnvelopeOptions, envelopeOf } from './sight/envelope.ts';
export { facing, lineOfSight, type Sight } from './sight/gaze.ts';
export { reachEnvelope, sightLine } from './sight/nodes.ts';
export { type Angles, anglesOf, setAngles } from './skeleton/angles.ts';
export type { Body } from './skeleton/body.ts';
export type { Pose } from './skeleton/pose.ts';
export { sitting, standing } from './skeleton/postures.ts';
export type { Miss } from './tasks/misses.ts';
export type { Target } from './tasks/targets.ts';
export type { Facing, Pace, PerformOptions, SitOptions, WalkOptions } from './verbs/body.ts';
export type { Stance } from './verbs/joints.ts';
export type { GraspOptions, LimbOptions, ReachOptions, ReleaseOptions } from './verbs/limbs.ts';

// kinora/human: people in the scene.
export { type Collision, type CollisionOptions, collisionsOf } from './contact/collisions.ts';
export { type Hit, Workplace } from './contact/workplace.ts';
export { type Appearance, type FigureOptions, figure } from './figure/figure.ts';
export type { FigureColors } from './figure/palette.ts';
export type { BodyPart } from './figure/parts.ts';
export type { FigureLook } from './figure/skin.ts';
export { bodySize, type SizeOptions } from './population/size.ts';
export { type Angles, anglesOf, setAngles } from './skeleton/angles.ts';
export type { Body } from './skeleton/body.ts';
export type { Pose } from './skeleton/pose.ts';
export { sitting, standing } from './skeleton/postures.ts';

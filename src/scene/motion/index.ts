// The public part of scene/motion/.
export { type JointChain, type JointChainOptions, jointChain, type Posture, type ReachOptions } from './joint-chain.ts';
export type { JointOptions } from './joints.ts';
export { type Path, type Travel, type TravelOptions, travel } from './travel.ts';

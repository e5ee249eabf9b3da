// The public part of scene/motion/.
export {
  type ChainReachOptions,
  type JointChain,
  type JointChainOptions,
  jointChain,
  type Posture,
} from './joint-chain.ts';
export type { ChainJoint } from './joints.ts';
export { type Path, type Travel, type TravelOptions, travel } from './travel.ts';

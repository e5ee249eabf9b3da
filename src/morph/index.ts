// kinora/morph
export { type BlendedOptions, blended } from './blended.ts';
export {
  type BendOptions,
  bend,
  type LatticeOptions,
  lattice,
  type SpineOptions,
  type TaperOptions,
  type TwistOptions,
  taper,
  twist,
} from './deform/nodes.ts';
export type { MethodName } from './method.ts';
export { morph } from './node.ts';
export type { MorphOptions } from './options.ts';
export { type MorphPicturesOptions, morphPictures } from './picture/node.ts';

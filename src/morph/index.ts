// kinora/morph
export { type BlendedOptions, blended } from './blended.ts';
export type { MethodName } from './method.ts';
export { morph } from './node.ts';
export type { MorphOptions } from './options.ts';

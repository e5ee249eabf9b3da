// kinora/morph
export type { MethodName } from './method.ts';
export { morph } from './node.ts';
export type { MorphOptions } from './options.ts';

// The public part of scene/text/.
export type { LabelOptions, TexOptions, TextOptions } from './options.ts';
export { label, preload, type TextNode, tex, text } from './text.ts';
export type { Wording } from './wording.ts';

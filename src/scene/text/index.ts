// The public part of scene/text/.
export { label, type TextOptions, text } from './text.ts';

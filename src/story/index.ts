export { checkStory, compileStory, type StorySource } from './compile.ts';
export { type Completion, completeStory } from './editing/complete.ts';
export { declaring, saying, setting, type TextEdit } from './editing/edits.ts';
export { storyReference } from './editing/reference.ts';
export { StoryError } from './errors.ts';
export { type FlattenOptions, flattenStory } from './flatten.ts';
export { parseStory } from './syntax/parse.ts';

export { printStory } from './syntax/print.ts';
export type { Expression, Fault, Script, Statement, StoryTree } from './syntax/tree.ts';
export { objectType, type TypeOptions } from './types/define.ts';
export type { Label, LabelType, ObjectType, Verb } from './types/row.ts';
export { OBJECT_TYPES, storyTypes } from './types/table.ts';

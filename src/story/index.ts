// `kinora/story`: types of one's own for STORYBOARD, and its syntax.
export { parseStory } from './syntax/parse.ts';
export { printStory } from './syntax/print.ts';
export type { Expression, Fault, Script, Span, Statement, StoryTree } from './syntax/tree.ts';
export { objectType, type TypeOptions } from './types/define.ts';
export type { LabelValues } from './types/label-values.ts';
export type { Label, Labels, LabelType, Making, ObjectType, Verb } from './types/row.ts';
export { storyTypes } from './types/table.ts';

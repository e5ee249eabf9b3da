// The types of values, as the checker knows them.
import type { Label, LabelType, Named, ObjectType } from '../types/row.ts';

/** What a value can be: each type of label, but those that accept several shapes or name a file. */
export type Shape = Exclude<LabelType, 'size' | 'place' | 'quantity' | 'text' | 'file'>;

export interface Type {
  /** `unknown` follows a fault that has been reported, and fits anywhere. */
  readonly shape: Shape | 'unknown';
  /** Whether it depends on time. */
  readonly varies?: boolean;
  /** The types of the object, or of each in a list. */
  readonly objects?: readonly ObjectType[];
}

export const UNKNOWN: Type = { shape: 'unknown' };

/** The types that variables of values are declared with. */
export const VALUE_TYPES: ReadonlyMap<string, Type & { readonly help: string }> = new Map([
  ['REAL', { shape: 'real', help: 'A number; 0 until it is set.' }],
  ['BOOLEAN', { shape: 'boolean', help: 'TRUE or FALSE; FALSE until it is set.' }],
  ['VECTOR', { shape: 'vector', help: 'Three numbers, such as [1, 2, 3].' }],
  ['QUATERNION', { shape: 'quaternion', help: 'A rotation: TURN(axis, degrees), or [x, y, z, w].' }],
  ['STRING', { shape: 'string', help: 'Text in double quotes. Two quotes in it stand for one.' }],
  ['ANIREAL', { shape: 'real', varies: true, help: 'A number that may depend on TIME.' }],
  ['ANIVECTOR', { shape: 'vector', varies: true, help: 'A vector that may depend on TIME.' }],
  ['LINTRAFO', { shape: 'movement', help: 'A movement, made of TRANS, ROT and SCALE with SERIAL and PARALLEL.' }],
] as const);

const NUMBERS: readonly Shape[] = ['reals', 'pair', 'vector', 'quaternion'];

export const ACCEPTED: Readonly<Record<LabelType, readonly Shape[]>> = {
  real: ['real'],
  boolean: ['boolean'],
  string: ['string'],
  vector: ['vector'],
  quaternion: ['quaternion'],
  pair: ['pair'],
  size: ['real', 'pair', 'vector'],
  place: ['vector', 'object'],
  quantity: ['real', 'vector', 'quaternion'],
  text: ['string', 'real'],
  setting: [...NUMBERS, 'real', 'boolean', 'string', 'strings', 'vectors'],
  file: ['string'],
  reals: NUMBERS,
  strings: ['strings'],
  vectors: ['vectors'],
  lists: ['lists', 'vectors'],
  grid: ['grid'],
  object: ['object'],
  objects: ['objects', 'object'],
  movement: ['movement'],
};

export const DESCRIPTIONS: Readonly<Record<LabelType, string>> = {
  real: 'a real',
  boolean: 'a boolean',
  string: 'a string',
  vector: 'a vector',
  quaternion: 'a quaternion',
  pair: 'a pair of reals',
  size: 'a real, a pair or a vector',
  place: 'a vector or an object',
  quantity: 'a real, a vector or a quaternion',
  text: 'a string or a real',
  setting: 'a real, a vector, a string or a list',
  file: "a file's name",
  reals: 'a list of reals',
  strings: 'a list of strings',
  vectors: 'a list of vectors',
  lists: 'a list of lists of reals',
  grid: 'a list of rows of points',
  object: 'an object',
  objects: 'a list of objects',
  movement: 'a movement',
};

export const EXAMPLES: Readonly<Record<LabelType, string>> = {
  real: '2.5',
  boolean: 'TRUE or FALSE',
  string: '"red"',
  vector: '[1, 2, 3]',
  quaternion: 'TURN([0, 1, 0], 45)',
  pair: '[0, 10]',
  size: '2 or [1, 2, 3]',
  place: '[1, 2, 3]',
  quantity: '2 or [1, 2, 3]',
  text: '"Hello"',
  setting: '0.5, [1, 2, 3] or "red"',
  file: '"data.csv"',
  reals: '[3, 1, 4, 1, 5]',
  strings: '["red", "blue"]',
  vectors: '[[0, 0, 0], [1, 2, 3]]',
  lists: '[[0, 1], [2, 3]]',
  grid: '[[[0, 0], [1, 0], [0, 1]]]',
  object: "an object's name",
  objects: '[a, b]',
  movement: 'TRANS [1, 0, 0] LASTS 2',
};

export function withArticle(name: string): string {
  return `${/^[AEIO]/i.test(name) ? 'an' : 'a'} ${name}`;
}

export function describeType({ shape, varies, objects }: Type): string {
  if (shape === 'object' && objects) return withArticle(objects[0].name);
  if (varies && (shape === 'real' || shape === 'vector')) return `an ani${shape}`;
  return `${shape === 'unknown' ? 'a value' : DESCRIPTIONS[shape]}${varies ? ' that depends on TIME' : ''}`;
}

/** The shape of a list of items with these shapes, if they can make one. */
export function listShape(items: readonly Shape[]): Shape | undefined {
  const all = (...shapes: readonly Shape[]): boolean => items.every((item) => shapes.includes(item));
  if (all('real')) return NUMBERS[items.length - 1] ?? 'reals';
  if (all('vector')) return 'vectors';
  if (all(...NUMBERS)) return 'lists';
  if (all('lists', 'vectors')) return 'grid';
  if (all('string')) return 'strings';
  return all('object') ? 'objects' : undefined;
}

/** The shape of `object.label`, if a label of this type can be read. */
export function readShape(label: Named<Pick<Label, 'type' | 'read' | 'initial'>>): Shape | undefined {
  if (label.type === 'string' && (label.read || label.initial === '')) return 'string';
  if (label.type === 'place' || label.name === 'scale') return 'vector';
  return (['real', 'boolean', 'vector', 'quaternion'] as const).find((shape) => shape === label.type);
}

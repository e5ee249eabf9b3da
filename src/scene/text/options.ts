// The options of text, formulas and labels.
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkRange,
  checkString,
  checkVec3,
} from '../../math/check.ts';
import type { ColorLike } from '../../math/css-color.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import type { Varying, VaryingPair } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import { checkPin, type Pin } from '../pin.ts';
import { REQUIRED, readSettings, type SettingRules, type Settings } from '../settings.ts';
import type { FontChoice } from './fonts.ts';
import { checkSaying, type Saying } from './wording.ts';

export interface CommonOptions extends FontChoice {
  /** A point, or a handle to follow. */
  readonly at?: Place;
  readonly color?: Varying<ColorLike>;
  /** Colours for terms, by their words or their TeX. See `term`. */
  readonly colors?: Readonly<Record<string, Varying<ColorLike>>>;
  /** Places after the decimal point of numbers. Unless given, they suit the values that the film shows. */
  readonly digits?: number;
}

export interface ParagraphOptions {
  /** Of several lines. Unless given, they keep to the side by which the text is held. */
  readonly align?: 'left' | 'center' | 'right';
  /** Multiplies the room between lines. */
  readonly lineSpacing?: number;
  /** Breaks lines that are longer than this many times `size`. */
  readonly wrap?: number;
  /** With `false`, dollars are only dollars. With `true`, TeX is ready even if the text begins with no formula. */
  readonly math?: boolean;
}

/** The options of `tex`. */
export interface TexOptions extends CommonOptions {
  /** The height of its type, of which capitals take about 0.7. Unless given, it suits the scene, or the screen. */
  readonly size?: Varying<number>;
  /** The point of it that lies at `at`: `'center'` unless given. */
  readonly anchor?: Varying<Pin>;
  /** Makes it solid, and this thick. */
  readonly depth?: Varying<number>;
  /** Keeps it turned to the camera. */
  readonly faceCamera?: boolean;
}

/** The options of `text`. */
export interface TextOptions extends TexOptions, ParagraphOptions {}

/** The options of `label`. */
export interface LabelOptions extends CommonOptions, ParagraphOptions {
  /** In pixels. Unless given, it suits the picture's height. */
  readonly size?: Varying<number>;
  /** Where it is on screen, from its point: `'top'` unless given. It keeps clear of an object that it follows. */
  readonly side?: Varying<Pin>;
  /** Pixels further to the right and up. */
  readonly offset?: VaryingPair;
}

export type Kind = 'text' | 'tex' | 'label';
export type AnyOptions = TextOptions & LabelOptions;

export interface Values {
  readonly text: Saying;
  readonly at: Vec3;
  readonly size?: number;
  readonly anchor?: Vec2;
  readonly depth?: number;
  readonly side?: Vec2;
  readonly offset?: Vec2;
}

export const ALIGNMENTS = { left: 0, center: 0.5, centre: 0.5, right: 1 } as const;

const FIXED: Readonly<Record<string, (what: string, value: unknown) => unknown>> = {
  font: (what, value) => [value].flat().map((path) => checkString(what, path)),
  bold: checkBoolean,
  italic: checkBoolean,
  color: () => undefined,
  colors: (what, value) => checkOptions(what, value as Record<string, unknown>, [...Object.keys(value ?? {}), 'x']),
  digits: (what, value) => checkInteger(what, value, 0, 20),
  faceCamera: checkBoolean,
  align: (what, value) => checkChoice(what, value, Object.keys(ALIGNMENTS)),
  lineSpacing: checkPositive,
  wrap: checkPositive,
  math: checkBoolean,
};

const NOT_FOR: Readonly<Record<Kind, readonly string[]>> = {
  text: ['side', 'offset'],
  tex: ['side', 'offset', 'align', 'lineSpacing', 'wrap', 'math', 'bold', 'italic'],
  label: ['anchor', 'depth', 'faceCamera'],
};

const VARYING: SettingRules<Omit<Values, 'text'>> = {
  at: [checkVec3, [0, 0, 0]],
  size: [checkNonNegative],
  anchor: [checkPin, 'center'],
  depth: [checkNonNegative, 0],
  side: [(what, value) => checkPin(what, { above: 'top', below: 'bottom' }[String(value)] ?? value), 'top'],
  offset: [checkRange, [0, 0]],
};

export function readOptions(kind: Kind, saying: unknown, options: AnyOptions): Settings<Values> {
  const applies = (name: string): boolean => !NOT_FOR[kind].includes(name);
  const [varying, fixed] = [
    Object.entries(VARYING).filter(([name]) => applies(name)),
    Object.keys(FIXED).filter(applies),
  ];
  const given = checkOptions(kind, options as Record<string, unknown>, [...varying.map(([name]) => name), ...fixed]);
  for (const name of fixed) if (given[name] !== undefined) FIXED[name](`${kind}: ${name}`, given[name]);
  const rules = { ...Object.fromEntries(varying), text: [checkSaying, REQUIRED] } as unknown as SettingRules<Values>;
  return readSettings(kind, { ...options, at: pointOf(options.at), text: saying }, rules, fixed);
}

import {
  checkBoolean,
  checkChoice,
  checkList,
  checkOptions,
  checkRange,
  checkString,
  checkVec3,
  mustBe,
} from '../math/check.ts';
import type { Vec3 } from '../math/vec3.ts';
import { METHOD_NAMES, type MethodName } from './method.ts';

/** What becomes of parts that the other side has no partner for. */
export const SPARE_RULES = ['split', 'grow'] as const;

/** The options of `morph`. */
export interface MorphOptions {
  /** Forces one way of matching surfaces. Unless given, each pair of parts takes the best that applies. */
  readonly method?: MethodName;
  /** Which part of the source goes to which of the target, by their names: `{ arm: 'wing' }`, or a list of pairs. */
  readonly pairs?: Readonly<Record<string, string | readonly string[]>> | readonly (readonly [string, string])[];
  /** For a part of either side, the amounts between which it changes: `{ head: [0, 0.4] }`. */
  readonly timing?: Readonly<Record<string, readonly [start: number, end: number]>>;
  /** `'split'`, the default, has spare parts split from or merge into the nearest. With `'grow'` they come from nothing. */
  readonly spare?: (typeof SPARE_RULES)[number];
  /** Keeps meshes with the same connectivity as rigid as possible, so that a limb that turns does not shrink. */
  readonly rigid?: boolean;
  /** Points of the source, each with the point of the target that it must reach. */
  readonly landmarks?: readonly (readonly Vec3[])[];
  /** Reports, among the film's warnings, which part goes to which and by which method. */
  readonly explain?: boolean;
}

/** Options that have been checked, with their defaults. */
export interface Rules {
  readonly method?: MethodName;
  readonly pairs: readonly (readonly [string, string])[];
  readonly timing: readonly (readonly [string, readonly [number, number]])[];
  readonly spare: (typeof SPARE_RULES)[number];
  readonly rigid: boolean;
  readonly explain: boolean;
  readonly landmarks: readonly (readonly Vec3[])[];
}

const OPTION_NAMES = ['method', 'pairs', 'timing', 'spare', 'rigid', 'landmarks', 'explain'] as const;

function entriesOf(what: string, value: unknown, example: string): [string, unknown][] {
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw mustBe(what, `such as ${example}`, value);
  return Object.entries(value);
}

function checkPairs(value: unknown): Rules['pairs'] {
  const given = Array.isArray(value)
    ? value
    : entriesOf('morph: pairs', value, "{ arm: 'wing' }").flatMap(([from, to]) => [to].flat().map((it) => [from, it]));
  return given.map((pair: unknown) => {
    if (!Array.isArray(pair) || pair.length !== 2) throw mustBe('morph: each of pairs', 'two names', pair);
    return [checkString('morph: a name in pairs', pair[0]), checkString('morph: a name in pairs', pair[1])];
  });
}

function checkWindow([name, value]: [string, unknown]): Rules['timing'][number] {
  const what = `morph: the timing of "${name}"`;
  const [start, end] = checkRange(what, value);
  if (start >= 0 && start < end && end <= 1) return [name, [start, end]];
  throw mustBe(what, 'a start and a later end, from 0 to 1', value);
}

/** `sides` counts the source and the targets. */
export function readRules(options: MorphOptions, sides: number): Rules {
  const given = checkOptions('morph', options, OPTION_NAMES);
  const { method, pairs = [], timing = {}, spare = 'split', rigid = false } = given;
  const landmarks = checkList(checkList(checkVec3, 2), 0)('morph: landmarks', given.landmarks ?? []);
  const uneven = landmarks.find((points) => points.length !== sides);
  if (uneven) throw mustBe('morph: each landmark', `${sides} points, one on each side`, uneven);
  return {
    method: method === undefined ? undefined : checkChoice('morph: method', method, METHOD_NAMES),
    pairs: checkPairs(pairs),
    timing: entriesOf('morph: timing', timing, '{ head: [0, 0.4] }').map(checkWindow),
    spare: checkChoice('morph: spare', spare, SPARE_RULES),
    rigid: checkBoolean('morph: rigid', rigid),
    explain: checkBoolean('morph: explain', given.explain ?? false),
    landmarks,
  };
}

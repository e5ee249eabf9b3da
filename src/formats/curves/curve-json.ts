// The curve file's own format. docs/motion.md describes it.
import { checkChoice, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import { Color, rgb } from '../../math/color.ts';
import { checkColor } from '../../math/css-color.ts';
import { describe, KinoraError } from '../../math/error.ts';
import { checkQuat, Quat } from '../../math/quat.ts';
import type { SourceLocation } from '../../math/site.ts';
import { Transform } from '../../math/transform.ts';
import { HANDLES, type KeysOptions, SHAPING } from '../../time/keys/key.ts';
import { Keyframes } from '../../time/keys/keys.ts';
import { type Fields, isRecord } from '../../time/values.ts';
import { parseJson } from '../data/json.ts';
import { locationAt } from '../text-file.ts';

const FORMAT = 'kinora-curve';
const VERSION = 1;

/** Keys; and for a path, perhaps the share of its length that is covered at each time. */
export interface CurveParts {
  readonly path: Keyframes<unknown>;
  readonly timing?: Keyframes<number>;
}

function readTransform(what: string, value: unknown): Transform {
  const {
    position = [0, 0, 0],
    rotation = [0, 0, 0, 1],
    scale = [1, 1, 1],
    shear = [0, 0, 0],
  } = checkOptions(what, value as Fields, ['position', 'rotation', 'scale', 'shear']);
  return Transform.fromPose({
    position: checkVec3(`${what}: position`, position),
    rotation: checkQuat(`${what}: rotation`, rotation),
    scale: checkVec3(`${what}: scale`, scale),
    shear: checkVec3(`${what}: shear`, shear),
  });
}

function readColor(what: string, value: unknown): Color {
  return Array.isArray(value) ? rgb(value[0], value[1], value[2], value[3]) : checkColor(what, value);
}

export type CurveType = 'plain' | 'color' | 'rotation' | 'transform';

/** How to read each type of value. */
export const VALUE_READERS: Readonly<Record<CurveType, (what: string, value: unknown) => unknown>> = {
  plain: (_, value) => value,
  color: readColor,
  rotation: checkQuat,
  transform: readTransform,
};

export function checkCurveType(what: string, type: unknown): CurveType {
  return checkChoice(what, type, Object.keys(VALUE_READERS) as CurveType[]);
}

/** What `work` gives, with its errors placed in a file unless they already are. */
export function inFile<T>(at: () => SourceLocation, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    const place = at();
    if (!(thrown instanceof KinoraError) || thrown.location?.file === place.file) throw thrown;
    throw new KinoraError(thrown.message, { remedy: thrown.remedy, at: place });
  }
}

function readKey(what: string, key: unknown, type: CurveType): unknown[] {
  const { time, value, ...options } = checkOptions(what, key as Fields, ['time', 'value', ...SHAPING, ...HANDLES]);
  const read = VALUE_READERS[type];
  for (const side of HANDLES) if (options[side] !== undefined) options[side] = read(`${what}: ${side}`, options[side]);
  return [time, read(`${what}: the value`, value), options];
}

function inLowerCase(word: unknown): unknown {
  return typeof word === 'string' ? word.trim().toLowerCase() : word;
}

function readKeys<T>(what: string, fields: Fields, locate: (index: number) => SourceLocation): Keyframes<T> {
  const { keys, type = 'plain', curve, ...shaping } = checkOptions(what, fields, ['keys', 'curve', 'type', ...SHAPING]);
  if (!Array.isArray(keys)) throw mustBe(`${what}: "keys"`, 'a list of { "time": …, "value": … }', keys);
  const kind = checkCurveType(`${what}: type`, inLowerCase(type));
  const list = keys.map((key, i) =>
    inFile(
      () => locate(i),
      () => readKey(`${what}: key ${i + 1}`, key, kind),
    ),
  );
  return new Keyframes(what, list, { curve: inLowerCase(curve), ...shaping } as KeysOptions, locate);
}

function checkVersion(data: unknown): Fields {
  if (!isRecord(data) || data.version === undefined || (data.format ?? FORMAT) !== FORMAT) {
    throw new KinoraError('This is not a curve file.', {
      remedy: `One starts { "format": "${FORMAT}", "version": ${VERSION}, "keys": [{ "time": 0, "value": … }, …] }.`,
    });
  }
  if (Number(data.version) === VERSION) return data;
  throw new KinoraError(`This curve file is of version ${describe(data.version)}, and only ${VERSION} can be read.`, {
    remedy: 'A later Kinora may read it.',
  });
}

/** `text` comes from `decodeText`. `shaping` replaces the file's own. */
export function parseCurve(text: string, file: string, shaping: KeysOptions): CurveParts {
  const data = parseJson(text, file);
  return inFile(
    () => ({ file }),
    () => {
      const { format: _, version: __, timing, ...fields } = checkVersion(data);
      // JSON.parse forgets places, but each key has one "time", and an object's members keep their order.
      const locator =
        (first: number) =>
        (index: number): SourceLocation => {
          const offset = [...text.matchAll(/"time"\s*:/g)][first + index]?.index;
          return offset === undefined ? { file } : locationAt(text, offset, file);
        };
      const names = Object.keys(data as Fields);
      const isTimingFirst = timing !== undefined && names.indexOf('timing') < names.indexOf('keys');
      const countIn = (part: unknown): number => (isRecord(part) && Array.isArray(part.keys) ? part.keys.length : 0);
      return {
        path: readKeys('The curve', { ...fields, ...shaping }, locator(isTimingFirst ? countIn(timing) : 0)),
        timing:
          timing === undefined
            ? undefined
            : readKeys('The timing', timing as Fields, locator(isTimingFirst ? 0 : countIn(fields))),
      };
    },
  );
}

function typeOfKeys({ keys: [[, value]] }: Keyframes<unknown>): CurveType | undefined {
  if (value instanceof Color) return 'color';
  if (value instanceof Quat) return 'rotation';
  return value instanceof Transform ? 'transform' : undefined;
}

function storable(value: unknown): unknown {
  if (value instanceof Color) return [value.r, value.g, value.b, value.alpha];
  if (value instanceof Transform) return value.pose;
  if (value instanceof Quat || isPlain(value)) return value;
  throw mustBe(
    'writeCurve: each value',
    'a colour, a rotation, a transform, or plain numbers, words, arrays and records',
    value,
  );
}

function isPlain(value: unknown): boolean {
  return Array.isArray(value) || isRecord(value) ? Object.values(value).every(isPlain) : Object(value) !== value;
}

/** The members of one curve, with a key on each line so that changes show well in a diff. */
function membersOf(curve: Keyframes<unknown>, indent: string): string[] {
  const keys = curve.keys.map(([time, value, { before, after, ...shaping } = {}]) => {
    const handles = [before, after].map((handle) => (handle === undefined ? undefined : storable(handle)));
    return `${indent}  ${JSON.stringify({ time, value: storable(value), ...shaping, before: handles[0], after: handles[1] })}`;
  });
  const settings = Object.entries({ type: typeOfKeys(curve), ...curve.options }).filter(
    ([, value]) => value !== undefined,
  );
  return [
    ...settings.map(([name, value]) => `"${name}": ${JSON.stringify(value)}`),
    `"keys": [\n${keys.join(',\n')}\n${indent}]`,
  ];
}

function inBraces(members: readonly string[], indent: string): string {
  return `{\n${members.map((member) => `${indent}  ${member}`).join(',\n')}\n${indent}}`;
}

export function formatCurve({ path, timing }: CurveParts): string {
  const members = [`"format": "${FORMAT}"`, `"version": ${VERSION}`, ...membersOf(path, '  ')];
  if (timing) members.push(`"timing": ${inBraces(membersOf(timing, '    '), '  ')}`);
  return `${inBraces(members, '')}\n`;
}

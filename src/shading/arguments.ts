// A film's values for a shader's parameters.
import { checkNumber, mustBe } from '../math/check.ts';
import { Color } from '../math/color.ts';
import { checkColor } from '../math/css-color.ts';
import { checkTransform } from '../math/transform.ts';
import type { Image } from '../scene/frame.ts';
import { checkImage, type UsedShader } from '../scene/look.ts';
import type { Check } from '../time/signal.ts';
import { declaredValuesOf, type Parameter, type Program } from './program.ts';

type Argument = readonly (number | string | Image)[];

/** A colour that is given as numbers is linear, as the shader's own are. */
function checkOne(type: Parameter['type'], what: string, value: unknown): Argument {
  if (type === 'string')
    return [typeof value === 'string' ? value : checkImage(`${what}, unless it is a string,`, value)];
  if (type === 'float') return [typeof value === 'boolean' ? Number(value) : checkNumber(what, value)];
  if (type === 'matrix') return checkTransform(what, value).matrix;
  if (type === 'color' && (typeof value === 'string' || value instanceof Color))
    return checkColor(what, value).toLinear();
  const parts = typeof value === 'number' ? [value, value, value] : value;
  if (!Array.isArray(parts) || parts.length !== 3)
    throw mustBe(what, type === 'color' ? 'a colour' : `a ${type}, [x, y, z]`, value);
  return parts.map((part) => checkNumber(what, part));
}

export function checkArgument({ type, length }: Parameter): Check<Argument> {
  return (what, value) => {
    if (length === undefined) return checkOne(type, what, value);
    if (!Array.isArray(value) || value.length !== length) throw mustBe(what, `an array of ${length} ${type}s`, value);
    return value.flatMap((it) => checkOne(type, `${what}: each`, it));
  };
}

/** A program with checked values, at one time. A picture that was given for a name gets a name of its own. */
export function usedOf(
  program: Program,
  loaded: ReadonlyMap<string, Image>,
  given: Readonly<Record<string, unknown>>,
  time: number | undefined,
): UsedShader {
  const { parameters } = program.code;
  let textures = loaded;
  const named = (name: string, value: Argument[number], index: number): number | string => {
    if (typeof value !== 'object') return value;
    textures = new Map(textures).set(`${name} ${index}`, value);
    return `${name} ${index}`;
  };
  const own = Object.entries(given as Record<string, Argument>).filter(([name]) => parameters.has(name));
  const values = Object.fromEntries(
    own.map(([name, parts]) => [name, parts.map((it, i) => named(name, it, i)) as number[]]),
  );
  const bound = { program, values, textures, time, isSrgb: true };
  return {
    bound,
    parameters: declaredValuesOf(bound),
    shadingRate: parameters.has('shadingRate') ? undefined : (given.shadingRate as number | undefined),
  };
}

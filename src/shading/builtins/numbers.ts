// Mathematical functions, noise and splines.
import { ALL, type Emitter, type Operand } from '../code/emitter.ts';
import { arctangent, cosine, logarithm, modulo, power, quickLogarithm, sine, twoTo } from '../code/maths.ts';
import { cellNoise, hashOf, noise } from '../code/noise.ts';
import { isTriple, type Value, valueFrom, widthOf } from '../compile/values.ts';
import {
  argumentsOf,
  type Intrinsic,
  type Intrinsics,
  type Invocation,
  numericTypeOf,
  refuse,
  wantedType,
} from './invocation.ts';

/** A function of floats that works on each part of a colour or a point too. */
function each(least: number, most: number, make: (e: Emitter, ...parts: Operand[]) => Operand): Intrinsic {
  return (call) => {
    const { c, args } = call;
    if (args.length < least || args.length > most)
      refuse(
        call,
        `${least}${most === least ? '' : most > 9 ? ' or more' : ` or ${most}`} argument${most > 1 ? 's' : ''}`,
      );
    const type = numericTypeOf(call, args);
    const all = argumentsOf(call, ...args.map(() => type));
    const parts = all[0].map((_, i) => make(c.e, ...all.map((it) => it[i])));
    return valueFrom(type, parts, ...args);
  };
}

const clamp = (e: Emitter, x: Operand, low: Operand, high: Operand): Operand => e.op('min', e.op('max', x, low), high);
const root = (e: Emitter, x: Operand): Operand => e.op('sqrt', e.op('max', x, 0));
/** The other side of a right triangle whose hypotenuse is 1. */
const otherSide = (e: Emitter, x: Operand): Operand => root(e, e.op('mul', e.op('sub', 1, x), e.op('add', 1, x)));

function smoothstep(e: Emitter, low: Operand, high: Operand, x: Operand): Operand {
  const share = clamp(e, e.op('div', e.op('sub', x, low), e.op('sub', high, low)), 0, 1);
  const eased = e.op('mul', e.op('mul', share, share), e.mad(share, -2, 3));
  return e.op('andNot', e.select(e.op('ge', x, high), 1, eased), e.op('lt', x, low));
}

/** One to four floats, from a float, two floats, a point, or a point and a float. */
function placeOf(call: Invocation, args: readonly Value[]): Operand[] {
  const form = args.map(({ type, length }) => (length ? '?' : type === 'float' ? 'f' : isTriple(type) ? 'p' : '?'));
  if (!/^(f|ff|p|pf)$/.test(form.join(''))) {
    const periods = call.name === 'pnoise' ? ', and then the same again for the periods' : '';
    refuse(call, `a float, two floats, a point, or a point and a float${periods}`);
  }
  return args.flatMap(({ parts }) => parts);
}

function channels(call: Invocation, make: (channel: number) => Operand): Value {
  const type = wantedType(call);
  return valueFrom(type, [0, 1, 2].slice(0, widthOf(type)).map(make), ...call.args);
}

export const NUMBERS: Intrinsics = {
  radians: each(1, 1, (e, x) => e.op('mul', x, Math.PI / 180)),
  degrees: each(1, 1, (e, x) => e.op('mul', x, 180 / Math.PI)),
  sin: each(1, 1, sine),
  cos: each(1, 1, cosine),
  tan: each(1, 1, (e, x) => e.op('div', sine(e, x), cosine(e, x))),
  asin: each(1, 1, (e, x) => arctangent(e, x, otherSide(e, x))),
  acos: each(1, 1, (e, x) => arctangent(e, otherSide(e, x), x)),
  atan: each(1, 2, (e, y, x = 1) => arctangent(e, y, x)),
  pow: each(2, 2, power),
  exp: each(1, 1, (e, x) => twoTo(e, e.op('mul', x, Math.LOG2E))),
  sqrt: each(1, 1, root),
  inversesqrt: each(1, 1, (e, x) => e.op('div', 1, root(e, x))),
  log: each(1, 2, (e, x, base) => e.op('div', logarithm(e, x), base === undefined ? Math.LOG2E : logarithm(e, base))),
  mod: each(2, 2, modulo),
  abs: each(1, 1, (e, x) => e.op('abs', x)),
  sign: each(1, 1, (e, x) => e.op('sub', e.op('and', e.op('gt', x, 0), 1), e.op('and', e.op('lt', x, 0), 1))),
  min: each(1, Infinity, (e, ...all) => all.reduce((a, b) => e.op('min', a, b))),
  max: each(1, Infinity, (e, ...all) => all.reduce((a, b) => e.op('max', a, b))),
  clamp: each(3, 3, clamp),
  mix: each(3, 3, (e, a, b, share) => e.mad(a, e.op('sub', 1, share), e.op('mul', b, share))),
  floor: each(1, 1, (e, x) => e.op('floor', x)),
  ceil: each(1, 1, (e, x) => e.op('ceil', x)),
  round: each(1, 1, (e, x) => e.op('or', e.op('floor', e.op('add', e.op('abs', x), 0.5)), e.op('and', x, -0))),
  step: each(2, 2, (e, edge, x) => e.op('and', e.op('ge', x, edge), 1)),
  smoothstep: each(3, 3, smoothstep),
  /** `pow` for a highlight, where a base of 0 or less counts as all but 0. */
  __gloss: each(2, 2, (e, x, y) => twoTo(e, e.op('mul', quickLogarithm(e, e.op('max', x, 1e-37)), y))),

  noise: (call) => channels(call, (channel) => noise(call.c.e, channel, placeOf(call, call.args))),
  cellnoise: (call) => channels(call, (channel) => cellNoise(call.c.e, channel, placeOf(call, call.args))),
  pnoise(call): Value {
    const half = call.args.length / 2;
    const [place, periods] = [call.args.slice(0, half), call.args.slice(half)].map((it) => placeOf(call, it));
    if (place.length !== periods.length) refuse(call, 'a period for each coordinate');
    return channels(call, (channel) => noise(call.c.e, channel, place, periods));
  },
  /** By the point and by how many it has drawn, so that a picture does not depend on how its work was shared out. */
  random(call): Value {
    const { c } = call;
    argumentsOf(call);
    c.e.copy(c.e.op('iSub', c.draws, c.mask ?? ALL), c.draws);
    const key = [...c.global(c.kind === 'light' ? 'Ps' : 'P').parts, c.draws];
    return channels(call, (channel) => hashOf(c.e, channel, key));
  },
};

import type { Emitter, Operand } from '../code/emitter.ts';
import { elementOf } from '../compile/elements.ts';
import { type Value, valueFrom, widthOf } from '../compile/values.ts';
import { numberOfString, stringOfNumber } from '../strings.ts';
import { type Invocation, numericTypeOf, refuse } from './invocation.ts';

/** For each basis: how far its window of four knots moves for a segment, and each knot's weight as a cubic, t³ first. */
const BASES: Readonly<Record<string, { readonly step: number; readonly scale: number; readonly weights: string }>> = {
  'catmull-rom': { step: 1, scale: 2, weights: '-1 2 -1 0, 3 -5 0 2, -3 4 1 0, 1 -1 0 0' },
  'b-spline': { step: 1, scale: 6, weights: '-1 3 -3 1, 3 -6 0 4, -3 3 3 1, 1 0 0 0' },
  bezier: { step: 3, scale: 1, weights: '-1 3 -3 1, 3 -6 3 0, -3 3 0 0, 1 0 0 0' },
  hermite: { step: 2, scale: 1, weights: '2 -3 0 1, 1 -2 1 0, -2 3 0 0, 1 -1 0 0' },
  linear: { step: 1, scale: 1, weights: '0 0 0 0, 0 0 -1 1, 0 0 1 0, 0 0 0 0' },
  power: { step: 4, scale: 1, weights: '1 0 0 0, 0 1 0 0, 0 0 1 0, 0 0 0 1' },
};
const SPELLINGS: Readonly<Record<string, string>> = {
  bspline: 'b-spline',
  catrom: 'catmull-rom',
  catmullrom: 'catmull-rom',
};

const cubic = (e: Emitter, t: Operand, terms: readonly number[]): Operand =>
  (terms as readonly Operand[]).reduce((sum, term) => e.mad(sum, t, term));

function along({ c, at }: Invocation, basis: string, x: Operand, knots: Value): Operand[] {
  const { e } = c;
  const { step, scale, weights } = BASES[basis];
  const segments = Math.floor(((knots.length ?? 0) - 4) / step) + 1;
  const scaled = e.op('mul', e.op('min', e.op('max', x, 0), 1), segments);
  const segment = e.op('min', e.op('floor', scaled), segments - 1);
  const t = e.op('sub', scaled, segment);
  const shares = weights.split(', ').map((it) =>
    cubic(
      e,
      t,
      it.split(' ').map((term) => Number(term) / scale),
    ),
  );
  const window = shares.map((_, k) => elementOf(c, knots, valueFrom('float', [e.mad(segment, step, k)]), at).parts);
  return window[0].map((_, i) =>
    e.dot(
      shares,
      window.map((knot) => knot[i]),
    ),
  );
}

/** `spline([basis,] x, knots…)`, where the knots may be one array. */
export function spline(call: Invocation): Value {
  const { c, args, at } = call;
  const [name] = args[0]?.type === 'string' ? args[0].parts : [];
  const [x, ...given] = args.slice(name === undefined ? 0 : 1);
  const isArray = given.length === 1 && given[0].length !== undefined;
  const length = isArray ? (given[0].length as number) : given.length;
  if (length < 4) refuse(call, 'a basis if need be, a float, and four or more knots or an array of them');
  const type = numericTypeOf(call, given);
  const parts = isArray ? given[0].parts : given.flatMap((it) => c.convert(it, { type }, 'Each knot', at).parts);
  const knots = { ...valueFrom(type, parts), length };
  const [place] = c.convert(x, { type: 'float' }, 'The place along a spline', at).parts;
  if (typeof name === 'object') {
    const result = along(call, 'catmull-rom', place, knots).map((part) => c.e.copy(part));
    for (const basis of [...Object.keys(BASES).slice(1), 'bspline']) {
      c.e.ifAny(c.e.op('eq', name, numberOfString(basis)), () =>
        along(call, SPELLINGS[basis] ?? basis, place, knots).map((part, i) => c.e.copy(part, result[i])),
      );
    }
    return valueFrom(type, result.slice(0, widthOf(type)), ...args);
  }
  const written = name === undefined ? 'catmull-rom' : stringOfNumber(name).toLowerCase();
  const basis = Object.hasOwn(SPELLINGS, written) ? SPELLINGS[written] : written;
  if (!Object.hasOwn(BASES, basis))
    throw c.error(at, `There is no spline basis "${written}".`, `Use one of ${Object.keys(BASES).join(', ')}.`);
  return valueFrom(type, along(call, basis, place, knots), ...args);
}

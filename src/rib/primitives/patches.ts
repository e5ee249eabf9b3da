// Patch, PatchMesh and NuPatch, all as NURBS.
import { blendCorners, type Nurbs, type PatchValues, type SplineAxis } from '../../geometry/patches/patch.ts';
import { controlCount } from '../../geometry/patches/spline.ts';
import { RIB_LIMITS } from '../limits.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { Chain, chainOf } from './bases.ts';
import { type Context, type Modelling, type Shape, sumOf } from './shape.ts';
import { gather, PARAMETERS, type Variable, Variables } from './variables.ts';

/** The knots that bound a spline's spans, the empty ones too. */
const breaksOf = (axis: SplineAxis): readonly number[] => axis.knots.slice(axis.order - 1, controlCount(axis) + 1);

function homogeneous({ width, values }: Variable, columns: number): Float64Array {
  if (width === 4) return values.slice();
  const count = values.length / width;
  const points = new Float64Array(4 * count).fill(1);
  for (let i = 0; i < count; i++) {
    if (width === 3) for (let k = 0; k < 3; k++) points[4 * i + k] = values[3 * i + k];
    else points.set([(i % columns) / (columns - 1), Math.floor(i / columns) / (count / columns - 1), values[i]], 4 * i);
  }
  return points;
}

/** Values at the four corners of a whole patch, at the corners of its spans. */
function spreadCorners(corners: ArrayLike<number>, width: number, u: SplineAxis, v: SplineAxis): PatchValues {
  const [across, along] = [u, v]
    .map(breaksOf)
    .map((breaks) => breaks.map((knot) => (knot - breaks[0]) / (breaks[breaks.length - 1] - breaks[0])));
  const values = new Float64Array(width * across.length * along.length);
  for (const [j, r] of along.entries()) {
    for (const [i, s] of across.entries())
      blendCorners(corners, width, [0, 2], [s, r], values.subarray(width * (j * across.length + i)));
  }
  return { at: 'corners', values };
}

/** One value for all of a patch. */
export function everywhere(value: ArrayLike<number>, { u, v }: Pick<Nurbs, 'u' | 'v'>): PatchValues {
  const spans = (controlCount(u) - u.order + 1) * (controlCount(v) - v.order + 1);
  const values = Float64Array.from({ length: spans * value.length }, (_, i) => value[i % value.length]);
  return { at: 'spans', values };
}

function shapeOf(patch: Nurbs, variables: Variables, context: Modelling, lay: (it: Variable) => PatchValues): Shape {
  const [colors, uvs] = [variables.colors, variables.textureCoordinates].map(
    (it) => it && (it.storage === 'constant' ? everywhere(it.values, patch) : lay(it)),
  );
  const corners = context.textureCorners && spreadCorners(context.textureCorners, 2, patch.u, patch.v);
  const others = variables.others.map(([name, it]) => ({ name, width: it.width, ...lay(it) }));
  if (context.isShaded && (uvs || corners))
    others.push({ ...PARAMETERS, ...spreadCorners(PARAMETERS.values, 2, patch.u, patch.v) });
  const whole = { ...patch, colors, uvs: uvs ?? corners, ...(others.length > 0 && { variables: others }) };
  return { kind: 'patches', patches: [whole], opacity: variables.opacity };
}

function meshOfChains(
  args: Arguments,
  context: Context,
  layout: readonly (readonly [number, boolean])[],
  isCubic: boolean,
): Shape {
  const bases = isCubic ? context.bases : [undefined, undefined];
  const segments = layout.map(([count, isPeriodic], i) => Chain.check(args, count, bases[i], isPeriodic));
  const variables = new Variables(args, context, {
    uniform: segments[0] * segments[1],
    varying: (segments[0] + Number(!layout[0][1])) * (segments[1] + Number(!layout[1][1])),
    vertex: layout[0][0] * layout[1][0],
  });
  // The points are checked first, so that nothing is made for counts that the file does not back.
  const given = variables.controlPoints;
  const [across, along] = layout.map(([count, isPeriodic], i) => chainOf(count, bases[i], isPeriodic));
  const columns = controlCount(across.axis);
  const convert = ({ values, width }: Variable): Float64Array =>
    along.convert(across.convert(values, width), width * columns);
  const points = homogeneous({ ...given, values: convert(given) }, columns);
  return shapeOf({ kind: 'nurbs', u: across.axis, v: along.axis, points }, variables, context, (variable) => {
    if (variable.storage === 'vertex') return { at: 'points', values: convert(variable) };
    const isUniform = variable.storage === 'uniform';
    const [us, vs] = [across, along].map(({ axis }) => breaksOf(axis).slice(0, isUniform ? -1 : undefined));
    const [wide, high] = [across, along].map((chain) => (isUniform ? chain.segments : chain.joints));
    const indexOf = (i: number): number => (us[i % us.length] % wide) + wide * (vs[Math.floor(i / us.length)] % high);
    return { at: isUniform ? 'spans' : 'corners', values: gather(variable, us.length * vs.length, indexOf) };
  });
}

const readIsCubic = (args: Arguments): boolean => args.choice('the type', ['bilinear', 'bicubic']) === 'bicubic';

export const readIsPeriodic = (args: Arguments): boolean =>
  args.choice('the wrap', ['periodic', 'nonperiodic']) === 'periodic';

export function readPatch(args: Arguments, context: Context): Shape {
  const isCubic = readIsCubic(args);
  const row = [isCubic ? 4 : 2, false] as const;
  return meshOfChains(args, context, [row, row], isCubic);
}

export function readPatchMesh(args: Arguments, context: Context): Shape {
  const isCubic = readIsCubic(args);
  const layout = ['nu', 'nv'].map((what) => [args.integer(what, 1), readIsPeriodic(args)] as const);
  return meshOfChains(args, context, layout, isCubic);
}

function checkedAxis(args: Arguments, axis: Required<SplineAxis>): SplineAxis {
  const { order, knots, range } = axis;
  if (order > RIB_LIMITS.order) throw args.error(`an order may be ${RIB_LIMITS.order} at most, not ${order}.`);
  if (controlCount(axis) < order) throw args.error(`an order of ${order} needs at least as many control points.`);
  const fall = knots.findIndex((knot, i) => knot < knots[i - 1]);
  if (fall >= 0) throw args.error(`knots must not decrease, but ${knots[fall]} follows ${knots[fall - 1]}.`);
  return { order, knots, range: [Math.min(...range), Math.max(...range)] };
}

export function readNuPatch(args: Arguments, context: Context): Shape {
  const [u, v] = ['u', 'v'].map((name) => {
    const [count, order] = [args.integer(`n${name}`, 2), args.integer(`${name}order`, 2)];
    const knots = [...args.array(`${name}knot`, count + order)];
    return checkedAxis(args, { order, knots, range: [args.number(`${name}min`), args.number(`${name}max`)] });
  });
  const [wide, high] = [u, v].map((axis) => controlCount(axis) - axis.order + 1);
  const parameters = args.parameters();
  const counts = { uniform: wide * high, varying: (wide + 1) * (high + 1), vertex: controlCount(u) * controlCount(v) };
  const variables = new Variables(args, context, counts, parameters);
  const { trimLoops: loops, trimKeeps: keeps } = context;
  const points = homogeneous(variables.controlPoints, controlCount(u));
  return shapeOf({ kind: 'nurbs', u, v, points, trim: loops && { loops, keeps } }, variables, context, (it) => ({
    at: it.storage === 'vertex' ? 'points' : it.storage === 'uniform' ? 'spans' : 'corners',
    values: it.values.slice(),
  }));
}

export function readTrimLoops(args: Arguments): Modelling['trimLoops'] {
  const sizes = args.integers('ncurves', 0);
  const count = sumOf(sizes);
  if (count === 0) return undefined;
  const [orders, knots] = [args.integers('order', 2, count), args.array('knot')];
  const [least, most] = [args.array('min', count), args.array('max', count)];
  const lengths = args.integers('n', 2, count);
  const [u, v, w] = ['u', 'v', 'w'].map((name) => args.array(name, sumOf(lengths)));
  const knotCount = sumOf(lengths) + sumOf(orders);
  if (knots.length !== knotCount) throw args.error(`knot must hold ${knotCount} numbers, not ${knots.length}.`);
  let [firstKnot, firstPoint] = [0, 0];
  const curves = Array.from(orders, (order, i) => {
    const own = [...knots.subarray(firstKnot, firstKnot + lengths[i] + order)];
    const points = Array.from({ length: 3 * lengths[i] }, (_, k) => [u, v, w][k % 3][firstPoint + Math.floor(k / 3)]);
    firstKnot += own.length;
    firstPoint += lengths[i];
    return { ...checkedAxis(args, { order, knots: own, range: [least[i], most[i]] }), points };
  });
  return Array.from(sizes, (size) => curves.splice(0, size));
}

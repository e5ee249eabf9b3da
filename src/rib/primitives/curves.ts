// Points and Curves.
import { INSTANCE_STRIDE, type Lines, type Points } from '../../geometry/geometry.ts';
import { controlCount } from '../../geometry/patches/spline.ts';
import { largestBend } from '../../geometry/polyline.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { Chain, chainOf } from './bases.ts';
import { readIsPeriodic } from './patches.ts';
import { SPHERE } from './quadrics.ts';
import { type Context, type Shape, sumOf } from './shape.ts';
import { gather, pointCountOf, type Variable, Variables } from './variables.ts';

const UNIT_WIDTH: Variable = { storage: 'constant', width: 1, values: Float64Array.of(1) };
const MOST_STEPS = 32;
/** Past this many points in all, segments take fewer steps. */
const MOST_POINTS = 3_000_000;

const widthsOf = (variables: Variables): Variable =>
  variables.get('width', 1) ?? variables.get('constantwidth', 1) ?? UNIT_WIDTH;

const opacitiesOf = (colored: Float64Array | undefined): Float32Array | undefined =>
  colored && Float32Array.from({ length: colored.length / 3 }, (_, i) => sumOf(colored.subarray(3 * i, 3 * i + 3)) / 3);

/** Each point is a ball, which looks round from everywhere. */
export function readPoints(args: Arguments, context: Context): Shape {
  const parameters = args.parameters();
  const count = pointCountOf(args, parameters);
  const variables = new Variables(args, context, { uniform: 1, varying: count, vertex: count }, parameters);
  const each = (it: Variable): Float64Array => gather(it, count, it.values.length > it.width ? (i) => i : () => 0);
  const { positions } = variables;
  const [tints, alphas, factors] = [variables.colors, variables.get('Os', 3), variables.get('kinora_size', 1)].map(
    (it) => it && each(it),
  );
  const [colors, opacities] = [tints && new Float32Array(tints), opacitiesOf(alphas)];
  const opacity = opacities && 1;
  if (context.isInPixels) {
    const geometry: Points = {
      kind: 'points',
      positions,
      colors,
      opacities,
      sizes: factors && new Float32Array(factors),
    };
    return { kind: 'ready', geometry, opacity };
  }
  const widths = each(widthsOf(variables));
  const matrices = new Float64Array(INSTANCE_STRIDE * count);
  for (let i = 0, at = 0; i < count; i++, at += INSTANCE_STRIDE) {
    for (let k = 0; k < 3; k++) {
      matrices[at + 4 * k] = widths[i] / 2;
      matrices[at + 9 + k] = positions[3 * i + k];
    }
  }
  return { kind: 'ready', geometry: SPHERE, instances: { count, matrices, colors, opacities }, opacity };
}

/** One curve among many, and where its values start in the arrays of each storage class. */
interface Curve {
  readonly chain: Chain;
  readonly index: number;
  readonly firstPoint: number;
  readonly firstJoint: number;
  /** For each segment. */
  readonly steps: number;
}

/** Writes a variable's values along a curve, from `to` on. */
function sample(
  { chain, index, firstPoint, firstJoint, steps }: Curve,
  variable: Variable,
  out: Float64Array,
  to: number,
): void {
  const { storage, width, values } = variable;
  const { order } = chain.axis;
  const own = values.subarray(width * firstPoint, width * (firstPoint + chain.count));
  const controls = storage === 'vertex' ? chain.convert(own, width) : own;
  const stride = (controlCount(chain.axis) - order) / (chain.segments - 1) || 0;
  for (let i = 0; i <= chain.segments * steps; i++) {
    const segment = Math.min(Math.floor(i / steps), chain.segments - 1);
    const t = i / steps - segment;
    for (let k = 0; k < width; k++) {
      const at = width * segment * stride + k;
      let value: number;
      if (storage === 'constant' || storage === 'uniform')
        value = values[(storage === 'uniform' ? width * index : 0) + k];
      else if (storage !== 'vertex') {
        const [a, b] = [firstJoint + segment, firstJoint + ((segment + 1) % chain.joints)];
        value = mix(values[width * a + k], values[width * b + k], t);
      } else if (order === 2) value = mix(controls[at], controls[at + width], t);
      else {
        const inner = 3 * t * (1 - t) * mix(controls[at + width], controls[at + 2 * width], t);
        value = (1 - t) ** 3 * controls[at] + inner + t ** 3 * controls[at + 3 * width];
      }
      out[width * (to + i) + k] = value;
    }
  }
}

/** Polylines with a gap after each. */
function linesOf(starts: readonly number[], sampled: readonly (Float64Array | undefined)[]): Lines {
  const [positions, colors, alphas] = sampled.map((values) => {
    if (!values) return undefined;
    const spaced = new Float64Array(values.length + 3 * Math.max(0, starts.length - 2));
    if (values === sampled[0]) spaced.fill(Number.NaN);
    for (let i = 0; i < starts.length - 1; i++)
      spaced.set(values.subarray(3 * starts[i], 3 * starts[i + 1]), 3 * (starts[i] + i));
    return spaced;
  });
  const tints = colors && new Float32Array(colors);
  return { kind: 'lines', positions: positions as Float64Array, colors: tints, opacities: opacitiesOf(alphas) };
}

export function readCurves(args: Arguments, context: Context): Shape {
  const basis = args.choice('the type', ['linear', 'cubic']) === 'cubic' ? context.bases[1] : undefined;
  const [sizes, isClosed] = [args.integers('nvertices', 1), readIsPeriodic(args)];
  const segments = sumOf(sizes.map((size) => Chain.check(args, size, basis, isClosed)));
  const counts = { uniform: sizes.length, varying: segments + (isClosed ? 0 : sizes.length), vertex: sumOf(sizes) };
  const variables = new Variables(args, context, counts);
  const points: Variable = { storage: 'vertex', width: 3, values: variables.positions };
  const widths = widthsOf(variables);
  const tolerance = sumOf(widths.values) / widths.values.length / 16;
  const starts = [0];
  let [firstPoint, firstJoint] = [0, 0];
  const curves = Array.from(sizes, (size, index): Curve => {
    const chain = chainOf(size, basis, isClosed);
    const needed = basis ? Math.sqrt((0.75 * largestBend(points.values, firstPoint, size, 1)) / tolerance) : 1;
    const steps = clamp(Math.ceil(Math.min(needed || 1, MOST_POINTS / segments)), 1, MOST_STEPS);
    const curve = { chain, index, firstPoint, firstJoint, steps };
    starts.push(starts[index] + chain.segments * steps + 1);
    [firstPoint, firstJoint] = [firstPoint + size, firstJoint + chain.joints];
    return curve;
  });
  const along = (variable: Variable): Float64Array => {
    const out = new Float64Array(variable.width * starts[sizes.length]);
    for (const curve of curves) sample(curve, variable, out, starts[curve.index]);
    return out;
  };
  const [positions, colors, normals] = [
    along(points),
    ...[variables.colors, variables.normals].map((it) => it && along(it)),
  ];
  if (context.isInPixels) {
    const alphas = variables.get('Os', 3);
    return {
      kind: 'ready',
      geometry: linesOf(starts, [positions, colors, alphas && along(alphas)]),
      opacity: alphas && 1,
    };
  }
  const uvs = variables.textureCoordinates;
  const strands = { positions, starts, isClosed, widths: along(widths), colors, normals, uvs: uvs && along(uvs) };
  return { kind: 'strands', strands, opacity: variables.opacity };
}

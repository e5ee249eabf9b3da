import type { Cage, CageValues } from '../../geometry/subdivision/cage.ts';
import { describe } from '../../math/error.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { atCorners, isAtPoints, readFaces, variablesOfFaces } from './polygons.ts';
import type { Context, Shape } from './shape.ts';
import type { Variable } from './variables.ts';

interface Tag {
  readonly name: string;
  readonly integers: number[];
  readonly floats: number[];
}

/** From here up, RenderMan takes a crease to be sharp for ever. */
const FULLY_SHARP = 10;

function readTags(args: Arguments): Tag[] {
  const { upcoming } = args;
  if (typeof upcoming !== 'object') return [];
  const [names, counts] = [args.strings('the tags'), args.integers('nargs', 0)];
  const [integers, floats] = [args.array('intargs'), args.array('floatargs')];
  // The hierarchical form has strings too, and a third count for each tag.
  const stride = typeof args.upcoming === 'object' ? 3 : 2;
  if (stride === 3) args.strings('stringargs');
  if (counts.length !== stride * names.length)
    throw args.error(`nargs must hold ${stride * names.length} numbers, not ${counts.length}.`);
  const used = [0, 0];
  const take = (values: Float64Array, kind: number, tag: number): number[] => {
    const first = used[kind];
    used[kind] += counts[stride * tag + kind];
    if (used[kind] <= values.length) return [...values.subarray(first, used[kind])];
    throw args.error(`its tags need more than the ${values.length} numbers in ${['intargs', 'floatargs'][kind]}.`);
  };
  return names.map((name, i) => ({ name, integers: take(integers, 0, i), floats: take(floats, 1, i) }));
}

function featuresOf(
  args: Arguments,
  context: Context,
  { positions, faces }: Cage,
  tags: readonly Tag[],
): Partial<Cage> {
  const named = (wanted: string, count: number): Tag[] => {
    const found = tags.filter(({ name }) => name === wanted);
    const stray = found.flatMap(({ integers }) => integers).find((i) => !Number.isInteger(i) || i < 0 || i >= count);
    if (stray === undefined) return found;
    throw args.error(`the index ${stray} of a ${wanted} is out of range: it must be from 0 to ${count - 1}.`);
  };
  const sharpnessOf = ({ floats }: Tag, i: number): number => {
    const sharpness = floats[i] ?? floats[0] ?? FULLY_SHARP;
    return sharpness >= FULLY_SHARP ? Infinity : Math.max(0, sharpness);
  };
  for (const { name } of tags) {
    if (!/^(crease|corner|hole|interpolateboundary|facevarying\w+)$/.test(name))
      context.warn(`The tag ${describe(name)} is not known, and is left out.`);
  }
  const border = tags.find(({ name }) => name === 'interpolateboundary');
  return {
    border: border ? ((['none', 'corners', 'edges'] as const)[border.integers[0]] ?? 'corners') : 'none',
    holes: named('hole', faces.length).flatMap(({ integers }) => integers),
    creases: named('crease', positions.length / 3).flatMap((tag) =>
      tag.integers.slice(1).map((point, i) => ({ through: [tag.integers[i], point], sharpness: sharpnessOf(tag, i) })),
    ),
    corners: named('corner', positions.length / 3).flatMap((tag) =>
      tag.integers.map((point, i) => ({ point, sharpness: sharpnessOf(tag, i) })),
    ),
  };
}

export function readSubdivisionMesh(args: Arguments, context: Context): Shape {
  const scheme = args.string('the scheme');
  if (scheme !== 'catmull-clark') context.warn(`The scheme ${describe(scheme)} is divided as "catmull-clark" is.`);
  const faces = readFaces(args);
  if (faces.loopSizes.some((size) => size < 3)) throw args.error('each face needs at least 3 vertices.');
  if (faces.corners.length > RIB_LIMITS.cageCorners)
    throw args.error(`its faces may have ${spelled(RIB_LIMITS.cageCorners)} corners at most.`, 'Use PointsPolygons.');
  const tags = readTags(args);
  const variables = variablesOfFaces(args, context, faces, args.parameters());
  const lay = (it: Variable | undefined): CageValues | undefined =>
    it &&
    (isAtPoints(it) ? { at: 'points', values: it.values.slice() } : { at: 'corners', values: atCorners(it, faces) });
  let corner = 0;
  const plain: Cage = {
    positions: variables.positions,
    faces: Array.from(faces.loopSizes, (length) => Array.from({ length }, () => faces.corners[corner++])),
    colors: lay(variables.colors),
    uvs: lay(variables.textureCoordinates),
  };
  return { kind: 'cage', cage: { ...plain, ...featuresOf(args, context, plain, tags) }, opacity: variables.opacity };
}

import { hasGaps } from '../../geometry/gaps.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Polygon } from '../../geometry/polygons.ts';
import type { Cage } from '../../geometry/subdivision/cage.ts';
import { MOST_DIVISIONS, meshOfCage } from '../../geometry/subdivision/mesh.ts';
import { checkInteger, checkList, checkNonNegative, checkOptions, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { LIMITS } from '../limits.ts';
import { type Node, nodeOf } from '../node.ts';
import { REQUIRED, readSettings } from '../settings.ts';
import { detailOfCage, drawDetailed } from './detail.ts';
import { type Colors, checkPointList, pointPainter, withCommonColor } from './elements.ts';
import { checkCounts, checkFaces, type PolyhedronOptions } from './meshes.ts';

/** A sharp edge or corner of a subdivision surface. */
export interface Crease {
  /** A chain of neighbouring points, or one point for a corner. */
  readonly through: readonly number[];
  /** From 0, smooth, through 1 to 5, ever tighter, to fully sharp, which it is unless given. */
  readonly sharpness?: number;
}

/** The options of `subdivision`. */
export interface SubdivisionOptions extends Pick<PolyhedronOptions, 'points' | 'faces'> {
  readonly creases?: Varying<readonly Crease[]>;
  /** How many times it is divided. Unless given, until it looks smooth at its size on screen. */
  readonly steps?: number;
  readonly color?: Colors<Vec3>;
}

interface SubdivisionValues {
  readonly points: Float64Array;
  readonly faces: readonly Polygon[];
  readonly creases: readonly Required<Crease>[];
}

function checkCrease(what: string, value: unknown): Required<Crease> {
  const { through, sharpness = Infinity } = checkOptions(what, value as Crease, ['through', 'sharpness']);
  return {
    through: checkList((name, index) => checkInteger(name, index, 0, LIMITS.vertices), 1)(`${what}.through`, through),
    sharpness: sharpness === Infinity ? sharpness : checkNonNegative(`${what}.sharpness`, sharpness),
  };
}

function checkCreasesFit({ faces, creases }: SubdivisionValues): void {
  const steps = new Set(
    faces.flatMap((face) =>
      face.flatMap((point, i) => [`${point}`, `${point} ${face.at(i - 1)}`, `${face.at(i - 1)} ${point}`]),
    ),
  );
  const stray = creases.find(({ through }) =>
    through.some((point, i) => !steps.has(i === 0 ? `${point}` : `${through[i - 1]} ${point}`)),
  );
  if (stray) {
    throw new KinoraError(
      `subdivision: the crease through ${stray.through.join(', ')} does not follow the sides of faces.`,
      {
        remedy: 'List points that are neighbours in a face, counting from 0.',
      },
    );
  }
}

function cageOf(values: SubdivisionValues, colors: Float32Array | undefined): Cage {
  checkCounts('subdivision', values);
  checkCreasesFit(values);
  const { points, faces, creases } = values;
  if (hasGaps(points)) throw mustBe('subdivision: each point', 'finite', Number.NaN);
  const corners = creases
    .filter(({ through }) => through.length === 1)
    .map(({ through: [point], sharpness }) => ({ point, sharpness }));
  return { positions: points, faces, creases, corners, colors: colors && { at: 'points', values: colors } };
}

/** The smooth Catmull-Clark surface that a coarse mesh of any faces shapes. */
export function subdivision(options: SubdivisionOptions): Node {
  const rules = {
    points: [checkPointList, REQUIRED],
    faces: [checkFaces, REQUIRED],
    creases: [checkList(checkCrease), []],
  } as const;
  const settings = readSettings<SubdivisionValues>('subdivision', options, rules, ['steps', 'color']);
  const steps =
    options.steps === undefined ? undefined : checkInteger('subdivision: steps', options.steps, 1, MOST_DIVISIONS);
  const [paint, cageFor] = [pointPainter('subdivision: color', options.color), reuseLast(cageOf)];
  const divided = byIdentity((cage: Cage) => {
    checkInteger(
      'subdivision: the number of faces that it would make',
      cage.faces.flat().length * 4 ** ((steps ?? 1) - 1),
      0,
      LIMITS.vertices,
    );
    return meshOfCage(cage, steps ?? 1);
  });
  const node = nodeOf({
    kind: 'subdivision',
    settings,
    draw(pen, values, t) {
      const cage = cageFor(values, paint(t, values.points));
      if (steps) pen.draw(divided(cage));
      else drawDetailed(pen, detailOfCage(cage));
    },
  });
  return withCommonColor(node, options.color);
}

import type { Lines, Mesh } from '../../geometry/geometry.ts';
import { gridOf } from '../../geometry/grid.ts';
import { largestBend } from '../../geometry/polyline.ts';
import { tubeMesh } from '../../geometry/tube.ts';
import * as box from '../../math/bounds.ts';
import { checkBoolean, checkFunction, checkInteger, checkNonNegative, checkRange } from '../../math/check.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import type { Varying, VaryingPair } from '../../time/signal.ts';
import { timesAcross } from '../film-times.ts';
import { LIMITS } from '../limits.ts';
import type { StrokeOptions } from '../look.ts';
import { type Node, nodeOf } from '../node.ts';
import type { Placed } from '../placed.ts';
import { readSettings } from '../settings.ts';
import { type Colors, pointPainter, storePoint, warnOfGaps, withCommonColor } from './elements.ts';
import { settingOf, withDefaults } from './open-settings.ts';
import { checkSteps, refinementFor, type Steps } from './steps.ts';

type PathFunction = (s: number, t: number) => Vec3;

interface PathOptions {
  /** The range of its parameter: `[0, 1]` unless given. */
  readonly range?: VaryingPair;
  /** Joins its end to its start. */
  readonly closed?: boolean;
  /** A function is given each point of the path, and the time. */
  readonly color?: Colors<Vec3>;
}

/** The options of `curve`. */
export interface CurveOptions extends PathOptions, StrokeOptions {
  /** Unless given, there are enough for it to look smooth at its size on screen. */
  readonly steps?: number;
}

/** The options of `tube`. */
export interface TubeOptions extends PathOptions {
  /** Unless given, it suits the size of the path. */
  readonly radius?: Varying<number>;
  /** Along, or along and around. Unless given, there are enough for it to look smooth at its size on screen. */
  readonly steps?: Steps;
}

interface Path {
  readonly positions: Float64Array;
  readonly colors?: Float32Array;
}

interface Stretch {
  readonly range: Vec2;
  readonly steps: number;
  readonly closed: boolean;
}

/** Odd, so that no whole number of turns puts all its points on one line. */
const FIRST_STEPS = 251;

function pathMaker(kind: string, f: PathFunction, color: PathOptions['color']): (t: number, stretch: Stretch) => Path {
  const what = `${kind}: what its function gives`;
  const sample = perElement(f, 1, (t, { range, steps, closed }: Stretch) => {
    const points = new Float64Array(3 * (steps + 1));
    for (let i = 0; i <= steps; i++) storePoint(what, points, i, f(mix(range[0], range[1], i / steps), t));
    if (closed) vec.write(points, steps, vec.read(points, 0));
    return points;
  });
  const paint = pointPainter(`${kind}: color`, color);
  return (t, stretch) => {
    const positions = sample(t, stretch);
    return { positions, colors: paint(t, positions) };
  };
}

function finerSteps({ positions }: Path, pixelsPerUnit: number, most: number): number {
  return FIRST_STEPS * refinementFor(largestBend(positions, 0, FIRST_STEPS + 1, 1) * pixelsPerUnit, most);
}

/** The line that a function of one parameter, and perhaps of time, traces. NaN leaves a gap. */
export function curve(f: PathFunction, options: CurveOptions = {}): Node {
  checkFunction('curve: its first argument', f);
  const fixed = ['steps', 'closed', 'color', 'width', 'dash'];
  const settings = readSettings<{ range: Vec2 }>('curve', options, { range: [checkRange, [0, 1]] }, fixed);
  const closed = checkBoolean('curve: closed', options.closed ?? false);
  const steps =
    options.steps === undefined ? undefined : checkInteger('curve: steps', options.steps, 1, LIMITS.vertices);
  const [first, finer] = [0, 1].map(() => {
    const [path, lines] = [
      pathMaker('curve', f, options.color),
      reuseLast((points: Path): Lines => ({ kind: 'lines', ...points })),
    ];
    return (t: number, stretch: Stretch) => lines(path(t, stretch)) as Lines & Path;
  });
  const node = nodeOf({
    kind: 'curve',
    draws: 'lines',
    settings,
    draw(pen, { range }, t) {
      const lines = first(t, { range, closed, steps: steps ?? FIRST_STEPS });
      warnOfGaps(pen, lines.positions);
      const refine = (pixelsPerUnit: number): Lines =>
        finer(t, { range, closed, steps: finerSteps(lines, 4 * pixelsPerUnit, 64) });
      pen.draw(lines, steps ? {} : { refine });
    },
  });
  return withCommonColor(node, options.color).stroke({ width: options.width, dash: options.dash });
}

function tubeMaker(): (path: Path, shape: { radius: number; closed: boolean; around: number }) => Mesh {
  const grid = reuseLast(gridOf);
  return reuseLast(({ positions, colors }, { radius, closed, around }) =>
    tubeMesh(grid(around, positions.length / 3 - 1), { path: positions, colors, radius, closed }),
  );
}

const FIRST_AROUND = 16;

/** One radius for the whole film, which suits the path at its largest. */
function suitableRadius(placed: Placed, pathAt: (t: number, stretch: Stretch) => Path): number {
  const { id, since, until, run } = placed;
  return run.timeline.score.fact(`${id} radius`, () => {
    const sizes = timesAcross(since, Math.min(until, run.duration)).map((t) => {
      const { positions } = pathAt(t, { range: settingOf(placed, 'range', t), closed: false, steps: FIRST_STEPS });
      const bounds = box.ofPoints(positions);
      return box.isEmpty(bounds) ? 0 : box.diagonal(bounds);
    });
    return Math.max(0, ...sizes) / 80;
  });
}

/** A solid tube along the path that a function of one parameter, and perhaps of time, traces. */
export function tube(f: PathFunction, options: TubeOptions = {}): Node {
  checkFunction('tube: its first argument', f);
  const rules = { range: [checkRange, [0, 1]], radius: [checkNonNegative] } as const;
  const settings = readSettings<{ range: Vec2; radius?: number }>('tube', options, rules, ['steps', 'closed', 'color']);
  const isLoop = checkBoolean('tube: closed', options.closed ?? false);
  const given = typeof options.steps === 'number' ? [options.steps, 24] : options.steps;
  const steps = given === undefined ? undefined : checkSteps('tube: steps', given, [1, 3]);
  const [wholePath, firstPath, finerPath] = [undefined, options.color, options.color].map((color) =>
    pathMaker('tube', f, color),
  );
  const [firstMesh, finerMesh] = [tubeMaker(), tubeMaker()];
  const node = nodeOf({
    kind: 'tube',
    settings: withDefaults(settings, { radius: (placed) => suitableRadius(placed, wholePath) }),
    draw(pen, { range: [from, to], radius: givenRadius }, t) {
      const { progress } = pen;
      if (progress === 0) return;
      const radius = givenRadius ?? suitableRadius(pen.placed, wholePath);
      const [range, closed] = [[from, mix(from, to, progress)] as const, isLoop && progress === 1];
      const path = firstPath(t, { range, closed, steps: steps?.[0] ?? FIRST_STEPS });
      warnOfGaps(pen, path.positions);
      const refine = (pixelsPerUnit: number): Mesh => {
        const around = clamp(8 * Math.ceil(0.5 * Math.sqrt(radius * pixelsPerUnit)), 8, 96);
        return finerMesh(finerPath(t, { range, closed, steps: finerSteps(path, pixelsPerUnit, 16) }), {
          radius,
          closed,
          around,
        });
      };
      pen.draw(firstMesh(path, { radius, closed, around: steps?.[1] ?? FIRST_AROUND }), steps ? {} : { refine });
    },
  });
  return withCommonColor(node, options.color);
}

import type { Lines, Points } from '../../geometry/geometry.ts';
import { checkBoolean, checkOptions } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import { lift, type Varying } from '../../time/signal.ts';
import { isMoving, type Place, pointOf } from '../camera.ts';
import type { StrokeOptions } from '../look.ts';
import { type Node, nodeOf } from '../node.ts';
import { REQUIRED, readSettings, type Settings } from '../settings.ts';
import { type Colors, checkPointList, type PointList, pointPainter, warnOfGaps, withCommonColor } from './elements.ts';

/** A list of points that varies as a whole, or whose points each move by themselves. */
export type MovingPoints = Varying<PointList> | readonly Place[];

function readPoints(kind: string, given: MovingPoints): Settings<{ points: Float64Array }> {
  const each = Array.isArray(given) ? given.map((place) => pointOf(place)) : undefined;
  const points = each?.some(isMoving) ? lift((...list: unknown[]) => list)(...each) : given;
  return readSettings(kind, { points }, { points: [checkPointList, REQUIRED] });
}

/** The options of `line`. */
export interface LineOptions extends StrokeOptions {
  /** Joins its last point to its first. */
  readonly closed?: boolean;
  /** A function is given each point, and the time. */
  readonly color?: Colors<Vec3>;
}

function looped<T extends Float64Array | Float32Array>(values: T, longer: T): T {
  longer.set(values);
  longer.set(values.subarray(0, 3), values.length);
  return longer;
}

/** Straight lines from each point to the next. NaN leaves a gap. */
export function line(through: MovingPoints, options: LineOptions = {}): Node {
  const { closed = false, color, ...stroke } = checkOptions('line', options, ['width', 'dash', 'color', 'closed']);
  checkBoolean('line: closed', closed);
  const paint = pointPainter('line: color', color);
  const linesOf = reuseLast((positions: Float64Array, colors?: Float32Array): Lines => {
    if (!closed || positions.length === 0) return { kind: 'lines', positions, colors };
    const length = positions.length + 3;
    return {
      kind: 'lines',
      positions: looped(positions, new Float64Array(length)),
      colors: colors && looped(colors, new Float32Array(length)),
    };
  });
  const node = nodeOf({
    kind: 'line',
    draws: 'lines',
    settings: readPoints('line', through),
    draw(pen, { points: positions }, t) {
      warnOfGaps(pen, positions);
      pen.draw(linesOf(positions, paint(t, positions)));
    },
  });
  return withCommonColor(node, color).stroke(stroke);
}

/** The options of `points`. */
export interface PointsOptions {
  /** Their diameter in pixels. Unless given, it suits the picture's height. */
  readonly size?: Varying<number>;
  /** A function is given each point, and the time. */
  readonly color?: Colors<Vec3>;
}

/** Round dots of one size on screen. A million are no trouble. */
export function points(at: MovingPoints, options: PointsOptions = {}): Node {
  const { size, color } = checkOptions('points', options, ['size', 'color']);
  const paint = pointPainter('points: color', color);
  const dotsOf = reuseLast(
    (positions: Float64Array, colors?: Float32Array): Points => ({ kind: 'points', positions, colors }),
  );
  const node = nodeOf({
    kind: 'points',
    draws: 'points',
    settings: readPoints('points', at),
    draw(pen, { points: positions }, t) {
      warnOfGaps(pen, positions);
      pen.draw(dotsOf(positions, paint(t, positions)));
    },
  });
  return withCommonColor(node, color).stroke({ width: size });
}

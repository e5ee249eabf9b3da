import { checkBoolean, checkOptions, checkPositive, checkVec3 } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { checked } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import type { StrokeOptions } from '../look.ts';
import { type Node, nodeOf } from '../node.ts';
import { type Colors, pointPainter, withCommonColor } from './elements.ts';
import { PathHistory } from './path-history.ts';

/** The options of `trail`. */
export interface TrailOptions extends StrokeOptions {
  /** How many seconds of the past it shows. Unless given, all since it came on stage. */
  readonly lasts?: number;
  /** Whether it fades towards its tail. Unless given, it does if it has `lasts`. */
  readonly fade?: boolean;
  /** A function is given each point, and the time. */
  readonly color?: Colors<Vec3>;
}

/** The line that a moving point, or a handle, leaves behind it. */
export function trail(position: Place, options: TrailOptions = {}): Node {
  const {
    lasts,
    fade = lasts !== undefined,
    color,
    ...stroke
  } = checkOptions('trail', options, ['lasts', 'fade', 'color', 'width', 'dash']);
  const memory = lasts === undefined ? Infinity : checkPositive('trail: lasts', lasts);
  checkBoolean('trail: fade', fade);
  const path = checked('trail: the position', pointOf(position), checkVec3);
  // One for each time at which this node comes on stage.
  const histories = new Map<number, PathHistory>();
  const paint = pointPainter('trail: color', color);
  const node = nodeOf({
    kind: 'trail',
    draws: 'lines',
    draw(pen, _, t) {
      const from = Math.max(pen.since, t - memory);
      if (t <= from) return;
      const history = histories.get(pen.since) ?? new PathHistory(path, pen.since);
      histories.set(pen.since, history);
      const visits = history.between(from, t, pen.placed.run.timeline);
      const positions = new Float64Array(3 * visits.length);
      for (const [i, { point }] of visits.entries()) vec.write(positions, i, point);
      const fadesOver = lasts ?? t - from;
      const opacities = fade
        ? Float32Array.from(visits, (visit) => clamp(1 - (t - visit.t) / fadesOver, 0, 1))
        : undefined;
      pen.draw({ kind: 'lines', positions, colors: paint(t, positions), opacities });
    },
  });
  return withCommonColor(node, color).stroke(stroke);
}

import * as box from '../../math/bounds.ts';
import { mustBe } from '../../math/check.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { REQUIRED } from '../../scene/settings.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Chart, placePoints } from '../chart.ts';
import { partInside } from '../clip.ts';
import { checkSeries, type DataPoint, type DataPoints, type Series } from '../columns.ts';
import type { MarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { type Arrow, arrowDrawer } from './arrow-shapes.ts';

/** The options of `arrows`. */
export interface ArrowsOptions extends MarkOptions {
  /** One point for all, or one for each: the origin unless given. */
  readonly from?: Varying<DataPoint | DataPoints>;
  /** Their tips. */
  readonly to: Varying<DataPoint | DataPoints>;
}

/** The length of a head, as a share of the box's diagonal. */
const HEAD = 0.016;

function checkEnds(what: string, value: unknown): Series {
  return checkSeries(what, Array.isArray(value) && typeof value[0] === 'number' ? [value] : value);
}

function arrowsOf(from: Series, to: Series, chart: Chart, progress: number): Arrow[] {
  const [tails, tips] = [from, to].map(({ points }) => placePoints(chart, points));
  if (tails.length !== 3 && tails.length !== tips.length) {
    throw mustBe('the number of points in from', `1, or ${tips.length / 3} as in to`, tails.length / 3);
  }
  return Array.from({ length: tips.length / 3 }, (_, i) => {
    const [start, end] = [vec.read(tails, tails.length === 3 ? 0 : i), vec.read(tips, i)];
    const [enters, leaves] = partInside(start, end, chart.clip);
    const length = vec.distance(start, end) * (Math.min(leaves, progress) - enters);
    const [tip, direction] = [vec.mix(start, end, Math.min(leaves, progress)), vec.normalize(vec.sub(end, start))];
    return { tip, direction, length, head: Math.min(HEAD * box.diagonal(chart.box), length / 2), value: 0 };
  }).filter(({ length }) => length > 0);
}

/** An arrow between two points of the data, or many: measured vectors, or a pointer to a feature. */
export function arrows(options: ArrowsOptions): Node {
  const [between, drawFlat, drawSolid] = [reuseLast(arrowsOf), arrowDrawer(2), arrowDrawer(3)];
  return markNode<{ from: Series; to: Series }>(
    {
      kind: 'arrows',
      draws: 'outline',
      swatch: 'line',
      isNote: true,
      rules: { from: [checkEnds, [0, 0]], to: [checkEnds, REQUIRED] },
      isSolid: ({ from, to }) => from.isSolid || to.isSolid,
      measure({ addPoints }, { from, to }) {
        addPoints(from.points);
        addPoints(to.points);
      },
      draw(sketch, { from, to }) {
        (sketch.chart.isSolid ? drawSolid : drawFlat)(sketch, between(from, to, sketch.chart, sketch.pen.progress));
      },
    },
    options,
  );
}

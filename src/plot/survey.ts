// Looks at a figure's marks over the whole film, so that its ranges hold still.
import type { Vec2 } from '../math/vec3.ts';
import { timesAcross } from '../scene/film-times.ts';
import { inTrial } from '../time/evaluation.ts';
import { AXES, AXIS_NAMES, type Axis, perAxis } from './chart.ts';
import { Extent } from './extent.ts';
import { colorGroupsOf, type Figure, givenValues, scaleOf, spanOnStage } from './figure.ts';
import type { PlacedMark } from './mark.ts';
import { ascending } from './scale.ts';

/** Plain data, which workers share. */
export interface Survey {
  readonly isSolid: boolean;
  /** Whether its marks have shapes that unequal scales would distort. */
  readonly wantsEqual: boolean;
  readonly ranges: readonly [Vec2, Vec2, Vec2];
  /** For each colour group. */
  readonly colors: readonly Vec2[];
  /** For each mark. */
  readonly reaches: readonly Vec2[];
  /** The names of the log scales that were given values of zero or less. */
  readonly lossy: readonly string[];
}

const DEFAULT_RANGE: Vec2 = [-5, 5];
const DEFAULT_LOG_RANGE: Vec2 = [0.1, 100];

const inputsOf = ({ mark }: PlacedMark): number => mark.inputs ?? 0;
const defaultRange = ({ log }: Extent): Vec2 => (log ? DEFAULT_LOG_RANGE : DEFAULT_RANGE);

/** Animations reach their extremes where they start and stop. */
function surveyTimes(figure: Figure): number[] {
  const { timeline } = figure.placed.run;
  const moments = timeline.score.cues.flatMap(({ start, lasts, timeline: own }) =>
    [start, start + lasts].map((t) => own.convert(t, timeline)),
  );
  return timesAcross(...spanOnStage(figure), moments);
}

/** The values that an axis was told to show. */
function windowOf(figure: Figure, axis: Axis, t: number): Vec2 {
  const { min, max } = figure.rule.axes[axis];
  return ascending(givenValues(figure, t)[AXIS_NAMES[axis]] ?? [min?.at(t) ?? -Infinity, max?.at(t) ?? Infinity]);
}

function addPoints(points: Float64Array, [x, y, z]: readonly Extent[], windows: readonly Vec2[]): void {
  const [[left, right], [bottom, top], [back, front]] = windows;
  for (let at = 0; at < points.length; at += 3) {
    const a = points[at];
    const b = points[at + 1];
    const c = points[at + 2];
    if (!(a >= left && a <= right && b >= bottom && b <= top && c >= back && c <= front)) continue;
    x.add(a);
    y.add(b);
    z.add(c);
  }
}

class Surveyor {
  readonly #figure: Figure;
  readonly #times: readonly number[];
  readonly #extents: readonly Extent[];
  readonly #colors: readonly Extent[];
  readonly #solids = new Set<PlacedMark>();

  constructor(figure: Figure) {
    this.#figure = figure;
    this.#times = surveyTimes(figure);
    this.#extents = figure.rule.axes.map(({ log }) => new Extent(log));
    this.#colors = colorGroupsOf(figure).map(({ rule }) => new Extent(rule.log));
  }

  get #isSolid(): boolean {
    return this.#figure.rule.isSolid || this.#solids.size > 0;
  }

  survey(): Survey {
    const { marks } = this.#figure;
    for (const each of marks) this.#findDomain(each);
    const reaches = new Map<PlacedMark, Vec2>();
    const measure = (group: readonly PlacedMark[]): void => {
      for (const each of group) reaches.set(each, this.#measure(each));
    };
    // A function of more axes goes later, since those before it may widen the ranges that it fills.
    const functions = marks.filter(inputsOf).sort((a, b) => inputsOf(a) - inputsOf(b));
    measure(marks.filter((each) => !inputsOf(each) && !each.mark.isNote));
    for (const extent of this.#extents.slice(0, Math.max(0, ...functions.map(inputsOf)))) {
      if (!extent.hasLength) for (const end of defaultRange(extent)) extent.addEdge(end);
    }
    measure([...marks.filter(({ mark }) => mark.isNote), ...functions]);
    const shaping = this.#isSolid ? [...this.#solids] : marks;
    const names = [...AXIS_NAMES, ...this.#colors.map(() => 'colour')];
    return {
      isSolid: this.#isSolid,
      wantsEqual: shaping.some(({ mark }) => mark.wantsEqual) && !shaping.some(({ mark }) => mark.standsUp),
      ranges: this.#ranges(),
      colors: this.#colors.map((extent) => extent.tidy(defaultRange(extent))),
      reaches: marks.map((each) => reaches.get(each) as Vec2),
      lossy: [...this.#extents, ...this.#colors].flatMap((extent, i) => (extent.hasLostValues ? [names[i]] : [])),
    };
  }

  #ranges(): Survey['ranges'] {
    return perAxis((axis) => this.#extents[axis].roomy(defaultRange(this.#extents[axis]), this.#isSolid));
  }

  #eachTime({ placed }: PlacedMark, look: (values: unknown, t: number) => void): void {
    for (const t of this.#times) {
      try {
        if (placed.isShown(t)) look(placed.values(t), t);
      } catch (thrown) {
        throw placed.explain(thrown, t);
      }
    }
  }

  #findDomain(each: PlacedMark): void {
    const { isSolid, domain } = each.mark;
    let isFirst = true;
    this.#eachTime(each, (values, t) => {
      if (isFirst && isSolid?.(values, t)) this.#solids.add(each);
      isFirst = false;
      for (const [axis, range] of (domain?.(values, t, this.#figure.rule.axes) ?? []).entries()) {
        for (const end of range ?? []) this.#extents[axis].addEdge(end);
      }
    });
  }

  #measure(each: PlacedMark): Vec2 {
    const [figure, extents, ranges, own] = [this.#figure, this.#extents, this.#ranges(), new Extent()];
    const colors = this.#colors[colorGroupsOf(figure).findIndex(({ marks }) => marks.includes(each))] ?? new Extent();
    let last: { readonly points: Float64Array; readonly windows: string } | undefined;
    this.#eachTime(each, (values, t) => {
      // Points may leave the plane only later.
      if (each.mark.isSolid?.(values, t)) this.#solids.add(each);
      const scales = perAxis((axis) => scaleOf(figure, axis, ranges[axis], t));
      const add = (points: Float64Array): void => {
        const windows = AXES.map((axis) => (axis === 2 && !this.#isSolid ? DEFAULT_RANGE : windowOf(figure, axis, t)));
        if (points !== last?.points || String(windows) !== last.windows) addPoints(points, extents, windows);
        last = { points, windows: String(windows) };
      };
      const common = { t, placed: each.placed, span: spanOnStage(figure), marks: figure.marks, scales, extents };
      each.mark.measure?.({ ...common, colors, own, addPoints: add }, values);
    });
    return own.exact([0, 1]);
  }
}

export function surveyOf(figure: Figure): Survey {
  const { id, run } = figure.placed;
  return run.timeline.score.fact(`${id} ranges`, () => inTrial(() => new Surveyor(figure).survey()));
}

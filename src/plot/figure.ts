// Axes on stage together with their marks. A mark outside axes is a figure by itself, at the scale of the scene.
import { byIdentity } from '../geometry/memo.ts';
import { mustBe } from '../math/check.ts';
import type { Vec2 } from '../math/vec3.ts';
import type { Placed } from '../scene/placed.ts';
import { AXIS_NAMES, type Axis } from './chart.ts';
import type { ColorRule } from './color-scale.ts';
import { type ChartRule, type ChartValues, contentOf, type PlacedMark } from './mark.ts';
import { type Scale, valueAlong } from './scale.ts';

export interface Figure {
  /** The axes, or the lone mark. */
  readonly placed: Placed;
  readonly rule: ChartRule;
  readonly marks: readonly PlacedMark[];
  readonly hasAxes: boolean;
}

const PLAIN_RULE: ChartRule = {
  axes: [{ log: false }, { log: false }, { log: false }],
  colorRule: { log: false, bar: true },
  isSolid: false,
};

function marksIn(placed: Placed): PlacedMark[] {
  const { mark, chartRule } = contentOf(placed);
  if (mark) return [{ placed, mark }];
  return chartRule ? [] : placed.children.flatMap(marksIn);
}

const figureAt = byIdentity((placed: Placed): Figure => {
  const { chartRule } = contentOf(placed);
  const marks = chartRule ? placed.children.flatMap(marksIn) : marksIn(placed);
  return { placed, rule: chartRule ?? PLAIN_RULE, marks, hasAxes: chartRule !== undefined };
});

/** The figure that axes, or a mark, belong to. */
export function figureOf(placed: Placed): Figure {
  if (contentOf(placed).chartRule) return figureAt(placed);
  for (let above = placed.parent; above && !contentOf(above).mark; above = above.parent) {
    if (contentOf(above).chartRule) return figureAt(above);
  }
  return figureAt(placed);
}

/** When it comes on stage, and leaves. */
export function spanOnStage({ placed: { since, until, run } }: Figure): Vec2 {
  return [since, Math.max(since, Math.min(until, run.duration))];
}

export function givenValues({ placed, hasAxes }: Figure, t: number): ChartValues {
  return hasAxes ? (placed.values(t) as ChartValues) : {};
}

/** The scale of an axis: what the axes say of it, and for the rest what was found from the marks. */
export function scaleOf(figure: Figure, axis: Axis, found: Vec2, t: number): Scale {
  const { log, min, max } = figure.rule.axes[axis];
  const range = givenValues(figure, t)[AXIS_NAMES[axis]];
  if (range) return { log, range };
  const [low, high] = [min?.at(t) ?? found[0], max?.at(t) ?? found[1]];
  if (low < high) return { log, range: [low, high] };
  if (min && max) throw mustBe(`${AXIS_NAMES[axis]}.max`, `greater than min, which is ${low}`, high);
  // All the marks lie beyond the one end that was given, so only their span is kept.
  const beyond = (from: number, to: number, end: number): number => valueAlong({ log, range: [from, to] }, end);
  return { log, range: min ? [low, beyond(found[0], low, 2)] : [beyond(found[1], high, 2), high] };
}

/** Marks that show values through one colour scale. */
export interface ColorGroup {
  readonly rule: ColorRule;
  readonly marks: readonly PlacedMark[];
}

export const colorGroupsOf: (figure: Figure) => ColorGroup[] = byIdentity(({ marks, rule }) => {
  const painting = marks.filter(({ mark }) => mark.paints);
  const ruleOf = ({ mark }: PlacedMark): ColorRule => mark.colorRule ?? rule.colorRule;
  return [...new Set(painting.map(ruleOf))].map((shared) => ({
    rule: shared,
    marks: painting.filter((each) => ruleOf(each) === shared),
  }));
});

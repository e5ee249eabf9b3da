// What graphs and areas share: a user's function of x.
import { mustBe } from '../../math/check.ts';
import type { Vec2 } from '../../math/vec3.ts';
import { perElement } from '../../time/reuse.ts';
import { type Chart, narrowed, placing } from '../chart.ts';
import { extremesOf } from '../extremes.ts';
import type { Gauge } from '../mark.ts';
import { FIRST_STEPS, tracePath } from '../path.ts';
import { type Scale, stepsAlong, valueAlong } from '../scale.ts';

/** It may give NaN where it has no value. */
export type FunctionOfX = (x: number, t: number) => number;

export function checkResult(value: unknown): number {
  if (typeof value === 'number') return value;
  throw mustBe('what its function gives', 'a number', value);
}

export interface Curve {
  measure(gauge: Gauge, domain?: Vec2): void;
  /** Packed points in and near the chart's box. */
  path(t: number, chart: Chart, domain?: Vec2): Float64Array;
}

export function curveOf(f: FunctionOfX): Curve {
  const extremes = perElement(f, 1, (t, scale: Scale, log: boolean): Vec2 => {
    // On a log scale, zero is a pole like any other.
    const height = (x: number): number => (log ? Math.log(checkResult(f(x, t))) : checkResult(f(x, t)));
    const [low, high] = extremesOf({
      f: ([place]) => height(valueAlong(scale, place / FIRST_STEPS)),
      counts: [FIRST_STEPS + 1],
      values: stepsAlong(scale, FIRST_STEPS).map(height),
    });
    return log ? [Math.exp(low), Math.exp(high)] : [low, high];
  });
  return {
    measure({ t, scales, extents }, domain): void {
      const scale = narrowed(scales[0], domain);
      if (scale) extents[1].addAll(extremes(t, scale, scales[1].log));
    },
    path: perElement(f, 1, (t, chart: Chart, domain?: Vec2) => {
      const scale = narrowed(chart.scales[0], domain);
      if (!scale) return new Float64Array();
      const [placeX, placeY] = [placing(chart, 0), placing(chart, 1)];
      return tracePath((s) => {
        const x = valueAlong(scale, s);
        return [placeX(x), placeY(checkResult(f(x, t))), chart.box[0][2]];
      }, chart.box);
    }),
  };
}

// What vector fields and streamlines share: a user's vectors, as they appear in a chart's box.
import type { Bounds } from '../../math/bounds.ts';
import { checkFunction } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { perElement } from '../../time/reuse.ts';
import { type Chart, perAxis, placing, valueAt } from '../chart.ts';
import type { ColormapChoice } from '../color-scale.ts';
import { checkLoosePoint, type DataPoint, widened } from '../columns.ts';
import type { Domain, LineMarkOptions } from '../mark.ts';
import type { MarkRecipe } from '../mark-node.ts';
import { type Scale, valueAlong } from '../scale.ts';
import { type DomainValues, domainRules, windowOf } from './field.ts';

/** `(x, y, t) => [u, v]` in the plane, or `(x, y, z, t) => [u, v, w]` in space. */
export type VectorFunction = (x: number, y: number, zOrT: number, t: number) => DataPoint;

export interface FlowOptions extends LineMarkOptions, Domain {
  /** Colours it by the vectors' length. */
  readonly colormap?: ColormapChoice;
}

export interface Velocity {
  /** A unit vector in the box, or zero where the field vanishes or has no value. */
  readonly direction: Vec3;
  /** The vector's length, in the units of the data. */
  readonly speed: number;
}

const STILL: Velocity = { direction: vec.ZERO, speed: 0 };
const SURVEY_SAMPLES = [0, 0, 24, 9];

export class Flow {
  readonly f: VectorFunction;
  readonly dimensions: number;

  constructor(kind: string, f: VectorFunction) {
    this.f = checkFunction(`${kind}: its first argument`, f);
    // Its parameters cannot tell (x, y, t) from (x, y, z), but its result can.
    this.dimensions = checkLoosePoint(`${kind}: what its function gives`, f(0.5, 0.5, 0.5, 0)).length;
  }

  vectorAt([x, y, z]: Vec3, t: number): Vec3 {
    return widened(checkLoosePoint('what its function gives', this.f(x, y, this.dimensions === 2 ? t : z, t)));
  }

  /** Gives the field at a place in a chart's box. */
  inBox(chart: Chart, t: number): (place: Vec3) => Velocity {
    const stretches = perAxis((axis) => {
      const { log, range } = chart.scales[axis];
      const length = axis < this.dimensions ? chart.box[1][axis] - chart.box[0][axis] : 0;
      return length / (log ? Math.log(range[1] / range[0]) : range[1] - range[0]);
    });
    return (place) => {
      const point = perAxis((axis) => valueAt(chart, axis, place[axis]));
      const vector = this.vectorAt(point, t);
      const speed = vec.length(vector);
      if (!(speed > 0 && speed < Infinity)) return STILL;
      const shown = perAxis(
        (axis) => ((vector[axis] / speed) * stretches[axis]) / (chart.scales[axis].log ? point[axis] : 1),
      );
      return { direction: vec.normalize(shown), speed };
    };
  }

  /** The part of a chart's box that it fills. In a plane, that is on the floor. */
  region(chart: Chart, domain: DomainValues): Bounds | undefined {
    const window = windowOf(chart.scales, domain, this.dimensions);
    if (!window) return undefined;
    const ends = perAxis((axis) => window[axis]?.range.map(placing(chart, axis)) ?? [chart.box[0][2]]);
    return [perAxis((axis) => Math.min(...ends[axis])), perAxis((axis) => Math.max(...ends[axis]))];
  }

  /** The least speed, and one that few places pass: a field's greatest is often a pole. */
  #usualSpeeds(t: number, window: readonly Scale[]): number[] {
    const count = SURVEY_SAMPLES[this.dimensions];
    const speeds = Float64Array.from({ length: count ** this.dimensions }, (_, i) => {
      const along = (axis: number): number => ((Math.floor(i / count ** axis) % count) + 0.5) / count;
      const point = perAxis((axis) => (window[axis] ? valueAlong(window[axis], along(axis)) : 0));
      return vec.length(this.vectorAt(point, t));
    });
    const sorted = speeds.filter((speed) => speed > 0 && speed < Infinity).sort();
    const [most, usual] = [sorted[sorted.length - 1], sorted[Math.floor(0.92 * sorted.length)]];
    return [sorted[0], most < 2 * usual ? most : usual];
  }

  /** All of a mark but its name and how it draws. The top of its `reach` is the usual greatest speed. */
  recipe({ colormap }: FlowOptions): Omit<MarkRecipe<DomainValues>, 'kind'> {
    const { dimensions } = this;
    const speeds = perElement(this.f, dimensions, (t, window: readonly Scale[]) => this.#usualSpeeds(t, window));
    return {
      draws: 'lines',
      swatch: 'line',
      rules: domainRules(dimensions),
      inputs: dimensions,
      paints: colormap === undefined ? undefined : 'strokes',
      wantsEqual: true,
      isSolid: () => dimensions === 3,
      domain: ({ x, y, z }) => [x, y, z],
      measure({ t, scales, colors, own }, domain): void {
        const window = windowOf(scales, domain, dimensions);
        if (!window) return;
        own.addAll([0, ...speeds(t, window)]);
        colors.addAll(speeds(t, window));
        colors.addEdge(0);
      },
    };
  }
}

import type { Points } from '../../geometry/geometry.ts';
import { checkPositive } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Place, pointOf } from '../../scene/camera.ts';
import { defaultWidth } from '../../scene/material.ts';
import type { Node } from '../../scene/node.ts';
import { Bookmark } from '../../time/bookmark.ts';
import { checked, type Signal, type Varying } from '../../time/signal.ts';
import type { Timeline } from '../../time/timeline.ts';
import { placePoints } from '../chart.ts';
import { clipLines, dropOutside } from '../clip.ts';
import { checkLoosePoint, type DataPoint, widened } from '../columns.ts';
import { LAYERS, type LineMarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';

/** The options of `trace`. */
export interface TraceOptions extends LineMarkOptions {
  /** How many seconds of the past it shows. Unless given, all since the axes came on stage. */
  readonly lasts?: number;
}

/** The past is sampled on this fixed grid, so that it is the same at any frame rate and does not shimmer. */
const TICKS_A_SECOND = 512;
/** A longer stretch is sampled on every second tick, or fourth, and so on. */
const MOST_TICKS = 16_384;

/** A signal's points at ticks, each worked out once. */
class Past {
  readonly #pointAt: (t: number) => Vec3;
  readonly #known = new Map<number, Vec3>();
  readonly #bookmark = new Bookmark();

  constructor(pointAt: (t: number) => Vec3) {
    this.#pointAt = pointAt;
  }

  /** Packed points, and the time of each. `longest` is the longest stretch that will be asked for. */
  between(from: number, to: number, longest: number, timeline?: Timeline): { points: Float64Array; times: number[] } {
    const stale =
      !timeline || this.#known.size > 4 * MOST_TICKS ? -Infinity : this.#bookmark.valuesChangedFrom(timeline);
    if (stale < Infinity) for (const t of this.#known.keys()) if (t >= stale || t < from) this.#known.delete(t);
    const rate = TICKS_A_SECOND / 2 ** Math.max(0, Math.ceil(Math.log2((longest * TICKS_A_SECOND) / MOST_TICKS)));
    const times = [from];
    for (let tick = Math.floor(from * rate) + 1; tick < to * rate; tick++) times.push(tick / rate);
    times.push(to);
    const points = new Float64Array(3 * times.length);
    for (const [i, t] of times.entries()) {
      const point = this.#known.get(t) ?? this.#pointAt(t);
      if (t < to) this.#known.set(t, point);
      vec.write(points, i, point);
    }
    return { points, times };
  }
}

function checkReading(what: string, value: unknown): number | DataPoint {
  return typeof value === 'number' ? value : checkLoosePoint(what, value);
}

/**
 * What a signal has been so far, with a dot at what it is now. A number is drawn against time. A point of two or three
 * numbers leaves a trail, as in a phase portrait.
 */
export function trace(value: Varying<number> | Varying<DataPoint> | Place, options: TraceOptions = {}): Node {
  const reading: Signal<number | DataPoint> = checked('trace: its signal', pointOf(value as Place), checkReading);
  const lasts = options.lasts === undefined ? Infinity : checkPositive('trace: lasts', options.lasts);
  const past = new Past((t) => {
    const now = reading.at(t);
    return typeof now === 'number' ? [t, now, 0] : widened(now);
  });
  return markNode(
    {
      kind: 'trace',
      draws: 'lines',
      swatch: 'line',
      rules: {},
      fixed: ['lasts'],
      isSolid: (_, t) => Boolean((reading.at(t) as DataPoint)[2]),
      measure({ t, span, extents, own }) {
        // Its whole course is measured at once, the first time that it is asked.
        if (!own.isEmpty) return;
        own.add(t);
        const { points } = past.between(...span, span[1] - span[0]);
        for (let at = 0; at < points.length; at++) extents[at % 3].add(points[at]);
        if (typeof reading.at(t) === 'number') for (const end of span) extents[0].addEdge(end);
      },
      draw({ t, span, pen, chart, draw }) {
        const from = Math.min(t, Math.max(span[0], t - lasts));
        const { points, times } = past.between(from, t, Math.min(lasts, span[1] - span[0]), pen.placed.run.timeline);
        const positions = placePoints(chart, points);
        const fades = lasts < Infinity && typeof reading.at(t) !== 'number';
        const opacities = fades ? Float32Array.from(times, (then) => clamp(1 - (t - then) / lasts, 0, 1)) : undefined;
        const now: Points = { kind: 'points', positions: dropOutside(positions.slice(-3), chart.clip) };
        draw(clipLines({ kind: 'lines', positions, opacities }, chart.clip));
        draw(now, {
          look: { width: 3.2 * (pen.look.width ?? defaultWidth('lines', pen.pixelScale)) },
          layer: LAYERS.dot,
        });
      },
    },
    options,
  );
}

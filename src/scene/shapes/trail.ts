import { checkBoolean, checkOptions, checkPositive, checkVec3 } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { evaluation } from '../../time/evaluation.ts';
import { checked, type Signal } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import type { StrokeOptions } from '../look.ts';
import { type Node, nodeOf } from '../node.ts';
import { type Colors, pointPainter, withCommonColor } from './elements.ts';

export interface TrailOptions extends StrokeOptions {
  /** How many seconds of the past it shows. Unless given, all since it came on stage. */
  readonly lasts?: number;
  /** Whether it fades towards its tail. Unless given, it does if it has `lasts`. */
  readonly fade?: boolean;
  /** A function is given each point, and the time. */
  readonly color?: Colors<Vec3>;
}

interface Visit {
  readonly t: number;
  readonly point: Vec3;
}

/** The path is sampled on this fixed grid, so that it is the same at any frame rate and does not shimmer. */
const TICKS_A_SECOND = 60;
const MOST_HALVINGS = 4;
/** A tick is halved while its middle lies further off its chord than this share of the chord. */
const STRAIGHT_ENOUGH = 0.01;

/** The points of a path, tick by tick, each worked out once. */
class History {
  readonly #position: Signal<Vec3>;
  readonly #ticks = new Map<number, readonly Visit[]>();
  #context = -1;

  constructor(position: Signal<Vec3>) {
    this.#position = position;
  }

  between(from: number, to: number): Visit[] {
    if (this.#context !== evaluation.context) this.#ticks.clear();
    this.#context = evaluation.context;
    const [first, last] = [Math.ceil(from * TICKS_A_SECOND), Math.floor(to * TICKS_A_SECOND)];
    for (const tick of this.#ticks.keys()) if (tick < first) this.#ticks.delete(tick);
    const start = this.#visit(from);
    if (first > last) return [start, ...this.#span(start, to)];
    const visits = [start, ...this.#span(start, first / TICKS_A_SECOND)];
    for (let tick = first; tick < last; tick++) {
      const known = this.#ticks.get(tick) ?? this.#span(visits[visits.length - 1], (tick + 1) / TICKS_A_SECOND);
      this.#ticks.set(tick, known);
      visits.push(...known);
    }
    return [...visits, ...this.#span(visits[visits.length - 1], to)];
  }

  #visit(t: number): Visit {
    return { t, point: this.#position.at(t) };
  }

  /** The visits after `start`, up to `end`. They are asked for in order of time, which simulations prefer. */
  #span(start: Visit, end: number): Visit[] {
    if (end <= start.t) return [];
    const middle = this.#visit((start.t + end) / 2);
    return this.#refined(start, middle, this.#visit(end), MOST_HALVINGS);
  }

  #refined(a: Visit, middle: Visit, b: Visit, halvings: number): Visit[] {
    const chord = vec.sub(b.point, a.point);
    const stray = vec.length(vec.reject(vec.sub(middle.point, a.point), vec.normalize(chord)));
    if (halvings === 0 || stray <= STRAIGHT_ENOUGH * vec.length(chord)) return [middle, b];
    return [
      ...this.#refined(a, this.#visit((a.t + middle.t) / 2), middle, halvings - 1),
      ...this.#refined(middle, this.#visit((middle.t + b.t) / 2), b, halvings - 1),
    ];
  }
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
  const history = new History(checked('trail: the position', pointOf(position), checkVec3));
  const paint = pointPainter('trail: color', color);
  const node = nodeOf({
    kind: 'trail',
    draws: 'lines',
    draw(pen, _, t) {
      const from = Math.max(pen.since, t - memory);
      if (t <= from) return;
      const visits = history.between(from, t);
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

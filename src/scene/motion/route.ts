import { checkVec3, mustBe } from '../../math/check.ts';
import { clamp, countWhile } from '../../math/scalar.ts';
import { callSite } from '../../math/site.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { derivative } from '../../time/derivative.ts';
import type { Curve, Key } from '../../time/keys/key.ts';
import { Keyframes } from '../../time/keys/keys.ts';
import { Solution } from '../../time/ode/solution.ts';
import type { Span } from '../../time/ode/span.ts';
import type { Signal } from '../../time/signal.ts';

/** A closed spline is the middle of an open one that goes on round; so many points on, its ends no longer tell. */
const OVERLAP = 28;

/** A curve in space, measured, so that it can be read by the distance along it. */
export class Route {
  readonly length: number;
  readonly #point: Signal<Vec3>;
  readonly #velocity: Signal<Vec3>;
  readonly #range: readonly [number, number];
  /** The distance as a function of the curve's own parameter, and its value where each piece starts. */
  readonly #pieces: { readonly span: Span; readonly start: number }[] = [];
  readonly #scratch = new Float64Array(1);

  constructor(point: Signal<Vec3>, range: readonly [number, number]) {
    const [start, end] = range;
    const velocity = derivative(point);
    const measure = new Solution(
      {
        size: 1,
        start,
        site: callSite(),
        initial: (out) => out.fill(0),
        rate: (s, _, out) => out.fill(vec.length(velocity.at(s))),
        nameOf: () => 'the length of the path',
      },
      { end: () => end, longestStep: (end - start) / 64, tolerance: 1e-11, method: 'explicit' },
    );
    for (let s = start; s < end; s = this.#pieces[this.#pieces.length - 1].span.to) {
      this.#pieces.push({ span: measure.spanAt(s).copy(), start: measure.stateAt(s)[0] });
    }
    [this.length] = measure.stateAt(end);
    if (!(this.length > 0)) throw mustBe('travel: the length of the path', 'greater than 0', this.length);
    this.#point = point;
    this.#velocity = velocity;
    this.#range = range;
  }

  pointAt(distance: number): Vec3 {
    return this.#point.at(this.#parameterAt(distance));
  }

  /** The unit tangent. Where the curve's own parameter comes to a halt, it is taken from just beside. */
  directionAt(distance: number): Vec3 {
    const [start, end] = this.#range;
    const s = this.#parameterAt(distance);
    for (let nudge = 0; nudge < 1; nudge = Math.max(1e-11, 10 * nudge)) {
      const near = s + nudge * (end - start) * (distance < this.length ? 1 : -1);
      const velocity = near >= start && near < end ? this.#velocity.at(near) : vec.ZERO;
      if (vec.length(velocity) * (end - start) > 1e-7 * this.length) return vec.normalize(velocity);
    }
    return vec.normalize(vec.sub(this.#point.at(end), this.#point.at(start)));
  }

  #parameterAt(distance: number): number {
    if (distance >= this.length) return this.#range[1];
    const pieces = this.#pieces;
    const { span, start } = pieces[Math.max(0, countWhile(pieces.length, (i) => pieces[i].start <= distance) - 1)];
    if (distance <= start) return span.from;
    let [low, high] = [span.from, span.to];
    for (let i = 0; i < 52; i++) {
      const middle = (low + high) / 2;
      if (span.read(middle, this.#scratch)[0] < distance) low = middle;
      else high = middle;
    }
    return clamp(high, ...this.#range);
  }
}

/** The route through points. They are spaced by the roots of their distances, which keeps a spline free of loops. */
export function routeThrough(given: readonly unknown[], curve: Curve, isClosed: boolean): Route {
  const all = given.map((point, i) => checkVec3(`travel: point ${i + 1}`, point));
  const points = curve === 'bezier' ? all : all.filter((point, i) => i === 0 || vec.distance(point, all[i - 1]) > 0);
  if (isClosed && points.length > 1 && vec.distance(points[0], points[points.length - 1]) === 0) points.pop();
  if (points.length < 2) throw mustBe('travel: the path', 'at least two different points', given);
  const overlap = isClosed && curve !== 'bezier' ? OVERLAP : 0;
  const count = points.length + Number(isClosed) + 2 * overlap;
  const keys: Key<Vec3>[] = [];
  for (let i = 0; i < count; i++) {
    const point = points[(i + overlap * (points.length - 1)) % points.length];
    const [time, before] = keys[i - 1] ?? [0, point];
    keys.push([time + (curve === 'bezier' ? 1 : Math.sqrt(vec.distance(point, before))), point]);
  }
  // The parameter counts points on average, whatever the size of the path.
  const unit = keys[count - 1][0] / count;
  const spline = new Keyframes<Vec3>(
    'travel',
    keys.map(([time, point]) => [time / unit, point]),
    { curve },
  );
  return new Route(spline, [spline.keys[overlap][0], spline.keys[count - 1 - overlap][0]]);
}

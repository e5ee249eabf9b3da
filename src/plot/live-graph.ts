import { checkOptions, checkPositive } from '../math/check.ts';
import type { Vec2 } from '../math/vec3.ts';
import { type Place, pointOf } from '../scene/camera.ts';
import type { Node } from '../scene/node.ts';
import type { Pin } from '../scene/pin.ts';
import { type Signal, signal, type Varying } from '../time/signal.ts';
import { AXES_OPTIONS, type AxesOptions, axes } from './axes.ts';
import { axisOptionsOf } from './axis.ts';
import { AXIS_NAMES } from './chart.ts';
import { isList } from './columns.ts';
import { trace } from './marks/trace.ts';

/** A number, a vector, or a handle, which stands for its position. */
export type Reading = Varying<number> | Varying<readonly number[]> | Place;

/** The options of `liveGraph`. */
export interface LiveGraphOptions extends AxesOptions {
  /** Makes it scroll, showing this many seconds. Unless given, it has room for the whole film. */
  readonly lasts?: number;
  /** Its place on the screen: `'bottom-right'` unless given. With `false` it is part of the scene. */
  readonly pin?: Varying<Pin> | false;
}

/** One trace for a number, and one for each part of a vector. */
function tracesOf(reading: Reading, name: string | undefined, lasts: number | undefined): Node[] {
  const values = signal<unknown>(pointOf(reading as Place));
  const first = values.at(0);
  if (!isList(first)) return [trace(values as Signal<number>, { label: name, lasts })];
  return Array.from(first, (_, i) => {
    const part = first.length <= 3 ? AXIS_NAMES[i] : String(i);
    return trace(
      values.map((vector) => (vector as number[])[i]),
      { label: name ? `${name} ${part}` : part, lasts },
    );
  });
}

/**
 * A graph of a signal against time, which draws itself as the film plays: `stage.add(liveGraph(energy))`. Give several
 * by name, as in `liveGraph({ kinetic, potential })`.
 */
export function liveGraph(readings: Reading | Readonly<Record<string, Reading>>, options: LiveGraphOptions = {}): Node {
  const {
    lasts,
    pin = 'bottom-right',
    ...rest
  } = checkOptions('liveGraph', options, [...AXES_OPTIONS, 'lasts', 'pin']);
  if (lasts !== undefined) checkPositive('liveGraph: lasts', lasts);
  const isNamed =
    typeof readings === 'object' && readings !== null && Object.getPrototypeOf(readings) === Object.prototype;
  const named: [string | undefined, Reading][] = isNamed
    ? Object.entries(readings)
    : [[undefined, readings as Reading]];
  const range = lasts === undefined ? undefined : (t: number): Vec2 => [Math.max(0, t - lasts), Math.max(t, lasts)];
  const node = axes(
    { textScale: pin ? 0.85 : 1, ...rest, x: { label: 'Time (s)', range, ...axisOptionsOf(rest.x) } },
    named.flatMap(([name, reading]) => tracesOf(reading, name, lasts)),
  );
  return pin === false ? node : node.pin(pin);
}

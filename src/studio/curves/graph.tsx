// A graph with lines, and points that can be dragged or nudged.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Vec2 } from '../../math/vec3.ts';
import type { Size } from '../../scene/frame.ts';
import { drag, roundStep, snapped } from '../parts/drag.ts';
import { useSize } from '../parts/use-size.ts';
import { dropDraft } from './curves.ts';

export interface Knot {
  readonly name: string;
  readonly at: Vec2;
  readonly isChosen?: boolean;
  choose?(): void;
  move(to: Vec2, isFinal: boolean): void;
  remove?(): void;
}

export interface GraphProps {
  readonly label: string;
  readonly lines: readonly (readonly Vec2[])[];
  readonly knots?: readonly Knot[];
  /** Whether a unit is as long across as it is up. */
  readonly isSquare?: boolean;
  /** Whether the values up it are those of an axis that runs down. */
  readonly flipsY?: boolean;
  readonly onAdd?: (at: Vec2) => void;
  readonly onScrub?: (x: number) => void;
  /** Draws more, given the pixel of a point. */
  readonly children?: (pixelOf: (point: Vec2) => Vec2) => ComponentChildren;
}

/** For each axis, the value at the first pixel and the change for each further one. */
type Mapping = readonly (readonly [origin: number, perPixel: number])[];

const [LEFT, BOTTOM, AIR] = [38, 18, 14];
const LINE_CLASSES = ['x', 'y', 'z', 'w'];

function mappingOf(points: readonly Vec2[], size: Size, isSquare?: boolean): Mapping {
  const rooms = [size[0] - LEFT - 2 * AIR, size[1] - BOTTOM - 2 * AIR].map((room) => Math.max(1, room));
  const ranges = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]).filter(Number.isFinite);
    return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  });
  const own = ranges.map(
    ([min, max], axis) =>
      (max - min > 1e-9 * Math.abs(max) ? max - min : isSquare ? 0 : Math.abs(max) || 1) / rooms[axis],
  );
  const middles = [LEFT + AIR + rooms[0] / 2, AIR + rooms[1] / 2];
  return ranges.map(([min, max], axis) => {
    const perPixel = (isSquare ? Math.max(...own) || 0.01 : own[axis]) * (axis === 0 ? 1 : -1);
    return [(min + max) / 2 - middles[axis] * perPixel, perPixel];
  });
}

function ticksOf([origin, perPixel]: Mapping[number], first: number, last: number, gap: number): number[] {
  const step = roundStep(Math.abs(perPixel) * gap);
  const [min, max] = [origin + first * perPixel, origin + last * perPixel].sort((a, b) => a - b);
  const count = Math.min(50, Math.floor(max / step) - Math.ceil(min / step) + 1);
  return Array.from({ length: Math.max(0, count) }, (_, i) => snapped((Math.ceil(min / step) + i) * step, step));
}

const tickText = (value: number): string => (String(value).length > 5 ? value.toExponential() : String(value));

export function Graph({
  label,
  lines,
  knots = [],
  isSquare,
  flipsY,
  onAdd,
  onScrub,
  children,
}: GraphProps): JSX.Element {
  const [ref, size] = useSize<HTMLDivElement>();
  // The graph holds still under a drag.
  const [held, setHeld] = useState<Mapping>();
  const mapping = held ?? mappingOf([...lines.flat(), ...knots.map(({ at }) => at)], size, isSquare);
  const each = (f: (axis: number) => number): Vec2 => [f(0), f(1)];
  const pixelOf = (point: Vec2): Vec2 => each((axis) => (point[axis] - mapping[axis][0]) / mapping[axis][1]);
  const steps = each((axis) => 10 ** Math.round(Math.log10(Math.abs(mapping[axis][1]))));
  const pointOf = ({ clientX, clientY }: MouseEvent): Vec2 => {
    const { left, top } = (ref.current as Element).getBoundingClientRect();
    return each((axis) =>
      snapped(mapping[axis][0] + [clientX - left, clientY - top][axis] * mapping[axis][1], steps[axis]),
    );
  };
  const press = (event: PointerEvent, knot: Knot): void => {
    const move = (at: PointerEvent, isFinal: boolean): void => {
      setHeld(isFinal ? undefined : mapping);
      knot.move(pointOf(at), isFinal);
    };
    const cancel = (): void => {
      setHeld(undefined);
      dropDraft();
    };
    drag(event, { move, cancel });
  };
  const key = (event: KeyboardEvent, { at, move, remove }: Knot): void => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (way)
      move(
        each((axis) => (way[axis] ? snapped(at[axis] + way[axis] * 5 * steps[axis], steps[axis]) : at[axis])),
        true,
      );
    else if (event.key === 'Delete' || event.key === 'Backspace') remove?.();
    else return;
    event.preventDefault();
  };
  const scrub = (event: PointerEvent): void => {
    onScrub?.(pointOf(event)[0]);
    if (onScrub) drag(event, { move: (at) => onScrub(pointOf(at)[0]) });
  };
  const trace = (line: readonly Vec2[]): string =>
    line
      .map((point, i) =>
        Number.isFinite(point[1])
          ? (Number.isFinite(line[i - 1]?.[1]) ? 'L' : 'M') + pixelOf(point).map((part) => part.toFixed(1))
          : '',
      )
      .join('');
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its points, and the buttons beside it, do the same by keyboard.
    <div class="graph" ref={ref} onPointerDown={scrub} onDblClick={(event) => onAdd?.(pointOf(event))}>
      <svg role="img" aria-label={label}>
        {ticksOf(mapping[0], LEFT, size[0] - AIR, 48).map((x) => (
          <g key={x} class="tick" transform={`translate(${Math.round(pixelOf([x, 0])[0]) + 0.5})`}>
            <path d={`M0 0V${size[1] - BOTTOM}`} />
            <text y={size[1] - 5} text-anchor="middle">
              {x}
            </text>
          </g>
        ))}
        {ticksOf(mapping[1], 6, size[1] - BOTTOM, 24).map((y) => (
          <g key={y} class="tick" transform={`translate(0 ${Math.round(pixelOf([0, y])[1]) + 0.5})`}>
            <path d={`M${LEFT} 0H${size[0]}`} />
            <text x={LEFT - 5} y={3.5} text-anchor="end">
              {tickText(flipsY ? -y : y)}
            </text>
          </g>
        ))}
        {lines.map((line, i) => (
          <path key={LINE_CLASSES[i]} class={`trace ${lines.length > 1 ? LINE_CLASSES[i] : ''}`} d={trace(line)} />
        ))}
        {children?.(pixelOf)}
      </svg>
      {knots.map((knot) => (
        <button
          key={knot.name}
          type="button"
          class="knot"
          aria-label={knot.name}
          aria-current={knot.isChosen}
          title={`${knot.name}: drag it, or press Delete`}
          style={{
            translate: pixelOf(knot.at)
              .map((part) => `${part}px`)
              .join(' '),
          }}
          onFocus={knot.choose}
          onPointerDown={(event) => press(event, knot)}
          onKeyDown={(event) => key(event, knot)}
        />
      ))}
    </div>
  );
}

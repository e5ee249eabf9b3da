// The box round the selection, and the handles of the tool that is in use.

import type { JSX } from 'preact';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { inDegrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { isShapingSelection } from '../curves/path-handles.tsx';
import { isPlaying } from '../state/film.ts';
import { inspection, selected } from '../state/selection.ts';
import { Grip } from './grip.ts';
import { carry, REACH, slide, stretch, turn } from './handle-drags.ts';
import type { Sight } from './sight.ts';
import { tool } from './views.ts';

const NAMES = ['x', 'y', 'z'];
const RING = Array.from({ length: 65 }, (_, i) => (i * Math.PI) / 32);
/** The share of each edge of the box that is drawn at either end. */
const CORNER = 0.18;

interface HandleProps {
  readonly sight: Sight;
  readonly grip: Grip;
}

function Corners({ sight, bounds }: { sight: Sight; bounds: Bounds }): JSX.Element {
  const [min, max] = bounds;
  const strokes = box.corners(bounds).flatMap((corner) =>
    [0, 1, 2].map((axis) => {
      const far = corner.with(axis, min[axis] + max[axis] - corner[axis]) as unknown as Vec3;
      return sight.path([corner, vec.mix(corner, far, CORNER)]);
    }),
  );
  return <path class="corners" d={strokes.map((stroke) => (stroke.includes(' ') ? `M${stroke}` : '')).join('')} />;
}

/** Arrows, or stalks with a block at their end. One that points at the viewer is left out. */
export function Stalks({
  sight,
  origin,
  axes,
  verb,
  reach = REACH,
  onPress,
}: {
  sight: Sight;
  origin: Vec3;
  axes: readonly Vec3[];
  verb: string;
  reach?: number;
  onPress(event: PointerEvent, index: number): void;
}): JSX.Element {
  const [x, y] = sight.pixelOf(origin);
  return (
    <>
      {axes.map((axis, i) => {
        const [endX, endY] = sight.pixelOf(vec.addScaled(origin, axis, reach * sight.pixelAt(origin)));
        const length = Math.hypot(endX - x, endY - y);
        const place = `translate(${x} ${y}) rotate(${inDegrees(Math.atan2(endY - y, endX - x))})`;
        const head = verb !== 'scale' ? `M${length - 4} -5.5l14 5.5l-14 5.5z` : `M${length - 4} -4.5h9v9h-9z`;
        return (
          length > 16 && (
            <g
              key={NAMES[i]}
              class={`handle ${NAMES[i]}`}
              data-handle={`${verb} ${NAMES[i]}`}
              transform={place}
              onPointerDown={(event) => onPress(event, i)}
            >
              <path class="target" d={`M14 0H${length + 8}`} />
              <path class="stroke" d={`M10 0H${length}`} />
              <path class="fill" d={head} />
            </g>
          )
        );
      })}
    </>
  );
}

function Hub({
  sight,
  at,
  name,
  onPress,
}: {
  sight: Sight;
  at: Vec3;
  name: string;
  onPress(event: PointerEvent): void;
}): JSX.Element {
  const [cx, cy] = sight.pixelOf(at);
  return <circle class="handle hub" data-handle={name} {...{ cx, cy }} r={6} onPointerDown={onPress} />;
}

function Move({ sight, grip }: HandleProps): JSX.Element {
  const { origin, axes } = grip;
  const reach = REACH * sight.pixelAt(origin);
  const square = (i: number): Vec3[] =>
    [
      [0.3, 0.3],
      [0.5, 0.3],
      [0.5, 0.5],
      [0.3, 0.5],
    ].map(([u, v]) => vec.addScaled(vec.addScaled(origin, axes[(i + 1) % 3], u * reach), axes[(i + 2) % 3], v * reach));
  return (
    <>
      {axes.map(
        (normal, i) =>
          Math.abs(vec.dot(normal, sight.back)) > 0.2 && (
            <polygon
              key={NAMES[i]}
              class={`handle sheet ${NAMES[i]}`}
              points={sight.path(square(i))}
              onPointerDown={(event) => carry(event, sight, grip, normal)}
            />
          ),
      )}
      <Stalks {...{ sight, origin, axes }} verb="move" onPress={(event, i) => slide(event, sight, grip, axes[i])} />
      <Hub sight={sight} at={origin} name="move" onPress={(event) => carry(event, sight, grip)} />
    </>
  );
}

function Turn({ sight, grip }: HandleProps): JSX.Element {
  const { pivot, axes } = grip;
  const reach = REACH * sight.pixelAt(pivot);
  return (
    <>
      {NAMES.map((name, i) => {
        const [u, v] = [axes[(i + 1) % 3], axes[(i + 2) % 3]];
        const points = sight.path(
          RING.map((angle) =>
            vec.addScaled(vec.addScaled(pivot, u, reach * Math.cos(angle)), v, reach * Math.sin(angle)),
          ),
        );
        return (
          <g
            key={name}
            class={`handle ${name}`}
            data-handle={`turn ${name}`}
            onPointerDown={(event) => turn(event, sight, grip, i)}
          >
            <polyline class="target" points={points} />
            <polyline class="stroke" points={points} />
          </g>
        );
      })}
    </>
  );
}

function Scale({ sight, grip }: HandleProps): JSX.Element {
  return (
    <>
      <Stalks
        sight={sight}
        origin={grip.pivot}
        axes={grip.ownAxes}
        verb="scale"
        onPress={(event, i) => stretch(event, sight, grip, i)}
      />
      <Hub sight={sight} at={grip.pivot} name="scale" onPress={(event) => stretch(event, sight, grip)} />
    </>
  );
}

const TOOLS = { move: [Move, 'position'], turn: [Turn, 'rotation'], scale: [Scale, 'scale'] } as const;

/** The selection as a handle would take hold of it, if it has a place. */
export function gripOfSelection(): Grip | undefined {
  return selected.value && inspection.value?.matrix && new Grip(selected.value, inspection.value);
}

export function Handles({ sight }: { sight: Sight }): JSX.Element | null {
  if (tool.value === 'touch') return null;
  const [grip, bounds] = [gripOfSelection(), inspection.value?.bounds];
  if (!grip) return null;
  const [Tool, label] = TOOLS[tool.value];
  const isSized = bounds && box.diagonal(bounds) > 0 && Number.isFinite(box.diagonal(bounds));
  return (
    <>
      {isSized && <Corners sight={sight} bounds={bounds} />}
      {!isPlaying.value &&
        !(label === 'position' && isShapingSelection()) &&
        grip.has(label) &&
        sight.isInFront(grip.origin) &&
        sight.isInFront(grip.pivot) && <Tool {...{ sight, grip }} />}
    </>
  );
}

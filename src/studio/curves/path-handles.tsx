// The path that is being shaped, over the picture, with its keys as handles.
import type { JSX } from 'preact';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { keyOf } from '../../story/syntax/tree.ts';
import { drag, snapped } from '../parts/drag.ts';
import { front } from '../state/layout.ts';
import { inspection, selected } from '../state/selection.ts';
import type { Sight } from '../view/sight.ts';
import { chosenKey, coupling, dropDraft, moveKey, reading } from './curves.ts';
import { isPoint, timesOf } from './shape.ts';

/** Whether the selection is on the path that is being shaped, whose keys are then its handles. */
export const isShapingSelection = (): boolean =>
  front.bottom.value === 'Curves' && keyOf(selected.value?.variable ?? '?') === keyOf(coupling.value?.object ?? '');

export function PathHandles({ sight }: { sight: Sight }): JSX.Element | null {
  const curve = front.bottom.value === 'Curves' ? reading.value.curve : undefined;
  if (!curve || !isPoint(curve.path.keys[0][1])) return null;
  const shape = curve.path;
  const parent = (isShapingSelection() && inspection.value?.parent) || mat.IDENTITY;
  const inWorld = (point: unknown): Vec3 => mat.transformPoint(parent, point as Vec3);
  const press = (event: PointerEvent, index: number): void => {
    const at = inWorld(shape.keys[index][1]);
    const move = (now: PointerEvent, isFinal: boolean): void => {
      const to = mat.transformPoint(mat.invert(parent) ?? mat.IDENTITY, sight.onPlane(now, at, sight.upright));
      moveKey(
        index,
        to.map((part) => snapped(part, sight.stepAt(at, now))),
        isFinal,
      );
    };
    chosenKey.value = index;
    drag(event, { move, cancel: dropDraft });
  };
  return (
    <>
      <polyline class="route" points={sight.path(timesOf(curve.path).map((t) => inWorld(curve.path.at(t))))} />
      {shape.keys.map(([time, value], i) => {
        const [cx, cy] = sight.pixelOf(inWorld(value));
        return (
          sight.isInFront(inWorld(value)) && (
            <circle
              key={time}
              class={i === chosenKey.value ? 'handle knob chosen' : 'handle knob'}
              {...{ cx, cy }}
              r={5.5}
              onPointerDown={(event) => press(event, i)}
            />
          )
        );
      })}
    </>
  );
}

// What a drag of each handle comes to. Each rehearses its sentence as it goes, and says it at the end.
import { inDegrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { drag, snapped } from '../parts/drag.ts';
import { propose, rehearse } from '../state/commands.ts';
import { playback } from '../state/film.ts';
import type { Grip } from './grip.ts';
import type { Sight } from './sight.ts';
import { holdView } from './views.ts';

/** The length of a handle, in pixels. */
export const REACH = 72;

/** Follows a press with the commands that `commandAt` gives. */
export function dragCommand(press: PointerEvent, commandAt: (event: PointerEvent) => string, click?: () => void): void {
  drag(press, {
    move(event, isFinal): void {
      playback.pause();
      holdView();
      propose(commandAt(event), isFinal);
    },
    click,
    cancel: () => rehearse(undefined),
  });
}

export function slide(press: PointerEvent, sight: Sight, grip: Grip, axis: Vec3): void {
  const { origin } = grip;
  const start = sight.along(press, origin, axis);
  dragCommand(press, (at) =>
    grip.moved(vec.scale(axis, sight.along(at, origin, axis) - start), sight.stepAt(origin, at)),
  );
}

/** Within a plane, which stands upright before the viewer unless `normal` is given. */
export function carry(press: PointerEvent, sight: Sight, grip: Grip, normal = sight.upright, click?: () => void): void {
  const { origin } = grip;
  const start = sight.onPlane(press, origin, normal);
  dragCommand(
    press,
    (at) => grip.moved(vec.sub(sight.onPlane(at, origin, normal), start), sight.stepAt(origin, at)),
    click,
  );
}

export function turn(press: PointerEvent, sight: Sight, grip: Grip, index: number): void {
  const { pivot } = grip;
  const axis = grip.axes[index];
  // A ring that is seen edge on is rolled, as a wheel is by its near side.
  const isEdgeOn = Math.abs(vec.dot(axis, sight.rayOf(press).direction)) < 0.3;
  const tangent = vec.normalize(vec.cross(axis, sight.back));
  const armOf = (at: PointerEvent): Vec3 => vec.sub(sight.onPlane(at, pivot, isEdgeOn ? undefined : axis), pivot);
  let [last, angle] = [armOf(press), 0];
  dragCommand(press, (at) => {
    const arm = armOf(at);
    angle += isEdgeOn
      ? vec.dot(vec.sub(arm, last), tangent) / (REACH * sight.pixelAt(pivot))
      : Math.atan2(vec.dot(vec.cross(last, arm), axis), vec.dot(last, arm));
    last = arm;
    return grip.turned(index, snapped(inDegrees(angle), at.shiftKey ? 15 : 1));
  });
}

/** Along one of its own axes, or along all. */
export function stretch(press: PointerEvent, sight: Sight, grip: Grip, index?: number): void {
  const { pivot, ownAxes } = grip;
  const pixelsOf = (at: PointerEvent): number =>
    index === undefined ? at.clientX - at.clientY : sight.along(at, pivot, ownAxes[index]) / sight.pixelAt(pivot);
  const start = pixelsOf(press);
  dragCommand(press, (at) => {
    const factor = 2 ** ((pixelsOf(at) - start) / REACH);
    return grip.scaled(
      index,
      at.shiftKey ? Math.max(0.25, snapped(factor, 0.25)) : factor,
      sight.stepAt(pivot, { shiftKey: false }),
    );
  });
}

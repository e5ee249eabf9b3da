// Between the world and the pixels of one pane.
import * as mat from '../../math/mat4.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import type { Ray } from '../../scene/input/meet.ts';
import { rayThrough } from '../../scene/input/pick.ts';
import { Projection, pixelRect } from '../../scene/projection.ts';
import { roundStep } from '../parts/drag.ts';
import { mainViewOf } from '../shared/main-view.ts';
import { mainLens } from './views.ts';

type Pointer = Pick<PointerEvent, 'clientX' | 'clientY'>;

export class Sight {
  readonly #projection: Projection;
  readonly #corner: Vec2;
  readonly #element: () => Element;

  /** The element, of this size, is just over the picture. */
  constructor(frame: Frame, size: Size, element: () => Element) {
    const view = mainViewOf(frame);
    const [left, top, width, height] = pixelRect(view.rect, size);
    this.#projection = new Projection(view.camera, [width, height]);
    this.#corner = [left, top];
    this.#element = element;
  }

  /** The way to the viewer. */
  get back(): Vec3 {
    return mat.column(this.#projection.camera.matrix, 2);
  }

  /** The same, but level, so that what is dragged up rises. From high above it is the film's up. */
  get upright(): Vec3 {
    const { up } = mainLens.peek();
    return Math.abs(vec.dot(this.back, up)) > 0.8 ? up : vec.normalize(vec.reject(this.back, up));
  }

  isInFront(point: Vec3): boolean {
    return this.#projection.depthOf(point) > 0;
  }

  pixelOf(point: Vec3): Vec2 {
    const [x, y] = this.#projection.project(point);
    return [x + this.#corner[0], y + this.#corner[1]];
  }

  /** Points as an SVG polyline takes them. */
  path(points: readonly Vec3[]): string {
    return points.flatMap((point) => (this.isInFront(point) ? this.pixelOf(point).join(',') : [])).join(' ');
  }

  /** The length that one pixel covers at a point. */
  pixelAt(point: Vec3): number {
    return 1 / this.#projection.pixelsPerUnit(this.#projection.depthOf(point));
  }

  /** What a drag there is rounded to: a pixel or so, or much more while shift is held. */
  stepAt(point: Vec3, { shiftKey }: Pick<PointerEvent, 'shiftKey'>): number {
    const pixel = this.pixelAt(point);
    return shiftKey ? roundStep(20 * pixel) : 10 ** Math.round(Math.log10(pixel));
  }

  rayOf({ clientX, clientY }: Pointer): Ray {
    const { left, top } = this.#element().getBoundingClientRect();
    return rayThrough(this.#projection, [clientX - left - this.#corner[0], clientY - top - this.#corner[1]]);
  }

  /** Where a pointer is in a plane, which faces the viewer unless told otherwise. */
  onPlane(pointer: Pointer, point: Vec3, normal = this.back): Vec3 {
    const { origin, direction } = this.rayOf(pointer);
    const distance = vec.dot(vec.sub(point, origin), normal) / vec.dot(direction, normal);
    return distance > 0 && Number.isFinite(distance) ? vec.addScaled(origin, direction, distance) : point;
  }

  /** How far along a line a pointer is. */
  along(pointer: Pointer, point: Vec3, axis: Vec3): number {
    const facing = vec.reject(this.rayOf(pointer).direction, axis);
    return vec.length(facing) < 1e-6 ? 0 : vec.dot(vec.sub(this.onPlane(pointer, point, facing), point), axis);
  }
}

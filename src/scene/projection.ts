// How a Frame's camera maps the world to pixels. Every back end follows this.
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Camera, Item, Rect, Size } from './frame.ts';

/** A rectangle in whole pixels. Views that share an edge share it exactly. */
export function pixelRect([x, y, width, height]: Rect, size: Size): Rect {
  const [left, top] = [Math.round(x * size[0]), Math.round(y * size[1])];
  return [left, top, Math.round((x + width) * size[0]) - left, Math.round((y + height) * size[1]) - top];
}

/** A camera together with the pixels that it fills. */
export class Projection {
  readonly camera: Camera;
  readonly size: Size;
  /** From the world to the camera's axes. */
  readonly toCamera: Mat4;

  constructor(camera: Camera, size: Size) {
    this.camera = camera;
    this.size = size;
    this.toCamera = mat.invert(camera.matrix) ?? mat.IDENTITY;
  }

  /** How many pixels a unit of length covers at a depth in front of the camera. */
  pixelsPerUnit(depth: number): number {
    const { projection, screen } = this.camera;
    return (this.size[1] / screen.size) * (projection === 'perspective' ? screen.distance / depth : 1);
  }

  depthOf(point: Vec3): number {
    return -mat.transformPoint(this.toCamera, point)[2];
  }

  /** Pixels from the view's top left corner, and the depth, which is negative behind the camera. */
  project(point: Vec3): Vec3 {
    const { screen, shift, stretch = 1 } = this.camera;
    const [x, y, z] = mat.transformPoint(this.toCamera, point);
    const along = -z / screen.distance;
    const scale = this.pixelsPerUnit(-z);
    return [
      this.size[0] / 2 + ((x - shift[0] * along) * scale) / stretch,
      this.size[1] / 2 - (y - shift[1] * along) * scale,
      -z,
    ];
  }

  /** The matrix that takes an item to the world, with a billboard turned to this camera. */
  worldMatrixOf({ matrix, billboard }: Pick<Item, 'matrix' | 'billboard'>): Mat4 {
    if (!billboard) return matrix;
    const unit = billboard.units === 'pixels' ? 1 / this.pixelsPerUnit(this.depthOf(billboard.anchor)) : 1;
    const axis = (index: number): Vec3 => vec.scale(mat.column(this.camera.matrix, index), unit);
    return mat.multiply(mat.fromAxes(axis(0), axis(1), axis(2), billboard.anchor), matrix);
  }
}

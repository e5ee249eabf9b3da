// The kernel works in view space: the camera's axes, scaled so that what it looks at is about 1 across. Getting
// there in double precision is what lets single precision serve for atoms and for planets alike.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera, Rect } from '../../scene/frame.ts';

/** A linear function of a point in view space: its weights for X, Y and Z, then a constant. */
export type Row = readonly [number, number, number, number];

/** Gives X, Y, Z and W, as a Pass's projection does. */
export type Rows = readonly [Row, Row, Row, Row];

export const CONSTANT_ROW: Row = [0, 0, 0, 1];

export function columnsOf(rows: Rows): number[] {
  return [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
}

export class ViewSpace {
  readonly perspective: boolean;
  /** In the world: the eye, or the middle of an orthographic camera's window. */
  readonly origin: Vec3;
  /** The length in the world of one unit. */
  readonly unit: number;
  /** Pixels to a unit, at distance 1. */
  readonly focal: number;
  /** The same across the picture, which differs if its pixels are not square. */
  readonly focalAcross: number;
  /** Not 0 for an orthographic camera. */
  readonly eyeZ: number;
  /** -1 if the camera sees the world as in a mirror, or else 1. */
  readonly handedness: number;
  /** How far the line of sight leans, for each unit of distance. */
  readonly lean: Vec2;
  /** The pixels that the view fills. */
  readonly rect: Rect;
  private readonly axes: readonly [Vec3, Vec3, Vec3];

  constructor({ matrix, projection, screen, shift, stretch = 1 }: Camera, rect: Rect) {
    this.perspective = projection === 'perspective';
    this.origin = mat.transformPoint(matrix, this.perspective ? vec.ZERO : [shift[0], shift[1], -screen.distance]);
    this.unit = this.perspective ? screen.distance : screen.size;
    this.focal = (rect[3] * this.unit) / screen.size;
    this.focalAcross = this.focal / stretch;
    this.eyeZ = this.perspective ? 0 : screen.distance / this.unit;
    this.handedness = Math.sign(mat.determinant(matrix));
    this.lean = [shift[0] / screen.distance, shift[1] / screen.distance];
    this.rect = rect;
    this.axes = [mat.column(matrix, 0), mat.column(matrix, 1), mat.column(matrix, 2)];
  }

  direction(world: Vec3): Vec3 {
    return [vec.dot(world, this.axes[0]), vec.dot(world, this.axes[1]), vec.dot(world, this.axes[2])];
  }

  point(world: Vec3): Vec3 {
    return vec.scale(this.direction(vec.sub(world, this.origin)), 1 / this.unit);
  }

  /** A matrix that led to the world, made to lead here: twelve numbers, as in an instance. */
  affine(toWorld: Mat4): number[] {
    const affine: number[] = [];
    for (let at = 0; at < 16; at += 4) {
      const from = at === 12 ? this.origin : vec.ZERO;
      const x = toWorld[at] - from[0];
      const y = toWorld[at + 1] - from[1];
      const z = toWorld[at + 2] - from[2];
      for (const axis of this.axes) affine.push((x * axis[0] + y * axis[1] + z * axis[2]) / this.unit);
    }
    return affine;
  }

  /** What a pixel sees at a distance from the eye, or behind an orthographic camera's window. */
  unproject(x: number, y: number, distance: number): Vec3 {
    const [left, top, width, height] = this.rect;
    const spread = this.perspective ? distance : 1;
    const [across, up] = [
      ((x - left - width / 2) * spread) / this.focalAcross,
      ((top + height / 2 - y) * spread) / this.focal,
    ];
    return [across + this.lean[0] * distance, up + this.lean[1] * distance, -distance];
  }

  /** The depth that `projection` gives at a distance, in the world, along the camera's axis. */
  depthAt(distance: number): number {
    const ahead = clamp(distance / this.unit, this.perspective ? 1e-30 : -1e100, 1e100);
    return this.perspective ? 1 / ahead : (this.eyeZ - ahead) * this.focal;
  }

  /** To the picture's pixels. A depth is 1 over the distance, or for an orthographic camera, pixels towards it. */
  get projection(): Rows {
    const { focal, focalAcross, lean, rect } = this;
    const [x, y] = [rect[0] + rect[2] / 2, rect[1] + rect[3] / 2];
    if (this.perspective) {
      return [
        [focalAcross, 0, focalAcross * lean[0] - x, 0],
        [0, -focal, -focal * lean[1] - y, 0],
        CONSTANT_ROW,
        [0, 0, -1, 0],
      ];
    }
    return [
      [focalAcross, 0, focalAcross * lean[0], x],
      [0, -focal, -focal * lean[1], y],
      [0, 0, focal, 0],
      CONSTANT_ROW,
    ];
  }
}

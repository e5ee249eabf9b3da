// The current space is the camera's, as RenderMan has it: the eye at the origin, X right, Y up and Z ahead.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Camera, Size } from '../../scene/frame.ts';

export const SPACE_NAMES: readonly string[] = 'current camera eye world object shader light screen raster NDC'.split(
  ' ',
);

const FOUR = [0, 1, 2, 3];

/** Unlike those of `mat4`, these hold for a matrix with a perspective in it. */
const times = (a: Mat4, b: Mat4): Mat4 =>
  FOUR.flatMap((column) => FOUR.map((row) => FOUR.reduce((sum, k) => sum + a[4 * k + row] * b[4 * column + k], 0)));

export function inverseOf(m: Mat4): Mat4 {
  if (m[3] === 0 && m[7] === 0 && m[11] === 0) return mat.invert(m) ?? mat.IDENTITY;
  const cofactor = (row: number, column: number): number => {
    const [x, y, z] = FOUR.filter((it) => it !== column).map((it) =>
      FOUR.filter((k) => k !== row).map((k) => m[4 * it + k]),
    );
    return (-1) ** (row + column) * mat.determinant([...x, 0, ...y, 0, ...z, 0, 0, 0, 0, 1]);
  };
  const determinant = FOUR.reduce((sum, row) => sum + m[row] * cofactor(row, 0), 0);
  return FOUR.flatMap((column) => FOUR.map((row) => cofactor(column, row) / determinant));
}

export class CameraSpaces {
  readonly camera: Camera;
  readonly size: Size;
  /** The length in the world of one unit. */
  readonly unit: number;
  readonly toWorld: Mat4;
  readonly fromWorld: Mat4;
  /** The near and the far plane. A camera that has none gets some that hold what it looks at. */
  readonly clipping: readonly [number, number];

  constructor(camera: Camera, size: Size) {
    const { unit = 1, screen, clip = [screen.distance / 1000, 2 * screen.distance] } = camera;
    this.camera = camera;
    this.size = size;
    this.unit = unit;
    this.toWorld = mat.multiply(camera.matrix, mat.scaling([unit, unit, -unit]));
    this.fromWorld = inverseOf(this.toWorld);
    this.clipping = [Math.max(clip[0], screen.distance * 1e-9) / unit, Math.min(clip[1] / unit, 1e38)];
  }

  /** X runs right and Y down, from 0 to 1 across the picture, and Z from 0 to 1 between the clipping planes. */
  get toNdc(): Mat4 {
    const { screen, shift, stretch = 1, projection } = this.camera;
    const [near, far] = this.clipping;
    const isFlat = projection === 'orthographic';
    const down = -(isFlat ? this.unit : screen.distance) / screen.size;
    const across = (-down * this.size[1]) / this.size[0] / stretch;
    const [leanX, leanY] = [(-across * shift[0]) / screen.distance, (-down * shift[1]) / screen.distance];
    const rate = (isFlat ? 1 : far) / (far - near);
    const last = isFlat
      ? [leanX, leanY, rate, 0, 0.5, 0.5, -near * rate, 1]
      : [leanX + 0.5, leanY + 0.5, rate, 1, 0, 0, -near * rate, 0];
    return [across, 0, 0, 0, 0, down, 0, 0, ...last];
  }

  /** From the current space to one of the picture's, if that is what the name means. */
  toPicture(name: string): Mat4 | undefined {
    const [width, height] = this.size;
    if (name === 'NDC') return this.toNdc;
    if (name === 'raster') return times(mat.scaling([width, height, 1]), this.toNdc);
    if (name !== 'screen') return undefined;
    const [wide, high] = [Math.max(1, width / height), Math.max(1, height / width)];
    return times(mat.withOrigin(mat.scaling([2 * wide, -2 * high, 1]), [-wide, high, 0]), this.toNdc);
  }
}

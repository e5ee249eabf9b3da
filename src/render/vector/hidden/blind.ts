// A quick, cautious test for what is wholly hidden, so that the inside of a crowd of atoms costs next to nothing.
// A convex body holds a ball, whose disc hides at least what the test says that it does.
import type { Bounds } from '../../../math/bounds.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import * as vec from '../../../math/vec3.ts';
import type { Body } from './body.ts';
import { type ClipMatrix, type Lens, toClip } from './lens.ts';
import { innerBallOf } from './solidity.ts';

/** Cells across the longer side of the view. */
const CELLS = 640;
/** With fewer bodies than this, the test costs more than it saves. */
const CROWD = 50;

/** The least that a matrix stretches any length by, or 0 if it shears. */
function leastScale(matrix: Mat4): number {
  const lengths = [0, 1, 2].map((axis) => vec.length(mat.column(matrix, axis)));
  const isSquare = Math.abs(mat.determinant(matrix)) > (1 - 1e-9) * lengths[0] * lengths[1] * lengths[2];
  return isSquare ? 0.999 * Math.min(...lengths) : 0;
}

export class Blind {
  private readonly matrix: ClipMatrix;
  private readonly perPixel: number;
  private readonly columns: number;
  private readonly rows: number;
  /** For each cell, the nearness of the nearest disc that covers all of it. */
  private readonly nearness: Float64Array | undefined;
  private readonly corners = new Float64Array(24);
  private readonly clip = new Float64Array(32);

  constructor(bodies: readonly Body[], lens: Lens) {
    this.matrix = lens.clipMatrix(mat.IDENTITY);
    this.perPixel = CELLS / Math.max(...lens.size);
    this.columns = Math.ceil(lens.size[0] * this.perPixel);
    this.rows = Math.ceil(lens.size[1] * this.perPixel);
    if (bodies.length < CROWD) return;
    this.nearness = new Float64Array(this.columns * this.rows).fill(-Infinity);
    for (const { mesh, matrix, solidity, opacity } of bodies) {
      if (solidity !== 'convex' || opacity < 1) continue;
      const { centre, radius } = innerBallOf(mesh);
      const [x, y, z, w] = toClip(Float64Array.from(centre), lens.clipMatrix(matrix));
      if (w > 0) this.addDisc(this.nearness, [x / w, y / w, z / w], radius * leastScale(matrix) * lens.scaleAt(z / w));
    }
  }

  /** Whether all that is in view of a box in the world is surely hidden. */
  hides(bounds: Bounds): boolean {
    const { nearness, corners, clip, perPixel, columns } = this;
    if (!nearness) return false;
    for (let i = 0; i < 24; i++) corners[i] = bounds[((i / 3) >> (i % 3)) & 1][i % 3];
    toClip(corners, this.matrix, clip);
    let [left, top, right, bottom, nearest] = [Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let at = 0; at < clip.length; at += 4) {
      const w = clip[at + 3];
      if (!(w > 0)) return false;
      left = Math.min(left, (clip[at] / w) * perPixel);
      right = Math.max(right, (clip[at] / w) * perPixel);
      top = Math.min(top, (clip[at + 1] / w) * perPixel);
      bottom = Math.max(bottom, (clip[at + 1] / w) * perPixel);
      nearest = Math.max(nearest, clip[at + 2] / w);
    }
    for (let row = Math.max(0, Math.floor(top)); row <= bottom && row < this.rows; row++) {
      for (let column = Math.max(0, Math.floor(left)); column <= right && column < columns; column++) {
        if (nearness[row * columns + column] <= nearest) return false;
      }
    }
    return true;
  }

  private addDisc(nearness: Float64Array, [x, y, z]: vec.Vec3, radiusInPixels: number): void {
    const { perPixel, columns } = this;
    const [middleX, middleY, radius] = [x * perPixel, y * perPixel, radiusInPixels * perPixel];
    for (let row = Math.max(0, Math.ceil(middleY - radius)); row + 1 <= middleY + radius && row < this.rows; row++) {
      const reach = Math.sqrt(radius ** 2 - Math.max(middleY - row, row + 1 - middleY) ** 2);
      const end = row * columns + Math.min(columns, Math.floor(middleX + reach));
      for (let cell = row * columns + Math.max(0, Math.ceil(middleX - reach)); cell < end; cell++) {
        if (z > nearness[cell]) nearness[cell] = z;
      }
    }
  }
}

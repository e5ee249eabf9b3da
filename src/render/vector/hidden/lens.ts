// The camera as a projective map. It keeps lines straight and faces flat, so hiding is worked out after it.
import type { Positions } from '../../../geometry/geometry.ts';
import type { Bounds } from '../../../math/bounds.ts';
import * as box from '../../../math/bounds.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import type { Camera, Size } from '../../../scene/frame.ts';
import { Projection } from '../../../scene/projection.ts';

/**
 * Four rows that take a point to X, Y, Z and W. X / W and Y / W are pixels from the view's top left corner, and
 * Z / W is nearness, which is greater in front and varies linearly across the screen on any plane.
 */
export type ClipMatrix = Float64Array;

/** The sides of the view, each as weights for X, Y and W whose sum is positive inside. */
export type Walls = readonly (readonly [x: number, y: number, w: number])[];

export class Lens extends Projection {
  readonly isPerspective: boolean;
  /** Pixels for each unit of length: at unit depth in perspective, and anywhere otherwise. */
  readonly focal: number;

  constructor(camera: Camera, size: Size) {
    super(camera, size);
    this.isPerspective = camera.projection === 'perspective';
    this.focal = this.pixelsPerUnit(1);
  }

  /** For points that `matrix` takes to the world. */
  clipMatrix(matrix: Mat4): ClipMatrix {
    const m = mat.multiply(this.toCamera, matrix);
    const { screen, shift, stretch = 1 } = this.camera;
    const rows = new Float64Array(16);
    for (let i = 0; i < 4; i++) {
      const depth = -m[4 * i + 2];
      const one = i === 3 ? 1 : 0;
      const w = this.isPerspective ? depth : one;
      rows[i] = (this.size[0] / 2) * w + ((m[4 * i] - (shift[0] * depth) / screen.distance) * this.focal) / stretch;
      rows[4 + i] = (this.size[1] / 2) * w - (m[4 * i + 1] - (shift[1] * depth) / screen.distance) * this.focal;
      rows[8 + i] = (this.isPerspective ? one : -depth) * this.focal;
      rows[12 + i] = w;
    }
    return rows;
  }

  /** How many pixels a unit of length covers at a nearness. */
  scaleAt(nearness: number): number {
    return this.isPerspective ? nearness : this.focal;
  }

  /** How much nearness changes over a step in depth that is as long as a pixel is wide. */
  pixelDepthAt(nearness: number): number {
    return this.isPerspective ? nearness / this.focal : 1;
  }

  /** The view's sides, `margin` pixels out. Together they also shut out all that is behind the eye. */
  walls(margin: number): Walls {
    return [
      [1, 0, margin],
      [-1, 0, this.size[0] + margin],
      [0, 1, margin],
      [0, -1, this.size[1] + margin],
    ];
  }

  /** Whether any of a box in the world may be in view. */
  mayShow(bounds: Bounds): boolean {
    const corners = toClip(Float64Array.from(box.corners(bounds).flat()), this.clipMatrix(mat.IDENTITY));
    return this.walls(1).every(([x, y, w]) => {
      for (let at = 0; at < corners.length; at += 4) {
        if (x * corners[at] + y * corners[at + 1] + w * corners[at + 3] >= 0) return true;
      }
      return false;
    });
  }
}

/** Packed X, Y, Z and W for packed points. */
export function toClip(
  positions: Positions,
  m: ClipMatrix,
  clip: Float64Array = new Float64Array((positions.length / 3) * 4),
): Float64Array {
  for (let from = 0, to = 0; from < positions.length; from += 3, to += 4) {
    const x = positions[from];
    const y = positions[from + 1];
    const z = positions[from + 2];
    clip[to] = m[0] * x + m[1] * y + m[2] * z + m[3];
    clip[to + 1] = m[4] * x + m[5] * y + m[6] * z + m[7];
    clip[to + 2] = m[8] * x + m[9] * y + m[10] * z + m[11];
    clip[to + 3] = m[12] * x + m[13] * y + m[14] * z + m[15];
  }
  return clip;
}

/** The part of a polygon where `height` is not negative. Its corners are tuples of any length. */
export function clipPolygon(polygon: readonly number[][], height: (corner: number[]) => number): number[][] {
  const kept: number[][] = [];
  const heights = polygon.map(height);
  for (let i = 0; i < polygon.length; i++) {
    const j = (i + 1) % polygon.length;
    if (heights[i] >= 0) kept.push(polygon[i]);
    if (heights[i] * heights[j] < 0) {
      const t = heights[i] / (heights[i] - heights[j]);
      kept.push(polygon[i].map((value, k) => value + t * (polygon[j][k] - value)));
    }
  }
  return kept;
}

/** The part of a polygon in clip space that lies within some walls, as x, y and nearness. */
export function polygonOnScreen(polygon: number[][], walls: Walls): number[][] {
  return walls
    .reduce((rest, [x, y, w]) => clipPolygon(rest, (p) => x * p[0] + y * p[1] + w * p[3]), polygon)
    .filter((p) => p[3] > 0)
    .map(([x, y, z, w]) => [x / w, y / w, z / w]);
}

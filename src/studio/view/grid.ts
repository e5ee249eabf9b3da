// Lines on the ground, by which a free view can be read. They are in no output.
import type { Lines } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item } from '../../scene/frame.ts';
import { PLAIN_MATERIAL } from '../../scene/frame-defaults.ts';
import { roundStep, snapped } from '../parts/drag.ts';
import { withMainView } from '../shared/main-view.ts';
import { heightOf, type Lens } from './lens.ts';

const REACH = 14;

/** In the plane of x and y, a unit apart, and fading towards its rim. */
function lattice(): Lines {
  const [positions, opacities]: number[][] = [[], []];
  for (let line = -REACH; line <= REACH; line++) {
    for (const isAcross of [true, false]) {
      for (let along = -REACH; along <= REACH; along += 2) {
        positions.push(...(isAcross ? [along, line, 0] : [line, along, 0]));
        opacities.push((line % 5 === 0 ? 1 : 0.5) * Math.max(0, 1 - Math.hypot(line, along) / REACH));
      }
      positions.push(Number.NaN, Number.NaN, Number.NaN);
      opacities.push(0);
    }
  }
  return { kind: 'lines', positions: Float32Array.from(positions), opacities: Float32Array.from(opacities) };
}

const LATTICE = lattice();

/** A Frame with a grid: on the ground, or across the line of sight of a view from the side. */
export function withGrid(frame: Frame, lens: Lens, isFromSide: boolean): Frame {
  const step = roundStep(heightOf(lens) / 9);
  const normal = isFromSide ? vec.normalize(vec.sub(lens.from, lens.to)) : lens.up;
  const x = Math.abs(normal[0]) > 0.9 ? vec.Y : vec.X;
  const middle = vec.reject(lens.to, normal).map((value) => snapped(value, 5 * step)) as unknown as Vec3;
  const grid: Item = {
    id: 'grid',
    geometry: LATTICE,
    matrix: mat.fromAxes(vec.scale(x, step), vec.scale(vec.cross(normal, x), step), vec.scale(normal, step), middle),
    material: {
      ...PLAIN_MATERIAL,
      color: [0.25, 0.28, 0.34],
      opacity: 0.7,
      unlit: true,
      shadows: false,
      width: frame.size[1] / 420,
    },
  };
  return withMainView(frame, (view) => ({ ...view, items: [...view.items, grid] }));
}

import type { Mesh } from '../../geometry/geometry.ts';
import { gridOf } from '../../geometry/grid.ts';
import { byIdentity } from '../../geometry/memo.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Colormap, paint } from '../colormaps.ts';
import { rectangle } from '../polygons.ts';
import type { Easel } from './easel.ts';
import { depthOf, drawRuler, type Graduation, ticksFor } from './ruler.ts';
import type { Style } from './style.ts';
import type { Rect } from './surround.ts';

export interface ColorBar extends Graduation {
  readonly map: Colormap;
}

const STRIPS = 128;
/** In ems: the room before a bar, and its width. */
const [LEAD, WIDTH] = [1, 0.9];

/** The unit square, in level strips of even colour, which stay vectors in SVG and PDF. */
const stripsOf = byIdentity((map: Colormap): Mesh => {
  const { indices, uvs } = gridOf(1, STRIPS);
  const positions = Float64Array.from({ length: 1.5 * uvs.length }, (_, at) =>
    at % 3 === 2 ? 0 : uvs[at - Math.floor(at / 3)],
  );
  const fractions = Array.from({ length: 2 * STRIPS }, (_, face) => ((face >> 1) + 0.5) / STRIPS);
  return { kind: 'mesh', positions, indices, faceColors: paint(fractions, map, Number) };
});

/** The pixels that a bar takes up, with its numbers and label. */
export function breadthOf(bar: ColorBar, style: Style): number {
  return (LEAD + WIDTH) * style.em + depthOf(bar, style, false);
}

/** Draws bars side by side, to the right of a rectangle and as high as it. */
export function drawColorBars(easel: Easel, bars: readonly ColorBar[], { right, bottom, top }: Rect): void {
  const { style } = easel;
  const [screen, width, height] = [easel.screenAt(vec.ZERO), WIDTH * style.em, top - bottom];
  const pointAt = (x: number, y: number): Vec3 => mat.transformPoint(screen, [x, y, 0]);
  let left = right + LEAD * style.em;
  for (const [i, bar] of bars.entries()) {
    const key = `colour bar ${i}`;
    const square = mat.withOrigin(mat.scaling([width, height, 1]), [left, bottom, 0]);
    easel.draw(stripsOf(bar.map), { key: `${key} strips`, matrix: mat.multiply(screen, square) });
    const corners = rectangle([left, bottom], [left + width, top]).map(([x, y]) => pointAt(x, y));
    easel.lines([[...corners, corners[0]]], {
      key: `${key} border`,
      opacity: 0.35,
      look: { width: 0.7 * style.lineWidth },
    });
    drawRuler(easel, {
      key,
      from: corners[1],
      to: corners[2],
      outward: easel.cameraAxis(0),
      inside: pointAt(left, (bottom + top) / 2),
      ticks: ticksFor(bar, style, height, false),
      label: bar.label,
      isBare: true,
      rank: -1,
    });
    left += breadthOf(bar, style);
  }
}

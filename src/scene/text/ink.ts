// Draws pieces of text: flat or solid, whole or partly written.

import { extrudePolygons } from '../../geometry/extrude.ts';
import type { Lines, Mesh, Outline } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { leadingPart } from '../../geometry/polyline.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen, Stroke } from '../content.ts';
import { bordersOf } from './borders.ts';
import type { Piece } from './terms.ts';
import type { Glyph } from './typeset.ts';

export interface Inking extends Pick<Stroke, 'billboard' | 'look'> {
  /** From ems, and from a thickness of 1. */
  readonly matrix: Mat4;
  readonly isSolid: boolean;
  /** The glyphs that `write` goes through. */
  readonly order: readonly Glyph[];
}

/** In pixels of a picture 1080 high. */
const NIB = 2;

/** A glyph's shape from z = -0.5 to 0.5. */
export const extruded: (shape: Outline) => Mesh = byIdentity((shape) => extrudePolygons(bordersOf(shape)));

const borderOf = byIdentity((shape: Outline): Lines => {
  const loops = bordersOf(shape).map((contour) => [...contour, contour[0], contour[1], Number.NaN, Number.NaN]);
  const flat = loops.flat().slice(0, -2);
  const positions = new Float64Array(1.5 * flat.length);
  for (let i = 0; i < flat.length; i += 2)
    vec.write(positions, i / 2, [flat[i], flat[i + 1], Number.isNaN(flat[i]) ? Number.NaN : 0]);
  return { kind: 'lines', positions };
});

function matrixOf({ place: [a, b, c, d, e, f] }: Glyph): Mat4 {
  return mat.fromAxes([a, b, 0], [c, d, 0], vec.Z, [e, f, 0]);
}

/** How far one of `count` glyphs has got. Each starts a little after the one before, and a few are under way at once. */
function progressOf(index: number, count: number, progress: number): number {
  const lag = Math.min(0.2, 4 / count);
  return clamp(progress * (1 + lag * (count - 1)) - lag * index, 0, 1);
}

/** Its border is traced in the first half of its time. In the second it is filled, as the border fades. */
function writeGlyph(pen: Pen, glyph: Glyph, done: number, stroke: Stroke & Inking): void {
  const [matrix, filled] = [mat.multiply(stroke.matrix, matrixOf(glyph)), Math.max(0, 2 * done - 1)];
  const fill = stroke.isSolid ? extruded(glyph.shape) : glyph.shape;
  if (filled > 0) pen.draw(fill, { ...stroke, matrix, opacity: filled });
  if (done === 0 || done === 1) return;
  const border = borderOf(glyph.shape);
  pen.draw(filled > 0 ? border : leadingPart(border, 2 * done), {
    ...stroke,
    matrix: stroke.isSolid ? mat.multiply(matrix, mat.translation([0, 0, 0.5])) : matrix,
    key: `${stroke.key} border`,
    opacity: 1 - filled * filled,
    material: { width: Math.max(1, NIB * pen.pixelScale), dash: undefined },
  });
}

export function drawPieces(pen: Pen, pieces: readonly Piece[], inking: Inking): void {
  const { progress } = pen;
  const { isSolid, order } = inking;
  for (const { glyphs, outline, color } of pieces) {
    const stroke = color ? { ...inking, look: { ...inking.look, color } } : inking;
    // What is still to be written takes up its room, unseen.
    if (!isSolid || progress < 1) pen.draw(outline, progress < 1 ? { ...stroke, opacity: 0 } : stroke);
    if (!isSolid && progress === 1) continue;
    for (const glyph of glyphs) {
      const index = order.indexOf(glyph);
      const done = progress < 1 ? progressOf(index, order.length, progress) : 1;
      writeGlyph(pen, glyph, done, { ...stroke, key: `glyph ${index} ${glyph.token}`, unbounded: !isSolid });
    }
  }
}

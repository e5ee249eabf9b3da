// A line drawing as a Frame again, for the rasteriser: films of lines.
import { localBounds } from '../../geometry/extent.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item, Material, Size, View } from '../../scene/frame.ts';
import { overlayView, PLAIN_MATERIAL } from '../../scene/frame-defaults.ts';
import { pixelRect } from '../../scene/projection.ts';
import { drawFrame, type LineOptions } from './draw-frame.ts';
import {
  type Affine,
  type Dots,
  type Fill,
  type Mark,
  mapPoints,
  type Paint,
  type Panel,
  type Polyline,
  type Strokes,
  UNMOVED,
} from './drawing.ts';
import { clipPolygon } from './hidden/lens.ts';
import { runsOf } from './lists.ts';
import { cornersOf, outlineOfPolygons } from './outlines.ts';

interface Shape {
  readonly geometry: Geometry;
  readonly material: Partial<Material>;
  readonly matrix?: Affine;
}

type Piece = readonly [Polyline, Paint];

/** Puts each piece after the one whose end it starts at. */
function inChains(pieces: readonly Piece[]): Piece[][] {
  const place = (path: Polyline, at: number): string => `${path[at].toFixed(1)},${path[at + 1].toFixed(1)}`;
  const starting = new Map(pieces.map((piece) => [place(piece[0], 0), piece]));
  const after = ([path]: Piece): Piece | undefined => starting.get(place(path, path.length - 2));
  const followers = new Set(pieces.map(after));
  const left = new Set(pieces);
  return [...pieces.filter((piece) => !followers.has(piece)), ...pieces].flatMap((first) => {
    const chain: Piece[] = [];
    for (let piece: Piece | undefined = first; piece && left.delete(piece); piece = after(piece)) chain.push(piece);
    return chain.length > 0 ? [chain] : [];
  });
}

/** Strokes of one pen. A Frame's lines have round ends, so the pieces of a fading line are made one line again. */
function shapeOfStrokes(run: readonly Strokes[]): Shape {
  const [{ width, dash, paint }] = run;
  const pieces = run.flatMap((strokes) => strokes.paths.map((path): Piece => [path, strokes.paint]));
  const points: number[] = [];
  const paints: Paint[] = [];
  for (const chain of run.length > 1 ? inChains(pieces) : pieces.map((piece) => [piece])) {
    for (const [index, [path, own]] of chain.entries()) {
      for (let at = index > 0 ? 2 : 0; at < path.length; at += 2) {
        points.push(path[at], path[at + 1], 0);
        paints.push(own);
      }
    }
    points.push(Number.NaN, Number.NaN, Number.NaN);
    paints.push(paint);
  }
  const positions = Float64Array.from(points);
  if (run.length === 1) return { geometry: { kind: 'lines', positions }, material: { ...paint, width, dash } };
  const colors = Float32Array.from(paints.flatMap(({ color }) => color));
  const opacities = Float32Array.from(paints, ({ opacity }) => opacity);
  return { geometry: { kind: 'lines', positions, colors, opacities }, material: { width } };
}

function shapeOfDots({ dots }: Dots): Shape {
  const positions = new Float64Array(3 * dots.length);
  const colors = new Float32Array(3 * dots.length);
  for (const [i, { x, y, paint }] of dots.entries()) {
    vec.write(positions, i, [x, y, (0.5 * i) / dots.length]);
    vec.write(colors, i, paint.color);
  }
  const opacities = dots.some(({ paint }) => paint.opacity < 1)
    ? Float32Array.from(dots, ({ paint }) => paint.opacity)
    : undefined;
  const sizes = Float32Array.from(dots, ({ width }) => width);
  return { geometry: { kind: 'points', positions, colors, opacities, sizes }, material: {} };
}

function throughWindow(contour: number[][], window: Polyline): Polyline {
  const corners = cornersOf(window);
  return corners
    .reduce((rest, [ax, ay], i) => {
      const [bx, by] = corners[(i + 1) % corners.length];
      return clipPolygon(rest, ([x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax));
    }, contour)
    .flat();
}

/** A Frame cannot clip, so an outline that is partly hidden is cut up by its windows. */
function shapesOfFill({ outline, matrix, paint, windows }: Fill): Shape[] {
  if (!windows) return [{ geometry: outline, matrix, material: paint }];
  const flattened = flattenOutline(outline, 1e-4 * box.diagonal(localBounds(outline)));
  const contours = flattened.map((contour) => cornersOf(mapPoints(matrix, contour)));
  const geometry = outlineOfPolygons(
    windows.flatMap((window) => contours.map((contour) => throughWindow(contour, window))),
  );
  return geometry.verbs.length > 0 ? [{ geometry, material: paint }] : [];
}

const isFading = (mark: Mark): mark is Strokes => mark.kind === 'strokes' && mark.squareEnds === true;

function shapesOf(run: readonly Mark[]): Shape[] {
  const [mark] = run;
  if (mark.kind === 'strokes') return [shapeOfStrokes(run.filter((each) => each.kind === 'strokes'))];
  if (mark.kind === 'dots') return [shapeOfDots(mark)];
  return mark.kind === 'fill' ? shapesOfFill(mark) : [];
}

function viewOf({ marks, ...panel }: Panel, whole: Size): View {
  const [, , ...size] = pixelRect(panel.rect, whole);
  const overlay = runsOf(marks, (mark, before) => isFading(mark) && isFading(before) && mark.width === before.width)
    .flatMap(shapesOf)
    .map(
      ({ geometry, material, matrix: [a, b, c, d, e, f] = UNMOVED }, index): Item => ({
        id: `${panel.id}/${index}`,
        geometry,
        matrix: mat.fromAxes([a, -b, 0], [c, -d, 0], vec.Z, [e - size[0] / 2, size[1] / 2 - f, index]),
        material: { ...PLAIN_MATERIAL, unlit: true, shadows: false, ...material },
      }),
    );
  return { ...overlayView([], size), ...panel, overlay };
}

/** A Frame's hidden-line drawing, as a Frame of flat lines, dots and outlines. */
export function lineFrame(frame: Frame, { hidden, paper }: LineOptions = {}): Frame {
  const drawing = drawFrame(frame, { style: 'lines', hidden, paperFor: (own) => paper?.toLinear() ?? own });
  const views = drawing.panels.map((panel) => viewOf(panel, frame.size));
  return { ...frame, background: drawing.background, views, overlay: [] };
}

// A line drawing as a Frame again, for the rasteriser: films of lines.
import { localBounds } from '../../geometry/extent.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import * as box from '../../math/bounds.ts';
import { type LinearRgb, linearToSrgb, srgbToLinear } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item, Material, View } from '../../scene/frame.ts';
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
import { cornersOf, outlineOfPolygons } from './outlines.ts';

interface Shape {
  readonly geometry: Geometry;
  readonly material: Partial<Material>;
  readonly matrix?: Affine;
}

/** The opaque colour that a paint has on paper. */
function onPaper({ color, opacity }: Paint, paper: LinearRgb): Paint {
  const channel = (i: number): number => srgbToLinear(mix(linearToSrgb(paper[i]), linearToSrgb(color[i]), opacity));
  return { color: [channel(0), channel(1), channel(2)], opacity: 1 };
}

function shapeOfStrokes({ paths, paint, width, dash, squareEnds }: Strokes, paper: LinearRgb): Shape {
  const positions = new Float64Array(paths.reduce((sum, path) => sum + 1.5 * path.length + 3, 0));
  let at = 0;
  for (const path of paths) {
    for (let i = 0; i < path.length; i += 2, at += 3) {
      positions[at] = path[i];
      positions[at + 1] = path[i + 1];
    }
    positions.fill(Number.NaN, at, at + 3);
    at += 3;
  }
  // A Frame's lines always have round ends, whose overlaps do not show if they are opaque.
  return {
    geometry: { kind: 'lines', positions },
    material: { ...(squareEnds ? onPaper(paint, paper) : paint), width, dash },
  };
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

function shapesOf(mark: Mark, paper: LinearRgb): Shape[] {
  if (mark.kind === 'strokes') return [shapeOfStrokes(mark, paper)];
  if (mark.kind === 'dots') return [shapeOfDots(mark)];
  return mark.kind === 'fill' ? shapesOfFill(mark) : [];
}

function viewOf({ marks, ...panel }: Panel, frame: Pick<Frame, 'size' | 'background'>): View {
  const [, , ...size] = pixelRect(panel.rect, frame.size);
  const paper = (panel.background.opacity >= 0.5 ? panel : frame).background.color;
  const overlay = marks
    .flatMap((mark) => shapesOf(mark, paper))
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
  const views = drawing.panels.map((panel) => viewOf(panel, drawing));
  return { ...frame, background: drawing.background, views, overlay: [] };
}

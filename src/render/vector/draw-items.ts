// Decides how each item is drawn, and paints those that share a space in order of depth.
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { wireOf } from '../../geometry/wire.ts';
import type { Item, SurfaceStyle } from '../../scene/frame.ts';
import { type Copy, copiesOf, farDepthOf, meshOf } from './copies.ts';
import type { Mark, Paint, Picture } from './drawing.ts';
import { flatFillMarks, isFlatFill } from './flat-fills.ts';
import type { Lens } from './hidden/lens.ts';
import type { Ink } from './ink.ts';
import { sketchOutline } from './outlines.ts';
import { type Pending, Sketch } from './sketch.ts';
import { type Figure, sketchDots, sketchLines, type Vertices } from './strokes.ts';
import { type LineStyle, sketchSurfaceLines } from './surface-lines.ts';

export type FigureStyle = SurfaceStyle | 'lines';

/** With a shaded style, an item of more points or segments than this stays in the picture. */
const MOST_VECTORS = { points: 20_000, lines: 200_000 };
/** Lines show the facets of a curved solid more than shading does. */
const FINENESS = 2.5;

export interface Setting extends LineStyle {
  readonly style: FigureStyle;
  readonly lens: Lens;
  readonly ink: Ink;
  /** The mark for items that only a rasteriser can draw. */
  readonly pictureOf: (items: readonly Item[]) => Picture;
  /** Fills flat meshes even in a line drawing, as the parts of a legend need. */
  readonly keepsFills: boolean;
}

/** `surface` is drawn by its lines or in the picture, and hides other things; `crowd` is only in the picture. */
type Role = 'surface' | 'crowd' | 'fill' | 'lines' | 'dots' | 'outline';

function roleOf({ geometry, material, instances }: Item, { style }: Setting): Role {
  if (geometry.kind === 'outline') return 'outline';
  if (geometry.kind === 'lines' || geometry.kind === 'points') {
    const count = (geometry.positions.length / 3) * (instances?.count ?? 1);
    if ((style === 'shaded' || style === 'flat') && count > MOST_VECTORS[geometry.kind]) return 'crowd';
    return geometry.kind === 'lines' ? 'lines' : 'dots';
  }
  const own = material.style ?? style;
  return own === 'wire' ? 'lines' : own === 'points' ? 'dots' : 'surface';
}

/** Whether an item can be drawn without a picture, were it alone. */
export function isFlat(item: Item, setting: Setting): boolean {
  const role = roleOf(item, setting);
  return role === 'surface' ? isFlatFill(item, setting.lens) : role !== 'crowd';
}

function figureOf({ geometry, material }: Item, copies: readonly Copy[], lens: Lens): Figure {
  const verticesOf = (copy: Copy): Vertices => {
    if (geometry.kind === 'outline') return { positions: new Float64Array(0) };
    if (geometry.kind === 'lines' || geometry.kind === 'points') return geometry;
    const mesh = meshOf(geometry, copy, lens, 1);
    return { positions: mesh.positions, colors: mesh.colors, pairs: wireOf(mesh) };
  };
  const { width, dash, layer } = material;
  return { parts: copies.map((copy) => [verticesOf(copy), copy]), pen: { width, dash }, layer };
}

/** Sketches the edges that a material asks for along its mesh. */
function sketchEdges(sketch: Sketch, item: Item, copies: readonly Copy[]): Pending[] {
  const { edges } = item.material;
  if (!edges) return [];
  const { parts, layer } = figureOf(item, copies, sketch.lens);
  const plain = parts.map(
    ([wire, copy]) =>
      [
        { ...wire, colors: undefined },
        { ...copy, color: edges.color },
      ] as const,
  );
  return [sketchLines(sketch, { parts: plain, pen: { width: edges.width }, layer }, false)];
}

function sketchItem(sketch: Sketch, item: Item, role: Role, setting: Setting): Pending[] {
  const { geometry, material } = item;
  const { lens, style, hidden } = setting;
  if (role === 'crowd' || (role === 'surface' && (style !== 'lines' || !material.edges))) return [];
  const copies = copiesOf(item, lens);
  if (geometry.kind === 'outline') return copies.map((copy) => sketchOutline(sketch, geometry, copy, material.layer));
  if (role === 'dots') return [sketchDots(sketch, figureOf(item, copies, lens))];
  if (role === 'lines') return [sketchLines(sketch, figureOf(item, copies, lens), hidden === 'dashed')];
  const fills = role === 'fill' ? copies.flatMap((copy) => flatFillMarks(sketch, geometry as Mesh, copy)) : [];
  return [() => fills, ...sketchEdges(sketch, item, copies)];
}

/** Puts surfaces on the sketch, and gives the paint for the lines of each body. */
function addBodies(sketch: Sketch, surfaces: readonly Item[], fineness: number): Paint[] {
  const { lens, ink } = sketch;
  return surfaces.flatMap((item) => {
    const { material } = item;
    const geometry = item.geometry as Mesh | Solid;
    return copiesOf(item, lens).map((copy) => {
      const { matrix, color, opacity } = copy;
      const mesh = meshOf(geometry, copy, lens, material.edges ? 1 : fineness);
      sketch.addBody({ mesh, matrix, opacity, layer: material.layer });
      const isOwnColor = material.unlit && !material.texture && !mesh.colors && !mesh.faceColors;
      return isOwnColor ? ink.paint(color, opacity) : ink.pen(opacity);
    });
  });
}

/** Far before near. In one plane: the lower layer first, and in a layer, lines and points last. */
function inPaintingOrder(items: readonly Item[], roles: readonly Role[], lens: Lens): number[] {
  const step = 1e-7 * Math.PI * lens.camera.screen.size;
  const depths = items.map((item) => Math.round(farDepthOf(item, lens) / step));
  const isLine = (i: number): number => Number(roles[i] === 'lines' || roles[i] === 'dots');
  return items
    .map((_, i) => i)
    .sort(
      (i, j) => depths[j] - depths[i] || items[i].material.layer - items[j].material.layer || isLine(i) - isLine(j),
    );
}

/** The marks for items that may hide one another. */
export function drawItems(given: readonly Item[], setting: Setting): Mark[] {
  const { style, lens, ink } = setting;
  const isLines = style === 'lines';
  const items = given.filter(({ material }) => !(material.shadowOnly && style !== 'shaded' && style !== 'flat'));
  const areFilled = (!isLines || setting.keepsFills) && items.every((item) => isFlat(item, setting));
  const roles = items
    .map((item) => roleOf(item, setting))
    .map((role) => (role === 'surface' && areFilled ? 'fill' : role));

  const sketch = new Sketch(lens, ink);
  const pending = inPaintingOrder(items, roles, lens).flatMap((i) => sketchItem(sketch, items[i], roles[i], setting));
  const surfaces = items.filter((item, i) => roles[i] === 'surface' && !item.material.shadowOnly);
  if (isLines) pending.unshift(sketchSurfaceLines(sketch, addBodies(sketch, surfaces, FINENESS), setting));
  else if (pending.length > 0) addBodies(sketch, surfaces, 1);
  const shadows = sketch.hide();

  const pictured = isLines ? [] : items.filter((_, i) => roles[i] === 'surface' || roles[i] === 'crowd');
  return [
    ...(pictured.length > 0 ? [setting.pictureOf(pictured)] : []),
    ...pending.flatMap((finish) => finish(shadows)),
  ];
}

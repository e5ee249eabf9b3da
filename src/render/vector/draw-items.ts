// Decides how each item is drawn, and paints those that share a space in order of depth.
import type { Geometry, Outline } from '../../geometry/geometry.ts';
import { wireOf } from '../../geometry/wire.ts';
import type { Item, Material, SurfaceStyle } from '../../scene/frame.ts';
import { type Copy, copiesOf, depthRangeOf, meshOf } from './copies.ts';
import type { Mark, Paint, Picture } from './drawing.ts';
import { isFlatFill, sketchFlatFill } from './flat-fills.ts';
import type { Surface } from './hidden/body.ts';
import { softWireOf } from './hidden/creases.ts';
import type { Lens } from './hidden/lens.ts';
import type { Ink } from './ink.ts';
import { sketchOutline } from './outlines.ts';
import { type Pending, Sketch } from './sketch.ts';
import { type Figure, sketchDots, sketchLines, type Vertices } from './strokes.ts';
import { type LineStyle, sketchSurfaceLines } from './surface-lines.ts';

export type FigureStyle = SurfaceStyle | 'lines';

export const isShaded = (style: FigureStyle): boolean => style === 'shaded' || style === 'flat';

/** With a shaded style, an item of more points or segments than this stays in the picture. */
const MOST_VECTORS = { points: 20_000, lines: 200_000 };
/** Lines show the facets of a curved solid more than shading does, except among many. */
const FINENESS = 2.5;
const MANY_COPIES = 200;

export interface Setting extends LineStyle {
  readonly style: FigureStyle;
  readonly lens: Lens;
  readonly ink: Ink;
  /** The mark for items that only a rasteriser can draw. */
  readonly pictureOf: (items: readonly Item[]) => Picture;
  /** The items are an overlay, so each lies wholly in front of the one before. */
  readonly isPinned: boolean;
}

/** `surface` is drawn by its lines or in the picture, and hides other things; `crowd` is only in the picture. */
type Role = 'surface' | 'crowd' | 'fill' | 'lines' | 'dots' | 'outline';

function roleOf({ geometry, material, instances }: Item, { style }: Setting): Role {
  if (geometry.kind === 'outline') return 'outline';
  if (geometry.kind === 'lines' || geometry.kind === 'points') {
    const count = (geometry.positions.length / 3) * (instances?.count ?? 1);
    if (isShaded(style) && count > MOST_VECTORS[geometry.kind]) return 'crowd';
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

type Drawable = Exclude<Geometry, Outline>;

function verticesOf(geometry: Drawable, copy: Copy, lens: Lens, role: Role): Vertices {
  if (geometry.kind === 'lines' || geometry.kind === 'points') return geometry;
  const mesh = meshOf(geometry, copy, lens, 1);
  return {
    positions: mesh.positions,
    colors: mesh.colors,
    pairs: role === 'surface' ? softWireOf(mesh) : wireOf(mesh),
  };
}

/** Sketches the edges that a material asks for along its mesh: in a line drawing, with the pen. */
function sketchEdges(
  sketch: Sketch,
  { parts, layer }: Figure,
  edges: NonNullable<Material['edges']>,
  role: Role,
): Pending {
  const plain = parts.map(
    ([wire, copy]) =>
      [
        { ...wire, colors: undefined },
        { ...copy, color: edges.color },
      ] as const,
  );
  const figure = { parts: plain, pen: { width: edges.width }, layer };
  return sketchLines(sketch, figure, { hidden: 'removed', withPen: role === 'surface' });
}

function sketchItem(sketch: Sketch, item: Item, role: Role, { lens, style, hidden }: Setting): Pending[] {
  const { geometry, material } = item;
  const { width, dash, layer, edges } = material;
  if (role === 'crowd' || (role === 'surface' && (style !== 'lines' || !edges))) return [];
  const copies = copiesOf(item, lens);
  if (geometry.kind === 'outline') return copies.map((copy) => sketchOutline(sketch, geometry, copy, layer));
  const figure = (): Figure => ({
    parts: copies.map((copy) => [verticesOf(geometry, copy, lens, role), copy]),
    pen: { width, dash },
    layer,
  });
  if (role === 'dots') return [sketchDots(sketch, figure())];
  if (role === 'lines') return [sketchLines(sketch, figure(), { hidden, withPen: false })];
  const isFilled = role === 'fill' && geometry.kind === 'mesh';
  const fills = isFilled ? copies.map((copy) => sketchFlatFill(sketch, geometry, copy, layer)) : [];
  return [...fills, ...(edges ? [sketchEdges(sketch, figure(), edges, role)] : [])];
}

/** The meshes of an item's copies, each with the paint for its lines. */
function surfacesOf(item: Item, { lens, ink, style }: Setting): (Surface & { readonly paint: Paint })[] {
  const { geometry, material } = item;
  if (geometry.kind !== 'mesh' && geometry.kind !== 'solid') return [];
  const copies = copiesOf(item, lens);
  const fineness = style === 'lines' && !material.edges && copies.length < MANY_COPIES ? FINENESS : 1;
  return copies.map((copy) => {
    const { matrix, color, opacity } = copy;
    const mesh = meshOf(geometry, copy, lens, fineness);
    const isOwnColor = material.unlit && !material.texture && !mesh.colors && !mesh.faceColors;
    return {
      mesh,
      matrix,
      opacity,
      layer: material.layer,
      paint: isOwnColor ? ink.paint(color, opacity) : ink.pen(opacity),
    };
  });
}

/** Each item's far depth, in steps so coarse that those in one plane agree, and whether all face the screen. */
function depthsOf(items: readonly Item[], lens: Lens): { depths: number[]; areLevel: boolean } {
  // An irrational step keeps round depths away from where rounding could go either way.
  const step = Math.PI * 1e-7 * lens.camera.screen.size;
  const ranges = items.map((item) => depthRangeOf(item, lens));
  return {
    depths: ranges.map(([, far]) => Math.round(far / step) || 0),
    areLevel: ranges.every(([near, far]) => !(far - near > step)),
  };
}

/** Far before near, where that is exact, as in a 2D figure. Then the lower layer first, and lines and points last. */
function inPaintingOrder(
  items: readonly Item[],
  roles: readonly Role[],
  { depths, areLevel }: ReturnType<typeof depthsOf>,
): number[] {
  const isLine = (i: number): number => Number(roles[i] === 'lines' || roles[i] === 'dots');
  const byLayer = (i: number, j: number): number => items[i].material.layer - items[j].material.layer;
  return items
    .map((_, i) => i)
    .sort((i, j) => (areLevel ? 0 : byLayer(i, j)) || depths[j] - depths[i] || byLayer(i, j) || isLine(i) - isLine(j));
}

/** A solid whose edges are drawn keeps the facets that it has at the figure's size, in a picture that is finer. */
function withFixedEdges(item: Item, lens: Lens): Item {
  const { geometry, material } = item;
  if (geometry.kind !== 'solid' || !material.edges) return item;
  const [copy] = copiesOf(item, lens);
  return copy ? { ...item, geometry: meshOf(geometry, copy, lens, 1) } : item;
}

/** Whether a mesh would say nothing as a mere border, as a colour bar or the swatch of a label. */
function isKey({ geometry, billboard }: Item): boolean {
  return billboard !== undefined || (geometry.kind === 'mesh' && geometry.faceColors !== undefined);
}

/** The marks for items that may hide one another. */
export function drawItems(given: readonly Item[], setting: Setting): Mark[] {
  const { style, lens, ink, isPinned } = setting;
  const isLines = style === 'lines';
  const items = given.filter(({ material }) => !material.shadowOnly || isShaded(style));
  const order = depthsOf(items, lens);
  order.areLevel ||= isPinned;
  const areFilled = (isPinned || !isLines) && order.areLevel && items.every((item) => isFlat(item, setting));
  const isFilled = (item: Item): boolean => areFilled || (isLines && isKey(item) && isFlatFill(item, lens));
  const roles = items.map((item): Role => {
    const role = roleOf(item, setting);
    return role === 'surface' && isFilled(item) ? 'fill' : role;
  });

  const hasVectors = isLines || roles.some((role) => role !== 'surface' && role !== 'crowd');
  const hiding = items.filter((item, i) => hasVectors && roles[i] === 'surface' && !item.material.shadowOnly);
  const surfaces = hiding.flatMap((item) => surfacesOf(item, setting));
  const sketch = new Sketch(lens, ink, surfaces);
  const pending = [
    ...(isLines
      ? [
          sketchSurfaceLines(
            sketch,
            surfaces.map(({ paint }) => paint),
            setting,
          ),
        ]
      : []),
    ...inPaintingOrder(items, roles, order).flatMap((i) => sketchItem(sketch, items[i], roles[i], setting)),
  ];
  const shadows = sketch.hide();

  const pictured = isLines ? [] : items.filter((_, i) => roles[i] === 'surface' || roles[i] === 'crowd');
  return [
    ...(pictured.length > 0 ? [setting.pictureOf(pictured.map((item) => withFixedEdges(item, lens)))] : []),
    ...pending.flatMap((finish) => finish(shadows)),
  ];
}

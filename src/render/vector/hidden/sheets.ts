// Which parts of flat shapes, such as words, lie behind faces. What is left of each is kept as convex pieces.
import type { Body } from './body.ts';
import type { Facet, Hideable } from './facets.ts';
import { clipPolygon } from './lens.ts';

/** Pieces of less area, in square pixels, are crumbs left by rounding. */
const CRUMB = 1e-4;

/** Corners, each x, y and nearness. */
type Polygon = number[][];

interface Piece {
  readonly polygon: Polygon;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

function pieceOf(polygon: Polygon): Piece {
  const [xs, ys] = [polygon.map((p) => p[0]), polygon.map((p) => p[1])];
  return { polygon, left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** Positive if the corners run clockwise on the screen. */
function areaOf(polygon: Polygon): number {
  let twice = 0;
  for (let i = 2; i < polygon.length; i++) {
    const [a, b, c] = [polygon[0], polygon[i - 1], polygon[i]];
    twice += (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
  }
  return twice / 2;
}

/** What is left of a polygon outside the region where all of some linear functions are positive, if they meet. */
function subtract(polygon: Polygon, heights: readonly ((p: number[]) => number)[]): Polygon[] | undefined {
  const insides = [polygon];
  for (const height of heights) {
    insides.push(clipPolygon(insides[insides.length - 1], height));
    if (insides[insides.length - 1].length < 3) return undefined;
  }
  if (areaOf(insides[heights.length]) < CRUMB) return undefined;
  return heights.map((height, i) => clipPolygon(insides[i], (p) => -height(p))).filter((rest) => areaOf(rest) > CRUMB);
}

/** A convex polygon around a flat shape. */
export class Sheet {
  /** What can be seen of it. All run clockwise. */
  private readonly pieces: Piece[];
  private isWhole = true;
  readonly extent: Piece;
  readonly farthest: number;
  private readonly layer: number;

  constructor(polygon: Polygon, layer: number) {
    this.extent = pieceOf(areaOf(polygon) < 0 ? polygon.toReversed() : polygon);
    this.pieces = polygon.length < 3 ? [] : [this.extent];
    this.farthest = Math.min(...polygon.map((p) => p[2]));
    this.layer = layer;
  }

  get isSeen(): boolean {
    return this.pieces.length > 0;
  }

  /** If it is partly hidden, the packed x, y of each piece. */
  get windows(): number[][] | undefined {
    return this.isWhole ? undefined : this.pieces.map(({ polygon }) => polygon.flatMap((p) => p.slice(0, 2)));
  }

  hideBehind(facet: Facet, shadow: Piece): void {
    facet.measure();
    const allowance = facet.body.layer > this.layer ? -facet.rounding : facet.rounding + facet.sag;
    const behind = (p: number[]): number => facet.nearnessAt(p[0], p[1]) - p[2] - allowance;
    if (!this.extent.polygon.some((p) => behind(p) > 0)) return;
    const inside = shadow.polygon.map((a, i) => {
      const b = shadow.polygon[(i + 1) % 3];
      return (p: number[]): number => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    });
    const { pieces } = this;
    for (let i = pieces.length - 1; i >= 0; i--) {
      const rest = overlap(pieces[i], shadow) && subtract(pieces[i].polygon, [...inside, behind]);
      if (!rest) continue;
      pieces[i] = pieces[pieces.length - 1];
      pieces.pop();
      pieces.push(...rest.map(pieceOf));
      this.isWhole = false;
    }
  }
}

function overlap(a: Omit<Piece, 'polygon'>, b: Omit<Piece, 'polygon'>): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export class Sheets implements Hideable {
  private readonly all: readonly Sheet[];
  /** Those that the body in hand may cover. */
  private near: readonly Sheet[] = [];

  constructor(sheets: readonly Sheet[]) {
    this.all = sheets;
  }

  meets({ opacity }: Body, [left, top, right, bottom, nearest]: Float64Array): boolean {
    const extent = { left, top, right, bottom };
    const mayCover = (sheet: Sheet): boolean => sheet.farthest <= nearest && overlap(sheet.extent, extent);
    this.near = opacity < 1 ? [] : this.all.filter(mayCover);
    return this.near.length > 0;
  }

  hideBehind(facet: Facet): void {
    const { points, a, b, c } = facet;
    const extent = {
      left: Math.min(points[a], points[b], points[c]),
      top: Math.min(points[a + 1], points[b + 1], points[c + 1]),
      right: Math.max(points[a], points[b], points[c]),
      bottom: Math.max(points[a + 1], points[b + 1], points[c + 1]),
    };
    for (const sheet of this.near) {
      if (!sheet.isSeen || !overlap(sheet.extent, extent)) continue;
      sheet.hideBehind(facet, pieceOf([a, b, c].map((at) => [points[at], points[at + 1]])));
    }
  }
}

// A Frame with its depth resolved: flat marks, painted in order. Lengths are pixels, with Y down.
import type { Outline } from '../../geometry/geometry.ts';
import type { LinearRgb } from '../../math/color.ts';
import type { Backdrop, Frame, Size, View } from '../../scene/frame.ts';

export interface Paint {
  readonly color: LinearRgb;
  readonly opacity: number;
}

/** Packed x, y. One that ends where it starts is closed. */
export type Polyline = readonly number[];

/** Takes x, y to a·x + c·y + e, b·x + d·y + f, as in SVG and PDF. */
export type Affine = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const UNMOVED: Affine = [1, 0, 0, 1, 0, 0];

export interface Pen {
  readonly width: number;
  readonly dash?: readonly number[];
  /** The paths are translucent pieces of longer lines, so round ends would overlap as beads. */
  readonly squareEnds?: boolean;
}

export interface Strokes extends Pen {
  readonly kind: 'strokes';
  readonly paint: Paint;
  readonly paths: readonly Polyline[];
  /** For the lines of surfaces, whether they can be seen. */
  readonly role?: 'visible' | 'hidden';
}

export interface Dot {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly paint: Paint;
}

export interface Dots {
  readonly kind: 'dots';
  readonly dots: readonly Dot[];
}

export interface Fill {
  readonly kind: 'fill';
  readonly paint: Paint;
  readonly outline: Outline;
  readonly matrix: Affine;
  /** For one that is partly hidden, convex polygons through which it shows. They run clockwise. */
  readonly windows?: readonly Polyline[];
  /** What it says, and where: `box` takes the unit square to the text's, from its top left corner. */
  readonly label?: { readonly text: string; readonly box: Affine };
}

/** What only a rasteriser can draw. It fills the panel. */
export interface Picture {
  readonly kind: 'picture';
  readonly frame: Frame;
}

export type Mark = Strokes | Dots | Fill | Picture;

/** A view, or the overlay. Its marks are measured from its own top left corner. */
export interface Panel extends Pick<View, 'id' | 'rect' | 'background' | 'opacity' | 'blend' | 'channels'> {
  readonly marks: readonly Mark[];
}

export interface Drawing {
  readonly size: Size;
  readonly background: Backdrop;
  readonly panels: readonly Panel[];
}

/** Packed x, y after a map. */
export function mapPoints([a, b, c, d, e, f]: Affine, points: ArrayLike<number>): number[] {
  const mapped: number[] = [];
  for (let at = 0; at < points.length; at += 2) {
    mapped.push(a * points[at] + c * points[at + 1] + e, b * points[at] + d * points[at + 1] + f);
  }
  return mapped;
}

// Marks are made in two steps: each is first put on a Sketch, and finished once that knows what is hidden.
import type { Mat4 } from '../../math/mat4.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { Mark, Paint } from './drawing.ts';
import { Blind } from './hidden/blind.ts';
import { type Body, bodyOf, type Surface } from './hidden/body.ts';
import { streamFacets } from './hidden/facets.ts';
import { type Lens, polygonOnScreen } from './hidden/lens.ts';
import { type Placing, Segments, type Source, STRIDE } from './hidden/segments.ts';
import { Shadows, type StretchVisitor } from './hidden/shadows.ts';
import { Sheet, Sheets } from './hidden/sheets.ts';
import type { Ink } from './ink.ts';
import { listFor } from './lists.ts';

export interface Painted extends Source {
  readonly paint: Paint;
}

/** Finishes some marks. */
export type Pending = (shadows: Shadows) => Mark[];

export class Sketch {
  readonly lens: Lens;
  readonly ink: Ink;
  readonly segments: Segments<Painted> = new Segments();
  private readonly sheets: Sheet[] = [];
  /** Those that may be seen, and so may hide something. */
  readonly unhidden: readonly Body[];
  readonly bodies: readonly Body[];
  readonly blind: Blind;

  constructor(lens: Lens, ink: Ink, surfaces: readonly Surface[]) {
    this.lens = lens;
    this.ink = ink;
    this.bodies = surfaces.map((surface, index) => bodyOf(surface, index, lens));
    this.blind = new Blind(this.bodies, lens);
    this.unhidden = this.bodies.filter(({ bounds }) => !this.blind.hides(bounds));
  }

  /** For points that `matrix` takes to the world, of lines that are cut off `margin` pixels outside the view. */
  placing(matrix: Mat4, margin: number): Placing {
    return { matrix: this.lens.clipMatrix(matrix), walls: this.lens.walls(margin) };
  }

  /** Adds a convex polygon, in clip space, around some flat shape. */
  addSheet(corners: number[][], layer: number): Sheet {
    const sheet = new Sheet(polygonOnScreen(corners, this.lens.walls(2)), layer);
    this.sheets.push(sheet);
    return sheet;
  }

  /** Works out what the bodies hide of all else. */
  hide(): Shadows {
    const shadows = new Shadows(this.segments);
    if (this.segments.count + this.sheets.length > 0)
      streamFacets(this.unhidden, this.lens, [shadows, new Sheets(this.sheets)]);
    return shadows;
  }

  /** What is seen of a range of segments, and if wanted what is not: for each paint, packed ends. */
  stretches(
    shadows: Shadows,
    [first, end]: Vec2,
    keepsHidden: boolean,
  ): Record<'shown' | 'covered', Map<Paint, number[]>> {
    const { ends, sources } = this.segments;
    const [shown, covered] = [new Map<Paint, number[]>(), new Map<Paint, number[]>()];
    let segment = first;
    // Neighbouring stretches nearly always go in the same list.
    let latest: { paint: Paint; light: number; list: number[] } | undefined;
    const visit: StretchVisitor = (from, to, light) => {
      if (light === 0 && !keepsHidden) return;
      const { paint } = sources[segment];
      if (latest?.paint !== paint || latest.light !== light) {
        const list = light > 0 ? listFor(shown, this.ink.dimmed(paint, light)) : listFor(covered, paint);
        latest = { paint, light, list };
      }
      pushStretch(latest.list, ends, segment, from, to);
    };
    for (; segment < end; segment++) shadows.eachStretch(segment, visit);
    return { shown, covered };
  }
}

/** Appends a stretch of one of some packed segments to others, without its nearness. */
export function pushStretch(target: number[], ends: Float64Array, segment: number, from: number, to: number): void {
  const at = segment * STRIDE;
  const dx = ends[at + 3] - ends[at];
  const dy = ends[at + 4] - ends[at + 1];
  target.push(ends[at] + from * dx, ends[at + 1] + from * dy, 0, ends[at] + to * dx, ends[at + 1] + to * dy, 0);
}

// The lines that stand for surfaces in a line drawing.
import type { Bounds } from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { withoutBlemishes } from './blemishes.ts';
import type { Paint, Pen, Polyline, Strokes } from './drawing.ts';
import type { Body } from './hidden/body.ts';
import { curvatureOf } from './hidden/curvature.ts';
import { selfCutsOf, traceCuts } from './hidden/cuts.ts';
import { type Emit, traceFeatures } from './hidden/features.ts';
import { eachFreshStretch } from './hidden/overlaps.ts';
import { STRIDE } from './hidden/segments.ts';
import { joinSegments } from './paths.ts';
import { type Painted, type Pending, pushStretch, type Sketch } from './sketch.ts';

export interface LineStyle {
  /** The width of the lines of surfaces. */
  readonly width: number;
  readonly hidden: 'removed' | 'dashed';
}

/** The lighter, dashed line that stands for a hidden one of some width. */
export function hiddenPen(width: number): Pen {
  return { width: 0.6 * width, dash: [3.5 * width, 3 * width] };
}

function addBodyLines(sketch: Sketch, body: Body, paint: Paint, scratch: Float64Array): void {
  const placing = sketch.placing(body.matrix, 0);
  const unknown: Painted = { on: [body.index], layer: body.layer, paint };
  // Lines at the back of something translucent are dimmed by its front, which has to be worked out.
  const sources: Record<'clear' | 'buried', Painted> = {
    clear: { ...unknown, known: 'clear' },
    buried: body.opacity < 1 ? unknown : { ...unknown, known: 'buried' },
  };
  const proxy: Painted = { ...unknown, fit: 'exact', isProxy: true };
  const emit: Emit = (ends, known) => {
    if (known !== 'lifted') sketch.segments.add(ends, 0, 1, placing, known ? sources[known] : unknown);
    else if (sketch.segments.add(ends, 0, 1, placing, sources.clear))
      sketch.segments.addProxy(ends, 2, 3, placing, proxy);
  };
  traceFeatures(body, emit, scratch);
  const cuts = selfCutsOf(body.mesh);
  for (let end = 0; end < cuts.length / 3; end += 2) sketch.segments.add(cuts, end, end + 1, placing, unknown);
}

/** Joins the segments of each paint. The earlier of two that coincide is drawn. */
function strokesOf(
  lists: readonly (readonly [Omit<Strokes, 'paths'>, number[]])[],
  mend: (paths: readonly Polyline[]) => readonly Polyline[],
): Strokes[] {
  const ends = new Float64Array(lists.reduce((sum, [, list]) => sum + list.length, 0));
  const owners = new Uint32Array(ends.length / STRIDE);
  let at = 0;
  for (const [index, [, list]] of lists.entries()) {
    ends.set(list, at);
    owners.fill(index, at / STRIDE, (at + list.length) / STRIDE);
    at += list.length;
  }
  const fresh = lists.map((): number[] => []);
  eachFreshStretch(ends, (segment, from, to) => pushStretch(fresh[owners[segment]], ends, segment, from, to));
  return lists
    .map(([strokes], index) => ({ ...strokes, paths: mend(joinSegments(fresh[index])) }))
    .filter(({ paths }) => paths.length > 0);
}

/** Sketches the silhouettes, creases, borders and cuts of all the bodies, which have a paint each. */
export function sketchSurfaceLines(sketch: Sketch, paints: readonly Paint[], { width, hidden }: LineStyle): Pending {
  const { segments } = sketch;
  const bodies = hidden === 'dashed' ? sketch.bodies : sketch.unhidden;
  const first = segments.count;
  const scratch = new Float64Array(bodies.reduce((most, { mesh }) => Math.max(most, mesh.positions.length / 3), 0));
  for (const body of bodies) addBodyLines(sketch, body, paints[body.index], scratch);
  const world = sketch.placing(mat.IDENTITY, 0);
  const isUnwanted = (bounds: Bounds): boolean => hidden === 'removed' && sketch.blind.hides(bounds);
  traceCuts(bodies, isUnwanted, (a, b, cuts) => {
    const paint = paints[(a.opacity < b.opacity ? a : b).index];
    const source = { on: [a.index, b.index], layer: Math.max(a.layer, b.layer), paint };
    for (let end = 0; end < cuts.length / 3; end += 2) segments.add(cuts, end, end + 1, world, source);
  });
  const end = segments.count;
  const isCurved = bodies.some(({ mesh }) => curvatureOf(mesh).senses.some(Boolean));

  return (shadows) => {
    const { shown, covered } = sketch.stretches(shadows, [first, end], hidden === 'dashed');
    const listsOf = (
      lists: Map<Paint, number[]>,
      role: Strokes['role'],
      pen: Pen,
    ): [Omit<Strokes, 'paths'>, number[]][] =>
      [...lists]
        .sort(([a], [b]) => b.opacity - a.opacity)
        .map(([paint, list]) => [{ kind: 'strokes', paint, role, ...pen }, list]);
    const lists = [...listsOf(shown, 'visible', { width }), ...listsOf(covered, 'hidden', hiddenPen(width))];
    return strokesOf(lists, isCurved ? withoutBlemishes : (paths) => paths).reverse();
  };
}

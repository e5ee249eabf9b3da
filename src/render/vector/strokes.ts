// The user's own lines and points, and meshes that are drawn as such.
import type { Positions } from '../../geometry/geometry.ts';
import * as vec from '../../math/vec3.ts';
import { type Copy, tinted } from './copies.ts';
import type { Dot, Paint, Pen, Strokes } from './drawing.ts';
import { STRIDE } from './hidden/segments.ts';
import type { Ink } from './ink.ts';
import { joinSegments } from './paths.ts';
import type { Painted, Pending, Sketch } from './sketch.ts';
import { hiddenPen, type LineStyle } from './surface-lines.ts';

/** The greatest change of colour or opacity that one stroke stands for. */
const SHADE_STEP = 1 / 32;

export interface Vertices {
  readonly positions: Positions;
  readonly colors?: Float32Array;
  readonly opacities?: Float32Array;
  /** Multiply the width of dots. */
  readonly sizes?: Float32Array;
  /** The vertices that lines join, two by two. Without them, each is joined to the next. */
  readonly pairs?: Uint32Array;
}

export interface Figure {
  readonly parts: readonly (readonly [Vertices, Copy])[];
  readonly pen: Pen;
  readonly layer: number;
}

function sourceOf(paint: Paint, layer: number, fit: Painted['fit'] = 'loose'): Painted {
  return { on: [], fit, layer, paint };
}

/** Adds a segment whose ends differ in colour or opacity, as pieces of one paint each. */
function addShaded(
  ink: Ink,
  [vertices, copy]: Figure['parts'][number],
  a: number,
  b: number,
  add: (ends: number[], paint: Paint) => void,
): void {
  const { positions, colors, opacities } = vertices;
  const [from, to] = [tinted(copy.color, colors, a), tinted(copy.color, colors, b)];
  const [fromOpacity, toOpacity] = [opacities?.[a] ?? 1, opacities?.[b] ?? 1];
  const change = Math.max(Math.min(1, vec.distance(from, to)), Math.abs(toOpacity - fromOpacity));
  const pieces = Math.max(1, Math.ceil(change / SHADE_STEP));
  const at = (t: number): vec.Vec3 => vec.mix(vec.read(positions, a), vec.read(positions, b), t);
  for (let i = 0; i < pieces; i++) {
    const middle = (i + 0.5) / pieces;
    const opacity = copy.opacity * (fromOpacity + (toOpacity - fromOpacity) * middle);
    add([...at(i / pieces), ...at((i + 1) / pieces)], ink.paint(vec.mix(from, to, middle), opacity));
  }
}

/** Sketches lines, in their own colours or `withPen`. */
export function sketchLines(
  sketch: Sketch,
  { parts, pen, layer }: Figure,
  { hidden, withPen }: Pick<LineStyle, 'hidden'> & { readonly withPen: boolean },
): Pending {
  const { segments } = sketch;
  const ink = sketch.ink.forColors(parts[0]?.[0].colors);
  const first = segments.count;
  for (const part of parts) {
    const [{ positions, colors, opacities, pairs }, copy] = part;
    const placing = sketch.placing(copy.matrix, pen.width / 2);
    const own = withPen ? ink.pen(copy.opacity) : ink.paint(copy.color, copy.opacity);
    const plain = sourceOf(own, layer, pairs ? 'exact' : 'loose');
    const addPiece = (ends: number[], paint: Paint): boolean => segments.add(ends, 0, 1, placing, { ...plain, paint });
    const count = pairs ? pairs.length / 2 : positions.length / 3 - 1;
    for (let i = 0; i < count; i++) {
      const a = pairs ? pairs[2 * i] : i;
      const b = pairs ? pairs[2 * i + 1] : i + 1;
      if (colors || opacities) addShaded(ink, part, a, b, addPiece);
      else segments.add(positions, a, b, placing, plain);
    }
  }
  const end = segments.count;
  const isShaded = parts.some(([{ colors, opacities }]) => colors || opacities);

  return (shadows) => {
    const { shown, covered } = sketch.stretches(shadows, [first, end], hidden === 'dashed');
    const strokesOf = (lists: Map<Paint, number[]>, style: Pen & Pick<Strokes, 'role'>): Strokes[] =>
      Array.from(lists, ([paint, list]): Strokes => {
        const squareEnds = isShaded && paint.opacity < 1 && !style.dash;
        return { kind: 'strokes', paint, paths: joinSegments(list), squareEnds, ...style };
      }).filter(({ paint, paths }) => paint.opacity > 0 && paths.length > 0);
    return [...strokesOf(covered, { ...hiddenPen(pen.width), role: 'hidden' }), ...strokesOf(shown, pen)];
  };
}

/** Sketches dots. Each is seen whole or not at all, as its centre is. */
export function sketchDots(sketch: Sketch, { parts, pen, layer }: Figure): Pending {
  const { segments } = sketch;
  const ink = sketch.ink.forColors(parts[0]?.[0].colors);
  const first = segments.count;
  const widths: number[] = [];
  for (const [{ positions, colors, opacities, sizes }, copy] of parts) {
    const largest = sizes?.reduce((most, size) => Math.max(most, size || 0), 0) ?? 1;
    const placing = sketch.placing(copy.matrix, (pen.width * largest) / 2);
    const plain = sourceOf(ink.paint(copy.color, copy.opacity), layer);
    for (let i = 0; i < positions.length / 3; i++) {
      const paint =
        (colors || opacities) && ink.paint(tinted(copy.color, colors, i), copy.opacity * (opacities?.[i] ?? 1));
      const isInView = segments.add(positions, i, i, placing, paint ? sourceOf(paint, layer) : plain);
      if (isInView) widths.push(pen.width * (sizes?.[i] ?? 1));
    }
  }

  return (shadows) => {
    const { ends, sources } = segments;
    const dots: Dot[] = [];
    const nearness = (i: number): number => Math.fround(ends[(first + i) * STRIDE + 2]);
    for (const i of widths.map((_, index) => index).sort((a, b) => nearness(a) - nearness(b))) {
      const at = (first + i) * STRIDE;
      shadows.eachStretch(first + i, (_from, _to, light) => {
        const paint = ink.dimmed(sources[first + i].paint, light);
        if (paint.opacity > 0 && widths[i] > 0) dots.push({ x: ends[at], y: ends[at + 1], width: widths[i], paint });
      });
    }
    return dots.length > 0 ? [{ kind: 'dots', dots }] : [];
  };
}

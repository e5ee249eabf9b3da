// What setting a string gives. Lengths are in ems, with the origin at the left end of the last line's baseline.
import type { Outline } from '../../geometry/geometry.ts';
import type { Color } from '../../math/color.ts';

/** Takes x, y to `a x + c y + e`, `b x + d y + f`. */
export type Affine = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Glyph {
  /** The same for like symbols, in any string and at any size: the characters that it shows. */
  readonly symbol: string;
  /** Shared by every use of this glyph. */
  readonly shape: Outline;
  readonly place: Affine;
  /** The index of what it draws in `Run.tokens`. */
  readonly token: number;
  /** Set by TeX's own `\color`. */
  readonly color?: Color;
}

/** Glyphs in their places. */
export interface Run {
  /** In reading order, without spaces. */
  readonly glyphs: readonly Glyph[];
  /** What it says: characters of text, and the symbols and structure of formulas. Terms are sought in these. */
  readonly tokens: readonly string[];
  /** The width. With the next two it gives a box that does not jitter as digits change. */
  readonly advance: number;
  readonly ascent: number;
  /** Positive below the baseline. */
  readonly descent: number;
  /** The characters that no font has. */
  readonly missing: readonly string[];
}

export interface Typeset extends Run {
  /** All the glyphs as one region. */
  readonly outline: Outline;
}

export function compose([a, b, c, d, e, f]: Affine, [g, h, i, j, k, l]: Affine): Affine {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** A shape in its place, which need not be a symbol. */
export type Stamp = Pick<Glyph, 'shape' | 'place'> & Partial<Pick<Glyph, 'symbol' | 'token'>>;

const stamps = new WeakMap<Outline, readonly Stamp[]>();

/** What `outlineOf` made an outline from, if it did. */
export function stampsOf(outline: Outline): readonly Stamp[] | undefined {
  return stamps.get(outline);
}

export function outlineOf(glyphs: readonly Stamp[], text?: string): Outline {
  const verbs = new Uint8Array(glyphs.reduce((sum, { shape }) => sum + shape.verbs.length, 0));
  const points = new Float64Array(glyphs.reduce((sum, { shape }) => sum + shape.points.length, 0));
  let [verb, at] = [0, 0];
  const characters = new Uint32Array(2 * glyphs.length);
  for (const [index, { shape, place, token = index }] of glyphs.entries()) {
    const [a, b, c, d, e, f] = place;
    verbs.set(shape.verbs, verb);
    verb += shape.verbs.length;
    for (let i = 0; i < shape.points.length; i += 2) {
      points[at++] = a * shape.points[i] + c * shape.points[i + 1] + e;
      points[at++] = b * shape.points[i] + d * shape.points[i + 1] + f;
    }
    [characters[2 * index], characters[2 * index + 1]] = [token, at];
  }
  const outline: Outline = { kind: 'outline', verbs, points, text, characters };
  stamps.set(outline, glyphs);
  return outline;
}

export interface PlacedRun {
  readonly run: Run;
  readonly x: number;
  readonly y: number;
}

/** Several runs as one. */
function gather(parts: readonly PlacedRun[]): Run {
  const glyphs: Glyph[] = [];
  const tokens: string[] = [];
  let [advance, ascent, descent] = [0, 0, 0];
  for (const { run, x, y } of parts) {
    for (const glyph of run.glyphs) {
      glyphs.push({ ...glyph, place: compose([1, 0, 0, 1, x, y], glyph.place), token: tokens.length + glyph.token });
    }
    for (const token of run.tokens) tokens.push(token);
    advance = Math.max(advance, x + run.advance);
    ascent = Math.max(ascent, run.ascent + y);
    descent = Math.max(descent, run.descent - y);
  }
  return { glyphs, tokens, advance, ascent, descent, missing: [...new Set(parts.flatMap(({ run }) => run.missing))] };
}

/** Runs side by side on one baseline. */
export function inRow(runs: readonly Run[]): Run {
  if (runs.length === 1) return runs[0];
  let x = 0;
  return gather(
    runs.map((run) => {
      x += run.advance;
      return { run, x: x - run.advance, y: 0 };
    }),
  );
}

/** The least room between lines, and the room between baselines for ordinary text. */
const [LEAST_GAP, LEADING] = [0.1, 1.25];

/** Lines one below another. `align` is 0 for flush left and 1 for flush right; `spacing` multiplies the leading. */
export function inColumn(lines: readonly Run[], align: number, spacing: number): Run {
  if (lines.length === 1) return lines[0];
  const width = lines.reduce((most, line) => Math.max(most, line.advance), 0);
  const baselines = lines.map(() => 0);
  for (let i = lines.length - 2; i >= 0; i--) {
    baselines[i] = baselines[i + 1] + spacing * Math.max(LEADING, lines[i].descent + lines[i + 1].ascent + LEAST_GAP);
  }
  return gather(lines.map((run, i) => ({ run, x: align * (width - run.advance), y: baselines[i] })));
}

// One font file, shaped by HarfBuzz.
import { type Outline, Verb } from '../../geometry/geometry.ts';
import { KinoraError } from '../../math/error.ts';
import { Path } from './path.ts';
import type { Glyph, Run } from './typeset.ts';

type HarfBuzz = typeof import('harfbuzzjs');

const VERBS: Readonly<Record<string, number>> = { M: Verb.move, L: Verb.line, Q: Verb.quadratic, C: Verb.cubic };

/** Room below the baseline, and as much above the capitals, so that the middle of a line's box is theirs. */
const LINE_MARGIN = 0.21;

export class Face {
  readonly #harfBuzz: HarfBuzz;
  readonly #font: InstanceType<HarfBuzz['Font']>;
  readonly #buffer: InstanceType<HarfBuzz['Buffer']>;
  readonly #features: InstanceType<HarfBuzz['Feature']>[];
  readonly #unit: number;
  readonly #ascent: number;
  readonly #shapes = new Map<number, Outline>();

  /** `file` is what messages call it. */
  static async open(bytes: Uint8Array, file: string): Promise<Face> {
    return new Face(await import('harfbuzzjs'), bytes, file);
  }

  private constructor(harfBuzz: HarfBuzz, bytes: Uint8Array, file: string) {
    const face = new harfBuzz.Face(new harfBuzz.Blob(bytes));
    if (!face.referenceTable('cmap')) {
      const isWebFont = String.fromCharCode(...bytes.subarray(0, 3)) === 'wOF';
      throw new KinoraError(`${file} is ${isWebFont ? 'a compressed web font' : 'not a font, or is damaged'}.`, {
        remedy: 'Give a TrueType or OpenType file: .ttf, .otf or .ttc.',
      });
    }
    this.#harfBuzz = harfBuzz;
    this.#font = new harfBuzz.Font(face);
    this.#buffer = new harfBuzz.Buffer();
    // Inter's contextual forms would turn "->" into an arrow and the x of "2x3" into a times sign.
    this.#features = [new harfBuzz.Feature('calt', 0)];
    this.#unit = 1 / face.upem;
    this.#ascent = this.#font.getMetricPositionWithFallback(harfBuzz.MetricsTag.CAP_HEIGHT) * this.#unit + LINE_MARGIN;
  }

  has(characters: string): boolean {
    return [...characters].every((character) => this.#font.nominalGlyph(character.codePointAt(0) ?? 0));
  }

  /** Sets text that runs in one direction. */
  shape(text: string): Run {
    const [buffer, unit] = [this.#buffer, this.#unit];
    buffer.clearContents();
    buffer.addText(text);
    buffer.guessSegmentProperties();
    this.#harfBuzz.shape(this.#font, buffer, [...this.#features, ...this.#tabularFigures(text)]);
    const [infos, positions] = [buffer.getGlyphInfos(), buffer.getGlyphPositions()];
    const starts = [...new Set(infos.map(({ cluster }) => cluster))].sort((a, b) => a - b);
    const symbols = new Map(starts.map((start, i) => [start, text.slice(start, starts[i + 1])]));
    const glyphs: Glyph[] = [];
    const missing: string[] = [];
    let x = 0;
    for (const [i, { codepoint: id, cluster }] of infos.entries()) {
      const { xAdvance, xOffset, yOffset } = positions[i];
      const [shape, symbol = ''] = [this.#shapeOf(id), symbols.get(cluster)];
      if (id === 0) missing.push(symbol);
      if (shape.verbs.length > 0) {
        glyphs.push({ symbol, shape, place: [1, 0, 0, 1, (x + xOffset) * unit, yOffset * unit], token: cluster });
      }
      x += xAdvance;
    }
    glyphs.sort((a, b) => a.token - b.token);
    return { glyphs, tokens: text.split(''), advance: x * unit, ascent: this.#ascent, descent: LINE_MARGIN, missing };
  }

  /** Digits of one width, so that a live number stands still. Asked for everywhere, it would also widen punctuation. */
  #tabularFigures(text: string): InstanceType<HarfBuzz['Feature']>[] {
    return [...text.matchAll(/\d+/g)].map(
      ({ index, 0: digits }) => new this.#harfBuzz.Feature('tnum', 1, index, index + digits.length),
    );
  }

  #shapeOf(id: number): Outline {
    let shape = this.#shapes.get(id);
    if (!shape) {
      const path = new Path();
      for (const { type, values } of this.#font.glyphToJson(id)) {
        if (type in VERBS)
          path.add(
            VERBS[type],
            values.map((value) => value * this.#unit),
          );
      }
      shape = path.toOutline();
      this.#shapes.set(id, shape);
    }
    return shape;
  }
}

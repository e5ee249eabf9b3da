// From strings to outlines, without waiting: whatever that takes is loaded while the take opens.
import { mustBe } from '../../math/check.ts';
import type { Pen } from '../content.ts';
import type { Host } from '../host.ts';
import type { Face } from './face.ts';
import { type FontChoice, loadFaces, shapeLine } from './fonts.ts';
import { parseMarkup } from './markup.ts';
import { inColumn, inRow, outlineOf, type Typeset } from './typeset.ts';

export interface TypesetterNeeds extends FontChoice {
  /** Strings that it will be given. TeX is loaded if any has a formula between dollars. */
  readonly strings?: readonly string[];
  /** Loads all of TeX, for formulas that are not known yet. */
  readonly tex?: boolean;
}

export class Typesetter {
  readonly #faces: readonly Face[];
  readonly #known = new Map<string, Typeset>();

  constructor(faces: readonly Face[]) {
    this.#faces = faces;
  }

  set(source: string): Typeset {
    let typeset = this.#known.get(source);
    if (!typeset) {
      if (source.length > 20_000) throw mustBe('the length of a text', 'at most 20,000', source.length);
      const lines = parseMarkup(source, true).map((spans) =>
        inRow(spans.map((it) => shapeLine(this.#faces, it.source))),
      );
      const run = inColumn(lines, 0.5, 1);
      typeset = { ...run, outline: outlineOf(run.glyphs, source) };
      this.#known.set(source, typeset);
    }
    return typeset;
  }
}

/** For `Content.load`. */
export async function loadTypesetter(host: Host, needs: TypesetterNeeds = {}): Promise<Typesetter> {
  return new Typesetter(await loadFaces(host, needs));
}

export function warnOfMissing(pen: Pen, { missing }: Typeset): void {
  for (const symbol of missing) {
    const codes = [...symbol].map((it) => `U+${it.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`);
    pen.warn(
      `no font has the character ${JSON.stringify(symbol)} (${codes.join(' ')}), so a box stands for it.`,
      "Name a font file that has it: { font: 'NotoSans.ttf' }.",
    );
  }
}

// Picks terms out of what has been set. They are matched by their symbols and structure, so spaces and braces make no
// difference, and marking one never moves a glyph.
import type { Outline } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Color } from '../../math/color.ts';
import { type Glyph, outlineOf, type Typeset } from './typeset.ts';

/** The owner of the glyphs that are in no term. */
export const REST = -1;

/** Glyphs of one colour in one term. */
export interface Piece {
  readonly glyphs: readonly Glyph[];
  readonly outline: Outline;
  readonly color?: Color;
}

/** Where each occurrence of a term starts. */
export function findTerm(tokens: readonly string[], term: readonly string[]): number[] {
  const starts: number[] = [];
  for (let start = 0; term.length > 0 && start + term.length <= tokens.length; start++) {
    if (term.every((token, i) => token === tokens[start + i])) starts.push(start);
  }
  return starts;
}

/** For each token, the index of its term. Of two that overlap, the shorter has it. */
function ownersOf(tokens: readonly string[], terms: readonly (readonly string[])[]): number[] {
  const owners = tokens.map(() => REST);
  for (const [index, term] of [...terms.entries()].sort((a, b) => b[1].length - a[1].length)) {
    for (const start of findTerm(tokens, term)) owners.fill(index, start, start + term.length);
  }
  return owners;
}

const whole = byIdentity((typeset: Typeset) => new Pieces(typeset, []));

/** A typeset string, shared out among its terms. */
export class Pieces {
  readonly typeset: Typeset;
  readonly #byOwner = new Map<number, Piece[]>();

  static of(typeset: Typeset, terms: readonly (readonly string[])[]): Pieces {
    return terms.length === 0 ? whole(typeset) : new Pieces(typeset, terms);
  }

  constructor(typeset: Typeset, terms: readonly (readonly string[])[]) {
    this.typeset = typeset;
    const owners = terms.length > 0 ? ownersOf(typeset.tokens, terms) : [];
    const groups = new Map<string, Glyph[]>();
    for (const glyph of typeset.glyphs) {
      const key = `${owners[glyph.token] ?? REST} ${glyph.color?.toLinear() ?? ''}`;
      if (!groups.get(key)?.push(glyph)) groups.set(key, [glyph]);
    }
    for (const [index, glyphs] of [...groups.values()].entries()) {
      const [{ token, color }] = glyphs;
      // A search of an SVG or a PDF finds the whole text, once.
      const text = index === 0 ? typeset.outline.text : undefined;
      const outline = groups.size === 1 ? typeset.outline : outlineOf(glyphs, text);
      const owner = owners[token] ?? REST;
      this.#byOwner.set(owner, [...this.ownedBy(owner), { glyphs, outline, color }]);
    }
  }

  /** `owner` is a term's index, or `REST`. */
  ownedBy(owner: number): readonly Piece[] {
    return this.#byOwner.get(owner) ?? [];
  }
}

// From strings to outlines, without waiting: whatever that takes is loaded while the take opens.
import { byIdentity } from '../../geometry/memo.ts';
import { mustBe } from '../../math/check.ts';
import { describe, KinoraError } from '../../math/error.ts';
import type { Pen } from '../content.ts';
import type { Host } from '../host.ts';
import type { Face } from './face.ts';
import { type FontChoice, loadFaces, shapeLine } from './fonts.ts';
import { hasFormula, parseMarkup, type Span, withoutDelimiters, wrapLine } from './markup.ts';
import { checkBackslashes } from './tex/fault.ts';
import { inColumn, inRow, outlineOf, type Run, type Typeset } from './typeset.ts';

/** What tex/engine.ts gives. It is spelt out so that the package's declarations do not lead to MathJax's. */
interface TexEngine {
  setFormula(source: string, display: boolean, fallback: (text: string) => Run): Run;
}

export interface SetOptions {
  /** `'mixed'` unless given: text with TeX between dollars. */
  readonly markup?: 'plain' | 'mixed' | 'tex';
  /** Of several lines: 0 is flush left and 1 flush right. They are centred unless told. */
  readonly align?: number;
  /** Multiplies the room between lines. */
  readonly lineSpacing?: number;
  /** The width in ems at which lines break. Centred lines are evened out. */
  readonly wrap?: number;
}

export interface TypesetterNeeds extends FontChoice, Pick<SetOptions, 'markup'> {
  /** Strings that it will be given. TeX is loaded if any has a formula, and a mistake in one is reported at once. */
  readonly strings?: readonly string[];
  /** Loads all of TeX, for formulas that are not known yet. */
  readonly tex?: boolean;
}

const LONGEST_TEXT = 20_000;
/** A live number says something new in each frame, so the strings least lately used are let go. */
const MOST_REMEMBERED = 2000;

export function needsTex(source: string, markup: SetOptions['markup'] = 'mixed'): boolean {
  return markup === 'tex' || (markup === 'mixed' && hasFormula(source));
}

export class Typesetter {
  readonly #faces: readonly Face[];
  readonly #known: Map<string, Typeset>;
  readonly #tex: TexEngine | undefined;

  constructor(faces: readonly Face[], known: Map<string, Typeset>, tex?: TexEngine) {
    this.#faces = faces;
    this.#known = known;
    this.#tex = tex;
  }

  /** The same string gives the same object. */
  set(source: string, { markup = 'mixed', align = 0.5, lineSpacing = 1, wrap = Infinity }: SetOptions = {}): Typeset {
    if (source.length > LONGEST_TEXT) throw mustBe('the length of a text', 'at most 20,000 characters', source.length);
    if (!this.#tex && needsTex(source, markup)) {
      throw new KinoraError(
        `${describe(source)} has a formula, but TeX was not loaded, since the text began with none.`,
        {
          remedy: 'Give it the option { math: true }, or { math: false } if its dollars are only dollars.',
        },
      );
    }
    const key = `${markup} ${align} ${lineSpacing} ${wrap} ${source}`;
    let typeset = this.#known.get(key);
    if (typeset) this.#known.delete(key);
    else {
      const run = inColumn(this.#linesOf(source, { markup, wrap, align }), align, lineSpacing);
      typeset = { ...run, outline: outlineOf(run.glyphs, source) };
    }
    this.#known.set(key, typeset);
    if (this.#known.size > MOST_REMEMBERED) this.#known.delete(this.#known.keys().next().value as string);
    return typeset;
  }

  #linesOf(source: string, { markup, wrap = Infinity, align }: SetOptions): Run[] {
    if (markup === 'tex' || (markup === 'mixed' && source.includes('$'))) checkBackslashes(source);
    if (markup === 'tex') return [this.#setSpan({ source: withoutDelimiters(source), isFormula: true }, true)];
    const setLine = (spans: readonly Span[]): Run => inRow(spans.map((span) => this.#setSpan(span, false)));
    const measure = (spans: readonly Span[]): number => setLine(spans).advance;
    return parseMarkup(source, markup === 'mixed')
      .flatMap((line) =>
        wrap < Infinity ? wrapLine(line, { width: wrap, isBalanced: align === 0.5, measure }) : [line],
      )
      .map(setLine);
  }

  #setSpan({ source, isFormula }: Span, display: boolean): Run {
    const setText = (text: string): Run => shapeLine(this.#faces, text);
    return isFormula && this.#tex ? this.#tex.setFormula(source, display, setText) : setText(source);
  }
}

/** All that use the same fonts share what has been set in them. */
const shelvesOf = byIdentity((_: Host) => new Map<string, Map<string, Typeset>>());

/** For `Content.load`. */
export async function loadTypesetter(host: Host, needs: TypesetterNeeds = {}): Promise<Typesetter> {
  const { strings = [], markup, font, bold = false, italic = false } = needs;
  const formulas = strings.filter((source) => needsTex(source, markup));
  const [shelves, shelf] = [shelvesOf(host), JSON.stringify([font, bold, italic])];
  const known = shelves.get(shelf) ?? new Map<string, Typeset>();
  shelves.set(shelf, known);
  const faces = await loadFaces(host, needs);
  const tex = needs.tex || formulas.length > 0 ? await import('./tex/engine.ts') : undefined;
  const typesetter = new Typesetter(faces, known, tex);
  if (needs.tex) await tex?.loadAllRanges();
  for (const source of formulas) await tex?.loadRangesFor(() => typesetter.set(source, { markup }));
  return typesetter;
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

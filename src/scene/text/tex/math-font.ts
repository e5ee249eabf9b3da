// New Computer Modern, whose rarer characters come in ranges that load when a formula needs them.
import { MathJaxNewcmFont } from '@mathjax/mathjax-newcm-font/js/svg.js';

/** Characters of any other range, such as Cyrillic, are set in the fonts of text. */
const RANGES: Readonly<Record<string, () => Promise<unknown>>> = {
  accents: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/accents.js'),
  arrows: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/arrows.js'),
  calligraphic: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/calligraphic.js'),
  'double-struck': () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/double-struck.js'),
  fraktur: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/fraktur.js'),
  latin: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/latin.js'),
  'latin-b': () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/latin-b.js'),
  'latin-i': () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/latin-i.js'),
  marrows: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/marrows.js'),
  math: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/math.js'),
  monospace: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/monospace.js'),
  mshapes: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/mshapes.js'),
  'sans-serif': () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/sans-serif.js'),
  script: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/script.js'),
  shapes: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/shapes.js'),
  symbols: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/symbols.js'),
  variants: () => import('@mathjax/mathjax-newcm-font/js/svg/dynamic/variants.js'),
};

/** Thrown from the midst of a layout, which can be tried again once the range is loaded. */
export class RangeNeeded extends Error {
  readonly range: string;

  constructor(range: string) {
    super(`The characters of the range "${range}" are not loaded.`);
    this.range = range;
  }
}

/** Whether an entry of the font is there, and not a note of the range that holds it. */
function isPresent(entry: object | undefined): boolean {
  if (!entry || !('file' in entry)) return true;
  if (String(entry.file) in RANGES) throw new RangeNeeded(String(entry.file));
  return false;
}

export class MathFont extends MathJaxNewcmFont {
  readonly #loading = new Map<string, Promise<void>>();

  override getChar(name: string, code: number): ReturnType<MathJaxNewcmFont['getChar']> {
    return isPresent(this.variant[name].chars[code]) ? super.getChar(name, code) : (undefined as never);
  }

  override getDelimiter(code: number): ReturnType<MathJaxNewcmFont['getDelimiter']> {
    return isPresent(this.delimiters[code]) ? super.getDelimiter(code) : (undefined as never);
  }

  loadRange(range: string): Promise<void> {
    const loading = this.#loading.get(range) ?? RANGES[range]().then(() => MathFont.dynamicFiles[range].setup(this));
    this.#loading.set(range, loading);
    return loading;
  }

  async loadAllRanges(): Promise<void> {
    await Promise.all(Object.keys(RANGES).map((range) => this.loadRange(range)));
  }
}

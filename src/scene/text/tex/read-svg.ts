// Turns the tree that MathJax lays out into glyphs, and into the tokens in which terms are sought.
import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js';
import type { Outline } from '../../../geometry/geometry.ts';
import type { Color } from '../../../math/color.ts';
import { parseColor } from '../../../math/css-color.ts';
import { type Affine, compose, type Glyph, outlineOf, type Run } from '../typeset.ts';
import {
  cutTo,
  EM,
  numbersIn,
  parsePath,
  parseTransform,
  rectangle,
  rule,
  UNMOVED,
  type Window,
} from './svg-shapes.ts';

/** Sets characters that the mathematical font lacks. */
export type Fallback = (text: string) => Run;

/** Inter looks as large as Computer Modern at this size. */
export const FALLBACK_SCALE = 0.88;
/** TeX's strut, whose middle is the axis of fractions and signs. */
const [LEAST_ASCENT, LEAST_DESCENT] = [0.75, 0.25];

const SYMBOLS = new Set(['mi', 'mn', 'mo', 'mtext', 'ms']);
/** What their children after the first are, in the order in which MathJax writes them. */
const SCRIPTS: Readonly<Record<string, string>> = {
  msub: '_',
  msup: '^',
  msubsup: '^_',
  munder: '_',
  mover: '^',
  munderover: '_^',
};
const ENCLOSURES = new Set(['mfrac', 'msqrt', 'mroot', 'menclose', 'mtable', 'mtr', 'mtd']);

const shapes = new Map<string, Outline>();

interface Context {
  readonly place: Affine;
  readonly color?: Color;
  /** The token that rules belong to, or all glyphs inside a symbol. */
  readonly token: number;
  /** What is inside is cut to this, in the coordinates that `place` leads from. */
  readonly window?: Window;
}

const elementsIn = ({ children }: LiteElement): LiteElement[] =>
  children.filter((child): child is LiteElement => 'children' in child);

function charactersIn(element: LiteElement): string {
  const code = element.attributes['data-c'];
  if (code) return String.fromCodePoint(Number.parseInt(code, 16));
  return element.children.map((child) => ('children' in child ? charactersIn(child) : child.value)).join('');
}

class FormulaReader {
  readonly glyphs: Glyph[] = [];
  readonly tokens: string[] = [];
  readonly missing: string[] = [];
  readonly #fallback: Fallback;

  constructor(fallback: Fallback) {
    this.#fallback = fallback;
  }

  read(element: LiteElement, outer: Context): void {
    const { kind, attributes } = element;
    const local = parseTransform(attributes.transform);
    const color = parseColor(attributes.fill ?? '') ?? outer.color;
    const context = { place: compose(outer.place, local), color, token: outer.token };
    if (kind === 'path') this.#readPath(element, { ...outer, color }, local);
    else if (kind === 'rect' && !attributes['data-bgcolor']) this.#add('─', rectangle(attributes), context);
    else if (kind === 'line') this.#add('─', rule(attributes), context);
    else if (kind === 'text') this.#readText(charactersIn(element), context);
    else if (kind === 'svg') this.#readWindow(element, context);
    else this.#readGroup(element, context);
  }

  #add(symbol: string, shape: Outline, { place, color, token }: Context): void {
    if (shape.verbs.length > 0) this.glyphs.push({ symbol, shape, place, token, color });
  }

  #readPath(element: LiteElement, context: Context, local: Affine): void {
    const { d: data = '', 'data-c': code } = element.attributes;
    const shape = shapes.get(data) ?? parsePath(data);
    if (code) shapes.set(data, shape);
    // An italic x is like any other x.
    const symbol = charactersIn(element).normalize('NFKC') || '─';
    if (!context.window) this.#add(symbol, shape, { ...context, place: compose(context.place, local) });
    else this.#add(symbol, cutTo(outlineOf([{ shape, place: local }]), context.window), context);
  }

  #readText(text: string, context: Context): void {
    const { glyphs, missing } = this.#fallback(text);
    const upright = compose(context.place, [FALLBACK_SCALE, 0, 0, -FALLBACK_SCALE, 0, 0]);
    for (const { symbol, shape, place } of glyphs)
      this.#add(symbol, shape, { ...context, place: compose(upright, place) });
    this.missing.push(...missing);
  }

  #readWindow(element: LiteElement, context: Context): void {
    const { x = 0, y = 0, viewBox } = element.attributes;
    const window = numbersIn(viewBox).map((length) => length / EM);
    const place = compose(context.place, [1, 0, 0, 1, x / EM - window[0], y / EM - window[1]]);
    for (const child of elementsIn(element)) this.read(child, { ...context, place, window });
  }

  #readGroup(element: LiteElement, context: Context): void {
    const role: string = element.attributes['data-mml-node'] ?? '';
    const children = elementsIn(element);
    // \rule is a space with a background, which MathJax calls black where it means the ink.
    for (const { attributes } of role === 'mspace' ? children : []) {
      const color = attributes.fill === 'black' ? context.color : parseColor(attributes.fill ?? '');
      this.#add('─', rectangle(attributes), { ...context, color, token: this.tokens.push('rule') - 1 });
    }
    if (role in SCRIPTS) {
      this.#readScripts(children, SCRIPTS[role], context);
      return;
    }
    const name = SYMBOLS.has(role) ? charactersIn(element) : ENCLOSURES.has(role) && `${role}{`;
    // The invisible operator after a function's name would part it from its argument.
    const token = name && name !== '\u2061' ? this.tokens.push(name) - 1 : context.token;
    for (const child of children) {
      const isRadical = role === 'msqrt' && child.attributes['data-mml-node'] === 'mo';
      this.read(child, { ...context, token });
      if (role === 'mfrac' || isRadical) this.tokens.push('|');
    }
    if (ENCLOSURES.has(role)) this.tokens.push('}');
  }

  /** Subscripts come first, so that `x_i` is found in `x_i^2`. */
  #readScripts([base, ...scripts]: readonly LiteElement[], marks: string, context: Context): void {
    if (base) this.read(base, context);
    for (const mark of '_^') {
      for (const script of scripts.filter((_, i) => (marks[i] ?? '^') === mark)) {
        this.tokens.push(`${mark}{`);
        this.read(script, context);
        this.tokens.push('}');
      }
    }
  }
}

export function readSvg(container: LiteElement, fallback: Fallback): Run {
  const [svg] = elementsIn(container);
  const [, top, advance, height] = numbersIn(svg.attributes.viewBox).map((length) => length / EM);
  const reader = new FormulaReader(fallback);
  // Its outermost group only turns Y up, as it is here already.
  for (const element of elementsIn(svg).flatMap(elementsIn)) reader.read(element, { place: UNMOVED, token: 0 });
  const { glyphs, tokens, missing } = reader;
  const [ascent, descent] = [Math.max(LEAST_ASCENT, -top), Math.max(LEAST_DESCENT, height + top)];
  return { glyphs, tokens, advance, ascent, descent, missing };
}

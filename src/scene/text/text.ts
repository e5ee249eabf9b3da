import { checkString, mustBe } from '../../math/check.ts';
import type { ColorLike } from '../../math/css-color.ts';
import { locatedAt } from '../../math/error.ts';
import { checked, lift, type Varying } from '../../time/signal.ts';
import type { Content } from '../content.ts';
import { checkNode, loadTree, Node } from '../node.ts';
import { stageBeingBuilt } from '../stage.ts';
import { contentOf, type Recipe } from './content.ts';
import { withLineBreaks } from './markup.ts';
import {
  type AnyOptions,
  type Kind,
  type LabelOptions,
  readOptions,
  type TexOptions,
  type TextOptions,
} from './options.ts';
import { checkSaying, Phrase, type Wording } from './wording.ts';

/** A text, a formula or a label. */
export class TextNode extends Node {
  /** @internal */
  readonly recipe: Recipe;

  /** @internal */
  constructor(recipe: Recipe) {
    super(contentOf(recipe) as Content);
    this.recipe = recipe;
  }

  /** Picks out each occurrence of some words, or of some TeX, as one part that `handle.part(term)` can animate. */
  term(term: string, color?: Varying<ColorLike>): this {
    if (checkString('term: its first argument', term).trim() === '')
      throw mustBe('term: its first argument', 'a term', term);
    const recipe = { ...this.recipe, terms: new Map([...this.recipe.terms, [term, color]]) };
    return Object.assign(this.with({ content: contentOf(recipe) as Content }), { recipe });
  }
}

/** Takes a template, in which backslashes survive and each `${…}` may be a signal. */
export type TextTag = (strings: TemplateStringsArray, ...values: readonly Varying<Wording>[]) => TextNode;

/** Called with what it says, used as a template tag, or called with options alone to give such a tag. */
export interface TextMaker<Options> extends TextTag {
  (wording: Varying<Wording>, options?: Options): TextNode;
  (options: Options): TextTag;
}

/** `source` is whatever can be seen of it beforehand: the text of a function, or the fixed parts of a template. */
function make(kind: Kind, saying: unknown, options: AnyOptions, source: string): TextNode {
  const settings = readOptions(kind, saying, options);
  const expectsTex = /\$(?!\{)[\s\S]*\$(?!\{)/.test(source);
  const plain = new TextNode({ kind, options, settings, expectsTex, terms: new Map() });
  const node = Object.entries(options.colors ?? {}).reduce((all, [term, color]) => all.term(term, color), plain);
  return options.color === undefined ? node : node.color(options.color);
}

function tagOf(kind: Kind, options: AnyOptions): TextTag {
  return ({ raw }, ...values) => {
    const strings = kind === 'tex' ? raw : withLineBreaks(raw);
    const weave = (...given: unknown[]): Phrase =>
      new Phrase(strings.flatMap((words, i) => (i === 0 ? [words] : [given[i - 1] as Wording, words])));
    const signals = values.map((value) => checked(`${kind}: each value in the template`, value, checkSaying));
    return make(kind, values.length === 0 ? strings[0] : lift(weave)(...signals), options, raw.join(' '));
  };
}

function makerOf<Options>(kind: Kind): TextMaker<Options> {
  return ((first: unknown, ...rest: Varying<Wording>[]): TextNode | TextTag => {
    if (Array.isArray(first) && 'raw' in first)
      return tagOf(kind, {})(first as unknown as TemplateStringsArray, ...rest);
    if (first?.constructor === Object && rest.length === 0) return tagOf(kind, first);
    return make(kind, first, (rest[0] ?? {}) as AnyOptions, typeof first === 'function' ? String(first) : '');
  }) as TextMaker<Options>;
}

/** Words or a number, flat in the scene and centred on the origin. TeX may stand between dollars. */
export const text: TextMaker<TextOptions> = makerOf('text');

/** A formula, flat in the scene and centred on the origin: tex`e^{i\pi} + 1 = 0`. */
export const tex: TextMaker<TexOptions> = makerOf('tex');

/** Words or a number beside a point or an object: of one size on screen, facing the camera, and never hidden. */
export const label: TextMaker<LabelOptions> = makerOf('label');

/** Loads the fonts of a node now, so that its bounds can be read while the film is built. It gives the same node. */
export async function preload<N extends Node>(node: N): Promise<N> {
  const { site } = checkNode('preload: its argument', node).spec;
  await locatedAt(site, loadTree(node, stageBeingBuilt('preload()').current.host));
  return node;
}

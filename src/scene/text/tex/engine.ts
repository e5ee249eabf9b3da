// MathJax, set up to lay formulas out without waiting. Only a film that has formulas loads this.
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js';
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js';
import '@mathjax/src/js/input/tex/braket/BraketConfiguration.js';
import '@mathjax/src/js/input/tex/cancel/CancelConfiguration.js';
import '@mathjax/src/js/input/tex/color/ColorConfiguration.js';
import '@mathjax/src/js/input/tex/configmacros/ConfigMacrosConfiguration.js';
import '@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js';
import '@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js';
import '@mathjax/src/js/input/tex/mhchem/MhchemConfiguration.js';
import '@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js';
import '@mathjax/src/js/input/tex/textcomp/TextcompConfiguration.js';
import '@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js';
import '@mathjax/src/js/input/tex/upgreek/UpgreekConfiguration.js';
import { MathJaxMhchemFontExtension } from '@mathjax/mathjax-mhchem-font-extension/js/svg.js';
import type { LiteDocument } from '@mathjax/src/js/adaptors/lite/Document.js';
import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js';
import type { LiteText } from '@mathjax/src/js/adaptors/lite/Text.js';
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js';
import { HTMLDocument } from '@mathjax/src/js/handlers/html/HTMLDocument.js';
import { TeX } from '@mathjax/src/js/input/tex.js';
import { SVG } from '@mathjax/src/js/output/svg.js';
import { KinoraError } from '../../../math/error.ts';
import { inRow, type Run } from '../typeset.ts';
import { explain } from './fault.ts';
import { MathFont, RangeNeeded } from './math-font.ts';
import { FALLBACK_SCALE, type Fallback, readSvg } from './read-svg.ts';

type Dom = [LiteElement, LiteText, LiteDocument];
type Input = TeX<Dom[0], Dom[1], Dom[2]>;

const PACKAGES =
  'base ams boldsymbol braket cancel color configmacros gensymb mathtools mhchem newcommand textcomp textmacros upgreek';
const MACROS = {
  bm: ['\\boldsymbol{#1}', 1],
  mathds: ['\\mathbb{#1}', 1],
  // The commonest commands of physics and siunitx. The first would redefine \div and \sin, and MathJax lacks the second.
  abs: ['\\left\\lvert#1\\right\\rvert', 1],
  norm: ['\\left\\lVert#1\\right\\rVert', 1],
  dv: ['\\frac{\\mathrm{d}^{#1}#2}{\\mathrm{d}{#3}^{#1}}', 3, ''],
  pdv: ['\\frac{\\partial^{#1}#2}{\\partial{#3}^{#1}}', 3, ''],
  si: ['\\mathrm{#1}', 1],
  SI: ['#1\\,\\mathrm{#2}', 2],
  AA: '\\text{Å}',
  // A formula has no page, so its number follows it.
  tag: ['\\qquad\\text{(#1)}', 1],
};
/** A formula with one of these gets a parser of its own, so that no formula depends on those set before it. */
const DEFINITION = /\\(?:[gex]?def|let|(?:re)?new|Declare|mathtoolsset|usetagform)/;

class Output extends SVG<Dom[0], Dom[1], Dom[2]> {
  fallback: Fallback = () => inRow([]);

  override measureTextNodeWithCache(_node: LiteElement, text: string): { w: number; h: number; d: number } {
    return { w: FALLBACK_SCALE * this.fallback(text).advance, h: 0.75, d: 0.2 };
  }
}

MathFont.addExtension(MathJaxMhchemFontExtension);
const font = new MathFont();
const adaptor = liteAdaptor();
const output = new Output({ fontData: font, fontCache: 'none', linebreaks: { inline: false } });

/** MathJax has no public list of the commands that it knows. */
function commandsOf({ parseOptions }: Input): string[] {
  const handler = parseOptions.handlers.get('macro' as never) as unknown as {
    _configuration: Iterable<{ item: { map?: Map<string, unknown> } }>;
  };
  return [...handler._configuration].flatMap(({ item }) => [...(item.map?.keys() ?? [])]);
}

function formatError(input: Input, { id, message }: { id: string; message: string }): never {
  const parsers = input.parseOptions.parsers.toReversed();
  throw explain((input as unknown as { latex: string }).latex, {
    id,
    message,
    parsers,
    commands: () => commandsOf(input),
  });
}

/** It lacks those of our macros that `definitions` declares anew, which MathJax would refuse. */
function newParser(definitions = ''): (source: string, display: boolean) => LiteElement {
  const isDeclared = (name: string): boolean => new RegExp(`Declare\\w*[\\s{]*\\\\${name}\\b`).test(definitions);
  const macros = Object.fromEntries(Object.entries(MACROS).filter(([name]) => !isDeclared(name)));
  const input: Input = new TeX({ packages: PACKAGES.split(' '), macros, formatError });
  const page = new HTMLDocument(adaptor.parse(''), adaptor, { InputJax: input, OutputJax: output });
  return (source, display) => {
    input.reset();
    return page.convert(source, { display }) as LiteElement;
  };
}

const usualParser = newParser();

/** `display` gives the roomy style of an equation that stands alone. */
export function setFormula(source: string, display: boolean, fallback: Fallback): Run {
  output.fallback = fallback;
  try {
    return readSvg((DEFINITION.test(source) ? newParser(source) : usualParser)(source, display), fallback);
  } catch (thrown) {
    if (thrown instanceof KinoraError || thrown instanceof RangeNeeded) throw thrown;
    const reason = thrown instanceof RangeError ? 'it is nested too deeply' : (thrown as Error).message;
    throw new KinoraError(`TeX cannot set this formula: ${reason}.`, { cause: thrown });
  }
}

/** Runs `work`, which sets formulas, until it has every range of the font that it needs. */
export async function loadRangesFor(work: () => void): Promise<void> {
  try {
    work();
  } catch (thrown) {
    if (!(thrown instanceof RangeNeeded)) throw thrown;
    await font.loadRange(thrown.range);
    await loadRangesFor(work);
  }
}

export function loadAllRanges(): Promise<void> {
  return font.loadAllRanges();
}

// C's preprocessor. Included files have been read beforehand, so that it need not wait.
import { suggest } from '../../math/suggest.ts';
import { SHADER_LIMITS } from '../limits.ts';
import { holds } from './conditions.ts';
import { Macros } from './macros.ts';
import { errorAt, type Token, tokenize } from './tokens.ts';

/** A shader's text, or a header's. */
export interface Source {
  /** What messages call it. */
  readonly file: string;
  readonly text: string;
  /** The files that it names, if they were found. */
  readonly includes?: ReadonlyMap<string, Source>;
}

const DIRECTIVES = 'define undef include if ifdef ifndef elif else endif error warning pragma line ident'.split(' ');

/** The names that a text may include, whatever its conditions say. */
export function includedNames(text: string): string[] {
  return [...text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm)].map(([, name]) => name);
}

interface Branching {
  readonly opening: Token;
  isOn: boolean;
  /** A branch has been taken, or all lie in one that was not. */
  isSettled: boolean;
}

class Preprocessor {
  readonly tokens: Token[] = [];
  readonly #macros = new Macros();
  readonly #once = new Set<Source>();

  constructor() {
    this.#macros.define(tokenize('KINORA 1', '').slice(0, -1));
  }

  /** Returns the file's end. */
  read(source: Source, depth: number): Token {
    const tokens = tokenize(source.text, source.file);
    this.#macros.spend(tokens.length, tokens[0]);
    const open: Branching[] = [];
    for (let start = 0, end = 0; start < tokens.length - 1; start = end) {
      const isDirective = (i: number): boolean => tokens[i].text === '#' && tokens[i].startsLine === true;
      const ends = (i: number): boolean =>
        isDirective(start) ? tokens[i].startsLine === true : isDirective(i) || tokens[i].kind === 'end';
      for (end = start + 1; !ends(end); ) end++;
      const isOn = open.every((it) => it.isOn);
      if (!isDirective(start)) {
        if (isOn) for (const token of this.#macros.expand(tokens.slice(start, end))) this.tokens.push(token);
      } else if (end > start + 1) {
        const [name, line] = [tokens[start + 1], tokens.slice(start + 2, end)];
        if (/^(if|ifn?def|elif|else|endif)$/.test(name.text)) this.#branch(name, line, open, isOn);
        else if (isOn) this.#carryOut(name, line, source, depth);
      }
    }
    if (open.length > 0) throw errorAt(open[0].opening.at, `This #${open[0].opening.text} has no #endif.`);
    return tokens[tokens.length - 1];
  }

  #branch(name: Token, line: Token[], open: Branching[], isOn: boolean): void {
    if (name.text.startsWith('if')) open.push({ opening: name, isOn: false, isSettled: !isOn });
    const branching = open.at(-1);
    if (!branching) throw errorAt(name.at, `This #${name.text} has no #if before it.`);
    if (open.length > SHADER_LIMITS.nesting)
      throw errorAt(name.at, `#if may be ${SHADER_LIMITS.nesting} deep at most.`);
    if (name.text === 'endif') return void open.pop();
    if (branching.isSettled) branching.isOn = false;
    else if (name.text === 'else') branching.isOn = true;
    else if (name.text.endsWith('if')) branching.isOn = holds(name, line, this.#macros);
    else branching.isOn = this.#macros.has(line[0]?.text ?? '') === (name.text === 'ifdef');
    branching.isSettled ||= branching.isOn;
  }

  #carryOut(name: Token, line: Token[], source: Source, depth: number): void {
    const { text, at } = name;
    if (!DIRECTIVES.includes(text) && name.kind !== 'number')
      throw errorAt(at, `There is no directive #${text}.`, suggest(text, DIRECTIVES));
    if (text === 'error') throw errorAt(at, `#error ${line.map((it) => it.text).join(' ')}`);
    if ((text === 'define' || text === 'undef') && line[0]?.kind !== 'name')
      throw errorAt(at, `#${text} needs a name.`);
    if (text === 'define') this.#macros.define(line);
    if (text === 'undef') this.#macros.remove(line[0].text);
    if (text === 'pragma' && line[0]?.text === 'once') this.#once.add(source);
    if (text !== 'include') return;
    const path = /^["<]([^">]+)[">]/.exec(line.map((it) => it.text).join(''))?.[1];
    if (!path) throw errorAt(at, '#include needs the name of a file, in quotes.');
    const included = source.includes?.get(path);
    if (!included) {
      const remedy = 'Put it beside the shader or on the search path. Its name must be relative, and end in .h or .sl.';
      throw errorAt(line[0].at, `The file "${path}" cannot be found.`, remedy);
    }
    if (depth >= SHADER_LIMITS.includes)
      throw errorAt(at, `#include may be ${SHADER_LIMITS.includes} deep at most.`, 'Does a file include itself?');
    if (!this.#once.has(included)) this.read(included, depth + 1);
  }
}

/** The tokens that the parser sees, with an end token last. */
export function preprocess(source: Source): Token[] {
  const preprocessor = new Preprocessor();
  const end = preprocessor.read(source, 0);
  return [...preprocessor.tokens, end];
}

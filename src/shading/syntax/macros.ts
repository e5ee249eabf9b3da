// C's macros: with and without arguments, # and ##.
import { SHADER_LIMITS } from '../limits.ts';
import { errorAt, type Token, tokenize } from './tokens.ts';

interface Macro {
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
}

/** A token, with the macros that it came out of, which it may not call again. */
type Marked = Token & { readonly within?: readonly string[] };

export class Macros {
  readonly #macros = new Map<string, Macro>();
  #made = 0;

  has(name: string): boolean {
    return this.#macros.has(name);
  }

  remove(name: string): void {
    this.#macros.delete(name);
  }

  /** From what follows `#define`. */
  define([name, ...rest]: readonly Token[]): void {
    if (rest[0]?.text !== '(' || !rest[0].isJoined) return void this.#macros.set(name.text, { body: rest });
    const end = rest.findIndex(({ text }) => text === ')');
    if (end < 0) throw errorAt(rest[0].at, `The parameters of the macro "${name.text}" have no ")".`);
    const parameters = rest.slice(1, end).flatMap(({ text }) => (text === ',' ? [] : text));
    this.#macros.set(name.text, { parameters, body: rest.slice(end + 1) });
  }

  /** Counts tokens against the limit. */
  spend(count: number, { at }: Token): void {
    this.#made += count;
    if (this.#made <= SHADER_LIMITS.tokens) return;
    throw errorAt(at, `A shader may expand to ${SHADER_LIMITS.tokens} tokens at most.`, 'Use functions for macros.');
  }

  expand(tokens: readonly Marked[], depth = 0): Marked[] {
    if (depth > SHADER_LIMITS.nesting && tokens.length > 0)
      throw errorAt(tokens[0].at, `Macros may be ${SHADER_LIMITS.nesting} deep at most.`);
    const waiting = [...tokens].reverse();
    const done: Marked[] = [];
    for (let token = waiting.pop(); token; token = waiting.pop()) {
      const macro = token.within?.includes(token.text) ? undefined : this.#macros.get(token.text);
      if (!macro || (macro.parameters && waiting.at(-1)?.text !== '(')) {
        done.push(token);
        continue;
      }
      const given = macro.parameters ? this.#takeArguments(token, macro.parameters.length, waiting) : [];
      const replacement = this.#replace(token, macro, given, depth);
      this.spend(replacement.length + 1, token);
      for (let i = replacement.length - 1; i >= 0; i--) waiting.push(replacement[i]);
    }
    return done;
  }

  #takeArguments(name: Token, count: number, waiting: Marked[]): Marked[][] {
    const given: Marked[][] = [[]];
    waiting.pop();
    for (let open = 0; ; ) {
      const token = waiting.pop();
      if (!token) throw errorAt(name.at, `The arguments of the macro "${name.text}" have no ")".`);
      if (token.text === ')' && open-- === 0) break;
      if (token.text === '(') open++;
      if (token.text === ',' && open === 0) given.push([]);
      else given[given.length - 1].push(token);
    }
    this.spend(given.flat().length, name);
    if (given.length === count || (count === 0 && given.length === 1 && given[0].length === 0)) return given;
    throw errorAt(name.at, `The macro "${name.text}" takes ${count} arguments, not ${given.length}.`);
  }

  /** The body's own tokens take the place of the call, so that errors point at the user's line. */
  #replace(call: Marked, { parameters = [], body }: Macro, given: Marked[][], depth: number): Marked[] {
    const own = { at: call.at, within: [...(call.within ?? []), call.text] };
    if (own.within.length > SHADER_LIMITS.nesting)
      throw errorAt(call.at, `Macros may be ${SHADER_LIMITS.nesting} deep at most.`);
    const made: Marked[] = [];
    for (const [i, token] of body.entries()) {
      if (token.text === '#' || token.text === '##') continue;
      const [before, after] = [body[i - 1]?.text, body[i + 1]?.text];
      const argument: Marked[] | undefined = given[parameters.indexOf(token.text)];
      let part: Marked[] = argument ?? [{ ...token, ...own }];
      if (before === '#') {
        const text = part.map((it, k) => (k > 0 && !it.isJoined ? ' ' : '') + it.text).join('');
        part = [{ kind: 'string', text: JSON.stringify(text), ...own }];
      } else if (before === '##' && made.length > 0 && part.length > 0) {
        const joined = tokenize((made.pop() as Token).text + part[0].text, '').slice(0, -1);
        this.spend(joined[0]?.text.length ?? 0, call);
        part = [...joined.map((it) => ({ ...it, ...own })), ...part.slice(1)];
      } else if (argument && after !== '##') {
        part = this.expand(argument, depth + 1).map((it) => ({ ...it, within: [...(it.within ?? []), call.text] }));
      }
      for (const it of part) made.push(it);
    }
    return made;
  }
}

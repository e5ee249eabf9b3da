// From text to a tree. Sentences with faults are left out of it, so that the others can still be checked.
import { grouped, STORY_LIMITS } from '../limits.ts';
import { type Piece, piecesOf } from './pieces.ts';
import { unquote } from './tokens.ts';
import type { Argument, Declaration, Expression, Fault, Moment, Script, Statement, StoryTree, Word } from './tree.ts';

const SPELLINGS = new Map([
  ['==', '='],
  ['!=', '<>'],
  ['–', '-'],
  ['−', '-'],
]);

const named = (piece: Piece, name: string): Piece[] => piece.children.filter((child) => child.name === name);

class Reader {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  word({ from, to }: Piece): Word {
    return { from, to, text: this.#text.slice(from, to) };
  }

  #operator(piece: Piece): Word {
    const word = this.word(piece);
    return { ...word, text: SPELLINGS.get(word.text) ?? word.text.toUpperCase() };
  }

  #all(pieces: readonly Piece[]): Expression[] {
    return pieces.map((piece) => this.expression(piece));
  }

  expression(piece: Piece): Expression {
    const { from, to, name, children } = piece;
    switch (name) {
      case 'Number':
        return { from, to, kind: 'literal', value: Number(this.word(piece).text) };
      case 'String':
        return { from, to, kind: 'literal', value: unquote(this.word(piece).text) };
      case 'TRUE':
      case 'FALSE':
        return { from, to, kind: 'literal', value: name === 'TRUE' };
      case 'TIME':
        return { from, to, kind: 'time' };
      case 'VariableName':
        return { from, to, kind: 'name', text: this.word(piece).text };
      case 'Parenthesized':
        return { ...this.expression(children[0]), from, to };
      case 'List':
        return { from, to, kind: 'list', items: this.#all(children) };
      case 'Call':
        return { from, to, kind: 'call', name: this.word(children[0]), items: this.#all(children.slice(1)) };
      case 'Member':
        return { from, to, kind: 'member', owner: this.expression(children[0]), name: this.word(children[1]) };
      case 'Not':
      case 'Signed': {
        const operator = this.#operator(children[0]).text as '+' | '-' | 'NOT';
        return { from, to, kind: 'prefix', operator, operand: this.expression(children[1]) };
      }
      case 'Step': {
        const isTimed = children.at(-2)?.name === 'LASTS';
        const items = this.#all(children.slice(1, isTimed ? -2 : undefined));
        const lasts = isTimed ? this.expression(children[children.length - 1]) : undefined;
        return { from, to, kind: 'step', verb: children[0].name as 'TRANS' | 'ROT' | 'SCALE', items, lasts };
      }
      default: {
        const operators = children.filter((_, i) => i % 2 === 1).map((child) => this.#operator(child));
        return { from, to, kind: 'chain', operators, items: this.#all(children.filter((_, i) => i % 2 === 0)) };
      }
    }
  }

  #pair({ children }: Piece): Argument {
    return { name: this.word(children[0]), value: this.expression(children[1]) };
  }

  pairs(piece: Piece, name: 'Argument' | 'Binding'): Argument[] {
    return named(piece, name).map((child) => this.#pair(child));
  }

  #block(holder: Piece | undefined): Statement[] {
    return this.#statements((holder && named(holder, 'Block')[0]?.children) ?? []);
  }

  #statements(pieces: readonly Piece[]): Statement[] {
    return pieces.flatMap((piece) => (piece.isBroken ? this.#salvage(piece) : this.#statement(piece)));
  }

  /** The sentences inside a broken IF or LOOP. A loop lets any of them stand. */
  #salvage(piece: Piece): Statement[] {
    const body = [...this.#block(piece), ...this.#block(named(piece, 'Else')[0])];
    return body.length > 0 ? [{ from: piece.from, to: piece.to, kind: 'loop', body }] : [];
  }

  #statement(piece: Piece): Statement {
    const { from, to, name, children } = piece;
    switch (name) {
      case 'Message': {
        const [subject, verb] = [this.word(children[0]), this.word(children[1])];
        return { from, to, kind: 'message', subject, verb, labels: this.pairs(piece, 'Argument') };
      }
      case 'Assignment':
        return { from, to, kind: 'assignment', ...this.#pair(piece) };
      case 'If': {
        const [body, otherwise] = [this.#block(piece), this.#block(named(piece, 'Else')[0])];
        return { from, to, kind: 'if', condition: this.expression(children[1]), body, otherwise };
      }
      case 'Loop':
        return { from, to, kind: 'loop', body: this.#block(piece) };
      case 'Exit':
        return { from, to, kind: 'exit', condition: children[2] && this.expression(children[2]) };
      case 'Run': {
        const [labels, bindings] = [this.pairs(piece, 'Argument'), this.pairs(piece, 'Binding')];
        return { from, to, kind: 'run', script: this.expression(children[1]), labels, bindings };
      }
      default:
        return { from, to, kind: 'at', time: this.expression(children[1]) };
    }
  }

  moment({ from, to, children }: Piece): Moment {
    const at = children.find(({ name, isBroken }) => name === 'At' && !isBroken);
    const time: Expression = at ? this.expression(at.children[1]) : { from, to: from, kind: 'literal', value: 0 };
    return { from, to, time, body: this.#statements(children.filter(({ name }) => name !== 'At')) };
  }

  declarations(piece: Piece): Declaration[] {
    if (piece.isBroken) {
      const words = this.word(piece).text.matchAll(/[\p{L}_][\p{L}\p{N}_]*/gu);
      return [...words].map(([text]) => ({ name: { from: piece.from, to: piece.to, text } }));
    }
    const { children } = piece;
    const typeIndex = children.findIndex(({ name }) => name === 'TypeName');
    const type = this.word(children[typeIndex]);
    const declared = (name: Piece, initial: Piece | undefined): Declaration => ({
      name: this.word(name),
      type,
      initial: initial && this.expression(initial),
    });
    if (typeIndex > 0) return children.slice(0, typeIndex).map((name) => declared(name, children[typeIndex + 1]));
    return children.slice(1).map((one) => declared(one.children[0], one.children[1]));
  }
}

type Draft = { -readonly [K in keyof Script]: Script[K] } & { declarations: Declaration[]; moments: Moment[] };

const newScript = (): Draft => ({ name: undefined, labels: [], declarations: [], moments: [] });

/** Reads any text at all: what is wrong with it comes back as `faults`. */
export function parseStory(text: string): { tree: StoryTree; faults: Fault[] } {
  const scripts = [newScript()];
  const uses: Word[] = [];
  if (text.length > STORY_LIMITS.characters) {
    const message = `A script may hold ${grouped(STORY_LIMITS.characters)} characters at most.`;
    return { tree: { uses, scripts }, faults: [{ from: 0, to: 0, message, remedy: 'Split it into subscripts.' }] };
  }
  const { root, faults } = piecesOf(text);
  const reader = new Reader(text);
  for (const piece of root.children) {
    let script = scripts[scripts.length - 1];
    if (piece.name === 'Moment') script.moments.push(reader.moment(piece));
    for (const one of named(piece, 'Declaration'))
      for (const it of reader.declarations(one)) script.declarations.push(it);
    if (piece.name === 'Use' && !piece.isBroken) {
      const path = reader.word(piece.children[1]);
      uses.push({ ...path, text: unquote(path.text) });
    }
    if (piece.name !== 'Header') continue;
    if (script.name || script.declarations.length + script.moments.length > 0) {
      script = newScript();
      scripts.push(script);
    }
    script.name = named(piece, 'ScriptName').map((name) => reader.word(name))[0];
    script.labels = piece.isBroken ? [] : reader.pairs(piece, 'Argument');
  }
  return { tree: { uses, scripts }, faults };
}

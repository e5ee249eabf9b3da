import type { KinoraError } from '../../math/error.ts';
import { SHADER_LIMITS } from '../limits.ts';
import { errorAt, spoken, stringOf, type Token } from './tokens.ts';
import { type Expression, TYPES, type Type } from './tree.ts';

/** From the loosest to the tightest. */
const LEVELS = ['||', '&&', '== !=', '< > <= >=', '+ -', '^', '* /', '.'];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(' ').map((it) => [it, index] as const)));
const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/='];
const KEYWORDS = new Set<string>([...TYPES, ...'if else for while break continue return uniform varying'.split(' ')]);
/** A long sum is as deep as it is long. */
const LONGEST_CHAIN = 5 * SHADER_LIMITS.nesting;

export const isType = (text: string): text is Type => (TYPES as readonly string[]).includes(text);

/** Reads expressions. The parser of statements builds on it. */
export class ExpressionParser {
  readonly #tokens: readonly Token[];
  #next = 0;
  #depth = 0;
  /** The names that the function being read assigns to. */
  protected writes = new Set<string>();

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  protected peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#next + ahead, this.#tokens.length - 1)];
  }

  protected advance(): Token {
    const token = this.peek();
    this.#next++;
    return token;
  }

  protected take(text: string): boolean {
    return this.peek().text === text && ++this.#next > 0;
  }

  protected unexpected(wanted: string): KinoraError {
    const token = this.peek();
    if (token.kind !== 'stray') return errorAt(token.at, `Expected ${wanted}, but found ${spoken(token)}.`);
    if (token.text === '"') return errorAt(token.at, 'This string never ends.', 'Close it with " on the same line.');
    return errorAt(token.at, `The character ${spoken(token)} has no meaning here.`);
  }

  protected expect(text: string): void {
    if (this.take(text)) return;
    const last = this.peek(-1);
    if (text !== ';' || last.at.line === this.peek().at.line) throw this.unexpected(`"${text}"`);
    const at = { ...last.at, column: (last.at.column ?? 1) + last.text.length };
    throw errorAt(at, `Expected ";" after ${spoken(last)}.`, 'End the statement with a semicolon.');
  }

  protected name(): Token {
    if (this.peek().kind !== 'name' || KEYWORDS.has(this.peek().text)) throw this.unexpected('a name');
    return this.advance();
  }

  protected nested<T>(read: () => T): T {
    if (++this.#depth > SHADER_LIMITS.nesting)
      throw errorAt(this.peek().at, `Brackets and blocks may be ${SHADER_LIMITS.nesting} deep at most.`);
    const result = read();
    this.#depth--;
    return result;
  }

  /** Expressions up to a closing bracket, which it takes too. */
  protected list(closing: string): Expression[] {
    const items: Expression[] = [];
    while (!this.take(closing)) {
      items.push(this.expression());
      if (this.peek().text !== closing && !this.take(',')) throw this.unexpected(`"," or "${closing}"`);
    }
    return items;
  }

  protected expression(): Expression {
    return this.nested(() => {
      const left = this.#binary(0);
      const { text: operator, at } = this.peek();
      if (this.take('?')) {
        const yes = this.expression();
        this.expect(':');
        return { kind: 'choice', test: left, yes, no: this.expression(), at };
      }
      if (!ASSIGNMENTS.includes(operator)) return left;
      this.advance();
      return this.#assignment(operator, left, this.expression());
    });
  }

  #assignment(operator: string, left: Expression, right: Expression): Expression {
    this.#noteWrite(left);
    return { kind: 'assign', operator, left, right, at: left.at };
  }

  #noteWrite(target: Expression | undefined): void {
    if (target?.kind === 'index') this.#noteWrite(target.array);
    if (target?.kind === 'name') this.writes.add(target.name);
  }

  #binary(loosest: number): Expression {
    let left = this.#unary();
    for (let terms = 1; ; terms++) {
      const { text: operator, at } = this.peek();
      const level = PRECEDENCE.get(operator) ?? -1;
      if (level < loosest) return left;
      if (terms >= LONGEST_CHAIN) throw errorAt(at, `An expression may have ${LONGEST_CHAIN} terms at most.`);
      this.advance();
      left = { kind: 'binary', operator, left, right: this.#binary(level + 1), at };
    }
  }

  #unary(): Expression {
    const { text, at } = this.peek();
    const operand = (): Expression => this.nested(() => this.#unary());
    if (this.take('+') || this.take('--')) return operand();
    if (this.take('-') || this.take('!')) return { kind: 'unary', operator: text, value: operand(), at };
    if (text === '(' && isType(this.peek(1).text) && this.peek(2).text === ')') {
      const [, type] = [this.advance(), this.advance().text as Type, this.advance()];
      return { kind: 'cast', type, value: operand(), at };
    }
    if (!isType(text)) return this.#postfix(this.#primary());
    this.advance();
    const hasSpace = this.peek().kind === 'string' && text !== 'string';
    return { kind: 'cast', type: text, space: hasSpace ? this.#primary() : undefined, value: operand(), at };
  }

  #postfix(value: Expression): Expression {
    const { text, at } = this.peek();
    if ((text === '++' || text === '--') && /^[;),]$/.test(this.peek(1).text)) {
      this.advance();
      return this.#assignment(`${text[0]}=`, value, { kind: 'number', value: 1, at });
    }
    if (!this.take('[')) return value;
    const index = this.expression();
    this.expect(']');
    return this.nested(() => this.#postfix({ kind: 'index', array: value, index, at: value.at }));
  }

  #primary(): Expression {
    const { kind, text, at } = this.peek();
    if (kind === 'number') return { kind, value: Number.parseFloat(this.advance().text), at };
    if (kind === 'string') {
      let value = '';
      while (this.peek().kind === 'string') value += stringOf(this.advance());
      return { kind, value, at };
    }
    if (this.take('{')) return { kind: 'list', items: this.list('}'), at };
    if (this.take('(')) {
      const items = this.list(')');
      return items.length === 1 ? items[0] : { kind: 'tuple', items, at };
    }
    if (kind !== 'name' || KEYWORDS.has(text)) throw this.unexpected('a value');
    this.advance();
    if (!this.take('(')) return { kind: 'name', name: text, at };
    const args = this.list(')');
    if (/^set[xyz]?comp$/.test(text)) this.#noteWrite(args[0]);
    return { kind: 'call', name: text, args, at };
  }
}

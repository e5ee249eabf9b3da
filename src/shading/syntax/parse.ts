import { nearest } from '../../math/suggest.ts';
import type { ShaderKind } from '../../scene/shaders.ts';
import { ExpressionParser, isType } from './parse-expression.ts';
import { errorAt, type Token } from './tokens.ts';
import { type Declaration, type Routine, type Statement, TYPES, type Type, type Unit } from './tree.ts';

const SHADER_KINDS: readonly string[] = ['surface', 'displacement', 'light', 'volume', 'imager'];
const QUALIFIERS = ['uniform', 'varying', 'output', 'extern'];

type Heading = Pick<Declaration, 'type' | 'storage' | 'isOutput' | 'isExtern'>;

class Parser extends ExpressionParser {
  #returns = 0;

  unit(): Unit {
    const statements: Statement[] = [];
    const shaders: Unit['shaders'][number][] = [];
    while (this.peek().kind !== 'end') {
      const { text, kind } = this.peek();
      if (this.take(';')) continue;
      if (SHADER_KINDS.includes(text)) {
        this.advance();
        shaders.push({ kind: text as ShaderKind, routine: this.#routine('void') });
      } else if (this.#isAtHeading()) statements.push(this.#declaration());
      else if (kind === 'name' && this.peek(1).text === '(') statements.push(this.#routine(undefined));
      else throw this.#unknownType([...SHADER_KINDS, ...TYPES]) ?? this.unexpected('a shader or a function');
    }
    return { statements, shaders };
  }

  /** Two names in a row are most likely a declaration with its type misspelt. */
  #unknownType(known: readonly string[]): Error | undefined {
    const { kind, text, at } = this.peek();
    if (kind !== 'name' || this.peek(1).kind !== 'name' || this.peek(1).at.line !== at.line) return undefined;
    const meant = nearest(text, known);
    return errorAt(at, `There is no type "${text}".`, meant ? `Did you mean "${meant}"?` : `Use ${known.join(', ')}.`);
  }

  #isAtHeading(): boolean {
    const { text } = this.peek();
    return isType(text) || (QUALIFIERS.includes(text) && this.peek(1).kind === 'name');
  }

  #heading(): Heading {
    const words: string[] = [];
    while (QUALIFIERS.includes(this.peek().text)) words.push(this.advance().text);
    const storage = (['uniform', 'varying'] as const).find((it) => words.includes(it));
    const { text } = this.peek();
    if (!isType(text)) throw this.#unknownType(TYPES) ?? this.unexpected('a type, such as "float"');
    this.advance();
    return { type: text, storage, isOutput: words.includes('output'), isExtern: words.includes('extern') };
  }

  #declarator(heading: Heading): Declaration {
    const { text: name, at } = this.name();
    if (heading.type === 'void') throw errorAt(at, `"${name}" cannot be void.`);
    const length = this.take('[') ? (this.list(']')[0] ?? 'open') : undefined;
    return { ...heading, name, at, length, initial: this.take('=') ? this.expression() : undefined };
  }

  #declaration(): Statement {
    const { at } = this.peek();
    const heading = this.#heading();
    if (this.peek(1).text === '(') return this.#routine(heading.type);
    const declarations = [this.#declarator(heading)];
    while (this.take(',')) declarations.push(this.#declarator(heading));
    this.expect(';');
    return { kind: 'declare', declarations, at };
  }

  #parameters(): Declaration[] {
    const parameters: Declaration[] = [];
    let heading: Heading | undefined;
    this.expect('(');
    if (this.peek(1).text === ')') this.take('void');
    while (!this.take(')')) {
      if (!heading || this.#isAtHeading()) heading = this.#heading();
      parameters.push(this.#declarator(heading));
      if (this.take(';')) heading = undefined;
      else if (this.peek().text !== ')' && !this.take(',')) throw this.unexpected('";" or ")"');
      while (this.take(';'));
    }
    return parameters;
  }

  #routine(type: Type | undefined): Routine {
    const { text: name, at } = this.name();
    const [outerWrites, outerReturns] = [this.writes, this.#returns];
    [this.writes, this.#returns] = [new Set(), 0];
    const parameters = this.#parameters();
    const body = this.#block();
    const { writes } = this;
    const returnsEarly = this.#returns > Number(body.at(-1)?.kind === 'return');
    [this.writes, this.#returns] = [new Set([...outerWrites, ...writes]), outerReturns];
    return { kind: 'function', name, type, parameters, body, writes, returnsEarly, at };
  }

  #block(): Statement[] {
    const opening = this.peek();
    const body: Statement[] = [];
    this.expect('{');
    while (!this.take('}')) {
      if (this.peek().kind === 'end') throw errorAt(opening.at, 'This "{" is never closed.', 'Add the "}".');
      if (!this.take(';')) body.push(this.#statement());
    }
    return body;
  }

  /** Expressions that are there for what they do, up to a closing token. */
  #actions(closing: string): Statement {
    const { at } = this.peek();
    const body: Statement[] = [];
    while (this.peek().text !== closing && (body.length === 0 || this.take(',')))
      body.push({ kind: 'do', value: this.expression(), at });
    this.expect(closing);
    return { kind: 'block', body, at };
  }

  #for({ at }: Token): Statement {
    this.expect('(');
    const start = this.#isAtHeading() ? this.#declaration() : this.#actions(';');
    const test = this.peek().text === ';' ? undefined : this.expression();
    this.expect(';');
    const step = this.#actions(')');
    return { kind: 'block', body: [start, { kind: 'loop', test, step, body: this.#statement(), at }], at };
  }

  #statement(): Statement {
    return this.nested((): Statement => {
      const { text, at } = this.peek();
      if (text === '{') return { kind: 'block', body: this.#block(), at };
      if (this.#isAtHeading()) return this.#declaration();
      if (text === 'for') return this.#for(this.advance());
      if (this.take('if') || this.take('while')) {
        this.expect('(');
        const test = this.expression();
        this.expect(')');
        const body = this.#statement();
        if (text === 'while') return { kind: 'loop', test, body, at };
        return { kind: 'if', test, yes: body, no: this.take('else') ? this.#statement() : undefined, at };
      }
      if (text === 'illuminance' || text === 'illuminate' || text === 'solar') {
        this.advance();
        this.expect('(');
        return { kind: text, args: this.list(')'), body: this.#statement(), at };
      }
      if (text === 'break' || text === 'continue') {
        this.advance();
        const levels = this.peek().kind === 'number' ? Number(this.advance().text) : 1;
        this.expect(';');
        return { kind: text, levels, at };
      }
      if (this.take('return')) {
        const value = this.peek().text === ';' ? undefined : this.expression();
        this.#returns++;
        this.expect(';');
        return { kind: 'return', value, at };
      }
      const misspelt = this.#unknownType(TYPES);
      if (misspelt) throw misspelt;
      return this.#actions(';');
    });
  }
}

/** Parses a file's tokens, which the preprocessor has been through. */
export function parse(tokens: readonly Token[]): Unit {
  return new Parser(tokens).unit();
}

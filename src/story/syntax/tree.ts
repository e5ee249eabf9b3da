// A script as the checker, the interpreter and the printer see it.

/** Offsets into the text. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A name as it was written. */
export interface Word extends Span {
  readonly text: string;
}

/** What a name is looked up by, since letter case makes no difference. */
export function keyOf(word: Pick<Word, 'text'> | string): string {
  return (typeof word === 'string' ? word : word.text).toLowerCase();
}

/** A value as a script writes it, with its place in the text. */
export type Expression = Span &
  (
    | { readonly kind: 'literal'; readonly value: number | string | boolean }
    | { readonly kind: 'time' }
    | { readonly kind: 'name'; readonly text: string }
    | { readonly kind: 'list'; readonly items: readonly Expression[] }
    | { readonly kind: 'call'; readonly name: Word; readonly items: readonly Expression[] }
    | { readonly kind: 'member'; readonly owner: Expression; readonly name: Word }
    | { readonly kind: 'prefix'; readonly operator: '+' | '-' | 'NOT'; readonly operand: Expression }
    /** Operators of one rank, applied from the left. */
    | { readonly kind: 'chain'; readonly operators: readonly Word[]; readonly items: readonly Expression[] }
    | {
        readonly kind: 'step';
        readonly verb: 'TRANS' | 'ROT' | 'SCALE';
        readonly items: readonly Expression[];
        readonly lasts?: Expression;
      }
  );

export type ExpressionOf<K extends Expression['kind']> = Extract<Expression, { kind: K }>;

/** A label with its value, or a variable with the value that it is given. */
export interface Argument {
  readonly name: Word;
  readonly value: Expression;
}

/** One sentence or control structure, with its place in the text. */
export type Statement = Span &
  (
    | { readonly kind: 'at'; readonly time: Expression }
    | { readonly kind: 'message'; readonly subject: Word; readonly verb: Word; readonly labels: readonly Argument[] }
    | ({ readonly kind: 'assignment' } & Argument)
    | {
        readonly kind: 'if';
        readonly condition: Expression;
        readonly body: readonly Statement[];
        readonly otherwise: readonly Statement[];
      }
    | { readonly kind: 'loop'; readonly body: readonly Statement[] }
    | { readonly kind: 'exit'; readonly condition?: Expression }
    | {
        readonly kind: 'run';
        readonly script: Expression;
        readonly labels: readonly Argument[];
        readonly bindings: readonly Argument[];
      }
  );

export type StatementOf<K extends Statement['kind']> = Extract<Statement, { kind: K }>;

export interface Declaration {
  readonly name: Word;
  /** Absent where the declaration could not be read. */
  readonly type?: Word;
  readonly initial?: Expression;
}

/** `AT time:` and the sentences that follow it. */
export interface Moment extends Span {
  readonly time: Expression;
  readonly body: readonly Statement[];
}

/** The main script of a file, or one of its subscripts. */
export interface Script {
  readonly name?: Word;
  readonly labels: readonly Argument[];
  readonly declarations: readonly Declaration[];
  readonly moments: readonly Moment[];
}

/** A file: its own script, then any subscripts that are written in it. */
export interface StoryTree {
  /** The TypeScript files whose types it uses. */
  readonly uses: readonly Word[];
  readonly scripts: readonly Script[];
}

/** A mistake in a text. */
export interface Fault extends Span {
  readonly message: string;
  readonly remedy?: string;
}

/** How tightly each operator binds. Steps of a movement rank 3, NOT 6, and signs 10. */
export const RANKS: ReadonlyMap<string, number> = new Map(
  (
    [
      ['SERIAL', 1],
      ['PARALLEL', 2],
      ['OR', 4],
      ['AND', 5],
      ['= <> < <= > >=', 7],
      ['+ -', 8],
      ['* / MOD', 9],
      ['^', 11],
    ] as const
  ).flatMap(([operators, rank]) => operators.split(' ').map((operator) => [operator, rank] as const)),
);

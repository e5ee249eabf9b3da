// What the parser makes.
import type { SourceLocation } from '../../math/site.ts';
import type { ShaderKind } from '../../scene/shaders.ts';

export const TYPES = ['float', 'color', 'point', 'vector', 'normal', 'matrix', 'string', 'void'] as const;

/** A relation is what a comparison gives. No variable has that type. */
export type Type = (typeof TYPES)[number] | 'relation';

interface Located {
  readonly at: SourceLocation;
}

export type Call = Located & { readonly kind: 'call'; readonly name: string; readonly args: readonly Expression[] };

export type Expression =
  | Call
  | (Located &
      (
        | { readonly kind: 'number'; readonly value: number }
        | { readonly kind: 'string'; readonly value: string }
        | { readonly kind: 'name'; readonly name: string }
        | { readonly kind: 'index'; readonly array: Expression; readonly index: Expression }
        | { readonly kind: 'tuple' | 'list'; readonly items: readonly Expression[] }
        | { readonly kind: 'cast'; readonly type: Type; readonly space?: Expression; readonly value: Expression }
        | { readonly kind: 'unary'; readonly operator: string; readonly value: Expression }
        | {
            readonly kind: 'binary' | 'assign';
            readonly operator: string;
            readonly left: Expression;
            readonly right: Expression;
          }
        | { readonly kind: 'choice'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
      ));

export interface Declaration extends Located {
  readonly name: string;
  readonly type: Type;
  readonly storage?: 'uniform' | 'varying';
  readonly isOutput: boolean;
  readonly isExtern: boolean;
  /** For an array: its length, or `open` if that is left to its initial value or its argument. */
  readonly length?: Expression | 'open';
  readonly initial?: Expression;
}

export interface Routine extends Located {
  readonly kind: 'function';
  readonly name: string;
  /** Old functions give none, and return what their first `return` does. */
  readonly type?: Type;
  readonly parameters: readonly Declaration[];
  readonly body: readonly Statement[];
  /** The names that it assigns to. */
  readonly writes: ReadonlySet<string>;
  /** It has a `return` other than as its last statement. */
  readonly returnsEarly: boolean;
}

export type Lighting = Located & {
  readonly kind: 'illuminance' | 'illuminate' | 'solar';
  readonly args: readonly Expression[];
  readonly body: Statement;
};

export type Statement =
  | Routine
  | Lighting
  | (Located &
      (
        | { readonly kind: 'block'; readonly body: readonly Statement[] }
        | { readonly kind: 'declare'; readonly declarations: readonly Declaration[] }
        | { readonly kind: 'do'; readonly value: Expression }
        | { readonly kind: 'if'; readonly test: Expression; readonly yes: Statement; readonly no?: Statement }
        | { readonly kind: 'loop'; readonly test?: Expression; readonly step?: Statement; readonly body: Statement }
        | { readonly kind: 'break' | 'continue'; readonly levels: number }
        | { readonly kind: 'return'; readonly value?: Expression }
      ));

/** A file: its functions and constants, and its shaders. */
export interface Unit {
  readonly statements: readonly Statement[];
  readonly shaders: readonly { readonly kind: ShaderKind; readonly routine: Routine }[];
}

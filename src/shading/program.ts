// What the compiler gives: code, and all that is needed to run it.
import type { SourceLocation } from '../math/site.ts';
import type { BoundShader, ShaderKind, ShaderProgram } from '../scene/shaders.ts';
import type { Type } from './syntax/tree.ts';

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  /** For an array. */
  readonly length?: number;
  /** How many floats it holds. */
  readonly size: number;
  readonly isOutput: boolean;
  /** In the block: a `Given`, and after it the floats. */
  readonly offset: number;
  /** In the block, if it may vary: a plane for each float. */
  readonly planes?: number;
  /** Its default, if that is a constant. */
  readonly usual?: readonly number[];
}

/** A place in the code that asks the engine for something. */
export interface Question {
  readonly service: string;
  readonly at: SourceLocation;
  readonly args: readonly { readonly type: Type; readonly size: number }[];
  /** How many floats it expects. */
  readonly answers: number;
  /** Where in the block an answer that is the same for all points is kept. */
  readonly slot?: number;
}

/** What a program does that costs work outside its code. */
export type Need =
  | 'parameters'
  | 'coordinates'
  | 'neighbours'
  | 'derivatives'
  | 'lights'
  | 'diffuse'
  | 'spaces'
  | 'textures'
  | 'time'
  | 'shadows'
  | 'ambient'
  | 'solar';

/** The compiler's output. */
export interface Code {
  readonly kind: ShaderKind;
  readonly name: string;
  readonly at: SourceLocation;
  readonly wasm: Uint8Array<ArrayBuffer>;
  readonly blockBytes: number;
  readonly parameters: ReadonlyMap<string, Parameter>;
  readonly questions: readonly Question[];
  readonly needs: ReadonlySet<Need>;
  /** The string constants in its source, among which are the textures that it names itself. */
  readonly strings: ReadonlySet<string>;
  /** The spaces that it names by constants, and where it first does. */
  readonly spaces: ReadonlyMap<string, SourceLocation>;
  /** `Oi` is always `Os`. */
  readonly keepsOpacity: boolean;
  readonly setsOpacity: boolean;
  /** If it only combines the standard kinds of light: the roughness of each highlight, or the parameter that gives it. */
  readonly highlights?: readonly (number | string)[];
}

/** The code is out of sight of `JSON.stringify`, by which renderers compare materials and lights. */
export interface Program extends ShaderProgram {
  readonly code: Code;
  readonly module: WebAssembly.Module;
}

export const codeOf = ({ program }: BoundShader): Code => (program as Program).code;

/** A shader's values by their declarations, such as `uniform float Kd`, as a RIB request gives them. */
export function declaredValuesOf(shader: BoundShader): BoundShader['values'] {
  const declared = [...codeOf(shader).parameters.values()]
    .filter(({ name }) => Object.hasOwn(shader.values, name))
    .map(({ name, type, length }) => [`uniform ${type}${length ? `[${length}]` : ''} ${name}`, shader.values[name]]);
  return Object.fromEntries(declared);
}

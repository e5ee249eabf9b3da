import { describe, type KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { spelled } from '../limits.ts';
import { errorAt, type RibRequest, type RibValue } from './request.ts';

/** One of the named values that end a request. */
export interface Parameter {
  /** As it was written, with its type if that was given in line: `uniform float Kd`. */
  readonly token: string;
  readonly values: Float64Array | readonly string[];
}

/** By their bare names. */
export type Parameters = ReadonlyMap<string, Parameter>;

export function numbersIn(parameters: Parameters, name: string): Float64Array | undefined {
  const values = parameters.get(name)?.values;
  return values instanceof Float64Array && values.length > 0 ? values : undefined;
}

export function stringIn(parameters: Parameters, name: string): string | undefined {
  const first = parameters.get(name)?.values[0];
  return typeof first === 'string' ? first : undefined;
}

/** Reads a request's values in turn. `what` is the name by which a message calls one. */
export class Arguments {
  readonly request: RibRequest;
  #next = 0;
  /** How far into the next value it has read, where single numbers were written in brackets. */
  #within = 0;

  constructor(request: RibRequest) {
    this.request = request;
  }

  get isDone(): boolean {
    return this.#next >= this.request.values.length;
  }

  get upcoming(): RibValue | undefined {
    return this.request.values[this.#next];
  }

  error(message: string, remedy?: string): KinoraError {
    return errorAt(this.request, `${this.request.name}: ${message}`, remedy);
  }

  #expected(what: string, kind: string): KinoraError {
    const found = this.upcoming;
    if (found === undefined) return this.error(`${what} is missing.`, `Add ${kind}, unless the file was cut short.`);
    return this.error(`${what} must be ${kind}, not ${describe(typeof found === 'object' ? [...found] : found)}.`);
  }

  number(what: string): number {
    const value = this.upcoming;
    const number = value instanceof Float64Array ? value[this.#within++] : value;
    if (typeof number !== 'number') throw this.#expected(what, 'a number');
    if (!(value instanceof Float64Array) || this.#within === value.length) {
      this.#next++;
      this.#within = 0;
    }
    return number;
  }

  numbers(...names: string[]): number[] {
    return names.map((name) => this.number(name));
  }

  vector(what: string): Vec3 {
    return [this.number(what), this.number(`the second number of ${what}`), this.number(`the third number of ${what}`)];
  }

  integer(what: string, least: number, most = Infinity): number {
    return this.#whole(what, this.number(what), least, most);
  }

  #whole(what: string, value: number, least: number, most: number): number {
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${spelled(most)}`;
    throw this.error(`${what} must be a whole number ${range}, not ${value}.`);
  }

  /** An array, of `count` numbers if that is given. */
  array(what: string, count?: number): Float64Array {
    const value = this.upcoming;
    const values = typeof value === 'number' ? this.#bareNumbers(count) : value;
    if (!(values instanceof Float64Array)) throw this.#expected(what, 'an array of numbers');
    if (values === value) this.#next++;
    if (count !== undefined && values.length !== count)
      throw this.error(`${what} must hold ${spelled(count)} numbers, not ${spelled(values.length)}.`);
    return values;
  }

  integers(what: string, least: number, count?: number): Float64Array {
    const values = this.array(what, count);
    const wrong = values.find((value) => !Number.isInteger(value) || value < least);
    if (wrong !== undefined) this.#whole(`each of ${what}`, wrong, least, Infinity);
    return values;
  }

  #bareNumbers(most = 1): Float64Array {
    const first = this.#next;
    while (this.#next - first < most && typeof this.upcoming === 'number') this.#next++;
    return Float64Array.from(this.request.values.slice(first, this.#next) as number[]);
  }

  string(what: string): string {
    const value = this.upcoming;
    const text = Array.isArray(value) && value.length === 1 ? value[0] : value;
    if (typeof text !== 'string') throw this.#expected(what, 'a string in double quotes');
    this.#next++;
    return text;
  }

  strings(what: string): readonly string[] {
    const value = this.upcoming;
    if (typeof value === 'string') return [this.string(what)];
    if (typeof value !== 'object' || typeof value[0] === 'number') throw this.#expected(what, 'an array of strings');
    this.#next++;
    return value.length > 0 ? (value as readonly string[]) : [];
  }

  choice<T extends string>(what: string, choices: readonly T[]): T {
    const word = this.string(what);
    const found = choices.find((choice) => choice === word.toLowerCase());
    if (found === undefined) throw this.error(`${what} cannot be ${describe(word)}.`, suggest(word, choices));
    return found;
  }

  /** The number or the name by which a light or an object is known. */
  handle(): string {
    return typeof this.upcoming === 'string' ? this.string('its name') : String(this.number('its number'));
  }

  /** All that is left, as pairs of names and values. */
  parameters(): Parameters {
    const found = new Map<string, Parameter>();
    while (!this.isDone) {
      if (typeof this.upcoming !== 'string') throw this.error('it has more values than it takes.');
      const token = this.string('a parameter').trim();
      const what = `the value of ${describe(token)}`;
      const value = this.upcoming as RibValue | undefined;
      if (value === undefined) throw this.#expected(what, 'an array');
      const values =
        typeof value === 'number'
          ? this.#bareNumbers(Infinity)
          : value instanceof Float64Array
            ? this.array(what)
            : this.strings(what);
      found.set(token.includes(' ') ? (/(\S+?)(?:\[\d+\])?$/.exec(token)?.[1] ?? token) : token, { token, values });
    }
    return found;
  }
}

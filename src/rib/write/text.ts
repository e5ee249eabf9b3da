// Values as RIB spells them.
import type { Mat4 } from '../../math/mat4.ts';

const PER_LINE = 24;

/** Nine digits hold all that single precision does. */
export function number(value: number, digits = 9): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return String(value);
  return Number.isFinite(value) ? String(Number(value.toPrecision(digits))) : '0';
}

export function numbers(...values: readonly number[]): string {
  return values.map((value) => number(value)).join(' ');
}

/** A long one is broken into lines. */
export function array(values: ArrayLike<number>, digits = 9): string {
  const lines: string[] = [];
  for (let first = 0; first < values.length; first += PER_LINE) {
    const line: string[] = [];
    for (let i = first; i < Math.min(first + PER_LINE, values.length); i++) line.push(number(values[i], digits));
    lines.push(line.join(' '));
  }
  return `[${lines.join('\n\t')}]`;
}

/** For colours, normals and the like. */
export const roughArray = (values: ArrayLike<number>): string => array(values, 6);

export const matrixArray = (matrix: Mat4): string => array(matrix, 12);

export function quoted(text: string): string {
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[^ -~\u0080-\uffff]/g, octal)}"`;
}

/** A parameter, with a space before it; nothing if it has no values. */
export function parameter(token: string, values: ArrayLike<number> | string | undefined): string {
  if (values === undefined) return '';
  return ` ${quoted(token)} ${typeof values === 'string' ? `[${quoted(values)}]` : roughArray(values)}`;
}

/** Some requests between `kind`Begin and `kind`End, indented. */
export function* block(kind: string, requests: Iterable<string>, label = ''): Generator<string> {
  yield `${kind}Begin${label && ` ${label}`}`;
  for (const request of requests) yield `  ${request}`;
  yield `${kind}End`;
}

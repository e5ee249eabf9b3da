// RIB text that remembers where each line came from, and its division into statements.
import { KinoraError, type Problem } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { parseRib } from '../syntax/parse.ts';
import type { RibRequest } from '../syntax/request.ts';

export interface Line {
  readonly text: string;
  readonly origin: SourceLocation;
}

/** A request as it was typed, with the comments that follow it. */
export interface Statement extends Pick<RibRequest, 'values'> {
  /** In lower case. It is empty for the comments before the first request. */
  readonly name: string;
  readonly lines: readonly Line[];
}

/** What messages call text that is only in memory, until they are pointed at its origin. */
export const MADE_TEXT = 'expanded template';

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => `${text}\n`).join('');

export const linesOf = (statements: readonly Statement[]): Line[] => statements.flatMap(({ lines }) => lines);

/** A problem in some lines, as one in the files that they came from. Codes have moved its column. */
export function atOrigin({ message, remedy, location }: Problem, lines: readonly Line[]): Problem {
  return { message, remedy, location: (lines[(location?.line ?? 1) - 1] ?? lines.at(-1))?.origin };
}

export function errorOf({ message, remedy, location }: Problem, cause?: unknown): KinoraError {
  return new KinoraError(message, { remedy, at: location, cause });
}

function requestsOf(bytes: Uint8Array, lines: readonly Line[]): RibRequest[] {
  try {
    return [...parseRib(bytes, MADE_TEXT)];
  } catch (thrown) {
    throw thrown instanceof KinoraError ? errorOf(atOrigin(thrown, lines), thrown) : thrown;
  }
}

export function statementsOf(lines: readonly Line[]): Statement[] {
  const bytes = new TextEncoder().encode(textOf(lines));
  const decoder = new TextDecoder();
  const requests = [{ name: '', values: [], line: 1, byte: 0 }, ...requestsOf(bytes, lines)];
  const starts = requests.map(({ byte }) => {
    let indented = byte;
    while (bytes[indented - 1] === 32 || bytes[indented - 1] === 9) indented--;
    return indented;
  });
  return requests.map(({ name, values, line }, i) => {
    const text = decoder.decode(bytes.subarray(starts[i], starts[i + 1])).replace(/\n$/, '');
    const own = text ? text.split('\n') : [];
    return { name: name.toLowerCase(), values, lines: own.map((text, k) => ({ ...lines[line - 1 + k], text })) };
  });
}

/** 1 where it opens a block, and -1 where it closes one. */
export function nestingOf({ name }: Statement): number {
  return Number(name.endsWith('begin')) - Number(name.endsWith('end'));
}

/** The statements in turn, where a whole block counts as one. */
export function* blocksOf(statements: readonly Statement[]): Generator<Statement[]> {
  let [first, depth] = [0, 0];
  for (const [i, statement] of statements.entries()) {
    depth += nestingOf(statement);
    if (depth > 0) continue;
    yield statements.slice(first, i + 1);
    [first, depth] = [i + 1, 0];
  }
  if (first < statements.length) yield statements.slice(first);
}

/** Statements that Kinora adds, which messages blame on `origin`. */
export function madeStatements(origin: SourceLocation, ...texts: readonly string[]): Statement[] {
  return statementsOf(texts.flatMap((text) => text.split('\n')).map((text) => ({ text, origin }))).slice(1);
}

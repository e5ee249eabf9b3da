// JSON as it is written in practice: with Python's NaN, comments, commas left over, or one value on each line.
import { KinoraError } from '../../math/error.ts';
import { locationAt } from '../text-file.ts';

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const REMARK = String.raw`//[^\n]*|/\*[^]*?(?:\*/|$)|${'```'}[^\n]*|\u00a0`;
const TOKEN = String.raw`\s+|${STRING}|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null|[{}[\]:,]`;

/** Strict JSON of the same length, so that offsets hold. */
function tidied(text: string): string {
  const blank = (match: string): string => (match.startsWith('"') ? match : match.replace(/[^\n]/g, ' '));
  return text
    .replace(new RegExp(`${STRING}|${REMARK}`, 'g'), blank)
    .replace(new RegExp(String.raw`${STRING}|,(?=\s*[}\]])`, 'g'), blank)
    .replace(
      new RegExp(`${STRING}|NaN|Infinity`, 'g'),
      (match) => ({ NaN: '"-"', Infinity: '1e999999' })[match] ?? match,
    );
}

/** Engines do not always say where JSON goes wrong, so this looks for the first thing that cannot follow the last. */
function offsetOfFault(text: string, message: string): number {
  const [, position] = /position (\d+)/.exec(message) ?? [];
  if (position) return Number(position);
  const token = new RegExp(TOKEN, 'y');
  let [at, last] = [0, ','];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [first] = match[0];
    if (('[{:,'.includes(last) && ':,'.includes(first)) || (last === ':' && ']}'.includes(first))) break;
    if (first.trim()) last = first;
    at = token.lastIndex;
  }
  return at;
}

const DEEPEST = 200;

/** The engine's parser takes any depth, but what goes on to use the value would run out of stack. */
function checkNesting(text: string, file: string): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"')
      while (++at < text.length && text[at] !== '"' && text[at] !== '\n') at += Number(text[at] === '\\');
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > DEEPEST) {
      const remedy = 'Look for brackets that are not closed.';
      throw new KinoraError(`JSON may be nested ${DEEPEST} deep at most.`, { remedy, at: locationAt(text, at, file) });
    }
  }
}

function attempt(text: string): { value?: unknown; failure?: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (thrown) {
    return { failure: (thrown as Error).message };
  }
}

/** `text` comes from `decodeText`. Lines that each hold a value give an array, and NaN gives the gap `"-"`. */
export function parseJson(text: string, file: string): unknown {
  checkNesting(text, file);
  const strict = attempt(text);
  if (!strict.failure) return strict.value;
  const tidy = tidied(text);
  if (tidy.trim() === '') throw new KinoraError('This file is empty.', { at: { file } });
  const { value, failure } = attempt(tidy);
  if (!failure) return value;
  let [offset, fault] = [0, failure];
  const lines = tidy.split('\n');
  if (attempt(lines.find((line) => line.trim()) ?? '').failure) offset = offsetOfFault(tidy, failure);
  else {
    const values: unknown[] = [];
    const bad = lines.find((line) => {
      const result = line.trim() ? attempt(line) : undefined;
      if (result?.failure) fault = result.failure;
      else offset += line.length + 1;
      if (result) values.push(result.value);
      return result?.failure;
    });
    if (bad === undefined) return values;
    offset += offsetOfFault(bad, fault);
  }
  const found =
    offset < tidy.trimEnd().length ? `${JSON.stringify(text[offset])} cannot come here` : 'it ends too soon';
  throw new KinoraError(`This is not valid JSON: ${found}.`, {
    remedy: 'Look for a missing comma or bracket, or for words that lack straight double quotes.',
    at: locationAt(text, offset, file),
  });
}

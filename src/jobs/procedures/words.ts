// The words of a step. They are split before parameters are put in, and no shell sees them, so a value stays one word.
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';

const PARAMETER = /\$\{([^{}]*)\}/g;

/** Splits at spaces, but for those within quotes. A backslash is an ordinary character, as in a Windows path. */
export function splitWords(line: string, at: SourceLocation): string[] {
  const words: string[] = [];
  let [word, quote]: (string | undefined)[] = [];
  for (const character of `${line} `) {
    if (character === quote) quote = undefined;
    else if (!quote && (character === '"' || character === "'")) [quote, word] = [character, word ?? ''];
    else if (quote || /\S/.test(character)) word = (word ?? '') + character;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (quote)
    throw new KinoraError(`A ${quote} is not closed.`, {
      remedy: 'Close it, or write the command as a list of words.',
      at,
    });
  return words;
}

/** The names of the parameters that a text uses. */
export function namesIn(text: string): string[] {
  return Array.from(text.matchAll(PARAMETER), ([, name]) => name.trim());
}

/** The text with their values, which are not searched in turn. */
export function filledIn(text: string, values: ReadonlyMap<string, string>): string {
  return text.replace(PARAMETER, (whole, name: string) => values.get(name.trim()) ?? whole);
}

/** A text without the user and the password of any Redis URL in it. */
export function withoutPasswords(text: string): string {
  return text.replace(/\b((?:redis|valkey)s?:\/\/)\S*@/gi, '$1');
}

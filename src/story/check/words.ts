import { nearest } from '../../math/suggest.ts';

const MOST_LISTED = 30;

/** The message and the remedy for a word that is not among those known. */
export function unknownWord(statement: string, word: string, known: Iterable<string>): [string, string | undefined] {
  const words = [...known];
  const meant = nearest(word, words);
  if (meant !== undefined) return [`${statement}; did you mean '${meant}'?`, undefined];
  const more = words.length > MOST_LISTED ? ', …' : '.';
  return [
    `${statement}.`,
    words.length > 0 ? `Choose from: ${words.slice(0, MOST_LISTED).join(', ')}${more}` : undefined,
  ];
}

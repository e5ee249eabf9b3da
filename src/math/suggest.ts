/** Edits needed to turn one word into another; swapping two neighbours counts as one. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
      }
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length];
}

const LONGEST_WORD = 100;
const MOST_LISTED = 24;

/** What other libraries call things, in lower case, and the words for them here. */
const SYNONYMS = new Map([
  ['duration', 'lasts'],
  ['easing', 'ease'],
  ['vertices', 'points'],
  ['indices', 'faces'],
  ['position', 'at'],
  ['target', 'lookAt'],
  ['direction', 'from'],
  ['metallic', 'metalness'],
  ['segments', 'steps'],
  ['map', 'texture'],
  ['cube', 'box'],
]);

/** The known word that `word` most likely misspells or stands for, if any is close. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  const typed = word.slice(0, LONGEST_WORD).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length * 0.4)) + 1;
  for (const candidate of known) {
    const distance = candidate === SYNONYMS.get(typed) ? 0.5 : editDistance(typed, candidate.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A remedy for an unknown word: the nearest known one, or else the list of them. */
export function suggest(word: string, known: Iterable<string>): string {
  const words = [...known];
  const best = nearest(word, words);
  if (best !== undefined) return `Did you mean "${best}"?`;
  if (words.length === 0) return 'There are none to choose from.';
  const more = words.length > MOST_LISTED ? `, and ${words.length - MOST_LISTED} more` : '';
  return `Choose from: ${words.slice(0, MOST_LISTED).join(', ')}${more}.`;
}

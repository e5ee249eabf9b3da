// The regular expressions of `match`. It follows every way through a pattern at once, so that no pattern can make it
// take for ever, as one can a matcher that backtracks.

const PIECE = /(\[\^?\]?[^\]]*\]|\\.|.)([*+?]?)/gs;

function testOf(atom: string): (letter: string) => boolean {
  if (atom === '.') return () => true;
  if (atom[0] !== '[' || atom.length < 3) return (letter) => letter === atom.at(-1);
  const isNegated = atom[1] === '^';
  const ranges = [...atom.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gs)];
  return (letter) => ranges.some(([, low, high = low]) => letter >= low && letter <= high) !== isNegated;
}

function matchesBranch(branch: string, text: string): boolean {
  const [isAtStart, isAtEnd] = [branch.startsWith('^'), /(?<!\\)\$$/.test(branch)];
  // Where in the text the pieces so far can end.
  let ends = Array.from({ length: text.length + 1 }, (_, i) => i === 0 || !isAtStart);
  for (const [, atom, repeat] of branch.slice(Number(isAtStart), isAtEnd ? -1 : undefined).matchAll(PIECE)) {
    const takes = testOf(atom);
    const next = ends.map((isEnd) => isEnd && (repeat === '*' || repeat === '?'));
    for (let i = 0; i < text.length; i++)
      next[i + 1] ||= (ends[i] || (next[i] && (repeat === '*' || repeat === '+'))) && takes(text[i]);
    ends = next;
  }
  return isAtEnd ? ends[text.length] : ends.includes(true);
}

/** Whether a pattern occurs in a text. It may use `. [] [^] * + ? ^ $ |` and backslashes. */
export function matches(pattern: string, text: string): boolean {
  return pattern.split(/(?<!\\)\|/).some((branch) => matchesBranch(branch, text));
}

// Finds the formulas in a string.

export interface Span {
  readonly source: string;
  readonly isFormula: boolean;
}

/** As in Pandoc: no space just inside either dollar, and no digit after the second, so "$5 or $10" is plain text. */
const FORMULA = /(?<!\\)\$(?![\s$])((?:\\[\s\S]|[^\\$])+)(?<!\s)\$(?!\d)/;

export function hasFormula(source: string): boolean {
  return source.includes('$') && FORMULA.test(source);
}

/** The lines of a string, each as plain text and formulas by turns. With `math`, `\$` is a dollar. */
export function parseMarkup(source: string, math: boolean): Span[][] {
  const lines: Span[][] = [[]];
  for (const [i, piece] of (math ? source.split(FORMULA) : [source]).entries()) {
    if (i % 2 === 1) {
      lines[lines.length - 1].push({ source: piece, isFormula: true });
      continue;
    }
    for (const [row, text] of (math ? piece.replaceAll('\\$', '$') : piece).split(/\r\n?|\n/).entries()) {
      if (row > 0) lines.push([]);
      lines[lines.length - 1].push({ source: text, isFormula: false });
    }
  }
  return lines;
}

function wordsOf(line: readonly Span[]): Span[][] {
  const words: Span[][] = [[]];
  for (const { source, isFormula } of line) {
    for (const [i, part] of (isFormula ? [source] : source.split(' ')).entries()) {
      if (i > 0) words.push([]);
      words[words.length - 1].push({ source: part, isFormula });
    }
  }
  return words;
}

/** The index of the first word of each line. */
function breaksOf(lengths: readonly number[], gap: number, width: number): number[] {
  const breaks: number[] = [];
  let room = -Infinity;
  for (const [i, length] of lengths.entries()) {
    room -= gap + length;
    if (room >= 0) continue;
    breaks.push(i);
    room = width - length;
  }
  return breaks;
}

export interface Wrapping {
  readonly width: number;
  /** Makes the lines as even in length as their number allows. */
  readonly isBalanced: boolean;
  measure(spans: readonly Span[]): number;
}

/** Breaks a line at spaces, so that each part is no wider than `width` unless it is one word. */
export function wrapLine(line: readonly Span[], { width, isBalanced, measure }: Wrapping): (readonly Span[])[] {
  const space: Span = { source: ' ', isFormula: false };
  const words = wordsOf(line);
  const [lengths, gap] = [words.map(measure), measure([space])];
  let breaks = breaksOf(lengths, gap, width);
  if (breaks.length === 1) return [line];
  for (let narrower = 0.98 * width; isBalanced && narrower > width / 2; narrower *= 0.98) {
    const tried = breaksOf(lengths, gap, narrower);
    if (tried.length === breaks.length) breaks = tried;
  }
  return breaks.map((first, row) =>
    words.slice(first, breaks[row + 1]).flatMap((word, i) => (i > 0 ? [space, ...word] : word)),
  );
}

/** A formula without the dollars or brackets that it was pasted with. The rest keeps its places, for messages. */
export function withoutDelimiters(formula: string): string {
  const [, opening, inside] = /^(\s*(?:\$\$?|\\[[(]))((?:\\\$|[^$])*?)(?:(?<!\\)\$\$?|\\[\])])\s*$/.exec(formula) ?? [];
  return opening ? ' '.repeat(opening.length) + inside : formula;
}

/** What is between back quotes, with `\n` a new line except inside a formula, where it may begin `\nabla`. */
export function withLineBreaks(raw: readonly string[]): string[] {
  let isInFormula = false;
  return raw.map((piece) =>
    piece.replace(/\\[\s\S]|\$/g, (found) => {
      if (found === '$') isInFormula = !isInFormula;
      return found === '\\n' && !isInFormula ? '\n' : found;
    }),
  );
}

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

/** Breaks a line at spaces, so that each part is no wider than `width` unless it is one word. */
export function wrapLine(line: readonly Span[], width: number, measure: (spans: readonly Span[]) => number): Span[][] {
  const words: Span[][] = [[]];
  for (const { source, isFormula } of line) {
    for (const [i, part] of (isFormula ? [source] : source.split(' ')).entries()) {
      if (i > 0) words.push([]);
      words[words.length - 1].push({ source: part, isFormula });
    }
  }
  const space: Span = { source: ' ', isFormula: false };
  const gap = measure([space]);
  const lines: Span[][] = [];
  let room = -Infinity;
  for (const word of words) {
    const length = measure(word);
    room -= gap + length;
    if (room >= 0) lines[lines.length - 1].push(space, ...word);
    else {
      lines.push(word);
      room = width - length;
    }
  }
  return lines;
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

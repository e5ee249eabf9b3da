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

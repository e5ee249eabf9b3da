// Which character separates the cells of a text.
import { Cells, type Separator } from './cells.ts';
import { isGap, isNumber } from './numerals.ts';

/** Where several fit equally well, the first wins. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
/** Enough to outweigh any block of notes above the table. */
export const TRIAL_ROWS = 400;
const TRIAL_COLUMNS = 30;

/** The most frequent number, and the largest of several. */
export function commonest(counts: readonly number[]): number {
  const tally = new Map<number, number>();
  for (const count of counts) tally.set(count, (tally.get(count) ?? 0) + 1);
  return [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** The right separator gives rows of one length, and cells that are numbers. Notes above the table have no say. */
function merit(cells: Cells): number {
  const rows = Array.from({ length: cells.length }, (_, row) => row).slice(cells.length >> 1);
  const usual = commonest(rows.map((row) => cells.count(row)));
  if (usual < 2) return 0;
  const even = rows.filter((row) => cells.count(row) === usual);
  const filled = even
    .slice(-20)
    .flatMap((row) => Array.from({ length: Math.min(usual, TRIAL_COLUMNS) }, (_, column) => cells.at(row, column)))
    .filter((cell) => !isGap(cell));
  const numeric = filled.filter(isNumber).length / Math.max(1, filled.length);
  if (cells.separator !== ' ') return even.length / rows.length + numeric;
  // Words, dates and thousands have spaces in them too.
  const hasOthers = filled.some((cell) => /[;|]|,(?!\d)|[^\d],/.test(cell));
  return numeric === 0 || hasOthers ? 0 : even.length / rows.length + numeric;
}

/** With the offset of the table, which is below Excel's `sep=;` line if there is one. */
export function findSeparator(text: string, file: string): { separator: Separator; from: number } {
  const [declaration, declared] = /^"?sep=(.)"?[^\n]*\n/i.exec(text) ?? [];
  if (declaration) return { separator: declared, from: declaration.length };
  const merits = SEPARATORS.map((separator) => merit(new Cells(text, { file, separator, trialRows: TRIAL_ROWS })));
  return { separator: SEPARATORS[merits.indexOf(Math.max(...merits))], from: 0 };
}

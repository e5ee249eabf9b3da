// Differences between texts, and their three-way merge.
import { diffLines } from 'diff';
import type * as Y from 'yjs';
import { edited, type TextEdit } from '../../story/editing/layout.ts';

/** Past this many changed lines, all that lies between the first and the last is taken as one change. */
const MOST_CHANGED_LINES = 1000;

/** Edits to whole lines, in order. */
function lineEdits(before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ from: 0, to: before.length, insert: after }];
  const edits: TextEdit[] = [];
  let at = 0;
  for (const { value, added, removed } of parts) {
    const to = added ? at : at + value.length;
    if (added || removed) {
      const start = edits.at(-1)?.to === at ? (edits.pop() as TextEdit) : { from: at, insert: '' };
      edits.push({ from: start.from, to, insert: start.insert + (added ? value : '') });
    }
    at = to;
  }
  return edits;
}

const isSecondHalf = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** The same edit, without the characters at its ends that it leaves as they are. */
function narrowed(text: string, { from, to, insert }: TextEdit): TextEdit {
  const most = Math.min(to - from, insert.length);
  let [head, tail] = [0, 0];
  while (head < most && text[from + head] === insert[head]) head++;
  if (head > 0 && isSecondHalf(text, from + head)) head--;
  while (tail < most - head && text[to - tail - 1] === insert[insert.length - tail - 1]) tail++;
  if (tail > 0 && isSecondHalf(text, to - tail)) tail--;
  return { from: from + head, to: to - tail, insert: insert.slice(head, insert.length - tail) };
}

/** Small edits, in order, that turn one text into another. */
export function editsBetween(before: string, after: string): TextEdit[] {
  return lineEdits(before, after).map((edit) => narrowed(before, edit));
}

/** Makes a shared text say something else, with edits that leave others' cursors and typing in place. */
export function rewrite(shared: Y.Text, text: string, origin: unknown): void {
  const edits = editsBetween(shared.toString(), text).reverse();
  shared.doc?.transact(() => {
    for (const { from, to, insert } of edits) {
      shared.delete(from, to - from);
      shared.insert(from, insert);
    }
  }, origin);
}

/** A text with the changes of both sides, or nothing if they changed the same lines in different ways. */
export function merged(base: string, mine: string, theirs: string): string | undefined {
  if (mine === theirs || theirs === base) return mine;
  if (mine === base) return theirs;
  const own = lineEdits(base, mine);
  const isShared = (edit: TextEdit): boolean =>
    own.some(({ from, to, insert }) => from === edit.from && to === edit.to && insert === edit.insert);
  const all = [...own, ...lineEdits(base, theirs).filter((edit) => !isShared(edit))];
  const sorted = all.sort((a, b) => a.from - b.from || a.to - b.to);
  const clashes = (edit: TextEdit, i: number): boolean => {
    const last = sorted[i - 1];
    if (!last || last.to < edit.from) return false;
    return last.to > edit.from || (last.insert !== '' && !last.insert.endsWith('\n'));
  };
  return sorted.some(clashes) ? undefined : edited(base, ...sorted.reverse());
}

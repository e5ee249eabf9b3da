import { diffLines } from 'diff';
import type { JSX } from 'preact';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import type { Settlement } from '../shared/protocol.ts';
import { documents } from '../state/documents.ts';
import { complain } from '../state/notices.ts';

/** Asks which to keep, when the same lines were changed here and on disk. */
export function Conflict(): JSX.Element | null {
  const [[path, onDisk] = []] = Object.entries(documents.conflicts.value);
  if (path === undefined || onDisk === undefined) return null;
  const parts = diffLines(documents.textOf(path), onDisk, { maxEditLength: 1000 }) ?? [];
  const linesOf = (side: 'added' | 'removed'): string =>
    parts.flatMap((part) => (part[side] ? part.value : [])).join('');
  const keep = (which: Settlement): Promise<void> => documents.settle(path, which).catch(complain);
  const buttons = (
    <>
      <Button look="raised" onClick={() => keep('disk')}>
        Keep the other program’s
      </Button>
      <Button look="raised" onClick={() => keep('mine')}>
        Keep mine
      </Button>
    </>
  );
  return (
    <Dialog title={`${path} was changed in two places`} insists buttons={buttons}>
      <p>Another program changed the same lines as you did. The version that you do not keep is saved beside it.</p>
      <h3>Yours</h3>
      <pre>{linesOf('removed')}</pre>
      <h3>The other program’s</h3>
      <pre>{linesOf('added')}</pre>
    </Dialog>
  );
}

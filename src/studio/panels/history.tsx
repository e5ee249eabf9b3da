import { Clapperboard, History } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { draftMacro } from '../../story/editing/macro.ts';
import { Sentence } from '../editor/sentence.tsx';
import { Button } from '../parts/button.tsx';
import { Empty } from '../parts/empty.tsx';
import { goTo, type Step, steps, taken } from '../state/history.ts';
import { openDialog } from '../state/layout.ts';
import { complain } from '../state/notices.ts';
import { scriptPath, scriptText, table } from '../state/script.ts';
import { MacroDialog } from './macro-dialog.tsx';

export function HistoryPanel(): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [ends, setEnds] = useState<readonly Step[]>([]);
  const all = steps.value;
  useLayoutEffect(() => list.current?.children[taken.value - 1]?.scrollIntoView({ block: 'nearest' }), [taken.value]);
  if (all.length === 0)
    return <Empty icon={History}>Each thing that you do is listed here. Click one to go back to it.</Empty>;
  const places = ends.map((step) => all.indexOf(step)).filter((place) => place >= 0);
  const stretch = all.slice(Math.min(...places), Math.max(...places) + 1);
  // Ticking a step takes in all up to it; unticking one drops it and all that follow it.
  const tick = (step: Step): void =>
    setEnds(stretch.includes(step) ? stretch.slice(0, stretch.indexOf(step)) : [...stretch, step]);
  const commands = stretch.flatMap(({ words, changes }) =>
    changes.some(({ path }) => path === scriptPath.value) ? words : [],
  );
  const save = (): void => {
    try {
      openDialog(
        <MacroDialog draft={draftMacro(commands, scriptText.value, table.value)} onSaved={() => setEnds([])} />,
      );
    } catch (thrown) {
      complain(thrown);
    }
  };
  return (
    <>
      <ol class="history" ref={list}>
        {all.map((step, i) => (
          <li key={step} class={i < taken.value ? undefined : 'undone'} aria-current={i === taken.value - 1}>
            <input
              type="checkbox"
              aria-label={`Step ${i + 1}`}
              checked={stretch.includes(step)}
              onChange={() => tick(step)}
            />
            <button type="button" title="Go to just after this step" onClick={() => goTo(i + 1)}>
              <Sentence words={step.words} />
            </button>
          </li>
        ))}
      </ol>
      <footer class="panel-foot">
        <span class="note">{stretch.length > 0 ? `${stretch.length} ticked` : 'Tick a first and a last step'}</span>
        <Button look="raised" icon={Clapperboard} disabled={stretch.length === 0} onClick={save}>
          Save as macro
        </Button>
      </footer>
    </>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Candidate, type MacroDraft, macroCommand } from '../../story/editing/macro.ts';
import { freshName } from '../../story/editing/words.ts';
import { Sentence } from '../editor/sentence.tsx';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Row } from '../parts/row.tsx';
import { say } from '../state/commands.ts';
import { closeDialog } from '../state/layout.ts';
import { inform } from '../state/notices.ts';
import { scripts } from '../state/script.ts';

/** Names a macro, and chooses which of its values it asks for. */
export function MacroDialog({ draft, onSaved }: { draft: MacroDraft; onSaved(): void }): JSX.Element {
  const [wish, setWish] = useState('macro');
  const [asked, setAsked] = useState<readonly Candidate[]>([]);
  const name = freshName(
    wish,
    scripts.value.map((each) => each.name?.text ?? ''),
  );
  const command = macroCommand(
    name,
    draft,
    draft.candidates.filter((each) => asked.includes(each)),
  );
  const toggle = (one: Candidate): void =>
    setAsked(asked.includes(one) ? asked.filter((each) => each !== one) : [...asked, one]);
  const save = (): void => {
    closeDialog();
    if (!say(command)) return;
    onSaved();
    inform(`Saved the macro ${name}.`, 'Select an object, and run it from Macros.');
  };
  const buttons = (
    <Button look="primary" submits>
      Save
    </Button>
  );
  return (
    <Dialog title="Save as macro" buttons={buttons} onSubmit={save}>
      <Row name="name">
        <input
          type="text"
          aria-label="Name"
          value={wish}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onInput={({ currentTarget }) => setWish(currentTarget.value)}
        />
      </Row>
      <Row name="asks for">
        <span class="ticks">
          {draft.objects.map((object) => (
            <label key={object}>
              <input type="checkbox" checked disabled /> {object}
            </label>
          ))}
          {draft.candidates.map((each) => (
            <label key={each.name}>
              <input type="checkbox" checked={asked.includes(each)} onChange={() => toggle(each)} /> {each.name}
            </label>
          ))}
        </span>
      </Row>
      <pre>
        <Sentence words={command} />
      </pre>
    </Dialog>
  );
}

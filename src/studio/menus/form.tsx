import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../math/error.ts';
import type { Labels } from '../../story/types/row.ts';
import { Sentence } from '../editor/sentence.tsx';
import { Button } from '../parts/button.tsx';
import { Field } from '../parts/field.tsx';
import { carryOut } from '../state/commands.ts';

type Values = Readonly<Record<string, string>>;

/** The end of a trail through the menus, where a sentence's labels are filled in. */
export interface FormSpec {
  readonly labels: Labels;
  readonly defaults: Values;
  readonly button: string;
  command(values: Values): string;
  done?(): void;
}

export function Form({ spec, help, onDone }: { spec: FormSpec; help?: string; onDone(): void }): JSX.Element {
  const [chosen, setChosen] = useState<Values>({});
  const [fault, setFault] = useState<Problem>();
  const values = { ...spec.defaults, ...chosen };
  // LASTS reads best at the end.
  const inOrder = Object.keys(spec.labels).flatMap((name) => (name in values ? [[name, values[name]]] : []));
  const command = spec.command(Object.fromEntries(inOrder));
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      carryOut(command);
      spec.done?.();
      onDone();
    } catch (thrown) {
      setFault(thrown as Problem);
    }
  };
  return (
    <form class="menu-form" onSubmit={submit}>
      <div class="fields">
        {help && <p class="note">{help}</p>}
        {Object.entries(spec.labels).map(([name, label]) => (
          <Field
            key={name}
            {...{ name, label }}
            words={values[name]}
            onChange={(words) => setChosen((old) => ({ ...old, [name]: words }))}
          />
        ))}
      </div>
      <footer>
        {fault && <p role="alert">{`${fault.message} ${fault.remedy ?? ''}`}</p>}
        <Sentence words={command} />
        <Button look="primary" submits>
          {spec.button}
        </Button>
      </footer>
    </form>
  );
}

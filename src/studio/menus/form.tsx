import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../math/error.ts';
import type { Labels } from '../../story/types/row.ts';
import { Sentence } from '../editor/sentence.tsx';
import { Button } from '../parts/button.tsx';
import { Field } from '../parts/field.tsx';
import { carryOut } from '../state/commands.ts';
import type { Values } from './presets.ts';

/** The end of a trail through the menus, where a sentence's labels are filled in. */
export interface FormSpec {
  readonly labels: Labels;
  readonly defaults: Values;
  readonly button: string;
  command(values: Values): string;
  done?(): void;
}

/** The labels that are needed and have no value yet. */
export const lackingIn = (labels: Labels, values: Values): string[] =>
  Object.keys(labels).filter((name) => labels[name].required && !values[name]);

export function Form({ spec, help, onDone }: { spec: FormSpec; help?: string; onDone(): void }): JSX.Element {
  const [chosen, setChosen] = useState<Values>({});
  const [fault, setFault] = useState<Problem>();
  const values = { ...spec.defaults, ...chosen };
  // LASTS reads best at the end.
  const inOrder = Object.keys(spec.labels).flatMap((name) => (values[name] ? [[name, values[name]]] : []));
  const command = spec.command(Object.fromEntries(inOrder));
  const choose = (name: string, words: string): void => setChosen((old) => ({ ...old, [name]: words }));
  const [lacking] = lackingIn(spec.labels, values);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (lacking) return;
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
            words={values[name] || undefined}
            onUnset={values[name] && !label.required ? () => choose(name, '') : undefined}
            onChange={(words) => choose(name, words)}
          />
        ))}
      </div>
      <footer>
        {fault && <p role="alert">{`${fault.message} ${fault.remedy ?? ''}`}</p>}
        {lacking ? <span class="note">{`Give its ${lacking} first.`}</span> : <Sentence words={command} />}
        <Button look="primary" submits disabled={lacking !== undefined}>
          {spec.button}
        </Button>
      </footer>
    </form>
  );
}

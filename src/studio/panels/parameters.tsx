// The values that `--set` could give. Moving one writes it into the script, so an export has it too.

import { SlidersHorizontal } from 'lucide-preact';
import type { JSX } from 'preact';
import { controlPanel } from '../../player/ui/control-panel.ts';
import { textOf } from '../../story/editing/layout.ts';
import { spell } from '../../story/editing/words.ts';
import { keyOf } from '../../story/syntax/tree.ts';
import type { LabelType } from '../../story/types/row.ts';
import { roundStep } from '../parts/drag.ts';
import { Empty } from '../parts/empty.tsx';
import { Field } from '../parts/field.tsx';
import { NumberInput, Slider } from '../parts/inputs.tsx';
import { Row } from '../parts/row.tsx';
import type { Parameter } from '../shared/survey.ts';
import { propose } from '../state/commands.ts';
import { documents } from '../state/documents.ts';
import { info, playback, survey } from '../state/film.ts';
import { isBeside, script, scriptText, sentences, table } from '../state/script.ts';
import { tool } from '../view/views.ts';

const declarationOf = (name: string): (typeof script.value.declarations)[number] | undefined =>
  script.value.declarations.find((each) => keyOf(each.name) === keyOf(name));

/** A script's variable is a parameter if it has a first value. Without one, it is a counter or the like. */
export function parameters(): Parameter[] {
  const isMeant = ({ name, min }: Parameter): boolean =>
    isBeside.value || min !== undefined || declarationOf(name)?.initial !== undefined;
  return survey.value.parameters.filter(isMeant);
}

function commandFor(name: string, value: string): string {
  if (!isBeside.value) {
    const type = declarationOf(name)?.type?.text ?? 'REAL';
    return table.value.get(type) ? `AT 0: ${name} set value ${value};` : `VAR ${type} ${name} := ${value};`;
  }
  const film = spell(documents.project.value?.film ?? '');
  const { time = 0, sentence } =
    sentences.value.find(
      (each) => each.sentence.kind === 'run' && textOf(scriptText.value, each.sentence.script) === film,
    ) ?? {};
  const wordsOf = ({ name: word, value: given }: NonNullable<typeof sentence>['labels'][number]): [string, string] => [
    word.text,
    textOf(scriptText.value, given),
  ];
  const bindings = new Map(sentence?.kind === 'run' ? sentence.bindings.map(wordsOf) : []).set(name, value);
  const head = ['RUN', film, ...(sentence?.labels.flatMap(wordsOf) ?? [])].join(' ');
  return `AT ${time}: ${head} ARG ${[...bindings].map((pair) => pair.join(' := ')).join(', ')} 'was at ${time}';`;
}

/** The value that each had when it was first seen, so that its slider's ends hold still. */
const firstValues = new Map<string, number>();

function Knob({ parameter }: { parameter: Parameter }): JSX.Element {
  const { name, value, fallback } = parameter;
  const change = (words: string, isFinal: boolean): void => propose(commandFor(name, words), isFinal);
  if (typeof value !== 'number') {
    const type = (Array.isArray(value) ? (value.length === 3 ? 'vector' : 'reals') : typeof value) as LabelType;
    return <Field name={name} label={{ type, help: '' }} words={spell(value)} onChange={change} />;
  }
  const first = firstValues.get(name) ?? Number(fallback);
  firstValues.set(name, first);
  const reach = roundStep(2 * Math.abs(first) || 1);
  const end = (given: number | undefined, usual: number): number =>
    given !== undefined && Number.isFinite(given) ? given : usual;
  const [min, max] = [
    end(parameter.min, Math.min(first < 0 ? -reach : 0, value)),
    end(parameter.max, Math.max(reach, value)),
  ];
  // A whole number that has no range is likely a count.
  const step = parameter.step ?? (parameter.min === undefined && Number.isInteger(first) && first > 2 ? 1 : undefined);
  const onChange = (now: number, isFinal: boolean): void => change(spell(now), isFinal);
  return (
    <Row name={name} isSet={value !== first}>
      <Slider label={`${name} slider`} {...{ value, min, max, step, onChange }} />
      <NumberInput label={name} {...{ value, step, onChange }} />
    </Row>
  );
}

let filmsControls: HTMLElement | undefined;

function FilmsControls(): JSX.Element {
  filmsControls ??= controlPanel(playback);
  return <div class="inspector section touching" ref={(holder) => void holder?.append(filmsControls as HTMLElement)} />;
}

export function Parameters(): JSX.Element {
  const all = parameters();
  if (tool.value === 'touch' && info.value?.controls.length) return <FilmsControls />;
  if (all.length === 0) {
    return (
      <Empty icon={SlidersHorizontal}>
        A variable with a first value gets a slider here.{' '}
        <code>{isBeside.value ? "stage.param('speed', 2)" : 'VAR REAL speed := 2;'}</code>
      </Empty>
    );
  }
  return (
    <div class="inspector section">
      {all.map((parameter) => (
        <Knob key={parameter.name} parameter={parameter} />
      ))}
    </div>
  );
}

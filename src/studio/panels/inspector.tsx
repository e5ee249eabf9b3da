// The labels of the selection, or else of the film.

import { Blend, Clapperboard, FileCode, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { Color } from '../../math/color.ts';
import { textOf } from '../../story/editing/layout.ts';
import { freshName, type Plain } from '../../story/editing/words.ts';
import { keyOf } from '../../story/syntax/tree.ts';
import { LOOK, SCRIPT_LABELS } from '../../story/types/labels.ts';
import { SOLID } from '../../story/types/physical.ts';
import type { Label } from '../../story/types/row.ts';
import { Button } from '../parts/button.tsx';
import { Field } from '../parts/field.tsx';
import { KindIcon } from '../parts/icons.tsx';
import { TextInput } from '../parts/inputs.tsx';
import { Row } from '../parts/row.tsx';
import type { Entry } from '../shared/survey.ts';
import { propose, say, title } from '../state/commands.ts';
import { ask, frame, info } from '../state/film.ts';
import { openDialog, reveal } from '../state/layout.ts';
import { isAnimating, settingCommand, slotOf, subjectOf, unsettingCommand } from '../state/phrasing.ts';
import { script, scriptText } from '../state/script.ts';
import { inspection, select, selected } from '../state/selection.ts';
import { holdView } from '../view/views.ts';
import { Pairing } from './pairing.tsx';

const PLACE = ['position', 'rotation', 'scale'];
const COMMON_LOOK = ['color', 'opacity'];
const SECTIONS = ['', 'Place', 'Look', 'Physics', 'More'] as const;

/** How many of a type's own labels come first. */
const LEADING = 6;

function sectionOf(name: string, label: Label, index: number): (typeof SECTIONS)[number] {
  const isRare = !label.required && (index >= LEADING || /^(strings|reals|vectors|lists|grid)$/.test(label.type));
  if (PLACE.includes(name)) return 'Place';
  if (COMMON_LOOK.includes(name)) return 'Look';
  return label === SOLID[name] ? 'Physics' : label === LOOK[name] || isRare ? 'More' : '';
}

/** Takes the selection out of the script. What another film made can only be hidden. */
export function removeSelection(): void {
  const entry = selected.value;
  if (!entry?.variable && !entry?.id) return;
  const { name, type, prelude } = subjectOf(entry);
  const isOthers = ['GUEST', 'PART'].includes(type.name);
  if (say(isOthers ? `${prelude}AT 0: ${name} disappears;` : `VAR ${type.name} ${name} 'no longer';`))
    select(undefined);
}

function Heading({ entry }: { entry: Entry }): JSX.Element {
  const { name, type } = subjectOf(entry);
  const rename = (wish: string): void => {
    const fresh = freshName(wish, []);
    if (say(`VAR ${type.name} ${fresh} 'was ${name}';`)) select(entry.key.slice(0, -entry.name.length) + fresh);
  };
  return (
    <header class="heading" title={type.name === entry.kind ? type.help : undefined}>
      <KindIcon kind={entry.kind} />
      {type.name === entry.kind ? (
        <TextInput class="title" label="Name" value={name} onEnter={rename} />
      ) : (
        <h2>{entry.name}</h2>
      )}
      <Button
        icon={FileCode}
        label="Show where it is written"
        onClick={async () => reveal(await ask('locate', entry.key))}
      />
      <Button icon={Trash2} label="Remove" shortcut="Delete" onClick={removeSelection} />
    </header>
  );
}

function Labels({ entry }: { entry: Entry }): JSX.Element {
  const subject = subjectOf(entry);
  const { values = {} } = inspection.value ?? {};
  const isOthers = ['GUEST', 'PART'].includes(subject.type.name);
  const labels = Object.entries(subject.type.labels).filter(
    ([, { axis, fixed }]) => axis === undefined && !(isOthers && fixed),
  );
  const fieldOf = ([name, label]: readonly [string, Label]): JSX.Element => {
    if (label.readOnly)
      return (
        <Row key={name} name={name} help={label.help}>
          {[values[name] ?? []]
            .flat()
            .map((part) => Number(part).toFixed(3))
            .join(', ')}
        </Row>
      );
    const { written } = slotOf(subject, name);
    const words = written && !(isAnimating.value && name in values) ? textOf(scriptText.value, written) : undefined;
    const change = (value: string, isFinal: boolean): void => {
      if (PLACE.includes(name)) holdView();
      propose(settingCommand(subject, { [name]: value }), isFinal);
    };
    // Until the script gives a body a speed, that of the moment would be taken for its first.
    const actual = label.starts && !isAnimating.value ? undefined : values[name];
    return (
      <Field
        key={name}
        {...{ name, label, words, actual }}
        onChange={change}
        onUnset={written && !label.required ? () => say(unsettingCommand(subject, name)) : undefined}
      />
    );
  };
  return (
    <>
      {SECTIONS.map((section) => {
        const own = labels.filter(([name, label], i) => sectionOf(name, label, i) === section);
        if (own.length === 0) return null;
        return section === '' ? (
          <div key="own" class="section">
            {own.map(fieldOf)}
          </div>
        ) : (
          <details key={section} class="section" open={section !== 'More'}>
            <summary>{section}</summary>
            {own.map(fieldOf)}
          </details>
        );
      })}
    </>
  );
}

function FilmLabels(): JSX.Element {
  const { duration, size, fps, up } = info.value ?? {};
  const linear = frame.value?.background.color;
  const background = linear && String(Color.fromLinear(linear));
  const actual: Record<string, Plain | undefined> = { background, LASTS: duration, size, fps, up: up?.[2] ? 'z' : 'y' };
  return (
    <>
      <header class="heading">
        <Clapperboard aria-hidden class="kind" />
        <h2>The film</h2>
      </header>
      <div class="section">
        {Object.entries(SCRIPT_LABELS).map(([name, label]) => {
          const written = script.value.labels.find((each) => keyOf(each.name) === keyOf(name))?.value;
          const change = (value: string, isFinal: boolean): void =>
            propose(`SCRIPT ${title.value} ${name} ${value};`, isFinal);
          return (
            <Field
              key={name}
              {...{ name, label }}
              words={written && textOf(scriptText.value, written)}
              actual={actual[name]}
              onChange={change}
            />
          );
        })}
        <p class="note">Click something in the picture or the outline to change it.</p>
      </div>
    </>
  );
}

export function Inspector(): JSX.Element {
  const entry = selected.value;
  return (
    <div class="inspector" key={entry?.key}>
      {entry?.variable || entry?.id ? (
        <>
          <Heading entry={entry} />
          {entry.kind === 'MORPH' && entry.variable && (
            <div class="section">
              <Button look="raised" icon={Blend} onClick={() => openDialog(<Pairing entry={entry} />)}>
                Pair the parts…
              </Button>
            </div>
          )}
          <Labels entry={entry} />
        </>
      ) : (
        <FilmLabels />
      )}
    </div>
  );
}

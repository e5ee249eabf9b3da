// The control for one label of the type table. It takes and gives values in a script's words.

import { Upload } from 'lucide-preact';
import type { ComponentChildren, JSX, TargetedEvent } from 'preact';
import { parseColor } from '../../math/css-color.ts';
import { Quat } from '../../math/quat.ts';
import { EXAMPLES } from '../../story/check/shapes.ts';
import { typeOfName } from '../../story/editing/phrase.ts';
import { type Plain, plainValue, spell, spellRotation } from '../../story/editing/words.ts';
import { parseStory } from '../../story/syntax/parse.ts';
import type { Expression } from '../../story/syntax/tree.ts';
import type { Label } from '../../story/types/row.ts';
import { upload } from '../state/answers.ts';
import { documents } from '../state/documents.ts';
import { complain } from '../state/notices.ts';
import { UNITS, unit } from '../state/preferences.ts';
import { script, table } from '../state/script.ts';
import { anglesOf, quatOf, rotationOf, writtenRotation } from './angles.ts';
import { Button } from './button.tsx';
import { Choice } from './choice.tsx';
import { NumberInput, Slider, TextInput } from './inputs.tsx';
import { Numbers } from './numbers.tsx';
import { pickFiles } from './pick-files.ts';
import { Row } from './row.tsx';

export interface FieldProps {
  readonly name: string;
  readonly label: Label;
  /** What the script says, if anything. */
  readonly words?: string;
  /** What it is, where the script does not say. */
  readonly actual?: Plain;
  readonly onChange: (words: string, isFinal: boolean) => void;
  /** Takes what the script says out of it. */
  readonly onUnset?: () => void;
}

type Control = FieldProps & { readonly written?: Expression; readonly value?: Plain };

const LENGTHS = /^(position|radius|height|size|tube|depth|by|to|from|offset|distance|target|eyes|length|stature)$/;
const COLORS = /^(color|glow|background)$/;

function expressionOf(words: string): Expression | undefined {
  const [sentence] = parseStory(`AT 0: a := ${words};`).tree.scripts[0].moments[0].body;
  return sentence?.kind === 'assignment' ? sentence.value : undefined;
}

/** What a label's numbers are shown in, and how many of the script's make one of that. */
function measureOf({ name, label }: FieldProps): { unit?: string; size: number; step?: number } {
  if (label.degrees || /^(fov|angle)$/.test(name)) return { unit: '°', size: 1, step: 1 };
  if (name === 'LASTS') return { unit: 's', size: 1, step: 0.1 };
  const isLength = LENGTHS.test(name) && !/pixel|direction/i.test(label.help);
  return isLength ? { unit: unit.value, size: UNITS[unit.value] } : { size: 1 };
}

function Real(props: Control): JSX.Element {
  const { name, label, value, onChange } = props;
  const { size, ...measure } = measureOf(props);
  const number = typeof value === 'number' ? value / size : undefined;
  const change = (now: number, isFinal: boolean): void => onChange(spell(now * size), isFinal);
  const isShare = /from 0\b.* to 1\b|up to 1\b/i.test(label.help);
  return (
    <>
      {isShare && <Slider label={`${name} slider`} value={number ?? 0} min={0} max={1} onChange={change} />}
      <NumberInput
        label={name}
        value={number}
        {...measure}
        onChange={change}
        onFormula={(text) => onChange(text, true)}
      />
    </>
  );
}

function Vector(props: Control): JSX.Element {
  const { name, label, value, onChange } = props;
  const values = Array.isArray(value) ? value : label.type === 'pair' ? [0, 0] : [0, 0, 0];
  const step = /pixel/.test(label.help) ? 2 : undefined;
  return (
    <Numbers
      {...{ name, values, step }}
      size={measureOf(props).size}
      onChange={(now, isFinal) => onChange(spell(now), isFinal)}
    />
  );
}

function Rotation({ name, written, actual, onChange }: Control): JSX.Element {
  const values = anglesOf((written && writtenRotation(written)) ?? quatOf(actual) ?? Quat.IDENTITY);
  return (
    <Numbers
      {...{ name, values }}
      step={1}
      onChange={(now, isFinal) => onChange(spellRotation(rotationOf(now)), isFinal)}
    />
  );
}

function Colour({ name, value = '', onChange }: Control): JSX.Element {
  const { r = 0, g = 0, b = 0 } = parseColor(String(value)) ?? {};
  const hex = `#${[r, g, b]
    .map((part) =>
      Math.round(255 * Math.min(1, part))
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
  const follow = ({ currentTarget, type }: TargetedEvent<HTMLInputElement>): void =>
    onChange(spell(currentTarget.value), type !== 'input');
  return (
    <>
      <input type="color" aria-label={`${name} picker`} value={hex} onInput={follow} onChange={follow} />
      <TextInput
        label={name}
        value={/^(rgb|color)/.test(String(value)) ? hex : String(value)}
        placeholder="auto"
        onEnter={(text) => onChange(spell(text), true)}
      />
    </>
  );
}

/** The objects of the script that a label can take. */
export function objectsFor({ role }: Pick<Label, 'role'>): string[] {
  const names = script.value.declarations.map(({ name }) => name.text);
  return names.filter((name) => {
    const type = typeOfName(script.value, name, table.value);
    return type && (role ? type.roles.includes(role) : 'position' in type.labels);
  });
}

function OneOf({
  name,
  value = '',
  none = 'auto',
  options,
  onPick,
}: {
  name: string;
  value?: string;
  /** What is shown until one is chosen. */
  none?: string;
  options: readonly string[];
  onPick(option: string): void;
}): JSX.Element {
  const all = options.includes(value) ? options : [[value, value || none] as const, ...options];
  return <Choice label={name} value={value} options={all} onChange={(option) => option && onPick(option)} />;
}

/** A file of the film's folder, or one from elsewhere, which is copied there. */
function FileName({ name, value, onPick }: { name: string; value?: string; onPick(path: string): void }): JSX.Element {
  const browse = (): void => pickFiles({}, ([file]) => upload(file.name, file).then(onPick, complain));
  return (
    <>
      <OneOf none="Choose…" {...{ name, value, onPick }} options={documents.files.value} />
      <Button icon={Upload} label={`Copy a file from your computer as ${name}`} onClick={browse} />
    </>
  );
}

/** An object, or else a point. */
function Place(props: Control): JSX.Element {
  const { name, words, written, actual, onChange } = props;
  const isPoint = written ? written.kind !== 'name' : actual !== undefined;
  const point = spell(Array.isArray(props.value ?? actual) ? (props.value ?? actual ?? []) : [0, 0, 0]);
  const options = [
    ...(words || isPoint ? [] : [['', 'auto'] as const]),
    [point, 'a point'] as const,
    ...objectsFor({}),
  ];
  return (
    <>
      {isPoint && <Vector {...props} />}
      <span class={isPoint ? 'narrow' : 'whole'}>
        <Choice
          label={`${name} object`}
          value={isPoint ? point : (words ?? '')}
          options={options}
          onChange={(chosen) => chosen && onChange(chosen, true)}
        />
      </span>
    </>
  );
}

function Formula({ name, label, words = '', onChange }: Control): JSX.Element {
  return (
    <TextInput
      class="code"
      placeholder="auto"
      label={name}
      value={words}
      title={`Such as ${EXAMPLES[label.type]}`}
      onEnter={(text) => onChange(text, true)}
    />
  );
}

function controlFor(props: Control): ComponentChildren {
  const { name, label, words, written, value, onChange } = props;
  const { type, choices } = label;
  const pickText = (text: string): void => onChange(spell(text), true);
  if (
    type === 'place' &&
    !label.of &&
    (name !== 'position' || written?.kind === 'name') &&
    (!written || written.kind === 'name' || value)
  )
    return <Place {...props} />;
  if (type === 'object') {
    return (
      <OneOf
        none="Choose…"
        name={name}
        value={words}
        options={objectsFor(label)}
        onPick={(object) => onChange(object, true)}
      />
    );
  }
  if (type === 'quaternion' && !label.of && (!written || writtenRotation(written))) return <Rotation {...props} />;
  if (label.of || label.relates || (written && value === undefined)) return <Formula {...props} />;
  const text = typeof value === 'string' ? value : undefined;
  if (choices) return <OneOf name={name} value={text} options={choices} onPick={pickText} />;
  if (type === 'file') return <FileName name={name} value={text} onPick={pickText} />;
  if (type === 'boolean') {
    const checked =
      value === undefined
        ? /TRUE unless|as it does unless|as they do unless|takes shadows/.test(label.help)
        : value === true;
    return (
      <input
        type="checkbox"
        role="switch"
        aria-checked={checked}
        aria-label={name}
        checked={checked}
        onChange={() => onChange(spell(!checked), true)}
      />
    );
  }
  if (type === 'string' && COLORS.test(name)) return <Colour {...props} />;
  if (type === 'string' || type === 'text')
    return <TextInput label={name} value={String(value ?? '')} placeholder="auto" onEnter={pickText} />;
  if (['vector', 'place', 'pair'].includes(type)) return <Vector {...props} />;
  if (['real', 'size', 'quantity'].includes(type))
    return Array.isArray(value) ? <Vector {...props} /> : <Real {...props} />;
  return <Formula {...props} />;
}

export function Field(props: FieldProps): JSX.Element {
  const { name, label, words, actual = label.initial } = props;
  const written = words === undefined ? undefined : expressionOf(words);
  const usual = /(\[[^\]]+\]|-?[\d.]+) unless given/.exec(label.help)?.[1];
  const value = written ? plainValue(written) : (actual ?? (usual && plainValue(expressionOf(usual) as Expression)));
  return (
    <Row name={name} help={label.help} isSet={words !== undefined} onUnset={props.onUnset}>
      {controlFor({ ...props, written, value })}
    </Row>
  );
}

// The cyberscript of a recording: a script that plays the film, with a sentence for each thing that was done to it.
import type { Control } from '../scene/input/control.ts';
import { type Input, KEY, type KeyValue, POINTER, type PointerValue } from '../scene/input/input.ts';
import type { LiveTake } from '../scene/input/live-take.ts';
import { printStory } from './syntax/print.ts';
import type { Argument, Moment, Statement } from './syntax/tree.ts';
import { literal, NOWHERE, word } from './tree-builders.ts';

type Plain = number | string | boolean | readonly number[] | undefined;
type Sentence = readonly [verb: string, labels: Readonly<Record<string, Plain>>];

function labelsOf(labels: Sentence[1]): Argument[] {
  return Object.entries(labels).flatMap(([name, value]): Argument[] => {
    if (value === undefined) return [];
    return [
      {
        name: word(name),
        value: typeof value === 'object' ? { ...NOWHERE, kind: 'list', items: value.map(literal) } : literal(value),
      },
    ];
  });
}

function message([verb, labels]: Sentence): Statement {
  return { ...NOWHERE, kind: 'message', subject: word('viewer'), verb: word(verb), labels: labelsOf(labels) };
}

function sentenceOf({ target: control, value }: Input, kind: Control['kind'] | undefined): Sentence {
  if (control === KEY) return ['strikes', { key: (value as KeyValue).key, down: (value as KeyValue).down }];
  if (control === POINTER) {
    const { phase, ray, hit, facing, secondary, screen } = value as PointerValue;
    const { name, node, point, instance, face, segment, character } = hit ?? {};
    const over = { name, node, point, instance, face, segment, character };
    return ['points', { phase, from: ray?.slice(0, 3), along: ray?.slice(3), ...over, facing, secondary, screen }];
  }
  if (kind === 'button') return ['presses', { control }];
  if (kind === 'shared') return ['shares', { control, to: JSON.stringify(value) }];
  const { hold, enter } = value as { hold?: number; enter?: string };
  return kind === 'field'
    ? ['types', { control, text: enter ?? (value as string), enter: enter === undefined ? undefined : true }]
    : ['slides', { control, to: hold ?? (value as number), holding: hold === undefined ? undefined : true }];
}

/** `film` is the path of the take's film, from where the script will be. */
export function replayScript(take: LiveTake, film: string, params: Readonly<Record<string, unknown>> = {}): string {
  const { duration, size, fps, up } = take;
  const kinds = new Map(take.controls.map(({ name, kind }) => [name, kind]));
  const settings = Object.keys(params).length > 0 ? JSON.stringify(params) : undefined;
  const moments: Moment[] = [
    { ...NOWHERE, time: literal(0), body: [message(['set', { film, until: duration, settings }])] },
  ];
  for (const input of take.inputs.filter(({ source }) => !source.startsWith('@'))) {
    const [verb, labels] = sentenceOf(input, kinds.get(input.target));
    moments.push({
      ...NOWHERE,
      time: literal(input.time),
      body: [message([verb, { ...labels, source: input.source, number: input.sequence }])],
    });
  }
  const labels = labelsOf({ LASTS: duration, size, fps, up: up[2] === 1 ? 'z' : undefined });
  const declarations = [{ name: word('viewer'), type: word('VIEWER') }];
  return printStory({ uses: [], scripts: [{ name: word('Replay'), labels, declarations, moments }] });
}

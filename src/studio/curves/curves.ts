// The curve files that the script names, and the one that is being shaped.
import { batch, computed, signal } from '@preact/signals';
import { type CurveFile, readCurve, writeCurve } from '../../formats/curves/curve-file.ts';
import { problemOf } from '../../jobs/page/questions.ts';
import * as box from '../../math/bounds.ts';
import type { Problem } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { edited, textOf } from '../../story/editing/layout.ts';
import type { Timed } from '../../story/editing/sentence-edits.ts';
import { plainValue, spell } from '../../story/editing/words.ts';
import { beside } from '../../story/files.ts';
import { type Expression, keyOf } from '../../story/syntax/tree.ts';
import type { Key, KeysOptions } from '../../time/keys/key.ts';
import { keys } from '../../time/keys/keys.ts';
import { roundStep, snapped } from '../parts/drag.ts';
import type { Entry } from '../shared/survey.ts';
import { echo, now, say } from '../state/commands.ts';
import { documents } from '../state/documents.ts';
import { draft, info } from '../state/film.ts';
import { takeStep } from '../state/history.ts';
import { complain } from '../state/notices.ts';
import { newName, subjectOf } from '../state/phrasing.ts';
import { scriptPath, scriptText, sentences } from '../state/script.ts';
import { inspection, selected } from '../state/selection.ts';
import { holdView } from '../view/views.ts';

/** A `couple` that names a curve file. */
export interface Coupling extends Timed {
  readonly path: string;
  readonly name: Expression;
  readonly object: string;
}

function fileOf(name: string): string | undefined {
  const known = [...[...documents.texts.value].flatMap(([path, text]) => (text ? path : [])), ...documents.files.value];
  const wanted = ['.json', '.csv', ''].map((ending) => beside(scriptPath.value, name + ending).toLowerCase());
  return wanted.map((each) => known.find((path) => path.toLowerCase() === each)).find(Boolean);
}

export const couplings = computed(() =>
  sentences.value.flatMap((timed): Coupling[] => {
    const given = (label: RegExp): Expression | undefined =>
      timed.sentence.labels.find(({ name }) => label.test(name.text))?.value;
    const [name, object] = [given(/^spline$/i), given(/^obj(ect)?$/i)];
    const path = name && fileOf(String(plainValue(name)));
    return path && object ? [{ ...timed, path, name, object: textOf(scriptText.value, object) }] : [];
  }),
);

export const chosenPath = signal('');
/** The index of the chosen key of the path. */
export const chosenKey = signal(0);

export const coupling = computed(() => {
  const own = couplings.value.filter(({ object }) => keyOf(object) === keyOf(selected.value?.variable ?? ''));
  const likely = own.length > 0 ? own : couplings.value;
  return likely.find(({ path }) => path === chosenPath.value) ?? likely.at(0);
});

const curveText = computed(() => {
  const path = coupling.value?.path ?? '';
  return draft.value?.path === path ? draft.value.text : documents.textOf(path);
});

/** The chosen curve as a drag has it just now, once its file is open. */
export const reading = computed((): { curve?: CurveFile<unknown>; problem?: Problem } => {
  const path = coupling.value?.path;
  if (!path || curveText.value === '') return {};
  try {
    // A table that is being dragged is JSON already.
    const options = curveText.value.trimStart().startsWith('{') ? {} : ({ curve: 'cubic' } as const);
    return { curve: readCurve(new TextEncoder().encode(curveText.value), path, options) };
  } catch (thrown) {
    return { problem: problemOf(thrown) };
  }
});

/** A curve as plain lists, which are easy to change. */
export interface Shape {
  readonly keys: readonly Key<unknown>[];
  readonly options: KeysOptions;
  readonly timing?: { readonly keys: readonly Key<number>[]; readonly options: KeysOptions };
}

export function shapeOf({ path, timing }: CurveFile<unknown>): Shape {
  return { keys: path.keys, options: path.options, timing: timing && { keys: timing.keys, options: timing.options } };
}

function fileText({ keys: list, options, timing }: Shape): string {
  return writeCurve(keys(list as Key<number>[], options), timing && keys(timing.keys, timing.options));
}

async function freeFile(stem: string): Promise<string> {
  let name = stem;
  for (
    let count = 2;
    [...documents.files.value].some(
      (path) => path.toLowerCase() === `${name}.json`.toLowerCase() && documents.texts.value.get(path) !== '',
    );
    count++
  )
    name = `${stem}${count}`;
  await documents.open(`${name}.json`);
  return `${name}.json`;
}

/** A table cannot hold all that a curve can, so it is left as it is, and the script names a new file. */
async function replaceTable({ path, name, sentence, time }: Coupling, text: string): Promise<void> {
  const file = await freeFile(path.replace(/\.[^.]*$/, ''));
  const words = edited(textOf(scriptText.value, sentence), {
    from: name.from - sentence.from,
    to: name.to - sentence.from,
    insert: spell(file),
  });
  say(`AT ${time}: ${words.replace(/;$/, ` 'was at ${time}';`)}`, { [file]: text });
}

/** Gives the chosen curve a new shape: for now, or for good. `what` says how it has changed. */
export function reshape(shape: Shape, what: string, isFinal = true): void {
  const current = coupling.value as Coupling;
  const words = `'${current.path}: ${what}'`;
  try {
    const text = fileText(shape);
    holdView();
    batch(() => {
      echo.value = words;
      const isTable = !/\.json$/i.test(current.path);
      draft.value = isFinal ? undefined : { path: current.path, text };
      if (isFinal && isTable) replaceTable(current, text).catch(complain);
      else if (isFinal) takeStep(words, { [current.path]: text });
    });
  } catch (thrown) {
    draft.value = undefined;
    if (isFinal) complain(thrown);
  }
}

export const isPoint = (value: unknown): value is Vec3 => Array.isArray(value) && value.length === 3;

/** Moves one key of a path, with its handles. */
export function moveKey(shape: Shape, index: number, to: Vec3, isFinal: boolean): void {
  const [time, from, own] = shape.keys[index];
  const carried = Object.entries(own ?? {}).map(([name, value]) => [
    name,
    isPoint(value) ? vec.add(value, vec.sub(to, from as Vec3)) : value,
  ]);
  chosenKey.value = index;
  reshape(
    { ...shape, keys: shape.keys.with(index, [time, to, Object.fromEntries(carried)]) },
    `key ${index + 1} to ${spell(to)}`,
    isFinal,
  );
}

/** Sends an object along a new arch, from where it is at the playhead. */
export async function addPath(entry: Entry): Promise<void> {
  const { name, prelude } = subjectOf(entry);
  const { values, bounds } = inspection.value ?? {};
  const size = roundStep((bounds && Math.max(...box.size(bounds))) || 1);
  const start = isPoint(values?.position) ? values.position : vec.ZERO;
  const point = (across: number, up: number): number[] =>
    vec
      .addScaled(vec.addScaled(start, vec.X, across * size), info.value?.up ?? vec.Y, up * size)
      .map((part) => snapped(part, size / 1000));
  const text = fileText({
    keys: [
      [0, point(0, 0)],
      [1, point(1.5, 2)],
      [2, point(3, 0)],
    ],
    options: { curve: 'catmull-rom' },
    timing: {
      keys: [
        [0, 0],
        [3, 1],
      ],
      options: { curve: 'catmull-rom' },
    },
  });
  const [file, route] = [await freeFile(`${name}-path`), newName('route')];
  holdView();
  chosenPath.value = file;
  say(`${prelude}VAR SPLINE_VAL ${route}; AT ${now.value}: ${route} couple SPLINE ${spell(file)} OBJECT ${name};`, {
    [file]: text,
  });
}

export function dropDraft(): void {
  draft.value = undefined;
}

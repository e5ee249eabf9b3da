// The curve files that the script names, and the one that is being shaped.
import { batch, computed, signal } from '@preact/signals';
import { type CurveFile, readCurve } from '../../formats/curves/curve-file.ts';
import { problemOf } from '../../jobs/page/questions.ts';
import * as box from '../../math/bounds.ts';
import type { Problem } from '../../math/error.ts';
import * as vec from '../../math/vec3.ts';
import { edited, textOf } from '../../story/editing/layout.ts';
import type { Timed } from '../../story/editing/sentence-edits.ts';
import { plainValue, spell, withNote } from '../../story/editing/words.ts';
import { beside } from '../../story/files.ts';
import { type Expression, keyOf } from '../../story/syntax/tree.ts';
import type { Key } from '../../time/keys/key.ts';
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
import { fileText, isCurveNote, isPoint, noted } from './shape.ts';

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

function curveOf(path: string, text: string): CurveFile<unknown> {
  // A table that is being dragged is JSON already.
  return readCurve(new TextEncoder().encode(text), path, text.trimStart().startsWith('{') ? {} : { curve: 'cubic' });
}

/** The chosen curve as a drag has it just now, once its file is open. */
export const reading = computed((): { curve?: CurveFile<unknown>; problem?: Problem } => {
  const path = coupling.value?.path ?? '';
  const text = draft.value?.path === path ? draft.value.text : documents.textOf(path);
  try {
    return text === '' ? {} : { curve: curveOf(path, text) };
  } catch (thrown) {
    return { problem: problemOf(thrown) };
  }
});

/** A new curve file, which is open. One that an undo has emptied is used again. */
async function freeFile(stem: string): Promise<string> {
  for (let count = 1; ; count++) {
    const path = `${stem}${count > 1 ? count : ''}.json`;
    await documents.open(path);
    if (documents.textOf(path) === '') return path;
  }
}

/** A table cannot hold all that a curve can, so it is left as it is, and the script names a new file. */
async function replaceTable({ path, name, sentence, time }: Coupling, text: string): Promise<void> {
  const file = await freeFile(path.replace(/\.[^.]*$/, ''));
  const renaming = { from: name.from - sentence.from, to: name.to - sentence.from, insert: spell(file) };
  say(`AT ${time}: ${withNote(edited(textOf(scriptText.value, sentence), renaming), `was at ${time}`)}`, {
    [file]: text,
  });
}

/** Changes a curve as a note says: for now, or for good. */
export function reshape(note: string, isFinal = true, current = coupling.value as Coupling): void {
  const { path, time, sentence } = current;
  const words = `AT ${time}: ${withNote(textOf(scriptText.value, sentence), note)}`;
  try {
    const text = fileText(noted(curveOf(path, documents.textOf(path)), note));
    holdView();
    batch(() => {
      echo.value = words;
      draft.value = isFinal ? undefined : { path, text };
      if (isFinal && /\.json$/i.test(path)) takeStep(words, { [path]: text });
      else if (isFinal) replaceTable(current, text).catch(complain);
    });
  } catch (thrown) {
    dropDraft();
    if (isFinal) complain(thrown);
  }
}

/** Carries out a typed sentence if it is one that reshapes a curve, and gives whether it was. */
export function reshapeBy(typed: string): boolean {
  const [, name = '', note = ''] = /\bSPLINE\s+"([^"]+)".*'([^']+)'[\s;]*$/i.exec(typed) ?? [];
  const meant = isCurveNote(note) && couplings.value.find(({ path }) => path === fileOf(name));
  if (meant) documents.open(meant.path).then(() => reshape(note, true, meant), complain);
  return Boolean(meant);
}

export function moveKey(index: number, to: readonly number[], isFinal: boolean): void {
  chosenKey.value = index;
  reshape(`key ${index + 1} is ${spell(to)}`, isFinal);
}

/** Sends an object along a new arch, from where it is at the playhead. */
export async function addPath(entry: Entry): Promise<void> {
  const { name, prelude } = subjectOf(entry);
  const { values, bounds } = inspection.value ?? {};
  const size = roundStep((bounds && Math.max(...box.size(bounds))) || 1);
  const start = isPoint(values?.position) ? values.position : vec.ZERO;
  const arch = [0, 2, 0].map((height, i): Key<number[]> => {
    const point = vec.addScaled(vec.addScaled(start, vec.X, 1.5 * i * size), info.value?.up ?? vec.Y, height * size);
    return [i, point.map((part) => snapped(part, size / 1000))];
  });
  const options = { curve: 'catmull-rom' } as const;
  const text = fileText({
    path: { keys: arch, options },
    timing: { keys: [0, 1].map((share) => [3 * share, share]), options },
  });
  const [file, route] = [await freeFile(`${name}-path`), newName('route')];
  holdView();
  chosenPath.value = file;
  const sentence = `AT ${now.value}: ${route} couple SPLINE ${spell(file)} OBJECT ${name};`;
  say(`${prelude}VAR SPLINE_VAL ${route}; ${sentence}`, { [file]: text });
}

export function dropDraft(): void {
  draft.value = undefined;
}

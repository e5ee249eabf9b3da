// The film that is shown. It is opened afresh whenever what it is made of changes, and a failure keeps the old one.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Problem } from '../../math/error.ts';
import { Stopped } from '../../player/session/channel.ts';
import type { TakeInfo } from '../../player/session/messages.ts';
import { Playback } from '../../player/session/playback.ts';
import { Session } from '../../player/session/session.ts';
import type { Frame } from '../../scene/frame.ts';
import { isStory } from '../../story/files.ts';
import type { Survey } from '../shared/survey.ts';
import type { SERVICES } from '../worker/services.ts';
import { answer, forget } from './answers.ts';
import { documents } from './documents.ts';
import { isBeside, ownTypes, scriptPath, shownPath } from './script.ts';

type Services = typeof SERVICES;
type ArgumentsOf<Name extends keyof Services> = Parameters<Services[Name]> extends [unknown, ...infer Rest] ? Rest : [];

type ResultOf<Name extends keyof Services> = Awaited<ReturnType<Services[Name]>>;

const NOTHING: Survey = { entries: [], tracks: [], parameters: [], watches: [], hasCamera: false, types: [] };

/** A program is compiled by the server, from the disk. */
export const isProgram = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** What a file would say if the drag that is under way ended now. */
export const draft = signal<{ readonly path: string; readonly text: string } | undefined>(undefined);

/** The same, with the drags that others have under way too. */
export const othersDraft = signal<typeof draft.value>(undefined);
const rehearsed = computed(() => othersDraft.value ?? draft.value);

const sources = computed(() => {
  const texts = new Map([...documents.texts.value].filter(([path]) => !isProgram(path)));
  return rehearsed.value ? texts.set(rehearsed.value.path, rehearsed.value.text) : texts;
});

let opened: ReadonlyMap<string, string> = new Map();

const session = new Session({
  startWorker: () => new Worker(new URL('app/worker.js', document.baseURI), { type: 'module' }),
  ask: (question) => answer(question, opened),
});
export const playback = new Playback(session);

export const info = signal<TakeInfo | undefined>(undefined);
export const survey = signal(NOTHING);
/** The text of the script that the survey is of. */
export const surveyedText = signal('');
export const frame = signal<Frame | undefined>(undefined);
/** Whether the Frame lacks shaders that only the worker can draw. */
export const hasShaders = signal(false);
export const time = signal(0);
export const isPlaying = signal(false);
export const isBusy = signal(false);
export const duration = computed(() => info.value?.duration ?? 0);
export const fps = computed(() => info.value?.fps ?? 30);

const failures = signal<readonly Problem[]>([]);
const frameFailure = signal<Problem | undefined>(undefined);
export const errors = computed(() => {
  if (failures.value.length > 0) return failures.value;
  return [...(frameFailure.value ? [frameFailure.value] : []), ...(info.value?.errors ?? [])];
});
export const warnings = computed(() => (failures.value.length > 0 ? [] : (info.value?.warnings ?? [])));

/** Runs one of the worker's services. */
export function call<Name extends keyof Services>(name: Name, ...args: ArgumentsOf<Name>): Promise<ResultOf<Name>> {
  return session.call<ResultOf<Name>>(name, ...args);
}

/** The same, but it gives nothing where that fails, as it does while there is no take. */
export function ask<Name extends keyof Services>(
  name: Name,
  ...args: ArgumentsOf<Name>
): Promise<ResultOf<Name> | undefined> {
  return call(name, ...args).catch(() => undefined);
}

/** Ends a film that seems to loop for ever. */
export const stopFilm = (): void => session.stop();

let underWay = 0;
let openedAsDraft = false;
let isStale = false;

/** One opening is under way at a time, unless that is stuck: then a new one takes its place. */
async function reopen(): Promise<void> {
  isStale = underWay > 0 && !isBusy.peek();
  if (isStale || !documents.project.peek()) return;
  underWay++;
  isBusy.value = false;
  const [script, texts] = [scriptPath.peek(), sources.peek()];
  const path = rehearsed.peek()?.path === script ? script : shownPath.peek();
  opened = texts;
  openedAsDraft = rehearsed.peek() !== undefined;
  try {
    // The survey is asked for at once, so that it comes before the first picture.
    const kind = { isBeside: isBeside.peek() && path === script, isDraft: openedAsDraft };
    const [, found] = await Promise.all([session.open(path), call('survey', kind)]);
    batch(() => {
      survey.value = found;
      surveyedText.value = texts.get(script) ?? '';
      failures.value = [];
      if (found.types.length + ownTypes.peek().length > 0) ownTypes.value = found.types;
    });
  } catch (thrown) {
    const { others = [] } = thrown as { others?: Problem[] };
    if (!(thrown instanceof Stopped)) failures.value = [thrown as Problem, ...others];
  }
  underWay--;
  if (isStale) void reopen();
}

/** Starts to follow the documents. */
export function showFilm(): void {
  session.on('info', (news) => {
    info.value = news;
  });
  session.on('busy', (busy) => {
    isBusy.value = busy;
    if (busy && isStale) void reopen();
  });
  session.on('problem', (problem) => {
    failures.value = [problem];
  });
  playback.on('problem', (problem) => {
    frameFailure.value = problem;
  });
  playback.on('moment', (moment) => {
    hasShaders.value = Boolean(moment.hasShaders);
    frame.value = moment.frame;
    frameFailure.value = undefined;
  });
  playback.on('state', () => {
    time.value = playback.time;
    isPlaying.value = playback.playing;
  });
  documents.on('changed', (paths) => {
    forget(paths);
    if (!paths?.every((path) => isStory(path) && opened.has(path))) void reopen();
  });
  documents.files.subscribe(() => {
    forget([]);
    if (failures.peek().length > 0) void reopen();
  });
  effect(() => {
    const isAsOpened = [...sources.value].every(([path, text]) => opened.get(path) === text);
    if (documents.project.value && (!isAsOpened || (openedAsDraft && !rehearsed.value))) untracked(reopen);
  });
}

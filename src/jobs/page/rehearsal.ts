// Opens a film as a page will, to learn what it asks for and which parts of Kinora it loads.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { loadBooleans } from '../../geometry/csg.ts';
import { pngOfImage } from '../../output/png-image.ts';
import type { Image } from '../../scene/frame.ts';
import type { Host, Recording } from '../../scene/host.ts';
import { openTake } from '../../scene/open-take.ts';
import { loadTypesetter } from '../../scene/text/typesetter.ts';
import { importLinked } from '../script/link.ts';
import { answerer } from './answerer.ts';
import { AskingHost, joinPath } from './asking-host.ts';
import { type Answer, type Ask, type BrowserScript, keyOfQuestion } from './questions.ts';
import { type Encoded, type Reel, swapped } from './reel.ts';

export interface Rehearsal {
  readonly answers: Map<string, Answer>;
  /** The names that its scripts use of each entry point. */
  readonly imports: ReadonlyMap<string, ReadonlySet<string>>;
}

/** Handlers may add what the film did not start with. These are loaded for one whose source has such a word. */
const SPARES: readonly (readonly [RegExp, (host: Host) => Promise<unknown>])[] = [
  [/\b(text|label|titleCard|title)\b/i, (host) => loadTypesetter(host)],
  [/\bbold\b/i, (host) => loadTypesetter(host, { bold: true })],
  [/\bitalic\b/i, (host) => loadTypesetter(host, { italic: true })],
  [/\b(tex|formula)\b/i, (host) => loadTypesetter(host, { strings: ['$x$'] })],
  [/\b(union|difference|intersection)\b/i, loadBooleans],
  [/\brigid/i, async () => (await import('../../physics/rigid/rapier.ts')).loadRapier()],
];

/** A quoted name of a file, which a handler may ask for. */
const NAMED_FILE = /["'`]([^"'`\n]+\.[A-Za-z]\w{1,4})["'`]/g;

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 12));
/** PNG, JPEG and WebP. */
const BROWSER_IMAGE = /^(\x89PNG|\xff\xd8\xff|RIFF....WEBP)/s;
/** WAV, MP3 and FLAC. Some browsers lack the other formats. */
const BROWSER_SOUND = /^(RIFF....WAVE|ID3|\xff[\xfb\xf3\xf2]|fLaC)/s;

async function encoded(decoded: Image | Recording, bytes: Uint8Array): Promise<Encoded | Recording> {
  if ('pixels' in decoded)
    return { encodedImage: BROWSER_IMAGE.test(startOf(bytes)) ? bytes : await pngOfImage(decoded) };
  const { sampleRate, channels } = decoded;
  const isUsual = BROWSER_SOUND.test(startOf(bytes)) && sampleRate >= 8000 && sampleRate <= 96000;
  return isUsual ? { encodedSound: bytes, sampleRate, length: channels[0].length } : decoded;
}

/** Asks for what a handler might, by the words in the film's source. */
async function askForSpares(host: Host, files: readonly string[], ask: Ask): Promise<void> {
  const sources = files.filter((file) => /\.([cm]?[jt]s|story)$/i.test(file) && !file.includes('node_modules'));
  const text = sources.map((file) => readFileSync(file, 'utf8')).join('\n');
  for (const [words, load] of SPARES) if (words.test(text)) await load(host);
  for (const [, name] of text.matchAll(NAMED_FILE)) {
    const path = host.locate(name);
    if (/\.(png|jpe?g|webp)$/i.test(name))
      await Promise.all([ask({ kind: 'read', path }), ask({ kind: 'image', path })]);
    if (/\.(wav|mp3|flac|ogg|m4a)$/i.test(name))
      await Promise.all([ask({ kind: 'read', path }), ask({ kind: 'sound', path })]);
    if (/\.(glb|gltf|obj|stl|ply)$/i.test(name)) await ask({ kind: 'model', path });
  }
}

/** A page is given to others, so of a folder's names it keeps only those that the film went on to use. */
function withoutStrangers(answers: Map<string, Answer>): void {
  const used = new Set<string>();
  for (const key of answers.keys()) {
    const names = key.slice(key.indexOf(' ') + 1).split('/');
    for (const depth of names.keys()) used.add(names.slice(0, depth + 1).join('/'));
  }
  for (const [key, answer] of answers) {
    if ('problem' in answer)
      answers.set(key, { problem: { message: `${key.slice(key.indexOf(' ') + 1)} is not in this page.` } });
    else if (key.startsWith('list ')) {
      const isUsed = (name: string): boolean => used.has(joinPath(key.slice('list '.length), name));
      answers.set(key, { value: (answer.value as string[]).filter(isUsed) });
    }
  }
}

/** Opens the film in a file, with the inputs that the page will start with. */
export async function rehearse(
  file: string,
  { settings, inputs }: Pick<Reel, 'settings' | 'inputs'>,
): Promise<Rehearsal> {
  const assets = new Map<string, string>();
  const origins = new Map<object, Uint8Array>();
  const answer = answerer(dirname(file), { assets, onDecoded: (decoded, bytes) => origins.set(decoded, bytes) });
  const answers = new Map<string, Answer>();
  const imports = new Map<string, Set<string>>();
  const ask: Ask = async (question) => {
    const key = keyOfQuestion(question);
    const given = answers.get(key) ?? (await answer(question));
    answers.set(key, given);
    const script = question.kind === 'script' && 'value' in given ? (given.value as BrowserScript) : undefined;
    for (const [entry, names] of Object.entries(script?.imports ?? {})) {
      imports.set(entry, new Set([...(imports.get(entry) ?? []), ...names]));
    }
    return given;
  };
  const { film, host } = await new AskingHost(ask, importLinked).loadFilm(basename(file));
  const take = await openTake(film, { ...settings, host });
  if (inputs.length > 0) await take.give(inputs);
  if (take.runsOn) await askForSpares(host, [...assets.keys()], ask);

  for (const [key, given] of answers) {
    // The file that a picture or a sound was decoded from is held once, as the bytes that were read.
    const read = answers.get(key.replace(/^(image|sound) /, 'read '));
    const bytes = read !== given && read && 'value' in read ? (read.value as Uint8Array) : undefined;
    const swap = (value: object): Promise<unknown> | undefined =>
      origins.has(value) ? encoded(value as Image | Recording, bytes ?? (origins.get(value) as Uint8Array)) : undefined;
    answers.set(key, (await swapped(given, swap)) as Answer);
  }
  withoutStrangers(answers);
  return { answers, imports };
}

// Answers the film's questions: from what is open in the page, from memory, or else from the server.
import { folderOf } from '../../formats/find-file.ts';
import { unpack } from '../../jobs/page/pack.ts';
import { type Answer, keyOfQuestion, type Question } from '../../jobs/page/questions.ts';
import { KinoraError } from '../../math/error.ts';
import { fileNameOf, isStory } from '../../story/files.ts';
import { Offline } from './socket.ts';

const kept = new Map<string, Promise<Answer>>();

/** Asks the server, and throws what it says if it refuses. */
export async function request(route: string, query: Record<string, string>, init?: RequestInit): Promise<Response> {
  const response = await fetch(`${route}?${new URLSearchParams(query)}`, init).catch((thrown) => {
    throw init?.signal?.aborted ? thrown : new Offline();
  });
  if (response.ok) return response;
  const [message, remedy] = (await response.text()).split('\n');
  throw new KinoraError(message, { remedy });
}

/** Saves a new file beside the film, and gives the path that it got. */
export async function upload(path: string, body: Blob): Promise<string> {
  return (await (await request('file', { path }, { method: 'POST', body })).json()).path;
}

async function fetchAnswer({ kind, path }: Question): Promise<Answer> {
  try {
    return unpack(new Uint8Array(await (await request('ask', { kind, path })).arrayBuffer())) as Answer;
  } catch (thrown) {
    const { message, remedy } = thrown as KinoraError;
    return { problem: { message, remedy } };
  }
}

async function remembered(question: Question): Promise<Answer> {
  const key = keyOfQuestion(question);
  const asking = kept.get(key) ?? fetchAnswer(question);
  kept.set(key, asking);
  const answer = await asking;
  if ('problem' in answer) kept.delete(key);
  return answer;
}

/** `texts` stand in for files, whether or not those exist yet. */
export async function answer(question: Question, texts: ReadonlyMap<string, string>): Promise<Answer> {
  const { kind, path } = question;
  const text = texts.get(path);
  if (kind === 'read' && text !== undefined) return { value: new TextEncoder().encode(text) };
  const known = await remembered(question);
  if (kind !== 'list' || 'problem' in known) return known;
  const within = [...texts].filter(([each, words]) => words !== '' && (folderOf(each) || './') === `${path}/`);
  return { value: [...new Set([...(known.value as string[]), ...within.map(([each]) => fileNameOf(each))])].sort() };
}

/** Forgets all that these files may have gone into. With none, any may have changed. */
export function forget(paths?: readonly string[]): void {
  const onlyScripts = paths?.every(isStory);
  for (const key of kept.keys()) {
    const isStale = onlyScripts ? key.startsWith('list ') || isStory(key) : !key.startsWith('bundled ');
    if (isStale) kept.delete(key);
  }
}

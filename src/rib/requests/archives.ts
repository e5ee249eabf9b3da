// Requests that are kept to be carried out later, and those that come from other files.
import { describe, KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';
import type { Handler, Handlers, Recording, State } from '../state.ts';
import { type Arguments, stringIn } from '../syntax/arguments.ts';
import { parseRib } from '../syntax/parse.ts';
import type { RibRequest } from '../syntax/request.ts';
import { locate } from './files.ts';

/** A file of up to this many bytes is parsed once, however often it is read. */
const LARGEST_KEPT = 1 << 20;

/** After this many repeated requests, it works out how many are to come, so as to refuse too many at once. */
const FORECAST_EVERY = 20_000;

const defining =
  (kind: 'Object' | 'Macro' | 'Archive'): Handler =>
  (state, args) => {
    const [handle, requests] = [args.handle(), [] as RibRequest[]];
    const recording = { requests, bases: kind === 'Object' ? state.attributes.modelling.bases : undefined };
    state.begin(kind, args);
    const finish = (): void => void (kind === 'Archive' ? state.archives : state.objects).set(handle, recording);
    state.recording = { into: requests, depth: 0, finish };
  };

/** How many requests a recording comes to with all that it repeats, as far as that is known. */
function sizeOf(state: State, recording: Recording, known: Map<Recording, number>, depth = 0): number {
  if (known.has(recording) || depth > RIB_LIMITS.nesting) return known.get(recording) ?? 0;
  known.set(recording, 0);
  let size = recording.requests.length;
  for (const { name, values } of recording.requests) {
    const handle = String(values[0]);
    const archive =
      name === 'ReadArchive' ? (state.archives.get(handle) ?? state.made.filesByName.get(handle)) : undefined;
    const inner = name.endsWith('Instance') ? state.objects.get(handle) : archive;
    if (inner) size += sizeOf(state, inner, known, depth + 1);
  }
  known.set(recording, size);
  return size;
}

async function enter(
  state: State,
  args: Arguments,
  entry: State['reading'][number],
  requests: Iterable<RibRequest>,
): Promise<void> {
  const { reading, counts, host } = state;
  const { recording, path } = entry;
  const first = reading.findIndex((it) =>
    path === undefined
      ? it.recording === recording
      : it.path !== undefined && host.locate(it.path) === host.locate(path),
  );
  if (first >= 0) {
    const circle = [...reading.slice(first), entry].map(({ title }) => title).join(' → ');
    throw args.error(`${entry.title} includes itself: ${circle}.`, 'Remove one of those requests.');
  }
  if (reading.length >= RIB_LIMITS.nesting)
    throw args.error(`archives and objects may be ${RIB_LIMITS.nesting} deep at most.`);
  const before = counts.repeats;
  counts.repeats += 1 + (recording?.requests.length ?? 0);
  const isDue = Math.floor(before / FORECAST_EVERY) < Math.floor(counts.repeats / FORECAST_EVERY);
  const outermost = isDue ? reading.find((it) => it.recording)?.recording : undefined;
  if (Math.max(counts.repeats, outermost ? sizeOf(state, outermost, new Map()) : 0) > RIB_LIMITS.repeats) {
    const message = `instances and archives may repeat ${spelled(RIB_LIMITS.repeats)} requests for one frame, at most.`;
    throw args.error(message, 'Use fewer copies, or join what is copied into meshes.');
  }
  reading.push(entry);
  await state.perform(requests);
  reading.pop();
}

async function readArchive(state: State, args: Arguments, name: string): Promise<void> {
  const inline = state.archives.get(name);
  if (inline) return enter(state, args, { title: describe(name), recording: inline }, inline.requests);
  const path = (await locate(state, name, 'archive')) ?? (await locate(state, `${name}.gz`, 'archive'));
  if (path === undefined) {
    const remedy = 'Put it beside the RIB file, or name its folder in Option "searchpath" "archive".';
    throw args.error(`there is no archive ${describe(name)}.`, remedy);
  }
  const title = state.host.locate(path);
  let recording = state.made.files.get(path);
  if (!recording) {
    const bytes = await state.host.read(path).catch((thrown) => {
      throw thrown instanceof KinoraError ? args.error(thrown.message, thrown.remedy) : thrown;
    });
    const requests = parseRib(bytes, title);
    if (bytes.length > LARGEST_KEPT || bytes[0] === 0x1f) return enter(state, args, { title, path }, requests);
    recording = { requests: [...requests] };
    state.made.files.set(path, recording);
  }
  state.made.filesByName.set(name, recording);
  return enter(state, args, { title, path, recording }, recording.requests);
}

/** Does some work in an attribute block of its own. */
async function apart(state: State, args: Arguments, work: () => Promise<void>): Promise<void> {
  state.beginScope('Attribute', args);
  await work();
  state.endScope('Attribute', args);
}

async function instantiate(state: State, args: Arguments): Promise<void> {
  const handle = args.handle();
  const recording = state.objects.get(handle);
  if (!recording) throw args.error(`${describe(handle)} has not been defined.`, suggest(handle, state.objects.keys()));
  const replay = (): Promise<void> => enter(state, args, { title: describe(handle), recording }, recording.requests);
  const { bases } = recording;
  // A macro, unlike an object, changes the state as if its requests stood here.
  if (!bases) return replay();
  const { base } = state;
  state.base = state.placement;
  await apart(state, args, () => {
    state.setModelling({ bases });
    return replay();
  });
  state.base = base;
}

function procedure(
  state: State,
  args: Arguments,
  name: string,
  archive: () => string | undefined,
): Promise<void> | void {
  if (name.startsWith('DelayedReadArchive')) return apart(state, args, () => readArchive(state, args, archive() ?? ''));
  const remedy = 'Kinora runs no program for a file. Save its output, and use ReadArchive.';
  state.warn(args.request, `The procedure ${describe(name)} is not run, and what it would make is left out.`, remedy);
}

export const ARCHIVES: Handlers = {
  ObjectBegin: defining('Object'),
  MacroBegin: defining('Macro'),
  ArchiveBegin: defining('Archive'),
  ObjectInstance: instantiate,
  MacroInstance: instantiate,
  ReadArchive: (state, args) => readArchive(state, args, args.string('the name')),
  Procedural: (state, args) => procedure(state, args, args.string('the name'), () => args.strings('its arguments')[0]),
  Procedural2(state, args): Promise<void> | void {
    const [name] = [args.string('the name'), args.string('the bound')];
    return procedure(state, args, name, () => stringIn(args.parameters(), 'filename'));
  },
};

// Carries out a file's requests, one at a time as they are parsed.
import { describe, KinoraError, problem } from '../math/error.ts';
import { nearest } from '../math/suggest.ts';
import type { Host } from '../scene/host.ts';
import { ARCHIVES } from './requests/archives.ts';
import { ATTRIBUTES } from './requests/attributes.ts';
import { GEOMETRY } from './requests/geometry.ts';
import { MOTION } from './requests/motion.ts';
import { OPTIONS } from './requests/options.ts';
import { SHADERS } from './requests/shaders.ts';
import { TRANSFORMS } from './requests/transforms.ts';
import { completed, WORLDS } from './requests/worlds.ts';
import type { RibFile, Scene } from './scene.ts';
import { type Handler, State } from './state.ts';
import { Arguments } from './syntax/arguments.ts';
import { parseRib } from './syntax/parse.ts';
import { errorAt, type RibRequest } from './syntax/request.ts';

/** These tune a renderer or its output, and change nothing in the scene. */
const HINTS = `version Bound Camera DisplayChannel ErrorHandler GeometricApproximation Hider Integrator MakeBump
  PixelFilter PixelSamples PixelVariance Quantize RelativeDetail Resource ResourceBegin ResourceEnd ShadingInterpolation`.split(
  /\s+/,
);

/** These are of the specification, and would change the picture. */
const UNSUPPORTED = ['ClippingPlane', 'ColorSamples', 'Deformation', 'Geometry'];

const strayEnd =
  (kind: string): Handler =>
  (state, args) =>
    void state.end(kind, args);

const HANDLERS = new Map<string, Handler>([
  ...[OPTIONS, WORLDS, ATTRIBUTES, SHADERS, TRANSFORMS, GEOMETRY, MOTION, ARCHIVES].flatMap((it) => Object.entries(it)),
  ...['Object', 'Macro', 'Archive', 'Motion'].map((kind): [string, Handler] => [`${kind}End`, strayEnd(kind)]),
  ...HINTS.map((name): [string, Handler] => [name, () => undefined]),
]);
const SPELLINGS = new Map([...HANDLERS.keys()].map((name) => [name.toLowerCase(), name]));

function skip(state: State, request: RibRequest): void {
  const { name } = request;
  const isUnsupported = UNSUPPORTED.includes(name);
  const message = `The request ${describe(name)} is not ${isUnsupported ? 'supported' : 'known'}, and is skipped.`;
  if (!state.takesWarning(message)) return;
  const meant = isUnsupported ? undefined : nearest(name, HANDLERS.keys());
  state.warn(request, message, meant && `Did you mean "${meant}"?`);
}

function carryOut(state: State, request: RibRequest): Promise<void> | void {
  const { recording } = state;
  if (!recording) {
    const handler = HANDLERS.get(request.name);
    return handler ? handler(state, new Arguments(request)) : skip(state, request);
  }
  const { kind } = state.open[state.open.length - 1];
  if (request.name === `${kind}Begin`) recording.depth++;
  if (request.name !== `${kind}End` || recording.depth-- > 0) return void recording.into.push(request);
  state.open.pop();
  state.recording = undefined;
  return recording.finish();
}

async function perform(state: State, requests: Iterable<RibRequest>): Promise<void> {
  for (const request of requests) {
    const name = HANDLERS.has(request.name) ? undefined : SPELLINGS.get(request.name.toLowerCase());
    try {
      const waiting = carryOut(state, name ? { ...request, name } : request);
      if (waiting) await waiting;
    } catch (thrown) {
      // The mathematics that a request calls on knows nothing of files.
      throw thrown instanceof KinoraError && !thrown.location
        ? new Arguments(request).error(thrown.message, thrown.remedy)
        : thrown;
    }
  }
}

/** The worlds that are pictures, and not steps towards shadow or environment maps. */
function picturesAmong(state: State, file: string): readonly Scene[] {
  const pictures = state.scenes.filter(
    ({ options: { displays } }) =>
      displays.length === 0 || displays.some(({ name, isPicture }) => isPicture && !state.maps.has(name)),
  );
  const warn = (message: string): unknown => state.warnings.set(message, problem(message, { at: { file } }));
  if (state.loose) warn('Primitives outside WorldBegin and WorldEnd are left out.');
  if (pictures.length === 0) warn('All its frames are passes for maps; they are shown as pictures.');
  return pictures.length > 0 ? pictures : state.scenes;
}

/** Reads files as the frames of one film. As a model, their colours are made to suit another film. */
export async function readRibFiles(host: Host, paths: readonly string[], isModel = false): Promise<RibFile> {
  const state = new State(host, isModel, perform);
  const { options, attributes, placement } = state;
  for (const path of paths) {
    const title = host.locate(path);
    Object.assign(state, { options, attributes, placement });
    state.reading.splice(0, 1, { title, path: path.replaceAll('\\', '/') });
    const before = state.scenes.length;
    await perform(state, parseRib(await host.read(path), title));
    const { kind, request } = state.open.at(-1) ?? {};
    if (request)
      throw errorAt(
        request,
        `The file ends before this ${request.name} is closed.`,
        `Add ${kind}End, unless the file was cut short.`,
      );
    if (state.scenes.length > before) continue;
    if (!state.loose && state.named.length === 0) {
      const remedy = 'A RIB file holds primitives, as a rule between WorldBegin and WorldEnd.';
      throw new KinoraError('There is nothing to show in this file.', { remedy, at: { file: title } });
    }
    state.scenes.push(completed(state, state.scene));
    state.loose = undefined;
  }
  for (const [name, warning] of state.wantedSpaces)
    if (!state.systems.has(name)) state.warnings.set(warning.message, warning);
  const scenes = picturesAmong(state, host.locate(paths[0]));
  return { scenes, warnings: [...state.warnings.values()], hasSolids: state.hasSolids };
}

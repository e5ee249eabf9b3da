// Frames and worlds.
import { ORIGIN } from '../placement.ts';
import { mergeParts } from '../primitives/merge.ts';
import type { Scene } from '../scene.ts';
import { type Handlers, newScene, type State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { placeName } from '../syntax/request.ts';

/** Hangs each named block in its parent, and joins the primitives that can be drawn as one. */
export function completed(state: State, scene: Scene): Scene {
  const blocks = state.named.splice(0);
  for (const block of blocks) (block.parent ?? scene.root).children.push(block);
  for (const block of [scene.root, ...blocks]) block.parts = mergeParts(block.parts, state.made.shapes);
  return state.systems.size > 0 ? { ...scene, systems: new Map(state.systems) } : scene;
}

function refuseWithin(state: State, args: Arguments, kinds: readonly string[]): void {
  const { kind, request } = state.open.find((block) => kinds.includes(block.kind)) ?? {};
  if (!request) return;
  const message = `the ${request.name} at ${placeName(request, args.request)} is still open.`;
  throw args.error(message, `Close that first, with ${kind}End.`);
}

export const WORLDS: Handlers = {
  FrameBegin(state, args): void {
    refuseWithin(state, args, ['Frame', 'World']);
    state.beginScope('Frame', args);
  },
  FrameEnd(state, args): void {
    state.options = state.endScope('Frame', args).options;
  },
  WorldBegin(state, args): void {
    refuseWithin(state, args, ['World', 'Solid']);
    state.begin('World', args);
    // A name given out here, as to a camera, is not that of the whole world.
    state.setAttributes({ block: undefined, outerBlock: undefined });
    state.named.length = 0;
    state.world = newScene(state.options, state.placement);
    state.placement = ORIGIN;
    state.counts.primitives = 0;
  },
  WorldEnd(state, args): void {
    const { options } = state.endScope('World', args);
    // Files often give their imager, and now and then other options, inside the world.
    state.scenes.push(completed(state, { ...state.scene, options: state.options }));
    state.options = options;
    state.world = undefined;
    if (state.reading.every(({ recording }) => !recording)) state.counts.repeats = 0;
  },
};

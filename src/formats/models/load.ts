import { checkBoolean, checkChoice, checkOptions } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import * as vec from '../../math/vec3.ts';
import { loadAsset } from '../../scene/assets.ts';
import type { Host } from '../../scene/host.ts';
import type { Node } from '../../scene/node.ts';
import { stageBeingBuilt } from '../../scene/stage.ts';
import type { ModelData } from './data.ts';
import { kindOf, readModel } from './kinds.ts';
import { type Model, modelOf } from './model.ts';
import { offerOf } from './offers.ts';
import { type ClipChoice, chooseClips, Playback, type PlayOptions } from './playback.ts';

/** How a model's file is taken. */
export interface ModelOptions extends PlayOptions {
  /** A clip's name or number, several to play together, or `false` for none. The first unless given. */
  readonly clip?: ClipChoice;
  /** The file's axis that is stood upright in the film. Unless given, it is Y for glTF and BVH, and others are not turned. */
  readonly up?: 'y' | 'z';
  /** Whether the file's own lights shine: true unless given. */
  readonly lights?: boolean;
}

const EMPTY: ModelData = { parts: [{ children: [], surfaces: [] }], clips: [], warnings: [] };

/** A model from its data, for the film that is being built, which is told the file's warnings. */
export function stageModel(data: ModelData, options: ModelOptions, extra?: readonly Node[]): Model {
  const { score } = stageBeingBuilt('model()').current.timeline;
  for (const warning of data.warnings) score.warn(JSON.stringify(warning), () => warning);
  return modelOf(data, {
    up: options.up === undefined ? undefined : { y: vec.Y, z: vec.Z }[checkChoice('model: up', options.up, ['y', 'z'])],
    lights: checkBoolean('model: lights', options.lights ?? true),
    playback: new Playback(chooseClips(data.clips, options.clip), options),
    extra,
  });
}

async function objectsOfScene(path: string, host: Host): Promise<Node> {
  const scene = await host.loadFilm(path);
  const offer = offerOf(scene.film);
  if (offer) return offer(scene.host);
  throw new KinoraError(`${host.locate(path)} cannot be used as a model.`, { remedy: 'Play it with stage.run(path).' });
}

/**
 * A node from a glTF, GLB, OBJ, STL, PLY, STEP, IGES, BVH or RIB file: `stage.add(await model('fox.glb', { clip: 'Run' }))`.
 * The path is relative to the film.
 */
export function model(path: string, options: ModelOptions = {}): Promise<Model> {
  checkOptions('model', options, ['clip', 'speed', 'loop', 'time', 'up', 'lights']);
  return loadAsset('model', path, async (host) => {
    if (/\.rib(\.gz)?$/i.test(path)) return stageModel(EMPTY, options, [await objectsOfScene(path, host)]);
    const { definesUp, up } = kindOf(path);
    return stageModel(await readModel(path, host), { ...options, up: options.up ?? (definesUp ? up : undefined) });
  });
}

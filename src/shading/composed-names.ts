// A texture must be loaded before anything is drawn, and a shader may put its name together. So it is tried once.
import * as mat from '../math/mat4.ts';
import * as vec from '../math/vec3.ts';
import type { Camera, Image } from '../scene/frame.ts';
import type { BoundShader } from '../scene/shaders.ts';
import { ENGINE } from './engine.ts';
import { GlobalPlane } from './layout.ts';
import type { Program } from './program.ts';

const CAMERA: Camera = {
  matrix: mat.IDENTITY,
  projection: 'perspective',
  screen: { distance: 1, size: 1 },
  shift: [0, 0],
};

/** Has no pictures, and notes which it is asked for. */
class Wishes extends Map<string, Image> {
  readonly names = new Set<string>();

  override get(name: string): undefined {
    this.names.add(name);
    return undefined;
  }
}

/** Whether a shader may ask for a texture by a name that is neither given to it nor spelled out in it. */
export const composesNames = ({ code }: Program): boolean =>
  code.needs.has('textures') && code.questions.some(({ service }) => service === 'concat' || service === 'format');

/** The textures that a shader asks for at one point, with these values. */
export function namesAskedBy(program: Program, values: BoundShader['values']): string[] {
  const textures = new Wishes();
  const setup = { toWorld: mat.IDENTITY, size: [1, 1], background: vec.ZERO } as const;
  ENGINE.begin({ camera: CAMERA, lights: [] }, setup).withJob((job) => {
    job.begin(undefined, {});
    Object.assign(job, { laneCount: 4, stride: 4 });
    for (let plane = 0; plane < GlobalPlane.elsewhere; plane += 3)
      for (let lane = 0; lane < 4; lane++) job.setTriple(plane, lane, [0.5, 0.5, 0.5]);
    job.light();
    job.run(job.bind({ program, values, textures }));
  });
  return [...textures.names];
}

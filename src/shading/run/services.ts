// All that compiled code can ask for.
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { BATCH } from '../../scene/shaders.ts';
import { GlobalPlane } from '../layout.ts';
import { SHADER_LIMITS } from '../limits.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Service, Services } from './asking.ts';
import { MAPS } from './maps.ts';
import { MESSAGES } from './messages.ts';
import { TEXTS } from './texts.ts';

const space =
  (way: 'toSpace' | 'fromSpace'): Service =>
  (asking) => {
    const { job, binding, question } = asking;
    const matrix = binding[way](asking.text(0, 0));
    job.machine.floats.set([asking.float(0, 0), ...matrix], (binding.block + (question.slot ?? 0)) / 4);
  };

const OTHERS: Services = {
  'to space': space('toSpace'),
  'from space': space('fromSpace'),
  stuck({ binding: { code }, question }): void {
    const message = `The ${code.kind} shader "${code.name}" was stopped, as this loop does not seem to end.`;
    throw errorAt(
      question.at,
      message,
      `A shader's loops may go round ${SHADER_LIMITS.turns} times in all for a point.`,
    );
  },
  trace: (asking) => asking.job.rays.answer(asking, 3, 0),
  relight: (asking) => asking.job.relight(asking),
  depth(asking): void {
    const [near, far] = asking.job.camera.clipping;
    for (let lane = 0; lane < 4; lane++) asking.answer(0, lane, (asking.float(0, lane) - near) / (far - near));
  },
  /** In a shader that is not a light's, the shadow is that of the first light that casts any. */
  shadow(asking): void {
    const { job, firstLane } = asking;
    const light = job.view.lights.find(({ light: it }) => it.kind !== 'ambient' && it.shadows)?.light;
    const visibility = light && job.visibilityOf(light);
    for (let lane = 0; lane < 4; lane++) {
      const shareOf = (k: number): number =>
        visibility?.[(k * BATCH + job.points[firstLane + lane]) % visibility.length] ?? 1;
      asking.answer(0, lane, 1 - (shareOf(0) + shareOf(1) + shareOf(2)) / 3);
    }
  },
  /** An area light's N is its own. For any other light, it is that of the surface. */
  emitter(asking): void {
    const { binding, job, firstLane } = asking;
    const own = binding.shader.spaces?.light && vec.normalize(mat.column(binding.fromSpace('light'), 2));
    for (let lane = 0; lane < 4; lane++)
      for (const [k, value] of (own ?? job.triple(GlobalPlane.N, firstLane + lane)).entries())
        asking.answer(k, lane, value);
  },
};

export const SERVICES: Services = { ...MAPS, ...MESSAGES, ...TEXTS, ...OTHERS };

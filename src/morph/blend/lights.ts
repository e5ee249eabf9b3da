import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Light } from '../../scene/frame.ts';
import { pairUp } from '../matching/assignment.ts';
import { carriedShader } from './shaders.ts';
import { folded, meanColor, type Weights } from './weights.ts';

/** Along the great circle between two unit vectors. */
function turned(a: Vec3, b: Vec3, amount: number): Vec3 {
  const [angle, across] = [Math.acos(clamp(vec.dot(a, b), -1, 1)), vec.reject(b, a)];
  const side = vec.length(across) > 1e-9 ? vec.normalize(across) : vec.perpendicular(a);
  return vec.addScaled(vec.scale(a, Math.cos(angle * amount)), side, Math.sin(angle * amount));
}

/** Lights of one sort can blend. Any other pair would jump where one took over. */
function sortOf(light: Light): string {
  const surroundings = light.kind === 'ambient' && light.environment?.map.mean;
  return [
    light.kind,
    surroundings,
    'shadows' in light && light.shadows,
    'sky' in light && !!light.sky,
    light.channel,
  ].join();
}

function between(a: Light, b: Light, amount: number): Light {
  const [from, to] = [a, b] as unknown as Record<string, unknown>[];
  const light = { ...(amount < 0.5 ? from : to) };
  for (const key of ['angle', 'penumbra', 'beam', 'size'])
    if (from[key] ?? to[key]) light[key] = mix(Number(from[key] ?? 0), Number(to[key] ?? 0), amount);
  for (const key of ['direction', 'sky'])
    if (light[key]) light[key] = turned(from[key] as Vec3, to[key] as Vec3, amount);
  if (light.position) light.position = vec.mix(from.position as Vec3, to.position as Vec3, amount);
  return { ...light, radiance: meanColor([a.radiance, b.radiance], [1 - amount, amount]) } as unknown as Light;
}

/** A shader with no intensity cannot be dimmed, so while it is faint its nearest plain light stands in for it. */
function dimmedLight(light: Light, share: number): Light {
  const { shader } = light;
  const plain = { ...light, radiance: vec.scale(light.radiance, share) };
  const intensity = shader?.values.intensity?.[0];
  if (!shader || typeof intensity !== 'number') return share < 0.5 ? { ...plain, shader: undefined } : plain;
  return { ...plain, shader: { ...shader, values: { ...shader.values, intensity: [intensity * share] } } };
}

function mixLights(from: readonly Light[], to: readonly Light[], amount: number): Light[] {
  const placeOf = (light: Light): Vec3 =>
    'position' in light ? light.position : light.kind === 'sun' ? light.direction : vec.ZERO;
  const pairs = [...new Set(from.map(sortOf))].flatMap((sort) => {
    const [as, bs] = [from, to].map((lights) => lights.filter((light) => !light.shader && sortOf(light) === sort));
    return pairUp(as, bs, (a, b) => vec.distance(placeOf(a), placeOf(b)) ** 2);
  });
  const dimmed = (lights: readonly Light[], side: number, share: number): Light[] =>
    lights
      .filter((light) => !pairs.some((pair) => pair[side] === light))
      .map((light) => dimmedLight(light, share * share * (3 - 2 * share)));
  return [...pairs.map(([a, b]) => between(a, b, amount)), ...dimmed(from, 0, 1 - amount), ...dimmed(to, 1, amount)];
}

/** Like lights travel to each other's places. The rest dim, or come up. */
export function meanLights(sides: readonly (readonly Light[])[], weights: Weights): readonly Light[] {
  return folded(sides, weights, mixLights);
}

/** A light in the coordinates that a matrix leads to. */
export function transformLight(light: Light, matrix: Mat4): Light {
  const turn = (direction: Vec3): Vec3 => vec.normalize(mat.transformDirection(matrix, direction));
  return {
    ...light,
    ...(light.shader && { shader: carriedShader(light.shader, matrix) }),
    ...('position' in light && { position: mat.transformPoint(matrix, light.position) }),
    ...('direction' in light && { direction: turn(light.direction) }),
    ...('sky' in light && light.sky && { sky: turn(light.sky) }),
  };
}

// RenderMan's standard lights. Its formulas have no π, and a Frame's lights have one.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, degrees } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Light } from '../../scene/frame.ts';
import { inverseOf, matrixAt, ORIGIN } from '../placement.ts';
import { type LightSource, numberOf, type Scene, type Shader, tripleOf } from '../scene.ts';
import { depthUnitOf } from './camera.ts';
import { compiledLightOf } from './programs.ts';

export const LIGHT_NAMES = [
  'ambientlight',
  'distantlight',
  'pointlight',
  'spotlight',
  'arealight',
  'shadowdistant',
  'shadowpoint',
  'shadowspot',
];

/** Of a shader that is not known, the name is all there is to go by. A distant light is the surest to be seen. */
export function lightKindOf({ name }: Shader): string {
  const kind = /ambient|spot|point|area/.exec(name.toLowerCase())?.[0] ?? 'distant';
  return kind === 'area' ? 'point' : kind;
}

/** `unit` is the camera's unit of length, in which light falls off. */
function lightOf({ shader, shadows, facing, size }: LightSource, matrix: Mat4, unit: number): Light {
  const kind = lightKindOf(shader);
  const radiance = vec.scale(tripleOf(shader, 'lightcolor', vec.ONE), Math.PI * numberOf(shader, 'intensity', 1));
  if (kind === 'ambient') {
    const sky = shader.values.has('kinora_sky') ? vec.normalize(tripleOf(shader, 'kinora_sky', vec.Y)) : undefined;
    return { kind, radiance, sky };
  }
  const [from, to] = [tripleOf(shader, 'from', vec.ZERO), tripleOf(shader, 'to', vec.Z)];
  const axis = mat.transformDirection(matrix, vec.sub(to, from));
  const direction = vec.length(axis) > 0 ? vec.normalize(axis) : vec.Z;
  if (kind === 'distant') return { kind: 'sun', radiance, direction: vec.scale(direction, -1), shadows };
  const lamp = {
    radiance: vec.scale(radiance, unit ** 2),
    position: mat.transformPoint(matrix, from),
    shadows,
    size: size && size * mat.largestScale(matrix),
  };
  if (kind === 'point' && facing) {
    const normal = vec.normalize(mat.transformDirection(matrix, facing));
    return { kind: 'spot', ...lamp, direction: normal, angle: Math.PI / 2, penumbra: 0.01, beam: 1 };
  }
  if (kind === 'point') return { kind: 'lamp', ...lamp };
  const angle = clamp(numberOf(shader, 'coneangle', degrees(30)), 1e-6, Math.PI / 2);
  const penumbra = clamp(numberOf(shader, 'conedeltaangle', degrees(5)) / angle, 0, 1);
  return { kind: 'spot', ...lamp, direction, angle, penumbra, beam: numberOf(shader, 'beamdistribution', 2) };
}

const MOST_CHANNELS = 30;

/** Which of a scene's lights reach which surfaces. Lights that are on for the same surfaces share a channel. */
export class Lighting {
  readonly #scene: Scene;
  readonly #channels = new Map<LightSource, number>();

  constructor(scene: Scene) {
    this.#scene = scene;
    const lists = [...scene.lightLists].map((list) => new Set(list));
    const bits = new Map<string, number>();
    for (const light of new Set([...scene.lightLists].flat())) {
      const reach = lists.map((list) => Number(list.has(light))).join('');
      if (reach.includes('0') && !bits.has(reach) && bits.size < MOST_CHANNELS) bits.set(reach, 1 << bits.size);
      this.#channels.set(light, bits.get(reach) ?? 0);
    }
  }

  get isDark(): boolean {
    return this.#channels.size === 0;
  }

  /** For `Material.unlitBy`. */
  missedBy(lights: readonly LightSource[]): number | undefined {
    let missed = 0;
    for (const [light, channel] of this.#channels) if (channel && !lights.includes(light)) missed |= channel;
    return missed || undefined;
  }

  at(time: number): Light[] {
    const toCamera = matrixAt(this.#scene.toCamera ?? ORIGIN, time);
    return [...this.#channels].map(([source, channel]) => {
      const frame = source.isBeforeWorld ? inverseOf(toCamera) : mat.IDENTITY;
      const matrix = mat.multiply(frame, matrixAt(source.placement, time));
      const unit = depthUnitOf(toCamera);
      const light =
        compiledLightOf(source, { scene: this.#scene, time }, matrix, unit) ?? lightOf(source, matrix, unit);
      return channel ? { ...light, channel } : light;
    });
  }
}

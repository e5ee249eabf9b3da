// Where one shader is a user's, those around it have to be shaders too.
import * as vec from '../math/vec3.ts';
import type { Haze, Light, Material } from '../scene/frame.ts';
import type { BoundShader, ShaderProgram } from '../scene/shaders.ts';
import { irradianceOf } from './irradiance.ts';
import type { INTERNAL_SHADERS } from './library/internal.ts';
import type { StandIns } from './run/view-shading.ts';

export type InternalName = keyof typeof INTERNAL_SHADERS;

export class FrameShaders implements StandIns {
  readonly #programOf: (name: InternalName, isTextured: boolean) => ShaderProgram;

  constructor(programOf: (name: InternalName, isTextured: boolean) => ShaderProgram) {
    this.#programOf = programOf;
  }

  #bound(
    name: InternalName,
    given: Readonly<Record<string, number | readonly number[]>>,
    isTextured = false,
  ): BoundShader {
    const values = Object.fromEntries(Object.entries(given).map(([key, value]) => [key, [value].flat()]));
    return { program: this.#programOf(name, isTextured), values };
  }

  admission(points: readonly number[], normals: readonly number[]): BoundShader {
    return this.#bound('admission', { points, normals });
  }

  /** RenderMan's lights have no π in them, and fall off in the camera's units. */
  light(light: Light, unit: number): BoundShader {
    const radiance = vec.scale(light.radiance, 1 / Math.PI / ('position' in light ? unit ** 2 : 1));
    if (light.kind === 'ambient' && light.environment) {
      const { map, axes } = light.environment;
      return { ...this.#bound('panorama', { radiance, terms: irradianceOf(map) }), spaces: { shader: axes } };
    }
    if (light.kind === 'ambient') return this.#bound('ambient', { radiance });
    if (light.kind === 'sun') return this.#bound('sun', { radiance, direction: vec.scale(light.direction, unit) });
    if (light.kind === 'lamp') return this.#bound('lamp', { radiance, position: light.position });
    const { position, direction, angle, penumbra, beam = 0 } = light;
    const [edge, full] = [Math.cos(angle), Math.cos(angle * (1 - penumbra))];
    return this.#bound('spot', { radiance, position, direction, edge, full, beam });
  }

  surface({ unlit, reflectance, emissive, roughness, metalness, texture }: Material): BoundShader {
    const { ambient: Ka = 0, diffuse: Kd = 0, specular: Ks = 0, facing = 0, exponent = 1, tinted } = reflectance ?? {};
    const name = unlit ? 'unlit' : reflectance ? 'reflectance' : 'physical';
    const values = { emissive, roughness, metalness, Ka, Kd, Ks, facing, exponent, tinted: tinted ? 1 : 0 };
    return { ...this.#bound(name, values, !!texture), textures: texture && new Map([['map', texture]]), isSrgb: true };
  }

  atmosphere(haze: Haze, unit: number): BoundShader {
    if (haze.kind === 'fog') return this.#bound('fog', { haze: haze.color, reach: haze.distance / unit });
    return this.#bound('depthcue', { haze: haze.color, near: haze.near / unit, far: Math.min(haze.far / unit, 1e38) });
  }
}

// A view's environment, as what can be drawn without rays: suns, a blurred sky, and a background.
import * as mat from '../../../math/mat4.ts';
import { TAU } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Environment, Light, Panorama } from '../../../scene/frame.ts';
import { inOwnOrder } from '../lights.ts';
import type { ViewSpace } from '../view-space.ts';
import { noWiderThan, sunsAndSky } from './panorama.ts';

/** An ambient light that has a panorama. */
export type Surrounding = Extract<Light, { kind: 'ambient' }> & { readonly environment: Environment };

/** Of several environments the brightest keeps its shape. */
export function surroundingAmong(lights: readonly Light[]): Surrounding | undefined {
  const all = lights.filter(
    (light): light is Surrounding =>
      light.kind === 'ambient' && !light.shader && !!light.environment?.map.mean.some((part) => part > 0),
  );
  return inOwnOrder(all).sort((a, b) => vec.length(b.radiance) - vec.length(a.radiance))[0];
}

/** The radiance for each unit of its panorama's values. */
export function gainOf({ radiance, environment: { map } }: Surrounding): Vec3 {
  const gain = (k: number): number => (map.mean[k] > 0 ? radiance[k] / Math.PI / map.mean[k] : 0);
  return [gain(0), gain(1), gain(2)];
}

/** Its panorama's axes in view space. */
export function axesOf({ environment }: Surrounding, space: ViewSpace): Vec3[] {
  return [0, 1, 2].map((axis) => space.direction(mat.column(environment.axes, axis)));
}

/** A view's lights, with the suns of its panorama as lights of their own. */
export interface Lighting {
  /** `sky` is among them. */
  readonly lights: readonly Light[];
  readonly sky?: Surrounding;
}

export function lightingOf(lights: readonly Light[]): Lighting {
  const whole = surroundingAmong(lights);
  if (!whole) return { lights };
  const { environment, channel } = whole;
  const { suns, sky: map } = sunsAndSky(environment.map);
  const gain = gainOf(whole);
  const gained = ([red, green, blue]: Vec3): Vec3 => [red * gain[0], green * gain[1], blue * gain[2]];
  const sky = { ...whole, radiance: vec.scale(gained(map.mean), Math.PI), environment: { ...environment, map } };
  const sunlight = suns.map(({ direction, light }): Light => {
    const toSun = mat.transformDirection(environment.axes, direction);
    return { kind: 'sun', direction: toSun, radiance: gained(light), shadows: true, channel };
  });
  return { lights: [...lights.filter((light) => light !== whole), sky, ...sunlight], sky };
}

/** A panorama as a view's background. */
export interface Vista {
  /** No finer than the picture can show. */
  readonly map: Panorama;
  readonly gain: Vec3;
  /** In its axes: the way through the picture's top left corner, and the steps for a pixel across and down. */
  readonly rays: readonly Vec3[];
}

/** Nothing, unless the view's environment is to be seen. */
export function vistaOf(lights: readonly Light[], space: ViewSpace): Vista | undefined {
  const light = surroundingAmong(lights);
  if (!light?.environment.backdrop) return undefined;
  const [x, y, z] = axesOf(light, space);
  const spread = Number(space.perspective);
  const rays: Vec3[] = [
    space.perspective ? space.unproject(0, 0, 1) : [...space.lean, -1],
    [spread / space.focalAcross, 0, 0],
    [0, -spread / space.focal, 0],
  ];
  return {
    map: noWiderThan(light.environment.map, space.perspective ? 1.5 * TAU * space.focal : Infinity),
    gain: gainOf(light),
    rays: rays.map((ray) => [vec.dot(ray, x), vec.dot(ray, y), vec.dot(ray, z)]),
  };
}

/** The same lights, for a picture that is laid over another. */
export function withoutVista(lights: readonly Light[]): Light[] {
  return lights.map((light) =>
    light.kind === 'ambient' && light.environment
      ? { ...light, environment: { ...light.environment, backdrop: false } }
      : light,
  );
}

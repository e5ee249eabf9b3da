// Writes a view's lights into the tracer's memory.
import * as vec from '../../math/vec3.ts';
import type { Light } from '../../scene/frame.ts';
import type { DirectLight } from '../raster/casters.ts';
import type { Address } from '../raster/kernel.ts';
import { inOwnOrder, lightFields } from '../raster/lights.ts';
import { axesOf, gainOf, type Surrounding, surroundingAmong } from '../raster/surroundings/lighting.ts';
import type { ViewSpace } from '../raster/view-space.ts';
import * as layout from './kernel.generated.ts';
import type { Store } from './store.ts';

/** How large a light looks that was given no size, as the sine of the angle from its middle to its rim. */
const USUAL_SPREADS = { sun: 0.045, lamp: 0.03, spot: 0.03 };

type Ambient = Extract<Light, { kind: 'ambient' }>;

/** What a Scene says of its lights. */
export type Lighting = Pick<
  layout.Scene,
  'skyX' | 'skyY' | 'skyZ' | 'ambients' | 'ambientCount' | 'environment' | 'lamps' | 'lampCount'
>;

/** In the order in which the tracer numbers them. */
export function directLights(lights: readonly Light[]): DirectLight[] {
  return inOwnOrder(lights.filter((light) => light.kind !== 'ambient'));
}

function lampOf(light: DirectLight, space: ViewSpace, isSoft: boolean): layout.Lamp {
  const { kind, size, shadows } = light;
  const spread = size === undefined ? Number(isSoft) * USUAL_SPREADS[kind] : kind === 'sun' ? Math.sin(size / 2) : 0;
  const radius = kind === 'sun' ? 0 : (size ?? 0) / 2 / space.unit;
  return { ...lightFields(light, space), spread: Math.min(spread, 0.999), radius, shadows };
}

function writeEnvironment(store: Store, light: Surrounding, space: ViewSpace): Address {
  const { map, backdrop } = light.environment;
  const [red, green, blue] = gainOf(light);
  return store.kernel.struct(layout.Environment, {
    red,
    green,
    blue,
    width: map.width,
    height: map.height,
    pixels: store.uploads.array(map.pixels),
    table: store.tableOf(map),
    axes: store.kernel.floats(axesOf(light, space).flat()),
    backdrop,
  });
}

/** Unless `isSoft`, a light with no size is a point. */
export function writeLights(store: Store, lights: readonly Light[], space: ViewSpace, isSoft: boolean): Lighting {
  const ambients = inOwnOrder(lights.filter((light): light is Ambient => light.kind === 'ambient' && !light.shader));
  const panorama = surroundingAmong(lights);
  const even = ambients.filter((light) => light !== panorama);
  const lamps = directLights(lights).map((light) => lampOf(light, space, isSoft));
  const [skyX, skyY, skyZ] = space.direction(even.find(({ sky }) => sky)?.sky ?? vec.ZERO);
  const evenFields = even.map((light) => ({ ...lightFields(light, space), spread: 0, radius: 0, shadows: false }));
  return {
    skyX,
    skyY,
    skyZ,
    ambients: store.kernel.structs(layout.Lamp, evenFields),
    ambientCount: even.length,
    environment: panorama ? writeEnvironment(store, panorama, space) : 0,
    lamps: store.kernel.structs(layout.Lamp, lamps),
    lampCount: lamps.length,
  };
}

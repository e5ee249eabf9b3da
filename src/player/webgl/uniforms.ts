// Lights and materials, as the surface shader takes them.
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { DirectLight } from '../../render/raster/casters.ts';
import { energyCurves } from '../../render/raster/energy-curves.ts';
import { lightFields } from '../../render/raster/lights.ts';
import { transmissionOf } from '../../render/raster/surfaces.ts';
import type { ViewSpace } from '../../render/raster/view-space.ts';
import type { Haze, Light, Material } from '../../scene/frame.ts';
import type { Uniforms } from './programs.ts';

/** `sheetCounts` says how many shadow maps each light has. */
export function lightUniforms(
  lights: readonly DirectLight[],
  sheetCounts: readonly number[],
  space: ViewSpace,
): Uniforms {
  const fields = lights.map((light) => lightFields(light, space));
  // The shader has room for one more, since an array cannot be empty.
  const rows = (row: (light: (typeof fields)[number], index: number) => number[]): number[] => [
    ...fields.flatMap(row),
    0,
    0,
    0,
    0,
  ];
  const firstSheet = (index: number): number => sheetCounts.slice(0, index).reduce((sum, count) => sum + count, 0);
  return {
    lightPlaces: rows(({ x, y, z, isSun }) => [x, y, z, isSun ? 0 : 1]),
    lightColors: rows(({ red, green, blue, beam }) => [...vec.scale([red, green, blue], 1 / Math.PI), beam]),
    lightCones: rows(({ axisX, axisY, axisZ, coneEdge }) => [axisX, axisY, axisZ, coneEdge]),
    lightSheets: rows(({ channel, coneRate }, index) => [firstSheet(index), sheetCounts[index], channel, coneRate]),
  };
}

function hazeUniforms(haze: Haze | undefined, unit: number): Uniforms {
  if (!haze) return { haze: [0, 0, 0, 0], hazeRange: [0, 1] };
  const [start, length] = haze.kind === 'fog' ? [0, haze.distance] : [haze.near, haze.far - haze.near];
  return { haze: [...haze.color, haze.kind === 'fog' ? 1 : 2], hazeRange: [start / unit, length / unit || 1e-9] };
}

/** All of a surface but its colour and its texture. */
export function materialUniforms(material: Material, lights: readonly Light[], space: ViewSpace): Uniforms {
  const { reflectance, unlitBy = 0 } = material;
  const ambients = lights.filter(({ kind, channel = 0 }) => kind === 'ambient' && !(channel & unlitBy));
  const roughness = clamp(material.roughness, 0, 1);
  return {
    ambient: ambients.reduce((sum, { radiance }) => vec.addScaled(sum, radiance, 1 / Math.PI), vec.ZERO),
    emissive: material.emissive,
    glass: transmissionOf(material) * (0.96 - 0.3 * roughness),
    side: material.oneSided ? 1 : 0,
    isShadowed: material.shadows || material.shadowOnly,
    unlitBy,
    ...hazeUniforms(material.haze, space.unit),
    ...(reflectance
      ? {
          weights: [reflectance.ambient, reflectance.diffuse, reflectance.facing, Number(reflectance.tinted)],
          highlight: [...reflectance.specular, reflectance.exponent],
        }
      : { finish: [roughness, clamp(material.metalness, 0, 1)], energyCurves: energyCurves(roughness) }),
  };
}

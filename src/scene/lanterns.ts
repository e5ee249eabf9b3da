// A star or a bulb is a glowing shape with a lamp in it, and must let the lamp's light out.
import { localBounds } from '../geometry/extent.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Item, Light } from './frame.ts';

function holds({ geometry, matrix }: Item, position: Vec3): boolean {
  const inverse = mat.invert(matrix);
  if (!inverse) return false;
  const [min, max] = localBounds(geometry);
  return mat.transformPoint(inverse, position).every((part, k) => part > min[k] && part < max[k]);
}

function glows({ material, instances }: Item): boolean {
  return !instances && (material.unlit || material.emissive.some((part) => part > 0));
}

/** The same items, but that a glowing one with a lamp or a spot inside it has no shadows. */
export function withLanternsOpen(items: readonly Item[], lights: readonly Light[]): readonly Item[] {
  const places = lights.flatMap((light) => ('position' in light && light.shadows ? [light.position] : []));
  if (places.length === 0) return items;
  return items.map((item) =>
    glows(item) && places.some((place) => holds(item, place))
      ? { ...item, material: { ...item.material, shadows: false } }
      : item,
  );
}

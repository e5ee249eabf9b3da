import type { LinearRgb } from '../../math/color.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../frame.ts';
import type { Pointers } from './pointers.ts';

/** How far towards white a colour goes under a pointer, in linear light, and how much a lit surface glows. */
const [PALING, GLOW] = [0.18, 0.16];

function paler(color: LinearRgb): LinearRgb {
  // What is already near white can only stand out by a tint.
  return Math.min(...color) > 0.6 ? vec.mix(color, [1, 0.62, 0.1], 0.6) : vec.mix(color, vec.ONE, PALING);
}

function litUp(item: Item, instance: number | undefined): Item {
  const { material, instances } = item;
  if (!instances || instance === undefined) {
    const emissive = vec.addScaled(material.emissive, material.color, GLOW);
    return { ...item, material: { ...material, color: paler(material.color), emissive } };
  }
  const colors = Float32Array.from(
    { length: 3 * instances.count },
    (_, k) => material.color[k % 3] * (instances.colors?.[k] ?? 1),
  );
  if (instance < instances.count) vec.write(colors, instance, paler(paler(vec.read(colors, instance))));
  return { ...item, material: { ...material, color: vec.ONE }, instances: { ...instances, colors } };
}

/** Marks the items that answer to a pointer, and lights up those that are under one. */
export function withTouches(items: readonly Item[], pointers: Pointers): readonly Item[] {
  if (!pointers.hasSubjects) return items;
  return items.map((item) => {
    const placed = item.touch ? undefined : pointers.find(item.id.split(':', 1)[0]);
    const listeners = pointers.listenersOf(placed);
    if (listeners.length === 0) return item;
    let marked: Item = { ...item, touch: listeners.some(({ touch }) => touch === 'drag') ? 'drag' : 'pick' };
    const hovers = [...pointers.hovers.values()].filter((hover) => hover.placed === placed);
    for (const instance of new Set(hovers.map((hover) => hover.instance))) marked = litUp(marked, instance);
    return marked;
  });
}

import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item } from '../../scene/frame.ts';

/** Whether an item is to stand out; or the one of its instances that is. */
export type Highlight = (item: Item) => boolean | number;

const GLOW: Vec3 = [1, 0.72, 0.25];

/** Dark colours lighten, and those that cannot take a warm tint. */
const lit = (color: Vec3): Vec3 =>
  vec.mix(color, vec.length(color) > 1.3 ? GLOW : vec.ONE, vec.length(color) > 1.3 ? 0.7 : 0.3);

function litInstance(item: Item, index: number): Item {
  const { instances, material } = item;
  if (!instances || index >= instances.count) return item;
  const colors = new Float32Array(3 * instances.count);
  for (let at = 0; at < colors.length; at++) colors[at] = (instances.colors?.[at] ?? 1) * material.color[at % 3];
  vec.write(colors, index, lit(vec.read(colors, index)));
  return { ...item, instances: { ...instances, colors }, material: { ...material, color: vec.ONE } };
}

function litItem(item: Item): Item {
  const { geometry, material } = item;
  const isMark = geometry.kind === 'lines' || geometry.kind === 'points';
  const emissive = vec.addScaled(material.emissive, GLOW, 0.06);
  return {
    ...item,
    material: { ...material, color: lit(material.color), emissive, width: material.width + (isMark ? 2 : 0) },
  };
}

/** A Frame in which some items stand out, as those under a pointer do. */
export function highlighted(frame: Frame, highlight: Highlight): Frame {
  const each = (item: Item): Item => {
    const which = highlight(item);
    return which === false ? item : which === true ? litItem(item) : litInstance(item, which);
  };
  const views = frame.views.map((view) => ({ ...view, items: view.items.map(each), overlay: view.overlay.map(each) }));
  return { ...frame, views, overlay: frame.overlay.map(each) };
}

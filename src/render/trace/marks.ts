// Lines, points, text and the flat parts of plots have widths in pixels and layers, which rays know nothing of. The
// rasteriser draws them, twice: among black surfaces and among white ones. The first picture is what they add, and the
// difference is how much of the traced picture shows past them.
import type { Geometry, Instances } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Image, Item, SurfaceStyle, View } from '../../scene/frame.ts';
import { CLEAR_VIEW } from '../../scene/frame-defaults.ts';
import { withoutVista } from '../raster/surroundings/lighting.ts';

/** Whether an item is a surface for rays to meet, and not a mark. */
export function isTraced({ geometry, material, billboard }: Item, style: SurfaceStyle): boolean {
  const isSurface = geometry.kind === 'mesh' || geometry.kind === 'solid';
  const isFilled = ['shaded', 'flat'].includes(material.style ?? style);
  return isSurface && isFilled && !material.onTop && !(material.unlit && (material.layer !== 0 || billboard));
}

/** Whether the rasteriser has anything to add to a view's scene. */
export function hasMarks({ items }: View, style: SurfaceStyle): boolean {
  return items.some((item) => item.material.edges || !isTraced(item, style));
}

const colorless = byIdentity((geometry: Geometry) => ({ ...geometry, colors: undefined, faceColors: undefined }));
const colorlessCopies = byIdentity((instances: Instances): Instances => ({ ...instances, colors: undefined }));

/** Just a texture's alpha, if it has any. */
const stencilOf = byIdentity((image: Image): Image | undefined =>
  image.pixels.some((byte, i) => i % 4 === 3 && byte < 255)
    ? { ...image, pixels: image.pixels.map((byte, i) => (i % 4 === 3 ? byte : 255)) }
    : undefined,
);

function heldOut(item: Item, level: number): Item {
  const { geometry, instances, material } = item;
  return {
    ...item,
    geometry: geometry.kind === 'mesh' ? colorless(geometry) : geometry,
    instances: instances && colorlessCopies(instances),
    material: {
      ...material,
      color: vec.scale(vec.ONE, level),
      emissive: vec.ZERO,
      unlit: true,
      texture: material.texture && stencilOf(material.texture),
      haze: undefined,
      programs: undefined,
    },
  };
}

/** A view's marks alone in a Frame, with its traced surfaces and the background all black or all white. */
export function marksAmong(shade: 'black' | 'white', view: View, frame: Frame, style: SurfaceStyle): Frame {
  const level = shade === 'white' ? 1 : 0;
  const gain = view.camera.exposure?.gain || 1;
  const items = view.items
    .filter(({ material }) => !material.shadowOnly)
    .map((item) => (isTraced(item, style) ? heldOut(item, level / gain) : item));
  const views = [
    { ...view, ...CLEAR_VIEW, rect: view.rect, items, lights: withoutVista(view.lights), imager: undefined },
  ];
  return { ...frame, background: { color: [level, level, level], opacity: 1 }, views, overlay: [] };
}

/** What is pinned to a view, or with none to the whole picture, alone in a clear Frame. */
export function pinnedTo(view: View | undefined, frame: Frame): Frame {
  const { background } = CLEAR_VIEW;
  if (!view) return { ...frame, background, views: [] };
  const { id, rect, camera, overlay } = view;
  return {
    ...frame,
    background,
    views: [{ ...CLEAR_VIEW, id, rect, camera, overlay, lights: [], items: [] }],
    overlay: [],
  };
}

// A colour separation: one primary of a picture, in grey. Each primary is lit apart from the others, so putting it in
// place of all three throughout a Frame gives exactly that channel of the colour picture, in any back end.
import type { Geometry } from '../geometry/geometry.ts';
import { byIdentity } from '../geometry/memo.ts';
import type { LinearRgb } from '../math/color.ts';
import type { Backdrop, Frame, Image, Item, Light, Material, Panorama, View } from '../scene/frame.ts';

export const PRIMARIES = ['red', 'green', 'blue'] as const;
export type Primary = (typeof PRIMARIES)[number];

function separator(channel: number): (frame: Frame) => Frame {
  const grey = (color: LinearRgb): LinearRgb => [color[channel], color[channel], color[channel]];
  const greys = byIdentity((colors: Float32Array) => colors.map((_, i) => colors[i - (i % 3) + channel]));
  const greyImage = byIdentity(
    (image: Image): Image => ({
      ...image,
      pixels: image.pixels.map((byte, i, all) => (i % 4 === 3 ? byte : all[i - (i % 4) + channel])),
    }),
  );
  const greyGeometry = byIdentity((geometry: Geometry): Geometry => {
    if ('colors' in geometry && geometry.colors) return { ...geometry, colors: greys(geometry.colors) };
    return 'faceColors' in geometry && geometry.faceColors
      ? { ...geometry, faceColors: greys(geometry.faceColors) }
      : geometry;
  });
  const greyMaterial = ({ color, emissive, texture, edges, ...rest }: Material): Material => ({
    ...rest,
    color: grey(color),
    emissive: grey(emissive),
    texture: texture && greyImage(texture),
    edges: edges && { ...edges, color: grey(edges.color) },
  });
  const greyItem = ({ geometry, material, instances, ...rest }: Item): Item => ({
    ...rest,
    geometry: greyGeometry(geometry),
    material: greyMaterial(material),
    instances: instances?.colors ? { ...instances, colors: greys(instances.colors) } : instances,
  });
  const greyBackdrop = ({ color, opacity }: Backdrop): Backdrop => ({ color: grey(color), opacity });
  const greyMap = byIdentity(
    (map: Panorama): Panorama => ({ ...map, pixels: greys(map.pixels), mean: grey(map.mean) }),
  );
  const greyLight = (light: Light): Light => ({
    ...light,
    radiance: grey(light.radiance),
    ...(light.kind === 'ambient' &&
      light.environment && { environment: { ...light.environment, map: greyMap(light.environment.map) } }),
  });
  const greyView = (view: View): View => ({
    ...view,
    lights: view.lights.map(greyLight),
    items: view.items.map(greyItem),
    overlay: view.overlay.map(greyItem),
    background: greyBackdrop(view.background),
    channels: [true, true, true],
  });
  return (frame) => ({
    ...frame,
    background: greyBackdrop(frame.background),
    views: frame.views.filter((view) => view.channels[channel]).map(greyView),
    overlay: frame.overlay.map(greyItem),
  });
}

const SEPARATORS = PRIMARIES.map((_, channel) => separator(channel));

export function separationOf(frame: Frame, primary: Primary): Frame {
  return SEPARATORS[PRIMARIES.indexOf(primary)](frame);
}

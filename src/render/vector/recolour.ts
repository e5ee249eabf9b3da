import type { Geometry, Instances } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { type LinearRgb, linearToSrgb, srgbToLinear } from '../../math/color.ts';
import * as vec from '../../math/vec3.ts';
import type { Backdrop, Frame, Image, Item, Material, View } from '../../scene/frame.ts';

type ColorMap = (color: LinearRgb) => LinearRgb;

function mapPacked(colors: Float32Array, map: ColorMap): Float32Array {
  const mapped = new Float32Array(colors.length);
  for (let i = 0; i < colors.length / 3; i++) vec.write(mapped, i, map(vec.read(colors, i)));
  return mapped;
}

function mapImage(image: Image, map: ColorMap): Image {
  const linear = Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
  const pixels = new Uint8Array(image.pixels);
  for (let at = 0; at < pixels.length; at += 4) {
    const color = map([linear[pixels[at]], linear[pixels[at + 1]], linear[pixels[at + 2]]]);
    for (let i = 0; i < 3; i++) pixels[at + i] = Math.round(255 * linearToSrgb(color[i]));
  }
  return { ...image, pixels };
}

/** A function that maps every colour in a Frame. What two Frames share, their results share. */
export function recolourer(map: ColorMap): (frame: Frame) => Frame {
  const packed = byIdentity((colors: Float32Array) => mapPacked(colors, map));
  const image = byIdentity((texture: Image) => mapImage(texture, map));
  const geometry = byIdentity((shape: Geometry): Geometry => {
    if (shape.kind === 'mesh' && shape.faceColors) return { ...shape, faceColors: packed(shape.faceColors) };
    return 'colors' in shape && shape.colors ? { ...shape, colors: packed(shape.colors) } : shape;
  });
  const instances = byIdentity((copies: Instances) => ({ ...copies, colors: copies.colors && packed(copies.colors) }));
  const material = byIdentity(
    (given: Material): Material => ({
      ...given,
      color: map(given.color),
      emissive: map(given.emissive),
      texture: given.texture && image(given.texture),
      edges: given.edges && { ...given.edges, color: map(given.edges.color) },
    }),
  );
  const item = (given: Item): Item => ({
    ...given,
    geometry: geometry(given.geometry),
    material: material(given.material),
    instances: given.instances && instances(given.instances),
  });
  const backdrop = ({ color, opacity }: Backdrop): Backdrop => ({ color: map(color), opacity });
  const view = (given: View): View => ({
    ...given,
    lights: given.lights.map((light) => ({ ...light, radiance: map(light.radiance) })),
    items: given.items.map(item),
    overlay: given.overlay.map(item),
    background: backdrop(given.background),
  });
  return (frame) => ({
    ...frame,
    background: backdrop(frame.background),
    views: frame.views.map(view),
    overlay: frame.overlay.map(item),
  });
}

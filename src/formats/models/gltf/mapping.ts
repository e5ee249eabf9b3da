// glTF's texture transforms, wrap modes and unfiltered texels, for a Frame, whose textures only repeat and blend.
import { TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { byIdentity } from '../../../geometry/memo.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Image } from '../../../scene/frame.ts';
import { rearranged } from '../textures.ts';

/** A picture of sharp texels is enlarged to about this size. */
const SHARP_SIDE = 512;
/** A picture is extended to no more than this. */
const LONGEST_SIDE = 8192;

/** The texels along one axis of a new picture, and where a coordinate lies in that. */
interface Axis {
  readonly texels: readonly number[];
  place(coordinate: number): number;
}

const listOf = (length: number, at: (index: number) => number): number[] => Array.from({ length }, (_, i) => at(i));

function axisOf(length: number, wrap: number, [least, most]: readonly number[], isSharp: boolean): Axis {
  const zoom = isSharp ? Math.max(1, Math.floor(SHARP_SIDE / length)) : 1;
  const side = length * zoom;
  const texel = (i: number): number => Math.floor(clamp(i, 0, side - 1) / zoom);
  if (wrap === TextureInfo.WrapMode.REPEAT) return { texels: listOf(side, texel), place: (u) => u };
  const isOutside = least < -0.01 || most > 1.01;
  if (wrap === TextureInfo.WrapMode.MIRRORED_REPEAT && isOutside) {
    return { texels: listOf(2 * side, (i) => texel(Math.min(i, 2 * side - 1 - i))), place: (u) => u / 2 };
  }
  // The edge is drawn out for as many tiles as the coordinates reach, and they stop short of where it would repeat.
  const spare = isOutside ? Math.min(4, Math.floor((LONGEST_SIDE / side - 1) / 2)) : 0;
  const [before, after] = [-least, most - 1].map((reach) => clamp(Math.ceil(reach), 0, Math.max(0, spare)));
  const tiles = before + 1 + after;
  const margin = 0.5 / (tiles * side);
  return {
    texels: listOf(tiles * side, (i) => texel(i - before * side)),
    place: (u) => clamp((u + before) / tiles, margin, 1 - margin),
  };
}

export function transformOf(info: TextureInfo): Transform | null {
  return info.getExtension<Transform>('KHR_texture_transform');
}

function transformed(uvs: Float32Array, transform: Transform | null): Float32Array {
  const result = uvs.slice();
  if (!transform) return result;
  const [[du, dv], [su, sv], angle] = [transform.getOffset(), transform.getScale(), transform.getRotation()];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (let at = 0; at < uvs.length; at += 2) {
    result[at] = du + cos * su * uvs[at] + sin * sv * uvs[at + 1];
    result[at + 1] = dv - sin * su * uvs[at] + cos * sv * uvs[at + 1];
  }
  return result;
}

function rangeOf(uvs: Float32Array, axis: number): [number, number] {
  let [least, most] = [0, 1];
  for (let at = axis; at < uvs.length; at += 2) {
    if (uvs[at] < least) least = uvs[at];
    if (uvs[at] > most) most = uvs[at];
  }
  return [least, most];
}

const versionsOf = byIdentity((_: Image) => new Map<string, Image>());

/** glTF's coordinates, which start at the top, as a Frame's, with the picture that they then need. */
export function mapped(
  given: Float32Array,
  info?: TextureInfo | null,
  image?: Image,
): { uvs: Float32Array; texture?: Image } {
  if (!info || !image) return { uvs: given.map((value, i) => (i % 2 ? 1 - value : value)) };
  const uvs = transformed(given, transformOf(info));
  const isSharp = info.getMagFilter() === TextureInfo.MagFilter.NEAREST;
  const across = axisOf(image.width, info.getWrapS(), rangeOf(uvs, 0), isSharp);
  const down = axisOf(image.height, info.getWrapT(), rangeOf(uvs, 1), isSharp);
  for (let at = 0; at < uvs.length; at += 2) {
    uvs[at] = across.place(uvs[at]);
    uvs[at + 1] = 1 - down.place(uvs[at + 1]);
  }
  if (across.texels.length === image.width && down.texels.length === image.height) return { uvs, texture: image };
  const [versions, key] = [versionsOf(image), `${across.texels} ${down.texels}`];
  if (!versions.has(key)) versions.set(key, rearranged(image, across.texels, down.texels));
  return { uvs, texture: versions.get(key) };
}

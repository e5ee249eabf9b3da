// How a file's colours and materials give way to those that a film sets on the model or on its parts.

import type { Geometry } from '../../geometry/geometry.ts';
import { hasColors } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { Color } from '../../math/color.ts';
import { clamp, mix } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Stroke } from '../../scene/content.ts';
import type { Image } from '../../scene/frame.ts';
import { type Finish, type Look, PLAIN_FINISH } from '../../scene/look.ts';
import type { Placed } from '../../scene/placed.ts';
import { hasReached } from '../../time/timeline.ts';
import type { Paint, Surface } from './data.ts';
import { isOpaque, meanColorOf, paled } from './textures.ts';

/** For each property, how far the film has taken it from the file, from 0 to 1. */
export type Claims = Readonly<Record<'color' | 'finish' | 'roughness' | 'metalness' | 'emissive', number>>;

/** How far the first animation of a property has got. Each surface sets out from a value of its own. */
function animated(placed: Placed, name: string, t: number): number {
  const [first] = placed.drives(name);
  if (!first || !hasReached(t, first.start)) return 0;
  return hasReached(t, first.end) ? 1 : clamp(first.move.ease((t - first.start) / (first.end - first.start)), 0, 1);
}

/** `line` is a part and those above it, as far as the whole model. */
export function claimsOn(line: readonly Placed[], t: number): Claims {
  const claim = (name: string, written: keyof Look): number =>
    line.reduce((most, placed) => Math.max(most, placed.spec.look[written] ? 1 : animated(placed, name, t)), 0);
  return {
    color: claim('color', 'color'),
    finish: claim('finish', 'finish'),
    roughness: claim('roughness', 'finish'),
    metalness: claim('metalness', 'finish'),
    emissive: claim('emissive', 'finish'),
  };
}

/** Remembers what `make` last gave for each thing, while the amount stays. */
function lastFor<K extends object, V>(make: (key: K, amount: number) => V): (key: K, amount: number) => V {
  const memory = byIdentity((): { amount?: number; value?: V } => ({}));
  return (key, amount) => {
    const last = memory(key);
    if (last.amount !== amount) Object.assign(last, { amount, value: make(key, amount) });
    return last.value as V;
  };
}

const paledTexture = lastFor((image: Image, amount) =>
  amount === 1 && isOpaque(image) ? undefined : paled(image, amount),
);

interface Colored {
  readonly colors?: Float32Array;
  readonly faceColors?: Float32Array;
}

/** Geometry or copies, with their colours part of the way to white. */
const paledColors = lastFor((subject: Colored, amount): Colored => {
  const pale = (colors?: Float32Array): Float32Array | undefined =>
    amount < 1 ? colors?.map((value) => mix(value, 1, amount)) : undefined;
  const { colors, faceColors } = subject;
  return colors || faceColors ? { ...subject, colors: pale(colors), faceColors: pale(faceColors) } : subject;
}) as <T extends object>(subject: T, amount: number) => T;

const colorOf = byIdentity(({ color = vec.ONE }: Paint) => Color.fromLinear(color));
const glowOf = byIdentity(({ emissive = vec.ZERO }: Paint) => Color.fromLinear(emissive));

/** The one colour that a surface most looks like, if its file gives it any. */
export function overallColorOf({ paint: { color, texture } }: Surface): Color | undefined {
  if (!texture) return color && Color.fromLinear(color);
  const [[r, g, b], mean] = [color ?? vec.ONE, meanColorOf(texture)];
  return Color.fromLinear([r * mean[0], g * mean[1], b * mean[2]]);
}

function finishOf(paint: Paint, given: Finish, claims: Claims): Finish {
  const { texture } = paint;
  const own = texture && claims.color > 0 ? paledTexture(texture, claims.color) : texture;
  return {
    roughness: mix(paint.roughness ?? given.roughness, given.roughness, claims.roughness),
    metalness: mix(paint.metalness ?? given.metalness, given.metalness, claims.metalness),
    transmission: given.transmission ?? (claims.finish ? undefined : paint.transmission),
    ior: given.ior ?? paint.ior,
    emissive: paint.emissive ? glowOf(paint).mix(given.emissive, claims.emissive) : given.emissive,
    unlit: claims.finish ? given.unlit : (paint.unlit ?? given.unlit),
    texture: claims.finish ? (given.texture ?? own) : (own ?? given.texture),
  };
}

/** What to draw for a surface, whose shape is now `shape`, under a look. */
export function painted(surface: Surface, shape: Geometry, look: Look, claims: Claims): [Geometry, Stroke] {
  const { paint, matrix, instances } = surface;
  const isColored = paint.color !== undefined || paint.texture !== undefined || hasColors(shape) || !!instances?.colors;
  const color = isColored ? colorOf(paint).mix(look.color ?? colorOf(paint), claims.color) : look.color;
  const finish = finishOf(paint, look.finish ?? PLAIN_FINISH, claims);
  const material = { oneSided: paint.oneSided, ...(isColored && { color: color?.toLinear() }) };
  const geometry = claims.color > 0 ? paledColors(shape, claims.color) : shape;
  return [
    geometry,
    {
      matrix,
      instances: instances && claims.color > 0 ? paledColors(instances, claims.color) : instances,
      opacity: paint.opacity,
      look: { color, finish },
      material,
    },
  ];
}

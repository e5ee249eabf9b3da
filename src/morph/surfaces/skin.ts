// Triangles that have a shape and colours on each side, and their blend.
import type { Mesh } from '../../geometry/geometry.ts';
import * as vec from '../../math/vec3.ts';
import type { Image, Material } from '../../scene/frame.ts';
import { fadedTexture, meanMaterial, meanMaterialUnder, textureStrength } from '../blend/material.ts';
import { heaviest, rootOf, sumInto, type Weights } from '../blend/weights.ts';
import type { Part } from '../method.ts';
import type { Vertices } from './surface.ts';

/** Keeps a vertex on a black texel from blotting out the texture around it. */
const DARKEST_TEXEL = 0.1;

/** A texture's red, green or blue at a place, in sRGB. */
export function texelOf({ width, height, pixels }: Image, u: number, v: number, channel: number): number {
  // The far border of a texture that is used once must not wrap round to the near one.
  const wrapped = (x: number, count: number): number =>
    Math.min(count - 1, Math.floor((x === 1 ? 1 : x - Math.floor(x)) * count));
  return Math.max(
    DARKEST_TEXEL,
    pixels[4 * (width * (height - 1 - wrapped(v, height)) + wrapped(u, width)) + channel] / 255 || 0,
  );
}

/** The material that goes with a part's surface, whose vertices hold the colours if it has several items. */
export function materialOfPart({ items }: Part, owner = 0): Material {
  const { material } = items[owner];
  return items.length > 1 ? { ...material, color: vec.ONE } : material;
}

export function normalize(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const scale =
      1 / Math.sqrt(vectors[at] * vectors[at] + vectors[at + 1] * vectors[at + 1] + vectors[at + 2] * vectors[at + 2]);
    if (scale < Infinity) for (let k = at; k < at + 3; k++) vectors[k] *= scale;
    else vectors[at + 1] = 1;
  }
  return vectors;
}

export class Skin {
  readonly #indices: Uint32Array;
  readonly #sides: readonly Vertices[];
  /** The square roots of each side's colours, and its texture at each vertex. */
  readonly #roots: readonly (Float32Array | undefined)[];
  readonly #texels: readonly (Float32Array | undefined)[];

  constructor(indices: Uint32Array, sides: readonly Vertices[], textures: readonly (Image | undefined)[]) {
    this.#indices = indices;
    this.#sides = sides;
    this.#roots = sides.map(({ colors }) => colors?.map((value) => Math.sqrt(Math.max(0, value))));
    this.#texels = sides.map(({ uvs, positions }, side) => {
      const texture = textures[side];
      if (!texture || !uvs) return undefined;
      return new Float32Array(positions.length).map((_, at) => {
        const vertex = Math.floor(at / 3);
        return texelOf(texture, uvs[2 * vertex], uvs[2 * vertex + 1], at % 3);
      });
    });
  }

  positionsAt(weights: Weights): Float64Array {
    const all = this.#sides.map(({ positions }) => positions);
    return sumInto(new Float64Array(all[0].length), all, weights);
  }

  /**
   * Only one texture can show. It is the heaviest side's, and fades out as the vertices take over its colours, which is
   * done by half way unless `strength` says otherwise.
   */
  at(
    materials: readonly Material[],
    weights: Weights,
    strength: number = textureStrength(materials, weights),
    shape: Partial<Vertices> = {},
  ): { geometry: Mesh; material: Material } {
    const [lead, material] = [heaviest(weights), meanMaterial(materials, weights)];
    const all = this.#sides.map((side) => side.normals);
    const {
      positions = this.positionsAt(weights),
      normals = normalize(sumInto(new Float32Array(positions.length), all, weights)),
    } = shape;
    const geometry: Mesh = { kind: 'mesh', positions, normals, indices: this.#indices };
    const isShared = strength === 1 && materials.every(({ texture }) => texture === material.texture);
    const uvs = this.#sides.map((side) => side.uvs ?? this.#sides[lead].uvs);
    if (isShared && !this.#roots.some(Boolean)) {
      const blended = uvs[lead] && sumInto(new Float32Array(uvs[lead].length), uvs as Float32Array[], weights);
      return { geometry: { ...geometry, uvs: blended }, material };
    }
    const faded = material.texture && fadedTexture(material.texture, strength);
    const colors = this.#colorsAt(materials, weights, faded?.strength ?? 0);
    return {
      geometry: { ...geometry, uvs: uvs[lead], colors },
      material: { ...meanMaterialUnder(colors, materials, weights), texture: faded?.image },
    };
  }

  #colorsAt(materials: readonly Material[], weights: Weights, strength: number): Float32Array {
    const colors = new Float32Array(this.#sides[0].positions.length);
    for (const [side, weight] of weights.entries()) {
      if (weight === 0) continue;
      const [tint, roots, texels] = [rootOf(materials[side].color), this.#roots[side], this.#texels[side]];
      for (let k = 0; k < 3; k++) {
        const factor = weight * tint[k];
        for (let at = k; at < colors.length; at += 3)
          colors[at] += factor * (roots ? roots[at] : 1) * (texels ? texels[at] : 1);
      }
    }
    const shown = strength > 0 ? this.#texels[heaviest(weights)] : undefined;
    for (let at = 0; at < colors.length; at++) {
      const root = shown ? Math.min(1, colors[at] / (1 - strength * (1 - shown[at]))) : colors[at];
      colors[at] = root * root;
    }
    return colors;
  }
}

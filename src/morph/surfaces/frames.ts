// Unlike shapes are compared in a common cube, from -1 to 1, which each of them fills. Where that cube lies in the
// world then blends by translation, rotation and scale.
import { byIdentity } from '../../geometry/memo.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { isSame } from '../../time/reuse.ts';
import { carriedMaterial } from '../blend/shaders.ts';
import { meanMatrix, type Weights } from '../blend/weights.ts';
import { cheapest } from '../matching/assignment.ts';
import type { Part, Wishes } from '../method.ts';
import { type Surface, surfaceOf, transformed } from './surface.ts';

/** A thin shape is stretched to fill the cube only as if it were this share of its length thick. */
const THINNEST = 0.15;

const DIRECTIONS = [vec.X, vec.Y, vec.Z].flatMap((axis) => [axis, vec.scale(axis, -1)]);

/** The 48 ways to turn or mirror a cube onto itself. */
export const SYMMETRIES: readonly Mat4[] = DIRECTIONS.flatMap((x) =>
  DIRECTIONS.filter((y) => vec.dot(x, y) === 0).flatMap((y) =>
    [1, -1].map((hand) => mat.fromAxes(x, y, vec.scale(vec.cross(x, y), hand))),
  ),
);

/** From the cube to the coordinates of a part's first item. Items that lie every which way take the morph's axes. */
function fitOf(part: Part, first: Part): Mat4 {
  const [{ matrix }] = first.items;
  const isAligned = first.items.every((item) => isSame(item.matrix, matrix));
  const back = isAligned ? undefined : mat.invert(matrix);
  const bounds = box.ofPoints(surfaceOf(part).positions, back ? matrix : mat.IDENTITY);
  const [x, y, z] = box.size(bounds);
  const least = THINNEST * Math.max(x, y, z) || 1;
  const half = vec.scale([Math.max(x, least), Math.max(y, least), Math.max(z, least)], 0.5);
  return mat.multiply(back ?? mat.IDENTITY, mat.withOrigin(mat.scaling(half), box.centre(bounds)));
}

/** Between these ratios of size, growth turns from equal steps to equal factors. */
const [ALIKE, UNLIKE] = [4, 16];

/** In equal steps, a small shape that becomes a far larger one would leap at the start. */
function evenlyGrown(cubes: readonly Mat4[], weights: Weights): Weights {
  if (cubes.length !== 2) return weights;
  const [from, to] = cubes.map((cube) => Math.hypot(...[0, 1, 2].flatMap((axis) => mat.column(cube, axis))));
  const rate = Math.log(to / from) * clamp((Math.max(to / from, from / to) - ALIKE) / (UNLIKE - ALIKE), 0, 1);
  if (rate === 0 || !Number.isFinite(rate)) return weights;
  const amount = Math.expm1(rate * weights[1]) / Math.expm1(rate);
  return [1 - amount, amount];
}

export class Frames {
  /** For each side, from the coordinates of its first item to the cube. */
  readonly toCube: readonly Mat4[];
  readonly #fromCube: readonly Mat4[];

  /** Each cube is turned to lie as the source's does, but so that any `axes`, in the items' coordinates, coincide. */
  constructor(parts: readonly Part[], first: readonly Part[], axes: readonly (Vec3 | undefined)[] = []) {
    let [guide, shared]: [Mat4, Vec3 | undefined] = [mat.IDENTITY, undefined];
    this.#fromCube = parts.map((part, side) => {
      const fit = fitOf(part, first[side]);
      const [placed, axis] = [mat.multiply(first[side].items[0].matrix, fit), axes[side]];
      const hand = mat.determinant(placed) < 0 ? -1 : 1;
      const suits = (turn: Mat4): boolean =>
        mat.determinant(turn) === hand &&
        (!axis || !shared || vec.dot(mat.transformDirection(turn, shared), axis) !== 0);
      const unlikeness = (turn: Mat4): number => {
        const turned = mat.multiply(placed, turn);
        const along = (i: number): number =>
          vec.dot(vec.normalize(mat.column(turned, i)), vec.normalize(mat.column(guide, i)));
        return -Math.round(1e6 * (along(0) + along(1) + along(2))) || 0;
      };
      const turn = cheapest(SYMMETRIES.filter(suits), unlikeness) ?? mat.IDENTITY;
      if (side === 0) guide = mat.multiply(placed, turn);
      shared ??= axis && mat.transformDirection(mat.invert(turn) as Mat4, axis);
      return mat.multiply(fit, turn);
    });
    this.toCube = this.#fromCube.map((matrix) => mat.invert(matrix) ?? mat.IDENTITY);
  }

  /** Surfaces in the in-between's cube, as items in the morph's coordinates. */
  placed(parts: readonly Part[], weights: Weights, surfaces: readonly Pick<Item, 'geometry' | 'material'>[]): Item[] {
    const cubes = parts.map(({ items }, side) => mat.multiply(items[0].matrix, this.#fromCube[side]));
    const matrix = meanMatrix(cubes, evenlyGrown(cubes, weights));
    const materials = parts.map(({ items }) => items[0].material);
    return surfaces.map(({ geometry, material }) => ({
      id: '',
      geometry,
      matrix,
      material: carriedMaterial(material, materials, this.toCube, weights),
    }));
  }
}

export interface Cubed {
  readonly frames: Frames;
  readonly surfaces: readonly Surface[];
  /** For each landmark, its place on each side. */
  readonly landmarks: readonly (readonly Vec3[])[];
}

const cubedFor = byIdentity((wishes: Wishes) =>
  byIdentity((parts: readonly Part[]): Cubed => {
    const frames = new Frames(parts, wishes.first);
    const inCube = (point: Vec3, side: number): Vec3 =>
      mat.transformPoint(
        mat.multiply(frames.toCube[side], mat.invert(wishes.first[side].items[0].matrix) ?? mat.IDENTITY),
        point,
      );
    return {
      frames,
      surfaces: parts.map((part, side) => transformed(surfaceOf(part), frames.toCube[side])),
      landmarks: wishes.landmarks.map((points) => points.map(inCube)),
    };
  }),
);

/** The parts' surfaces in their cubes, worked out once for all the methods that are tried. */
export function cubed(parts: readonly Part[], wishes: Wishes): Cubed {
  return cubedFor(wishes)(parts);
}

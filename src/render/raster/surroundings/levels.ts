// A panorama as each roughness reflects it, on octahedra that are unfolded with +Y in the middle. The blurring walks a
// quadtree, and takes what is far from a lobe's middle in large cells: unlike sampling, that leaves no grain.
import { byIdentity } from '../../../geometry/memo.ts';
import type { Panorama } from '../../../scene/frame.ts';
import { readTowards } from './panorama.ts';

/** Level n of these is for the roughness r at which `r (2 - r)` is n / 7. The last is also what lights paint. */
const SIDES = [512, 256, 96, 64, 48, 32, 32, 32];
/** The first levels are too sharp to need more than the panorama itself. */
const SHARP_LEVELS = 2;
const LEAVES_ACROSS = 128;
/** A cell is split if its solid angle is more than this share of the squared angle to it. */
const WIDEST_CELL = 0.2;

/** A level has a texel on each corner of its cells, so that it is seamless. They lie one under another. */
export const LEVELS: readonly (readonly [side: number, top: number])[] = SIDES.map((side, level) => [
  side,
  SIDES.slice(0, level).reduce((rows, each) => rows + each + 1, 0),
]);
/** In texels. */
export const ATLAS_SIZE = [SIDES[0] + 1, SIDES.reduce((rows, side) => rows + side + 1, 0)] as const;

/** Its light (3 floats) and solid angle; then the unit vector to its middle, and that to the middle of its light. */
const CELL = 10;

/** Where on the octahedron `fold` last was. */
const way = new Float64Array(3);

function fold(u: number, v: number): void {
  const x = 2 * u - 1;
  const z = 2 * v - 1;
  way[1] = 1 - Math.abs(x) - Math.abs(z);
  way[0] = x + Math.sign(x) * Math.min(0, way[1]);
  way[2] = z + Math.sign(z) * Math.min(0, way[1]);
}

const texelAt = (x: number, y: number): number => 4 * (y * ATLAS_SIZE[0] + x);

function copyLevel(atlas: Float32Array, map: Panorama): void {
  const [side] = SIDES;
  for (let y = 0; y <= side; y++) {
    for (let x = 0; x <= side; x++) {
      fold(x / side, y / side);
      readTowards(map, way[0], way[1], way[2], atlas, texelAt(x, y));
    }
  }
}

/** The second level, from the first. Past an edge lies that edge's mirror image. */
function halveLevel(atlas: Float32Array): void {
  const [[whole], [side, top]] = LEVELS;
  for (let y = 0; y <= side; y++) {
    for (let x = 0; x <= side; x++) {
      for (let tap = 0; tap < 9; tap++) {
        let column = 2 * x + (tap % 3) - 1;
        let row = 2 * y + Math.floor(tap / 3) - 1;
        if (column < 0 || column > whole) [column, row] = [column < 0 ? 1 : whole - 1, whole - row];
        if (row < 0 || row > whole) [column, row] = [whole - column, row < 0 ? 1 : whole - 1];
        const weight = tap === 4 ? 1 / 4 : tap % 2 ? 1 / 8 : 1 / 16;
        for (let k = 0; k < 3; k++) atlas[texelAt(x, top + y) + k] += weight * atlas[texelAt(column, row) + k];
      }
    }
  }
}

/** The cells, level by level from the root, in an order in which the children of n are 4n + 1 to 4n + 4. */
function treeOf(atlas: Float32Array): Float64Array {
  const [, [side, top]] = LEVELS;
  const firstLeaf = (LEAVES_ACROSS ** 2 - 1) / 3;
  const cells = new Float64Array(CELL * (4 * firstLeaf + 1));
  for (let index = 0; index < side * side; index++) {
    let [x, y] = [0, 0];
    for (let bit = 0; 1 << bit < side; bit++) {
      x |= ((index >> (2 * bit)) & 1) << bit;
      y |= ((index >> (2 * bit + 1)) & 1) << bit;
    }
    fold((x + 0.5) / side, (y + 0.5) / side);
    const length = Math.sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    const area = 4 / (side * side * length * length * length);
    const [at, above, below] = [CELL * (firstLeaf + (index >> 2)), texelAt(x, top + y), texelAt(x, top + y + 1)];
    let brightness = 1e-30;
    for (let k = 0; k < 3; k++) {
      const light = (area * (atlas[above + k] + atlas[above + 4 + k] + atlas[below + k] + atlas[below + 4 + k])) / 4;
      cells[at + k] += light;
      brightness += light;
    }
    cells[at + 3] += area;
    for (let k = 0; k < 3; k++) {
      cells[at + 4 + k] += (area * way[k]) / length;
      cells[at + 7 + k] += (brightness * way[k]) / length;
    }
  }
  for (let cell = 4 * firstLeaf; cell > 0; cell--) {
    for (let k = 0; k < CELL; k++) cells[CELL * ((cell - 1) >> 2) + k] += cells[CELL * cell + k];
    for (let at = CELL * cell + 4; at < CELL * (cell + 1); at += 3) {
      const length = Math.sqrt(cells[at] ** 2 + cells[at + 1] ** 2 + cells[at + 2] ** 2) || 1;
      for (let k = 0; k < 3; k++) cells[at + k] /= length;
    }
  }
  return cells;
}

/** GGX's distribution times the cosine, with the eye and the normal both along the lobe. */
function weightAt(cosine: number, width: number): number {
  const spread = 1 - cosine + (1 + cosine) * width;
  return cosine > 0 ? cosine / (spread * spread) : 0;
}

const waiting = new Int32Array(128);

/** Writes the mean about `way` as three floats at `at`. `width` is GGX's alpha squared. */
function blur(cells: Float64Array, width: number, into: Float32Array, at: number): void {
  const length = Math.sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
  const [x, y, z] = [way[0] / length, way[1] / length, way[2] / length];
  const core = Math.min(4 * width, 0.6);
  let [red, green, blue, total, count] = [0, 0, 0, 0, 0];
  for (; count < 16; count++) waiting[count] = 5 + count;
  while (count > 0) {
    const cell = waiting[--count];
    const from = CELL * cell;
    const cosine = x * cells[from + 4] + y * cells[from + 5] + z * cells[from + 6];
    const squaredAngle = Math.min(2 - 2 * cosine + core, cosine > -0.4 ? 0.6 : 9);
    if (cells[from + 3] > WIDEST_CELL * squaredAngle && CELL * (4 * cell + 1) < cells.length) {
      for (let child = 1; child <= 4; child++) waiting[count++] = 4 * cell + child;
      continue;
    }
    const weight = weightAt(x * cells[from + 7] + y * cells[from + 8] + z * cells[from + 9], width);
    red += weight * cells[from];
    green += weight * cells[from + 1];
    blue += weight * cells[from + 2];
    total += weightAt(cosine, width) * cells[from + 3];
  }
  into[at] = red / total;
  into[at + 1] = green / total;
  into[at + 2] = blue / total;
}

/** All its LEVELS, with four floats for each texel. */
export const atlasOf: (map: Panorama) => Float32Array = byIdentity((map) => {
  const atlas = new Float32Array(4 * ATLAS_SIZE[0] * ATLAS_SIZE[1]);
  copyLevel(atlas, map);
  halveLevel(atlas);
  const cells = treeOf(atlas);
  for (let level = SHARP_LEVELS; level < LEVELS.length; level++) {
    const [side, top] = LEVELS[level];
    const roughness = 1 - Math.sqrt(1 - level / (LEVELS.length - 1));
    for (let y = 0; y <= side; y++) {
      for (let x = 0; x <= side; x++) {
        fold(x / side, y / side);
        blur(cells, roughness ** 4, atlas, texelAt(x, top + y));
      }
    }
  }
  return atlas;
});

// Warps two pictures onto one mesh, and dissolves between them.
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { Image } from '../../scene/frame.ts';
import { splineThrough } from './spline.ts';

/** A feature's place in the first picture and in the second, as fractions from the top left. */
export type Landmark = readonly [from: Vec2, to: Vec2];

/** The mesh's cells along each side. */
const CELLS = 64;
/** The border is held by this many points a side, but for those that a landmark comes nearer to than `CLEARANCE`. */
const [PINS, CLEARANCE] = [8, 0.06];

function withBorder(landmarks: readonly Landmark[]): Landmark[] {
  const steps = Array.from({ length: PINS }, (_, i) => i / PINS);
  const border = steps.flatMap((s): Vec2[] => [
    [s, 0],
    [1, s],
    [1 - s, 1],
    [0, 1 - s],
  ]);
  const isFree = ([x, y]: Vec2): boolean => landmarks.flat().every(([u, v]) => Math.hypot(u - x, v - y) > CLEARANCE);
  return [...landmarks, ...border.filter(isFree).map((pin): Landmark => [pin, pin])];
}

/** For each vertex of an even mesh over the in-between, its place in the first picture and in the second. */
function meshAt(given: readonly Landmark[], amount: number, aspect: number): Float64Array {
  const landmarks = withBorder(given);
  const places = landmarks.map(
    ([from, to]): Vec2 => [aspect * mix(from[0], to[0], amount), mix(from[1], to[1], amount)],
  );
  const spline = splineThrough(
    places,
    landmarks.map((landmark) => landmark.flat()),
  );
  const mesh = new Float64Array(4 * (CELLS + 1) ** 2);
  for (let i = 0; i < mesh.length / 4; i++)
    mesh.set(spline([(aspect * (i % (CELLS + 1))) / CELLS, Math.floor(i / (CELLS + 1)) / CELLS]), 4 * i);
  return mesh;
}

/** Adds a bilinear sample to `sum`, each colour weighted by its alpha. */
function addSample(sum: Float64Array, { width, height, pixels }: Image, u: number, v: number, weight: number): void {
  const x = clamp(u * width - 0.5, 0, width - 1);
  const y = clamp(v * height - 0.5, 0, height - 1);
  const [left, top] = [x | 0, y | 0];
  for (let corner = 0; corner < 4; corner++) {
    const share = (corner & 1 ? x - left : 1 - x + left) * (corner & 2 ? y - top : 1 - y + top);
    if (share === 0) continue;
    const at = 4 * ((top + (corner >> 1)) * width + left + (corner & 1));
    const alpha = weight * share * pixels[at + 3];
    sum[0] += alpha * pixels[at];
    sum[1] += alpha * pixels[at + 1];
    sum[2] += alpha * pixels[at + 2];
    sum[3] += alpha;
  }
}

/** The picture between two, at an amount from 0 to 1. Its size, too, lies between theirs. */
export function pictureBetween(from: Image, to: Image, landmarks: readonly Landmark[], amount: number): Image {
  if (amount === 0 || amount === 1) return amount === 0 ? from : to;
  const [width, height] = [
    Math.round(mix(from.width, to.width, amount)),
    Math.round(mix(from.height, to.height, amount)),
  ];
  const mesh = meshAt(landmarks, amount, width / height);
  const pixels = new Uint8Array(4 * width * height);
  const [row, sum] = [new Float64Array(4 * (CELLS + 1)), new Float64Array(4)];
  for (let y = 0; y < height; y++) {
    const down = ((y + 0.5) / height) * CELLS;
    const first = Math.floor(down) * row.length;
    for (let i = 0; i < row.length; i++) row[i] = mix(mesh[first + i], mesh[first + row.length + i], down % 1);
    for (let x = 0; x < width; x++) {
      const across = ((x + 0.5) / width) * CELLS;
      const cell = 4 * (across | 0);
      const share = across - (across | 0);
      sum[0] = sum[1] = sum[2] = sum[3] = 0;
      addSample(sum, from, mix(row[cell], row[cell + 4], share), mix(row[cell + 1], row[cell + 5], share), 1 - amount);
      addSample(sum, to, mix(row[cell + 2], row[cell + 6], share), mix(row[cell + 3], row[cell + 7], share), amount);
      const at = 4 * (y * width + x);
      for (let channel = 0; channel < 3; channel++) pixels[at + channel] = sum[channel] / sum[3] + 0.5;
      pixels[at + 3] = sum[3] + 0.5;
    }
  }
  return { width, height, pixels };
}

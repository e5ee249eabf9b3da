// Soft bodies that melt into each other, with the fields of RenderMan's Blobby.
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { clamp, mix } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Mesh } from './geometry.ts';
import { marchingCubes } from './marching-cubes.ts';

/** A bump, (1 - r²)³, about the origin or along a segment, in the coordinates that `matrix` leads from. */
export interface BlobElement {
  readonly kind: 'element';
  readonly matrix: Mat4;
  /** Without one, the bump reaches to r = 1 from the origin. Segments laid end to end join without a bulge. */
  readonly segment?: { readonly from: Vec3; readonly to: Vec3; readonly radius: number };
  /** Linear. The surface takes each element's colour as far as that element makes it. */
  readonly color?: Vec3;
}

export type BlobField =
  | BlobElement
  | { readonly kind: 'constant'; readonly value: number }
  | {
      readonly kind: 'add' | 'multiply' | 'max' | 'min' | 'subtract' | 'divide' | 'negate';
      readonly operands: readonly BlobField[];
    };

/** The surface is where the field is this: half way out for an element on its own. */
const BLOB_LEVEL: number = (1 - 0.5 ** 2) ** 3;

const MOST_SAMPLES = 6_000_000;
/** Samples along one side of a block, for which only the elements that reach it are evaluated. */
const BLOCK = 8;

type Sampler = (x: number, y: number, z: number) => number;

/** The integral of (1 - x²)³ from 0, over that from -1 to 1. */
function bumpIntegral(x: number): number {
  const square = x * x;
  return (35 / 32) * x * (1 - square * (1 - square * (3 / 5 - square / 7)));
}

function samplerOf({ matrix, segment }: BlobElement): Sampler {
  const { from = vec.ZERO, to = vec.ZERO, radius = 1 } = segment ?? {};
  const axis = vec.length(vec.sub(to, from)) > 0 ? vec.normalize(vec.sub(to, from)) : vec.X;
  const side = vec.perpendicular(axis);
  const axes = [axis, side, vec.cross(axis, side)].map((it) => vec.scale(it, radius));
  const m = mat.invert(mat.multiply(matrix, mat.fromAxes(axes[0], axes[1], axes[2], from)));
  if (!m) return () => 0;
  const length = vec.distance(from, to) / radius;
  return (x, y, z) => {
    const along = m[0] * x + m[4] * y + m[8] * z + m[12];
    const across = 1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) ** 2 - (m[2] * x + m[6] * y + m[10] * z + m[14]) ** 2;
    if (length === 0) return Math.max(0, across - along * along) ** 3;
    if (across <= 0) return 0;
    const half = Math.sqrt(across);
    return (
      across ** 3 *
      half *
      (bumpIntegral(clamp((length - along) / half, -1, 1)) - bumpIntegral(clamp(-along / half, -1, 1)))
    );
  };
}

interface Source {
  readonly sample: Sampler;
  readonly reach: Bounds;
}

function sourceOf(element: BlobElement): Source {
  const { from = vec.ZERO, to = vec.ZERO, radius = 1 } = element.segment ?? {};
  const around = (point: Vec3): Bounds => box.around(point, [radius, radius, radius]);
  return { sample: samplerOf(element), reach: box.transform(box.union(around(from), around(to)), element.matrix) };
}

function elementsOf(field: BlobField, found: Set<BlobField> = new Set()): BlobElement[] {
  if (found.has(field)) return [];
  found.add(field);
  if (field.kind === 'element') return [field];
  return field.kind === 'constant' ? [] : field.operands.flatMap((operand) => elementsOf(operand, found));
}

const COMBINE = {
  add: (a: number, b: number): number => a + b,
  multiply: (a: number, b: number): number => a * b,
  max: Math.max,
  min: Math.min,
  subtract: (a: number, b: number): number => a - b,
  divide: (a: number, b: number): number => (b === 0 ? 0 : a / b),
};

const NOTHING: Sampler = () => 0;

/** The field as a function, given a function for each element that counts. */
function compile(field: BlobField, samplerFor: (element: BlobElement) => Sampler): Sampler {
  if (field.kind === 'element') return samplerFor(field);
  if (field.kind === 'constant') return () => field.value;
  const all = field.operands.map((operand) => compile(operand, samplerFor));
  const operands = field.kind === 'add' ? all.filter((operand) => operand !== NOTHING) : all;
  if (operands.every((operand) => operand === NOTHING)) return NOTHING;
  if (field.kind === 'negate') return (x, y, z) => -operands[0](x, y, z);
  const combine = COMBINE[field.kind];
  return (x, y, z) => {
    let value = operands[0](x, y, z);
    for (let i = 1; i < operands.length; i++) value = combine(value, operands[i](x, y, z));
    return value;
  };
}

function overlaps([minA, maxA]: Bounds, [minB, maxB]: Bounds): boolean {
  return (
    minA[0] <= maxB[0] &&
    minB[0] <= maxA[0] &&
    minA[1] <= maxB[1] &&
    minB[1] <= maxA[1] &&
    minA[2] <= maxB[2] &&
    minB[2] <= maxA[2]
  );
}

/** The field's negative on a lattice, so that lower is inside. */
function sampleLattice(
  field: BlobField,
  sources: ReadonlyMap<BlobElement, Source>,
  bounds: Bounds,
  counts: Vec3,
): Float32Array {
  const [xs, ys, zs] = counts.map((count, axis) =>
    Array.from({ length: count }, (_, i) => mix(bounds[0][axis], bounds[1][axis], i / (count - 1))),
  );
  const values = new Float32Array(counts[0] * counts[1] * counts[2]);
  const fillBlock = (first: Vec3): void => {
    const [lastX, lastY, lastZ] = first.map((index, axis) => Math.min(index + BLOCK, counts[axis]) - 1);
    const block: Bounds = [
      [xs[first[0]], ys[first[1]], zs[first[2]]],
      [xs[lastX], ys[lastY], zs[lastZ]],
    ];
    const sample = compile(field, (element) => {
      const source = sources.get(element) as Source;
      return overlaps(source.reach, block) ? source.sample : NOTHING;
    });
    if (sample === NOTHING) return;
    for (let k = first[2]; k <= lastZ; k++) {
      for (let j = first[1]; j <= lastY; j++) {
        for (let i = first[0]; i <= lastX; i++)
          values[(k * counts[1] + j) * counts[0] + i] = -sample(xs[i], ys[j], zs[k]);
      }
    }
  };
  for (let k = 0; k < counts[2]; k += BLOCK) {
    for (let j = 0; j < counts[1]; j += BLOCK) for (let i = 0; i < counts[0]; i += BLOCK) fillBlock([i, j, k]);
  }
  return values;
}

function colorsOf({ positions }: Mesh, sources: ReadonlyMap<BlobElement, Source>): Float32Array {
  const colors = new Float32Array(positions.length);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const point = vec.read(positions, vertex);
    let [sum, total] = [vec.ZERO, 0];
    for (const [{ color = vec.ONE }, { sample }] of sources) {
      const weight = sample(...point);
      if (weight > 0) [sum, total] = [vec.addScaled(sum, color, weight), total + weight];
    }
    vec.write(colors, vertex, total > 0 ? vec.scale(sum, 1 / total) : vec.ONE);
  }
  return colors;
}

/** The radius of the thinnest element on its own. */
function finestRadius(elements: readonly BlobElement[]): number {
  const radiusOf = ({ matrix, segment }: BlobElement): number =>
    (Math.min(...[0, 1, 2].map((axis) => vec.length(mat.column(matrix, axis)))) * (segment?.radius ?? 1)) / 2;
  return elements.reduce((least, element) => Math.min(least, radiusOf(element) || Infinity), Infinity);
}

export function boundsOfBlobs(field: BlobField): Bounds {
  return elementsOf(field).reduce((all, element) => box.union(all, sourceOf(element).reach), box.EMPTY);
}

const fields = new WeakMap<Mesh['positions'], BlobField>();

/** The field that a mesh is the surface of, if `meshOfBlobs` made it. */
export function blobsOf(mesh: Mesh): BlobField | undefined {
  return fields.get(mesh.positions);
}

/** The surface of a field, within about `tolerance` as far as memory allows. */
export function meshOfBlobs(field: BlobField, tolerance: number): Mesh {
  const elements = elementsOf(field);
  const reach = boundsOfBlobs(field);
  const radius = finestRadius(elements);
  const [width, height, depth] = box.size(reach);
  // So far from the origin that its size is lost in rounding, a field has no volume.
  const volume = width * height * depth;
  if (radius === Infinity || volume === 0 || !Number.isFinite(volume))
    return { kind: 'mesh', positions: new Float64Array(), indices: new Uint32Array() };
  const wanted = Math.max(Math.min(Math.sqrt(4 * radius * tolerance), radius / 2), Math.cbrt(volume / MOST_SAMPLES));
  // The lattice is fixed in space, so that what stands still does not shimmer as other parts move.
  let level = Math.ceil(2 * Math.log2(wanted || Number.MIN_VALUE));
  // However thin the field is, it has samples on both sides, which its volume does not tell.
  while ([width, height, depth].reduce((all, side) => all * (side / 2 ** (level / 2) + 2), 1) > MOST_SAMPLES) level++;
  const cell = 2 ** (level / 2);
  const snap = (point: Vec3, round: (x: number) => number): Vec3 => [
    round(point[0] / cell),
    round(point[1] / cell),
    round(point[2] / cell),
  ];
  const [first, last] = [snap(reach[0], Math.floor), snap(reach[1], Math.ceil)];
  const [bounds, counts] = [
    [vec.scale(first, cell), vec.scale(last, cell)] as const,
    vec.add(vec.sub(last, first), vec.ONE),
  ];
  const sources = new Map(elements.map((element) => [element, sourceOf(element)]));
  const mesh = marchingCubes({ values: sampleLattice(field, sources, bounds, counts), counts, bounds }, -BLOB_LEVEL);
  fields.set(mesh.positions, field);
  return elements.some(({ color }) => color) ? { ...mesh, colors: colorsOf(mesh, sources) } : mesh;
}

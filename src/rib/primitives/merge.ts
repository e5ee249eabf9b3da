// Joins neighbouring primitives that look alike: polygons so that there are few items, patches so that they share one
// tolerance and meet without cracks, and many copies of one shape so that they are instances.
import { writeInstance } from '../../geometry/extent.ts';
import { INSTANCE_STRIDE, type Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Patch } from '../../geometry/patches/patch.ts';
import { wireOf } from '../../geometry/wire.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { isSame } from '../../time/reuse.ts';
import { Digest } from '../digest.ts';
import { ORIGIN } from '../placement.ts';
import type { Finish, Part, Surface } from '../scene.ts';
import { everywhere } from './patches.ts';
import type { Shape } from './shape.ts';

const FEWEST_INSTANCES = 16;
/** A mesh with more vertices gains nothing by being joined to others. */
const LARGEST_JOINED = 1000;

type Ready = Extract<Shape, { kind: 'ready' }>;

/** It only tells shapes apart; any number would do. */
const tagOf = byIdentity((_: Shape) => Math.random());

function looksAlike(a: Finish, b: Finish): boolean {
  if (a === b) return true;
  const { shaders, lights, ...rest } = a;
  const requests = Object.keys({ ...shaders, ...b.shaders }) as (keyof typeof shaders)[];
  return (
    lights === b.lights &&
    requests.every((request) => shaders[request] === b.shaders[request]) &&
    Object.entries(rest).every(([key, value]) => isSame(value, b[key as keyof Finish]))
  );
}

function areNeighbours(a: Part, b: Part): boolean {
  if (!('shape' in a && 'shape' in b) || a.deform || b.deform) return false;
  return a.shape.opacity === b.shape.opacity && !a.color === !b.color && looksAlike(a.finish, b.finish);
}

const smallMeshOf = (shape: Shape): Mesh | undefined =>
  shape.kind === 'ready' &&
  shape.geometry.kind === 'mesh' &&
  !shape.geometry.variables &&
  shape.geometry.positions.length <= 3 * LARGEST_JOINED
    ? shape.geometry
    : undefined;

const variablesOf = ({ variables }: Patch): string | undefined =>
  variables?.map(({ name, width }) => name + width).join();

function canJoin(a: Surface, b: Surface): boolean {
  const isInPlace = isSame(a.placement, b.placement);
  if (a.shape.kind === 'patches' && b.shape.kind === 'patches') {
    // Mirrored and turned copies of patches often share their sides.
    if (variablesOf(a.shape.patches[0]) !== variablesOf(b.shape.patches[0])) return false;
    const areSplines = a.shape.patches[0].kind === 'nurbs' && b.shape.patches[0].kind === 'nurbs';
    const isStill = a.placement.motions === b.placement.motions && mat.determinant(a.placement.fixed) !== 0;
    const keepsPlace = Object.values(a.finish.shaders).some((it) => it?.compiled?.systems?.has('object'));
    return isInPlace || (areSplines && a.scope === b.scope && isStill && !keepsPlace);
  }
  const [first, second] = [smallMeshOf(a.shape), smallMeshOf(b.shape)];
  return isInPlace && !!first && !!second && !first.normals === !second.normals && !first.uvs === !second.uvs;
}

function areCopies({ shape, placement }: Surface, other: Surface): boolean {
  if (shape.kind !== 'ready' || other.shape.kind !== 'ready' || shape.instances || other.shape.instances) return false;
  // A shader's spaces would move with each copy.
  if (Object.values(other.finish.shaders).some((it) => it?.compiled?.systems)) return false;
  const isStill = placement.motions.length + other.placement.motions.length === 0;
  return isStill && shape.geometry === other.shape.geometry && /mesh|solid/.test(shape.geometry.kind);
}

const hasColors = (shape: Shape): boolean =>
  shape.kind === 'patches' ? !!shape.patches[0].colors : !!((shape as Ready).geometry as Mesh).colors;

function joinMeshes(meshes: readonly Mesh[], tints: readonly Vec3[] | undefined): Mesh {
  const total = (of: (mesh: Mesh) => ArrayLike<number>): number => meshes.reduce((sum, it) => sum + of(it).length, 0);
  const length = total((mesh) => mesh.positions);
  const positions = new Float64Array(length);
  const indices = new Uint32Array(total((mesh) => mesh.indices));
  const edges = new Uint32Array(total((mesh) => mesh.edges ?? wireOf(mesh)));
  const normals = meshes[0].normals && new Float32Array(length);
  const uvs = meshes[0].uvs && new Float32Array((2 * length) / 3);
  const colors = tints && new Float32Array(length);
  let [vertex, corner, end] = [0, 0, 0];
  for (const [i, mesh] of meshes.entries()) {
    const count = mesh.positions.length / 3;
    positions.set(mesh.positions, 3 * vertex);
    normals?.set(mesh.normals ?? [], 3 * vertex);
    uvs?.set(mesh.uvs ?? [], 2 * vertex);
    if (mesh.colors) colors?.set(mesh.colors, 3 * vertex);
    else if (colors && tints) for (let k = 0; k < count; k++) vec.write(colors, vertex + k, tints[i]);
    for (const index of mesh.indices) indices[corner++] = vertex + index;
    for (const index of mesh.edges ?? wireOf(mesh)) edges[end++] = vertex + index;
    vertex += count;
  }
  return { kind: 'mesh', positions, indices, edges, normals, uvs, colors };
}

function placedPatch(patch: Patch, matrix: Mat4 | undefined, tint: Vec3 | undefined): Patch {
  const plain = tint && (patch.kind === 'nurbs' ? everywhere(tint, patch) : ({ at: 'spans', values: tint } as const));
  return matrix || tint ? { ...patch, matrix, colors: patch.colors ?? plain } : patch;
}

/** Each surface's colour, unless one serves for all. */
function tintsOf(run: readonly Surface[]): Vec3[] | undefined {
  const isPlain = run.every(({ color, shape }) => isSame(color, run[0].color) && !hasColors(shape));
  return isPlain ? undefined : run.map(({ color = vec.ONE }) => color);
}

function joined(run: readonly Surface[], made: Map<string, Shape>): Surface {
  const [first] = run;
  const tints = tintsOf(run);
  const back = mat.invert(first.placement.fixed) ?? mat.IDENTITY;
  const matrices = run.map(({ placement: { fixed } }) =>
    isSame(fixed, first.placement.fixed) ? undefined : mat.multiply(back, fixed),
  );
  const digest = new Digest();
  for (const [i, { shape }] of run.entries()) {
    digest.add(tagOf(shape)).add(tints?.[i] ?? 0);
    // Rounding in the product must not make the same shape new in each frame.
    digest.add(matrices[i]?.map((entry) => Math.fround(entry + 1)) ?? 0);
  }
  const make = (): Shape => {
    const { kind, opacity } = first.shape;
    const meshes = run.flatMap(({ shape }) => smallMeshOf(shape) ?? []);
    if (kind === 'ready') return { kind, geometry: joinMeshes(meshes, tints), opacity };
    const patches = run.flatMap(({ shape }, i) =>
      shape.kind === 'patches' ? shape.patches.map((patch) => placedPatch(patch, matrices[i], tints?.[i])) : [],
    );
    return { kind: 'patches', patches, opacity };
  };
  const shape = made.get(digest.toString()) ?? make();
  made.set(digest.toString(), shape);
  return { ...first, shape };
}

function instanced(run: readonly Surface[]): Surface {
  const { geometry, opacity } = run[0].shape as Ready;
  const matrices = new Float64Array(INSTANCE_STRIDE * run.length);
  for (const [i, { placement, shape }] of run.entries())
    writeInstance(matrices, i, mat.multiply(placement.fixed, (shape as Ready).matrix ?? mat.IDENTITY));
  const tints = hasColors(run[0].shape) ? undefined : tintsOf(run);
  const instances = { count: run.length, matrices, colors: tints && Float32Array.from(tints.flat()) };
  return { ...run[0], placement: ORIGIN, shape: { kind: 'ready', geometry, instances, opacity } };
}

/** `made` keeps joined shapes, so that another frame which joins the same ones gets the same. */
export function mergeParts(parts: readonly Part[], made: Map<string, Shape>): Part[] {
  const merged: Part[] = [];
  for (let first = 0; first < parts.length; ) {
    const lengthWhile = (test: (a: Surface, b: Surface) => boolean): number => {
      let length = 1;
      for (const head = parts[first]; first + length < parts.length; length++) {
        const next = parts[first + length];
        if (!areNeighbours(head, next) || !test(head as Surface, next as Surface)) break;
      }
      return length;
    };
    const copies = lengthWhile(areCopies);
    const run = parts.slice(first, first + (copies >= FEWEST_INSTANCES ? copies : lengthWhile(canJoin))) as Surface[];
    merged.push(run.length === 1 ? run[0] : copies >= FEWEST_INSTANCES ? instanced(run) : joined(run, made));
    first += run.length;
  }
  return merged;
}

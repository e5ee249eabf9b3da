import * as mat from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Mesh } from '../geometry.ts';
import type { Patch, Piece } from './patch.ts';
import { surveyPatch } from './survey.ts';

/** At a pole, the normal is taken this share of the way towards the piece's middle. */
const NUDGE = 1e-4;
const scratch = new Float64Array(9);

function normalAt(piece: Piece, s: number, r: number, matrix: mat.Mat4): Vec3 {
  for (let nudge = NUDGE; ; nudge *= 30) {
    const [byS, byR] = [1, 2].map((index) => mat.transformDirection(matrix, vec.read(scratch, index)));
    const normal = vec.cross(byS, byR);
    if (vec.length(normal) > 1e-9 * (vec.dot(byS, byS) + vec.dot(byR, byR))) return vec.normalize(normal);
    if (nudge > 1) return vec.Z;
    piece.evaluate(mix(s, 0.5, nudge), mix(r, 0.5, nudge), scratch);
  }
}

/** Gathers the triangles of patches into one mesh. */
export class PatchMeshBuilder {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #colors: number[] | undefined;
  readonly #indices: number[] = [];
  readonly #edges: number[] = [];
  readonly #patches: readonly Patch[];

  constructor(patches: readonly Patch[]) {
    this.#patches = patches;
    this.#colors = patches.some((patch) => patch.colors) ? [] : undefined;
  }

  /** Adds the vertex at a piece's parameters, and gives its index. */
  vertex(patch: Patch, piece: Piece, s: number, r: number): number {
    const { matrix = mat.IDENTITY, colors, uvs } = patch;
    piece.evaluate(s, r, scratch);
    this.#positions.push(...mat.transformPoint(matrix, vec.read(scratch, 0)));
    this.#normals.push(...vec.scale(normalAt(piece, s, r, matrix), isTurned(patch) ? -1 : 1));
    if (uvs) piece.blend(uvs, 2, s, r, scratch);
    else scratch.set(sharesOfPatch(patch, piece, s, r));
    this.#uvs.push(scratch[0], scratch[1]);
    if (colors) piece.blend(colors, 3, s, r, scratch);
    this.#colors?.push(...(colors ? vec.read(scratch, 0) : vec.ONE));
    return this.#positions.length / 3 - 1;
  }

  /** Its corners go anticlockwise in the patch's parameters. One with a repeated corner is left out. */
  triangle(patch: Patch, a: number, b: number, c: number): void {
    if (a === b || b === c || c === a) return;
    if (isTurned(patch)) this.#indices.push(a, c, b);
    else this.#indices.push(a, b, c);
  }

  /** Split along its shorter diagonal, which keeps closer to a twisted surface. */
  quad(patch: Patch, corners: readonly number[]): void {
    const span = (first: number): number =>
      vec.distance(vec.read(this.#positions, corners[first]), vec.read(this.#positions, corners[first + 2]));
    const [a, b, c, d] = span(1) < 0.999 * span(0) ? [...corners.slice(1), corners[0]] : corners;
    this.triangle(patch, a, b, c);
    this.triangle(patch, a, c, d);
  }

  edge(a: number, b: number): void {
    if (a !== b) this.#edges.push(a, b);
  }

  /** Adds as edges those sides of some triangles, given corner by corner, that no two of them share. */
  outline(corners: readonly number[]): void {
    const sides = corners.map((corner, at) => [corner, corners[at % 3 === 2 ? at - 2 : at + 1]]);
    const all = new Set(sides.map(String));
    for (const [a, b] of sides) if (!all.has(`${b},${a}`)) this.edge(a, b);
  }

  finish(): Mesh {
    return {
      kind: 'mesh',
      positions: Float64Array.from(this.#positions),
      normals: Float32Array.from(this.#normals),
      uvs: Float32Array.from(this.#uvs),
      colors: this.#colors && Float32Array.from(this.#colors),
      indices: Uint32Array.from(this.#indices),
      edges: Uint32Array.from(this.#edges),
      patches: this.#patches,
    };
  }
}

/** A mirror leaves the outside of a patch outside. */
function isTurned({ flipped = false, matrix }: Patch): boolean {
  return flipped !== (matrix !== undefined && mat.determinant(matrix) < 0);
}

/** How far along the whole patch's u and v a point of a piece is. */
function sharesOfPatch(patch: Patch, piece: Piece, s: number, r: number): number[] {
  const pieces = surveyPatch(patch);
  const [first, last] = [pieces[0].piece, pieces[pieces.length - 1].piece];
  return (['u', 'v'] as const).map(
    (axis, i) => (mix(...piece[axis], i === 0 ? s : r) - first[axis][0]) / (last[axis][1] - first[axis][0]),
  );
}

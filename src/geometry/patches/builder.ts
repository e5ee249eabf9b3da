import * as mat from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import type { Mesh } from '../geometry.ts';
import type { Patch, Piece } from './patch.ts';
import { surveyPatch } from './survey.ts';

/** At a pole, the normal is taken this share of the way towards the piece's middle. */
const NUDGE = 1e-4;
const scratch = new Float64Array(9);

/** Writes a piece's point and its derivatives, as `evaluate` does, in the coordinates that `m` leads to. */
function evaluate(piece: Piece, s: number, r: number, m: mat.Mat4 | undefined): void {
  piece.evaluate(s, r, scratch);
  for (let at = 0; m && at < 9; at += 3) {
    const x = scratch[at];
    const y = scratch[at + 1];
    const z = scratch[at + 2];
    for (let k = 0; k < 3; k++) scratch[at + k] = m[k] * x + m[4 + k] * y + m[8 + k] * z + (at === 0 ? m[12 + k] : 0);
  }
}

/** Adds the unit normal that the derivatives give, times `side`, unless they give none. */
function pushNormal(normals: number[], side: number): boolean {
  const x = scratch[4] * scratch[8] - scratch[5] * scratch[7];
  const y = scratch[5] * scratch[6] - scratch[3] * scratch[8];
  const z = scratch[3] * scratch[7] - scratch[4] * scratch[6];
  const length = Math.sqrt(x * x + y * y + z * z);
  let size = 0;
  for (let k = 3; k < 9; k++) size += scratch[k] * scratch[k];
  if (!(length > 1e-9 * size)) return false;
  normals.push((side * x) / length, (side * y) / length, (side * z) / length);
  return true;
}

/** Gathers the triangles of patches into one mesh. */
export class PatchMeshBuilder {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #colors: number[] | undefined;
  readonly #variables: number[][];
  readonly #indices: number[] = [];
  readonly #edges: number[] = [];
  readonly #patches: readonly Patch[];
  #patch: Patch;
  #isTurned = false;
  /** The start and the length of the patch's u, then of its v. */
  #domain = [0, 1, 0, 1];

  constructor(patches: readonly Patch[]) {
    this.#patches = patches;
    this.#patch = patches[0];
    this.#variables = patches[0]?.variables?.map(() => []) ?? [];
    this.#colors = patches.some((patch) => patch.colors) ? [] : undefined;
  }

  /** Says which patch the vertices and triangles that follow are of. */
  begin(patch: Patch): void {
    const pieces = surveyPatch(patch);
    const [first, last] = [pieces[0].piece, pieces[pieces.length - 1].piece];
    this.#patch = patch;
    this.#isTurned = isTurned(patch);
    this.#domain = [first.u[0], last.u[1] - first.u[0], first.v[0], last.v[1] - first.v[0]];
  }

  /** Adds the vertex at a piece's parameters, and gives its index. */
  vertex(piece: Piece, s: number, r: number): number {
    const { matrix, colors, uvs, variables } = this.#patch;
    evaluate(piece, s, r, matrix);
    this.#positions.push(scratch[0], scratch[1], scratch[2]);
    for (let nudge = NUDGE; !pushNormal(this.#normals, this.#isTurned ? -1 : 1); nudge *= 30) {
      if (nudge > 1) {
        this.#normals.push(0, 0, 1);
        break;
      }
      evaluate(piece, mix(s, 0.5, nudge), mix(r, 0.5, nudge), matrix);
    }
    const domain = this.#domain;
    scratch[0] = (mix(piece.u[0], piece.u[1], s) - domain[0]) / domain[1];
    scratch[1] = (mix(piece.v[0], piece.v[1], r) - domain[2]) / domain[3];
    if (uvs) piece.blend(uvs, 2, s, r, scratch);
    this.#uvs.push(scratch[0], scratch[1]);
    if (this.#colors) {
      if (colors) piece.blend(colors, 3, s, r, scratch);
      else scratch.fill(1);
      this.#colors.push(scratch[0], scratch[1], scratch[2]);
    }
    if (variables) {
      for (const [i, variable] of variables.entries()) {
        const values = new Float64Array(variable.width);
        piece.blend(variable, variable.width, s, r, values);
        this.#variables[i].push(...values);
      }
    }
    return this.#positions.length / 3 - 1;
  }

  /** Its corners go anticlockwise in the patch's parameters. One with a repeated corner is left out. */
  triangle(a: number, b: number, c: number): void {
    if (a === b || b === c || c === a) return;
    if (this.#isTurned) this.#indices.push(a, c, b);
    else this.#indices.push(a, b, c);
  }

  /** Split along its shorter diagonal, which keeps closer to a twisted surface. */
  quad(a: number, b: number, c: number, d: number): void {
    const isShorter = this.#squaredDistance(b, d) < 0.998 * this.#squaredDistance(a, c);
    this.triangle(a, b, isShorter ? d : c);
    this.triangle(isShorter ? b : a, c, d);
  }

  #squaredDistance(a: number, b: number): number {
    let sum = 0;
    for (let k = 0; k < 3; k++) sum += (this.#positions[3 * a + k] - this.#positions[3 * b + k]) ** 2;
    return sum;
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
    const named = this.#patch?.variables?.map(({ name }, i) => [name, new Float32Array(this.#variables[i])]);
    return {
      kind: 'mesh',
      positions: new Float64Array(this.#positions),
      normals: new Float32Array(this.#normals),
      uvs: new Float32Array(this.#uvs),
      colors: this.#colors && new Float32Array(this.#colors),
      indices: new Uint32Array(this.#indices),
      edges: new Uint32Array(this.#edges),
      patches: this.#patches,
      ...(named && { variables: Object.fromEntries(named) }),
    };
  }
}

/** A mirror leaves the outside of a patch outside. */
function isTurned({ flipped = false, matrix }: Patch): boolean {
  return flipped !== (matrix !== undefined && mat.determinant(matrix) < 0);
}

import { withOwnCorners } from '../../geometry/corners.ts';
import type { Lines, Mesh, Points } from '../../geometry/geometry.ts';
import { smoothNormals, unitVectors } from '../../geometry/normals.ts';
import { Faces, markGaps } from './faces.ts';
import { Growing } from './growing.ts';

/** What an OBJ file lists once, for all its parts to refer to. */
export class ObjPools {
  readonly positions: Growing<Float64Array> = new Growing(Float64Array);
  /** For as many positions as reach to the last that has one. */
  readonly colors: Growing<Float32Array> = new Growing(Float32Array);
  readonly uvs: Growing<Float32Array> = new Growing(Float32Array);
  readonly normals: Growing<Float32Array> = new Growing(Float32Array);
  /** For each position, the latest corner made of it in any part, or -1. */
  readonly latestCorners: Growing<Int32Array> = new Growing(Int32Array);
  /** For each corner: the one made of its position before it, its part, its uv, its normal, and its vertex in the part. */
  readonly corners: Growing<Int32Array> = new Growing(Int32Array);
}

const CORNER = { earlier: 0, part: 1, uv: 2, normal: 3, vertex: 4, size: 5 } as const;
/** Past this many different corners at one position, looking for a like one costs more than a repeat does. */
const LONGEST_SEARCH = 16;

function gathered<T extends Float32Array | Float64Array>(
  into: T,
  pool: Growing<T>,
  indices: Int32Array,
  missing: number,
): T {
  const width = into.length / indices.length;
  for (let i = 0; i < indices.length; i++) {
    const isThere = indices[i] >= 0 && width * indices[i] < pool.length;
    for (let k = 0; k < width; k++) into[width * i + k] = isThere ? pool.values[width * indices[i] + k] : missing;
  }
  return into;
}

/** The faces, lines and points that share a name and a material. */
export class ObjPart {
  readonly faces: Faces = new Faces();
  /** Indices of positions; in lines, -1 ends one. */
  readonly lines: Growing<Int32Array> = new Growing(Int32Array);
  readonly points: Growing<Int32Array> = new Growing(Int32Array);
  readonly #pools: ObjPools;
  readonly #id: number;
  readonly #sources = [0, 1, 2].map(() => new Growing(Int32Array));
  #isSmooth = false;

  constructor(pools: ObjPools, id: number) {
    this.#pools = pools;
    this.#id = id;
  }

  /** `uv` is -1 for none. With no normal, `normal` is -1 in a flat face, and -1 less the smoothing group in a smooth one. */
  corner(position: number, uv: number, normal: number): void {
    const { latestCorners, corners } = this.#pools;
    if (normal !== -1) this.#isSmooth = true;
    let at = latestCorners.values[position];
    for (let tries = 0; at >= 0 && tries < LONGEST_SEARCH; at = corners.values[at + CORNER.earlier], tries++) {
      const known = corners.values;
      if (
        known[at + CORNER.part] === this.#id &&
        known[at + CORNER.uv] === uv &&
        known[at + CORNER.normal] === normal
      ) {
        this.faces.corner(known[at + CORNER.vertex]);
        return;
      }
    }
    const [positions, uvs, normals] = this.#sources;
    for (const value of [latestCorners.values[position], this.#id, uv, normal, positions.length]) corners.push(value);
    latestCorners.values[position] = corners.length - CORNER.size;
    this.faces.corner(positions.length);
    positions.push(position);
    uvs.push(uv);
    normals.push(normal);
  }

  geometries(): (Mesh | Lines | Points)[] {
    const dotted = (['lines', 'points'] as const).filter((kind) => this[kind].length > 0);
    return [
      ...(this.faces.count > 0 ? [this.#mesh()] : []),
      ...dotted.map((kind) => ({ kind, ...this.#vertices(this[kind].finish()) })),
    ];
  }

  #vertices(indices: Int32Array): { positions: Float64Array; colors?: Float32Array } {
    const { positions, colors } = this.#pools;
    return {
      positions: markGaps(gathered(new Float64Array(3 * indices.length), positions, indices, Number.NaN)),
      colors: colors.length > 0 ? gathered(new Float32Array(3 * indices.length), colors, indices, 1) : undefined,
    };
  }

  #mesh(): Mesh {
    const [positionIndices, uvIndices, normalIndices] = this.#sources.map((source) => source.finish());
    const vertices = this.#vertices(positionIndices);
    const { indices } = this.faces.triangles(vertices.positions);
    const uvs = uvIndices.some((index) => index >= 0)
      ? gathered(new Float32Array(2 * uvIndices.length), this.#pools.uvs, uvIndices, 0)
      : undefined;
    const mesh: Mesh = { kind: 'mesh', ...vertices, indices, uvs };
    return this.#isSmooth
      ? withNormals(
          mesh,
          gathered(new Float32Array(3 * normalIndices.length), this.#pools.normals, normalIndices, 0),
          normalIndices,
        )
      : mesh;
  }
}

/** Gives a mesh its normals, and works out those that are missing. Flat faces among smooth ones get vertices of their own. */
function withNormals(mesh: Mesh, given: Float32Array, sources: Int32Array): Mesh {
  const isMissing = (vertex: number): boolean =>
    given[3 * vertex] === 0 && given[3 * vertex + 1] === 0 && given[3 * vertex + 2] === 0;
  if (!sources.some((_, vertex) => isMissing(vertex))) return { ...mesh, normals: unitVectors(given) };
  const smooth = smoothNormals(mesh.positions, mesh.indices);
  const whole = {
    ...mesh,
    normals: unitVectors(given.map((value, at) => (isMissing(Math.floor(at / 3)) ? smooth[at] : value))),
  };
  if (!sources.includes(-1)) return whole;
  const apart = withOwnCorners(whole);
  const flat = smoothNormals(apart.positions, apart.indices);
  return {
    ...apart,
    normals: apart.normals?.map((value, at) => (sources[mesh.indices[Math.floor(at / 3)]] === -1 ? flat[at] : value)),
  };
}

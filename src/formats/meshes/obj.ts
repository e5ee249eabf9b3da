import type { Lines, Mesh, Points } from '../../geometry/geometry.ts';
import { srgbToLinear } from '../../math/color.ts';
import { describe, KinoraError, type Problem, problem } from '../../math/error.ts';
import { checkLimit } from '../models/limits.ts';
import { ObjPart, ObjPools } from './obj-part.ts';
import { Scanner } from './scanner.ts';

export interface ObjFile {
  /** The MTL files that it names. */
  readonly libraries: readonly string[];
  /** `name` is that of the object, of the group, or of both as `object/group`. */
  readonly parts: readonly {
    readonly name?: string;
    readonly material?: string;
    readonly geometry: Mesh | Lines | Points;
  }[];
  readonly warnings: readonly Problem[];
}

/** Statements that change nothing that Kinora draws. */
const IGNORED = new Set([
  'vp',
  'mg',
  'lod',
  'bevel',
  'c_interp',
  'd_interp',
  'usemap',
  'maplib',
  'shadow_obj',
  'trace_obj',
]);
const MOST_WARNINGS = 10;

class ObjReader {
  readonly #scanner: Scanner;
  readonly #pools = new ObjPools();
  readonly #parts = new Map<string, { name?: string; material?: string; part: ObjPart }>();
  readonly #libraries: string[] = [];
  readonly #warnings = new Map<string, Problem>();
  #state: { object?: string; group?: string; material?: string } = {};
  #current: ObjPart | undefined;
  #smoothing = 0;

  constructor(scanner: Scanner) {
    this.#scanner = scanner;
  }

  read(): ObjFile {
    const scanner = this.#scanner;
    const { uvs, normals } = this.#pools;
    for (; scanner.hasMore(); scanner.skipLine()) {
      if (scanner.accept('v')) this.#vertex();
      else if (scanner.accept('f')) this.#face();
      else if (scanner.accept('vn')) for (let axis = 0; axis < 3; axis++) normals.push(scanner.number() || 0);
      else if (scanner.accept('vt'))
        for (let axis = 0; axis < 2; axis++)
          uvs.push(axis === 0 || scanner.hasMoreOnLine() ? scanner.number() || 0 : 0);
      else this.#rarerStatement();
    }
    return { libraries: this.#libraries, parts: this.#finishedParts(), warnings: [...this.#warnings.values()] };
  }

  #finishedParts(): ObjFile['parts'] {
    const count = this.#pools.positions.length / 3;
    if (count === 0)
      throw new KinoraError('The file has no vertices.', {
        remedy: 'Check that it is an OBJ model.',
        at: { file: this.#scanner.file },
      });
    // Vertices alone are a cloud of points.
    if (this.#parts.size === 0) for (let i = 0; i < count; i++) this.#part.points.push(i);
    return [...this.#parts.values()].flatMap(({ part, ...labels }) =>
      part.geometries().map((geometry) => ({ ...labels, geometry })),
    );
  }

  get #part(): ObjPart {
    if (this.#current) return this.#current;
    const { object, group, material } = this.#state;
    const name = [...new Set([object, group])].filter(Boolean).join('/') || undefined;
    const key = JSON.stringify([name, material]);
    const entry = this.#parts.get(key) ?? { name, material, part: new ObjPart(this.#pools, this.#parts.size) };
    this.#parts.set(key, entry);
    checkLimit('parts', this.#parts.size, this.#scanner.file);
    this.#current = entry.part;
    return entry.part;
  }

  #vertex(): void {
    const scanner = this.#scanner;
    const { positions, colors, latestCorners } = this.#pools;
    for (let axis = 0; axis < 3; axis++) positions.push(scanner.number());
    latestCorners.push(-1);
    if (!scanner.hasMoreOnLine()) return;
    const extras: number[] = [];
    while (scanner.hasMoreOnLine()) extras.push(scanner.number());
    // One more number is a weight, for curves; three are a colour.
    if (extras.length < 3) return;
    while (colors.length < positions.length - 3) colors.push(1);
    const full = extras.some((value) => value > 1.5) ? 255 : 1;
    for (const value of extras.slice(0, 3)) colors.push(srgbToLinear(Math.max(0, value / full) || 0));
  }

  /** Reads an index, which counts from 1, or back from the latest if it is negative. */
  #index(what: string, count: number): number {
    const scanner = this.#scanner;
    const at = scanner.at;
    const given = scanner.number();
    const index = given < 0 ? count + given : given - 1;
    if (index >= 0 && index < count && Number.isInteger(index)) return index;
    throw scanner.error(
      `There is no ${what} ${given}: ${count} come before this line, numbered from 1.`,
      'Export the model again.',
      at,
    );
  }

  #face(): void {
    const scanner = this.#scanner;
    const { positions, uvs, normals } = this.#pools;
    const part = this.#part;
    let size = 0;
    for (; scanner.hasMoreOnLine(); size++) {
      const position = this.#index('vertex', positions.length / 3);
      const uv = scanner.acceptSlash() && scanner.isAtDigits ? this.#index('texture coordinate', uvs.length / 2) : -1;
      const normal =
        scanner.acceptSlash() && scanner.isAtDigits ? this.#index('normal', normals.length / 3) : -1 - this.#smoothing;
      part.corner(position, uv, normal);
    }
    if (size < 3)
      throw scanner.error(
        `This face has only ${size} corners.`,
        'The file may have been cut short: copy or export it again.',
      );
    checkLimit('corners in one face', size, scanner.file);
    part.faces.endFace();
  }

  #chain(kind: 'lines' | 'points'): void {
    const indices = this.#part[kind];
    if (kind === 'lines' && indices.length > 0) indices.push(-1);
    while (this.#scanner.hasMoreOnLine()) {
      indices.push(this.#index('vertex', this.#pools.positions.length / 3));
      if (this.#scanner.acceptSlash()) this.#scanner.skipWord();
    }
  }

  #change(state: { object?: string; group?: string; material?: string }): void {
    this.#state = { ...this.#state, ...state };
    this.#current = undefined;
  }

  #rarerStatement(): void {
    const scanner = this.#scanner;
    const at = scanner.at;
    const keyword = scanner.word().toLowerCase();
    if (keyword === 'l' || keyword === 'p') this.#chain(keyword === 'l' ? 'lines' : 'points');
    else if (keyword === 'o') this.#change({ object: scanner.restOfLine(), group: undefined });
    else if (keyword === 'g') this.#change({ group: scanner.restOfLine() });
    else if (keyword === 'usemtl') this.#change({ material: scanner.restOfLine() });
    else if (keyword === 'mtllib') this.#libraries.push(...scanner.restOfLine().split(/(?<=\.mtl)\s+/i));
    else if (keyword === 's') this.#smoothing = Math.abs(Number(scanner.word().replace(/^on$/i, '1')) % 1e9) | 0;
    else if (!IGNORED.has(keyword) && !this.#warnings.has(keyword) && this.#warnings.size < MOST_WARNINGS) {
      const remedy = 'Kinora reads the polygons, lines and points of an OBJ file, and not its free-form surfaces.';
      this.#warnings.set(
        keyword,
        problem(`Lines that begin with ${describe(keyword)} are skipped.`, { remedy, at: scanner.location(at) }),
      );
    }
  }
}

/** A Wavefront OBJ file, as one part for each name and material. */
export function readObj(bytes: Uint8Array, file: string): ObjFile {
  return new ObjReader(new Scanner(bytes, file)).read();
}

// Follows each part of a film from frame to frame.
import { KinoraError } from '../../../math/error.ts';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import * as vec from '../../../math/vec3.ts';
import type { Material } from '../../../scene/frame.ts';
import { isSame } from '../../../time/reuse.ts';
import { bake } from '../baked.ts';
import { elementsOf, type Part, type Shape } from '../parts.ts';
import { withVertexColors } from './meshes.ts';

/** A stretch of frames in which a part keeps its material and its elements, though its vertices may move. */
export interface Spell {
  readonly material: Material;
  readonly firstFrame: number;
  readonly shapes: Shape[];
  /** For each of its frames. */
  readonly shapeIndices: number[];
  readonly matrices: Mat4[];
}

export interface History {
  readonly name?: string;
  readonly spells: Spell[];
}

export const GLB_LIMITS = { parts: 200_000, bytes: 1.5e9 } as const;
/** The weights of morph targets grow with the square of their number, and viewers limit it. */
const MOST_SHAPES = 128;
const SHEAR_TOLERANCE = 1e-6;

function isSheared(matrix: Mat4): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => vec.normalize(mat.column(matrix, axis)));
  return Math.abs(vec.dot(x, y)) + Math.abs(vec.dot(y, z)) + Math.abs(vec.dot(z, x)) > SHEAR_TOLERANCE;
}

/** A glTF node cannot shear, so a sheared part has its matrix worked into its vertices. */
function withoutShear(part: Part): Part {
  if (!isSheared(part.matrix)) return part;
  const { positions, normals, elements } = bake(part);
  const { shape } = part;
  const gapped = positions.map((x, at) => (Number.isNaN(shape.positions[at]) ? Number.NaN : x));
  const moved =
    shape.kind === 'mesh'
      ? { ...shape, positions: gapped, normals, indices: elements }
      : { ...shape, positions: gapped };
  return { ...part, shape: moved, matrix: mat.IDENTITY };
}

function canMorph(a: Shape, b: Shape): boolean {
  const layoutOf = (shape: Shape): unknown[] => {
    const { normals, uvs } = shape.kind === 'mesh' ? shape : { normals: undefined, uvs: undefined };
    return [shape.kind, shape.positions.length, !shape.colors, !normals, uvs, elementsOf(shape)];
  };
  return isSame(layoutOf(a), layoutOf(b));
}

export class Recorder {
  readonly histories: Map<string, History> = new Map();
  #frame = 0;
  #bytes = 0;

  /** Takes the parts of the next frame. */
  record(parts: readonly Part[]): void {
    for (const part of parts) if (elementsOf(part.shape).length > 0) this.#recordPart(withoutShear(part));
    this.#frame++;
    if (this.histories.size > GLB_LIMITS.parts || this.#bytes > GLB_LIMITS.bytes) {
      throw new KinoraError(
        `The film is too large for a GLB, which takes ${GLB_LIMITS.parts.toLocaleString('en')} parts and ${GLB_LIMITS.bytes / 1e9} GB of motion.`,
        {
          remedy: 'Write a shorter stretch with --from and --to, lower --fps, or write one moment with --at.',
        },
      );
    }
  }

  #recordPart({ id, name, matrix, material, shape: given }: Part): void {
    const shape = withVertexColors(given);
    const history = this.histories.get(id) ?? { name, spells: [] };
    this.histories.set(id, history);
    let spell = history.spells.at(-1);
    const latest = spell?.shapes.at(-1);
    const isUnchanged = latest !== undefined && isSame(latest, shape);
    const goesOn =
      spell &&
      latest &&
      spell.firstFrame + spell.matrices.length === this.#frame &&
      isSame(spell.material, material) &&
      (isUnchanged || (spell.shapes.length < MOST_SHAPES && canMorph(latest, shape)));
    if (!spell || !goesOn) {
      spell = { material, firstFrame: this.#frame, shapes: [], shapeIndices: [], matrices: [] };
      history.spells.push(spell);
    }
    if (spell.shapes.length === 0 || !isUnchanged) spell.shapes.push(isUnchanged ? latest : shape);
    if (latest && !isUnchanged) this.#bytes += 2 * shape.positions.byteLength;
    const isAtRest = isSame(spell.matrices.at(-1), matrix);
    this.#bytes += isAtRest ? 16 : 200;
    spell.shapeIndices.push(spell.shapes.length - 1);
    spell.matrices.push(isAtRest ? spell.matrices[spell.matrices.length - 1] : matrix);
  }
}

// Parts with their matrices applied, for formats that have no transforms.
import { unitVectors } from '../../geometry/normals.ts';
import type { LinearRgb } from '../../math/color.ts';
import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame } from '../../scene/frame.ts';
import { LIMITS } from '../../scene/limits.ts';
import { elementsOf, type Part, partsOf } from './parts.ts';

export interface BakedPart extends Part {
  /** In the world. A gap is at the origin, where nothing refers to it. */
  readonly positions: Float64Array;
  readonly normals?: Float32Array;
  /** Triangles that face outward in the world, pairs, or single points. */
  readonly elements: Uint32Array;
}

function transformed(vectors: ArrayLike<number>, m: Mat4): Float64Array {
  const result = new Float64Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      result[at + row] =
        m[row] * vectors[at] + m[4 + row] * vectors[at + 1] + m[8 + row] * vectors[at + 2] + m[12 + row] || 0;
    }
  }
  return result;
}

export function bake(part: Part): BakedPart {
  const { shape, matrix } = part;
  const elements = elementsOf(shape);
  const isMirrored = shape.kind === 'mesh' && mat.determinant(matrix) < 0;
  const normals =
    shape.kind === 'mesh' && shape.normals
      ? unitVectors(transformed(shape.normals, mat.forNormals(matrix)))
      : undefined;
  return {
    ...part,
    positions: transformed(shape.positions, matrix),
    normals,
    elements: isMirrored ? elements.map((_, at) => elements[at + 2 - 2 * (at % 3)]) : elements,
  };
}

export function bakedPartsOf(frame: Frame): BakedPart[] {
  const parts = partsOf(frame);
  const vertices = parts.reduce((sum, { shape }) => sum + shape.positions.length / 3, 0);
  if (vertices > LIMITS.vertices) {
    throw new KinoraError(
      `The model would have ${vertices.toLocaleString('en')} vertices, and the limit is ${LIMITS.vertices.toLocaleString('en')}.`,
      {
        remedy: 'Give its shapes fewer steps, or write a .glb, in which copies share their vertices.',
      },
    );
  }
  return parts.map(bake);
}

/** The colour of one vertex or face: the material's, times its own if it has one. */
export function tinted({ material: { color } }: Part, colors: Float32Array | undefined, index: number): LinearRgb {
  const [r, g, b] = colors ? vec.read(colors, index) : vec.ONE;
  return [r * color[0], g * color[1], b * color[2]];
}

export function meshesAmong(parts: readonly BakedPart[], format: string): BakedPart[] {
  const meshes = parts.filter(({ shape, elements }) => shape.kind === 'mesh' && elements.length > 0);
  if (meshes.length > 0) return meshes;
  throw new KinoraError(`There are no surfaces to write, and ${format} holds nothing else.`, {
    remedy: 'Lines and points can go to .glb or .obj; --at chooses another moment.',
  });
}

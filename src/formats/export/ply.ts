import { smoothNormals } from '../../geometry/normals.ts';
import { Color, type LinearRgb } from '../../math/color.ts';
import { type BakedPart, tinted } from './baked.ts';

const declare = (type: string, names: string): string[] => names.split(' ').map((name) => `property ${type} ${name}`);
const COLOR = declare('uchar', 'red green blue');

class Writer {
  readonly bytes: Uint8Array;
  readonly #data: DataView;
  #offset: number;

  constructor(header: string, bodyLength: number) {
    this.bytes = new Uint8Array(header.length + bodyLength);
    this.#data = new DataView(this.bytes.buffer);
    this.#offset = new TextEncoder().encodeInto(header, this.bytes).written;
  }

  vector(packed: ArrayLike<number>, index: number): void {
    for (let axis = 0; axis < 3; axis++, this.#offset += 4)
      this.#data.setFloat32(this.#offset, packed[3 * index + axis], true);
  }

  color(linear: LinearRgb): void {
    const { r, g, b } = Color.fromLinear(linear);
    for (const channel of [r, g, b]) this.bytes[this.#offset++] = Math.round(255 * channel);
  }

  triangle(elements: Uint32Array, at: number, firstVertex: number): void {
    this.bytes[this.#offset++] = 3;
    for (let i = at; i < at + 3; i++, this.#offset += 4)
      this.#data.setInt32(this.#offset, firstVertex + elements[i], true);
  }
}

/** Binary PLY with colours: the surfaces, or where there are none, the points of everything else as a cloud. */
export function plyOf(parts: readonly BakedPart[]): Uint8Array {
  const meshes = parts.filter(({ shape }) => shape.kind === 'mesh');
  const sources = meshes.length > 0 ? meshes : parts;
  const verticesOf = ({ positions, elements }: BakedPart): number[] =>
    meshes.length > 0 ? Array.from({ length: positions.length / 3 }, (_, i) => i) : [...new Set(elements)];
  const vertices = sources.map(verticesOf);
  const vertexCount = vertices.reduce((sum, { length }) => sum + length, 0);
  const faceCount = meshes.reduce((sum, { elements }) => sum + elements.length / 3, 0);
  const hasNormals = meshes.some(({ normals }) => normals);
  const faceColorsOf = ({ shape }: BakedPart): Float32Array | undefined =>
    shape.kind === 'mesh' ? shape.faceColors : undefined;
  const hasFaceColors = meshes.some(faceColorsOf);
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    'comment Written by Kinora',
    `element vertex ${vertexCount}`,
    ...declare('float', hasNormals ? 'x y z nx ny nz' : 'x y z'),
    ...(hasFaceColors ? [] : COLOR),
    ...(faceCount > 0
      ? [`element face ${faceCount}`, 'property list uchar int vertex_indices', ...(hasFaceColors ? COLOR : [])]
      : []),
    'end_header\n',
  ].join('\n');
  const colorBytes = 3 * (hasFaceColors ? faceCount : vertexCount);
  const writer = new Writer(header, vertexCount * (hasNormals ? 24 : 12) + 13 * faceCount + colorBytes);
  for (const [index, part] of sources.entries()) {
    const normals = hasNormals ? (part.normals ?? smoothNormals(part.positions, part.elements)) : undefined;
    for (const vertex of vertices[index]) {
      writer.vector(part.positions, vertex);
      if (normals) writer.vector(normals, vertex);
      if (!hasFaceColors) writer.color(tinted(part, part.shape.colors, vertex));
    }
  }
  let firstVertex = 0;
  for (const part of meshes) {
    const faceColors = faceColorsOf(part);
    for (let at = 0; at < part.elements.length; at += 3) {
      writer.triangle(part.elements, at, firstVertex);
      if (hasFaceColors)
        writer.color(
          faceColors ? tinted(part, faceColors, at / 3) : tinted(part, part.shape.colors, part.elements[at]),
        );
    }
    firstVertex += part.positions.length / 3;
  }
  return writer.bytes;
}

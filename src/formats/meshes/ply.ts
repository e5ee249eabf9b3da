import type { Mesh, Points } from '../../geometry/geometry.ts';
import { unitVectors } from '../../geometry/normals.ts';
import { srgbToLinear } from '../../math/color.ts';
import { KinoraError } from '../../math/error.ts';
import * as vec from '../../math/vec3.ts';
import { checkLimit } from '../models/limits.ts';
import { Faces, markGaps } from './faces.ts';
import { bytesOf, EXPORT_AGAIN, type PlyElement, type PlyHeader, type PlyType, readPlyHeader } from './ply-header.ts';
import { Scanner } from './scanner.ts';

interface Source {
  readonly file: string;
  readerFor(type: PlyType): () => number;
  /** An error at the place that reading has reached. */
  error(message: string): KinoraError;
}

const CUT_SHORT = 'The file ends before all that its header counts.';

function textSource(scanner: Scanner): Source {
  const error = (message: string): KinoraError =>
    scanner.error(message, EXPORT_AGAIN, Math.min(scanner.at, scanner.bytes.length));
  const read = (): number => {
    if (!scanner.hasMore()) throw error(CUT_SHORT);
    return scanner.number();
  };
  return { file: scanner.file, readerFor: () => read, error };
}

function binarySource({ bytes, file, at: start }: Scanner, little: boolean): Source {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = start;
  const error = (message: string): KinoraError =>
    new KinoraError(`At byte ${at}: ${message}`, { remedy: EXPORT_AGAIN, at: { file } });
  const next = (size: number): number => {
    if (at + size > bytes.length) throw error(CUT_SHORT);
    at += size;
    return at - size;
  };
  const readers: Record<PlyType, () => number> = {
    int8: () => data.getInt8(next(1)),
    uint8: () => data.getUint8(next(1)),
    int16: () => data.getInt16(next(2), little),
    uint16: () => data.getUint16(next(2), little),
    int32: () => data.getInt32(next(4), little),
    uint32: () => data.getUint32(next(4), little),
    float32: () => data.getFloat32(next(4), little),
    float64: () => data.getFloat64(next(8), little),
  };
  return { file, readerFor: (type) => readers[type], error };
}

/** The names under which programs store each attribute's components. */
const SPELLINGS = {
  positions: [['x', 'y', 'z']],
  normals: [['nx', 'ny', 'nz']],
  uvs: [
    ['s', 't'],
    ['u', 'v'],
    ['texture_u', 'texture_v'],
    ['tx', 'ty'],
  ],
  colors: [
    ['red', 'green', 'blue'],
    ['diffuse_red', 'diffuse_green', 'diffuse_blue'],
    ['r', 'g', 'b'],
  ],
} as const;

type Attributes = {
  positions?: Float32Array | Float64Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  colors?: Float32Array;
};

const LINEAR_OF_BYTE = Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

function toLinear(colors: Float32Array, type: PlyType): Float32Array {
  if (type === 'uint8') return colors.map((byte) => LINEAR_OF_BYTE[byte] ?? 1);
  const full = type.startsWith('float') ? 1 : bytesOf(type) === 2 ? 65_535 : 255;
  return colors.map((value) => srgbToLinear(Math.max(0, value / full) || 0));
}

/** Reads all of an element. `onList` is given each list's name and length, and must read that many. */
function readElement(
  source: Source,
  { count, properties }: PlyElement,
  onList: (name: string, length: number, read: () => number) => void,
): Attributes {
  const attributes: Attributes = {};
  const slots = new Map<string, { values: Float32Array | Float64Array; width: number; offset: number }>();
  const typeOf = (name: string): PlyType | undefined =>
    properties.find((it) => it.name === name && !it.lengthType)?.type;
  for (const attribute of Object.keys(SPELLINGS) as (keyof Attributes)[]) {
    const names: readonly string[] | undefined = SPELLINGS[attribute].find((spelling) => spelling.every(typeOf));
    if (!names) continue;
    // Surveys keep positions in double precision because they lie far from the origin.
    const values = new (attribute === 'positions' && typeOf('x') === 'float64' ? Float64Array : Float32Array)(
      names.length * count,
    );
    attributes[attribute] = values as Float32Array;
    for (const [offset, name] of names.entries()) slots.set(name, { values, width: names.length, offset });
  }
  const steps = properties.map(({ name, type, lengthType }): ((index: number) => unknown) => {
    const [read, readLength, slot] = [
      source.readerFor(type),
      lengthType && source.readerFor(lengthType),
      slots.get(name),
    ];
    if (readLength) return () => onList(name, readLength(), read);
    if (!slot) return read;
    const { values, width, offset } = slot;
    return (index) => {
      values[width * index + offset] = read();
    };
  });
  for (let index = 0; index < count; index++) for (let i = 0; i < steps.length; i++) steps[i](index);
  const colorType = SPELLINGS.colors.map(([red]) => typeOf(red)).find(Boolean);
  return attributes.colors && colorType
    ? { ...attributes, colors: toLinear(attributes.colors, colorType) }
    : attributes;
}

function readBody(
  source: Source,
  { elements }: PlyHeader,
): { vertices: Attributes; faces: Faces; faceColors?: Float32Array } {
  const vertexCount = elements.find(({ name }) => name === 'vertex')?.count ?? 0;
  const faces = new Faces();
  const found = new Map<string, Attributes>();
  for (const element of elements) {
    const attributes = readElement(source, element, (name, length, read) => {
      const isFace = element.name === 'face' && (name === 'vertex_indices' || name === 'vertex_index');
      for (let i = 0; i < length; i++) {
        const vertex = read();
        if (!isFace) continue;
        if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount)) {
          throw source.error(`A face refers to vertex ${vertex}, but there are ${vertexCount}, numbered from 0.`);
        }
        faces.corner(vertex);
      }
      if (!isFace) return;
      checkLimit('corners in one face', length, source.file);
      faces.endFace();
    });
    if (!found.has(element.name)) found.set(element.name, attributes);
  }
  return { vertices: found.get('vertex') ?? {}, faces, faceColors: found.get('face')?.colors };
}

/** A PLY mesh, or with no faces, a cloud of points. */
export function readPly(bytes: Uint8Array, file: string): Mesh | Points {
  const scanner = new Scanner(bytes, file);
  const header = readPlyHeader(scanner);
  const source =
    header.format === 'ascii' ? textSource(scanner) : binarySource(scanner, header.format === 'binary_little_endian');
  const { vertices, faces, faceColors: byFace } = readBody(source, header);
  if (!vertices.positions)
    throw new KinoraError('The file has no element "vertex" with x, y and z.', { remedy: EXPORT_AGAIN, at: { file } });
  const positions = markGaps(vertices.positions);
  if (faces.count === 0) return { kind: 'points', positions, colors: vertices.colors };
  const { indices, owners } = faces.triangles(positions);
  // Programs write a blank colour for whichever of vertices and faces has none.
  const varies = (colors?: Float32Array): boolean => colors?.some((value, at) => value !== colors[at % 3]) ?? false;
  const colors = byFace && !varies(vertices.colors) ? undefined : vertices.colors;
  const faceColors = byFace && !colors ? new Float32Array(3 * owners.length) : undefined;
  if (byFace && faceColors)
    for (const [triangle, face] of owners.entries()) vec.write(faceColors, triangle, vec.read(byFace, face));
  const normals = vertices.normals?.some(Boolean) ? unitVectors(vertices.normals) : undefined;
  return { kind: 'mesh', positions, indices, normals, uvs: vertices.uvs, colors, faceColors };
}

import { withoutGaps } from '../../geometry/gaps.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { srgbToLinear } from '../../math/color.ts';
import { KinoraError } from '../../math/error.ts';
import { markGaps } from './faces.ts';
import { Growing } from './growing.ts';
import { Scanner } from './scanner.ts';

export const STL_HEADER_BYTES = 84;
export const STL_TRIANGLE_BYTES = 50;
const EXPORT_AGAIN = 'The file may have been cut short: copy or export it again.';

/** `sum` is that of all the coordinates, which tells without another pass over them whether any is not finite. */
function meshOf(positions: Float32Array, sum: number, faceColors?: Float32Array): Mesh {
  const indices = new Uint32Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) indices[i] = i;
  if (Number.isFinite(sum)) return { kind: 'mesh', positions, indices, faceColors };
  return { kind: 'mesh', positions, indices: withoutGaps(indices, 3, markGaps(positions)) };
}

/** Copies the corners of each record, after its normal, which their order makes needless. It gives their sum. */
function copyCorners(data: DataView, corners: Float32Array): number {
  let sum = 0;
  for (let at = 0, record = STL_HEADER_BYTES; at < corners.length; record += STL_TRIANGLE_BYTES) {
    for (let offset = record + 12; offset < record + 48; offset += 12, at += 3) {
      const x = data.getFloat32(offset, true);
      const y = data.getFloat32(offset + 4, true);
      const z = data.getFloat32(offset + 8, true);
      corners[at] = x;
      corners[at + 1] = y;
      corners[at + 2] = z;
      sum += x + y + z;
    }
  }
  return sum;
}

/** Colours as Materialise Magics writes them: one in the header, and five bits a channel for faces that differ. */
function colorsOf(data: DataView, header: string, count: number): Float32Array | undefined {
  const tag = header.indexOf('COLOR=');
  if (tag < 0) return undefined;
  const colors = new Float32Array(3 * count);
  for (let face = 0; face < count; face++) {
    const bits = data.getUint16(STL_HEADER_BYTES + STL_TRIANGLE_BYTES * (face + 1) - 2, true);
    for (let channel = 0; channel < 3; channel++) {
      const value = bits & 0x8000 ? data.getUint8(tag + 6 + channel) / 255 : ((bits >> (5 * channel)) & 31) / 31;
      colors[3 * face + channel] = srgbToLinear(value);
    }
  }
  return colors;
}

function readBinary(bytes: Uint8Array, file: string): Mesh {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = bytes.length < STL_HEADER_BYTES ? 0 : data.getUint32(STL_HEADER_BYTES - 4, true);
  const needed = STL_HEADER_BYTES + STL_TRIANGLE_BYTES * count;
  if (bytes.length < needed) {
    const claim =
      count > 0 ? `the ${count.toLocaleString('en')} triangles that its header counts need` : 'a header needs';
    throw new KinoraError(`The file ends at byte ${bytes.length}, but ${claim} ${needed}.`, {
      remedy: EXPORT_AGAIN,
      at: { file },
    });
  }
  const corners = new Float32Array(9 * count);
  return meshOf(
    corners,
    copyCorners(data, corners),
    colorsOf(data, String.fromCharCode(...bytes.subarray(0, 80)), count),
  );
}

function readText(scanner: Scanner): Mesh {
  const corners = new Growing(Float32Array);
  let inFacet = 0;
  let isOpen = false;
  while (scanner.hasMore()) {
    if (scanner.accept('vertex')) {
      for (let axis = 0; axis < 3; axis++) corners.push(scanner.number());
      inFacet++;
    } else if (scanner.accept('facet')) {
      isOpen = true;
    } else if (scanner.accept('endfacet')) {
      if (inFacet !== 3)
        throw scanner.error(`This facet has ${inFacet} vertices.`, 'Each facet of an STL file has three.');
      [inFacet, isOpen] = [0, false];
    } else if (scanner.accept('solid') || scanner.accept('endsolid')) {
      scanner.skipLine();
    } else if (scanner.accept('normal')) {
      for (let axis = 0; axis < 3; axis++) scanner.skipWord();
    } else if (!scanner.accept('outer') && !scanner.accept('loop') && !scanner.accept('endloop')) {
      const at = scanner.at;
      throw scanner.error(`"${scanner.word().slice(0, 30)}" has no meaning in an STL file.`, EXPORT_AGAIN, at);
    }
  }
  if (isOpen || inFacet > 0)
    throw scanner.error('The file ends in the middle of a facet.', EXPORT_AGAIN, scanner.bytes.length);
  const positions = corners.finish();
  return meshOf(
    positions,
    positions.reduce((sum, x) => sum + x, 0),
  );
}

/** Binary or text STL. Many binary files also begin with "solid", so their length decides. */
export function readStl(bytes: Uint8Array, file: string): Mesh {
  const count =
    bytes.length >= STL_HEADER_BYTES
      ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(STL_HEADER_BYTES - 4, true)
      : -1;
  if (bytes.length === STL_HEADER_BYTES + STL_TRIANGLE_BYTES * count) return readBinary(bytes, file);
  const hasByteOrderMark = bytes[0] >= 0xfe;
  if (!hasByteOrderMark && bytes.subarray(0, 1024).includes(0)) return readBinary(bytes, file);
  const scanner = new Scanner(bytes, file);
  if (!scanner.hasMore()) throw new KinoraError('The file is empty.', { remedy: EXPORT_AGAIN, at: { file } });
  return readText(scanner);
}

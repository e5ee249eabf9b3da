import { truncateSync } from 'node:fs';
import { numberedFiles } from '../../src/formats/data/numbered-files.ts';
import { readTable } from '../../src/formats/data/read-table.ts';
import { parseXyz } from '../../src/formats/data/xyz.ts';
import { decodeRadiance } from '../../src/formats/environment/radiance.ts';
import { readModel } from '../../src/formats/models/kinds.ts';
import { MODEL_LIMITS } from '../../src/formats/models/limits.ts';
import { decodeImage } from '../../src/jobs/decode-image.ts';
import { decodeSound } from '../../src/jobs/decode-sound.ts';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { gltf } from '../models/support.ts';
import { folderWith } from '../support/folder.ts';
import { type Excesses, folderOf, listOf, lowered, textOf } from './support.ts';

const table = (file: string, text: string) => readTable(Buffer.from(text, 'latin1'), file);
const model = (file: string, text: string) => readModel(file, folderOf({ [file]: text }));
const copies = (count: number) =>
  model(
    'a.gltf',
    gltf((store) => ({
      extensionsUsed: ['EXT_mesh_gpu_instancing'],
      nodes: [
        {
          mesh: 0,
          extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: store('VEC3', Array(3 * count).fill(1)) } } },
        },
      ],
    })),
  );

export const FILES: Excesses = {
  'any file'(most) {
    const folder = folderWith({ 'a.stl': '' });
    truncateSync(folder.path('a.stl'), most * 2 ** 30 + 1);
    return new NodeHost(folder.root).read('a.stl');
  },
  'a file that is read as one text: tables, curves, glTF, BVH, STEP, IGES, sources': (most) =>
    readTable(new Uint8Array(most * 1e6 + 1), 'a.csv'),
  'brackets within brackets in JSON': (most) => table('a.json', '['.repeat(most + 1) + ']'.repeat(most + 1)),
  'columns of a table': (most) => table('a.json', JSON.stringify([{ a: Array(most + 1).fill(0) }])),
  'cells of a table': (most) =>
    table('a.json', JSON.stringify([{ a: Array(most / 20_000).fill(0) }, ...Array(20_000).fill({})])),
  'dimensions of a `.npy` array'(most) {
    const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${'1,'.repeat(most + 1)})}`;
    return table('a.npy', `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}12345678`);
  },
  'files in a numbered series': (most) =>
    numberedFiles({ ...folderOf({}), list: async () => listOf(most + 1, (i) => `${i}.csv`) }, '*.csv'),
  'atoms in a frame': (most) => parseXyz(`${most + 1}\n\nH 0 0 0\n`, 'a.xyz'),
  'parts of a model': lowered(MODEL_LIMITS, 'parts', (most) =>
    model('a.obj', `v 0 0 0\n${textOf(most + 1, (i) => `o ${i}\np 1`)}`),
  ),
  'parts within parts': (most) =>
    model('a.bvh', `HIERARCHY ROOT a { OFFSET 0 0 0\n${'JOINT b { OFFSET 0 0 0\n'.repeat(most)}`),
  'corners of one face in OBJ or PLY': (most) => model('a.obj', `v 0 0 0\nf${' 1'.repeat(most + 1)}\n`),
  'copies of one glTF mesh': lowered(MODEL_LIMITS, 'copies of one mesh', (most) => copies(most + 1)),
  'triangles of a glTF, counting each copy': lowered(MODEL_LIMITS, 'triangles, counting each copy', (most) =>
    copies(most + 1),
  ),
  'bytes of a glTF once it is unpacked': lowered(MODEL_LIMITS, 'bytes once it is unpacked', (most) => copies(most)),
  'times its own size that a glTF unpacks to, past its first 64 MB': (most) =>
    model(
      'a.gltf',
      gltf(() => ({ accessors: [{ type: 'SCALAR', componentType: 5121, count: 64e6 + 36 * most + 1 }] })),
    ),
  'side of a square picture; others may have as many pixels': (most) =>
    decodeImage(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${most + 1}" height="${most}"/>`), 'a.svg'),
  'width of an `.hdr` panorama that is half as high; likewise': (most) =>
    decodeRadiance(Buffer.from(`#?RADIANCE\n\n-Y ${most / 2} +X ${most + 1}\n`), 'a.hdr'),
  'a sound, at four bytes a sample'(most) {
    const bytes = Buffer.alloc(most * 2 ** 28 + 100);
    bytes.write(
      'RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\0\0\0\0\x01\0\x08\0data\xff\xff\xff\xff',
      'latin1',
    );
    return decodeSound(bytes, 'a.wav');
  },
};

import { readModel } from '../../../src/formats/models/kinds.ts';
import { turntable } from '../../../src/formats/models/turntable.ts';
import { play, type Target } from '../target.ts';

/** `opened` is the model's own file, where it is a neighbour that is damaged. */
export const modelOf = (file: string, seeds: Target['seeds'], neighbours = {}, opened = file): Target => ({
  file,
  seeds,
  neighbours,
  usedOneIn: 50,
  async read({ host }) {
    const data = await readModel(opened, host);
    for (const { geometry } of data.parts.flatMap(({ surfaces }) => surfaces)) {
      if (geometry.kind === 'mesh' && geometry.indices.some((index) => 3 * index >= geometry.positions.length))
        throw new Error('A face has a vertex that is not there.');
    }
    return () => play(turntable(data, opened), { host });
  },
});

const POINTS = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
const PAINTED = `mtllib a.mtl\n${POINTS}vt 0 0\nvt 1 1\nvn 0 0 1\no body\ng lid\nusemtl red\nf 1/1/1 2/2/1 3//1\n`;
const MATERIALS = [
  'newmtl red\nKd 1 0 0\nKe 0.1\nNs 30\nd 0.5\n',
  '# two\nnewmtl red\nPr 0.2\nPm 1\nTr 0.1\nmap_Kd -s 1 1 1 -clamp on "maps\\a.png"\nnewmtl b\nKd spectral x\n',
];

export const obj = modelOf(
  'a.obj',
  [
    PAINTED,
    `${POINTS}v 0.5 0.2 0 1 0 0\ns 1\nf -5 -4 \\\n-3 -1 -2\ns off\nf 1 2 3 4\n`,
    `${POINTS}l 1 2 3\np 4 # dot\ncurv 0 1\n`,
  ],
  { 'a.mtl': MATERIALS[0] },
);

export const mtl = modelOf('a.mtl', MATERIALS, { 'a.obj': PAINTED, 'a.png': '' }, 'a.obj');

const CORNERS = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
const FACET = 'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1e0 0 0\nvertex 0 1.5 0\nendloop\nendfacet\n';
const joined = (...parts: (string | Uint8Array)[]): Uint8Array =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)));

export const stl = modelOf('a.stl', [
  `solid a\n${FACET}${FACET}endsolid a\n`,
  joined('solid COLOR=\x10\x20\x30\xff'.padEnd(80), '\x01\0\0\0', new Uint8Array(12), CORNERS, '\x1f\0'),
]);

const header = (format: string, count: number, more: string): string =>
  `ply\nformat ${format} 1.0\ncomment a\nelement vertex ${count}\n${[...'xyz'].map((axis) => `property float ${axis}\n`).join('')}${more}end_header\n`;
const FACES = 'element face 1\nproperty list uchar int vertex_indices\n';
const COLORS = 'property uchar red\nproperty uchar green\nproperty uchar blue\n';

export const ply = modelOf('a.ply', [
  `${header('ascii', 4, FACES + COLORS)}0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 255 0 0\n`,
  `${header('ascii', 2, `${COLORS}property double s\nproperty double t\n`)}0 0 0 1 2 3 0 0\n1 1 1 9 9 9 1 1\n`,
  joined(header('binary_little_endian', 3, FACES), CORNERS, '\x03\0\0\0\0\x01\0\0\0\x02\0\0\0'),
  joined(header('binary_big_endian', 3, 'element edge 1\nproperty list short ushort v\n'), CORNERS, '\0\x01\0\x02'),
]);

export const bvh = modelOf('a.bvh', [
  `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zrotation Xrotation\nJOINT Upper Arm\n{\nOFFSET 0 2 0
CHANNELS 1 Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 0 0 0 0\n4 0 90 90 10\n`,
  'HIERARCHY\nROOT a { OFFSET 1 0 0 }\nROOT b { OFFSET 0 1,5 0 CHANNELS 0 }\nMOTION\nFrames: 0\nFrame Time: 0\n',
]);

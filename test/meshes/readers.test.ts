import fc from 'fast-check';
import { Mesh, TorusKnotGeometry } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { describe, expect, it } from 'vitest';
import { readMtl } from '../../src/formats/meshes/mtl.ts';
import { readObj } from '../../src/formats/meshes/obj.ts';
import { readPly } from '../../src/formats/meshes/ply.ts';
import { Scanner } from '../../src/formats/meshes/scanner.ts';
import { readStl } from '../../src/formats/meshes/stl.ts';
import { areaOf, volumeOf } from '../geometry/support.ts';
import { near } from '../scene/support.ts';

const bytesOf = (data) =>
  typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data.buffer ?? data);
const READERS = { stl: readStl, ply: readPly, obj: (bytes, file) => readObj(bytes, file).parts[0]?.geometry };
const read = (kind, data) => READERS[kind](bytesOf(data), `a.${kind}`);

const knot = new Mesh(new TorusKnotGeometry(1, 0.3, 12, 4));
const ply = (options) => new PLYExporter().parse(knot, undefined, options);
const FILES = [
  ['stl', 'text', new STLExporter().parse(knot)],
  ['stl', 'binary', new STLExporter().parse(knot, { binary: true })],
  ['ply', 'text', ply({})],
  ['ply', 'little-endian', ply({ binary: true, littleEndian: true })],
  ['ply', 'big-endian', ply({ binary: true, littleEndian: false })],
  ['obj', 'text', new OBJExporter().parse(knot)],
];
const VOLUME = volumeOf({ positions: knot.geometry.attributes.position.array, indices: knot.geometry.index.array });

describe.each(FILES)('%s as %s', (kind, _, file) => {
  it('holds what three.js wrote', () => {
    const mesh = read(kind, file);
    expect(mesh.indices.length).toBe(3 * 96);
    expect(volumeOf(mesh)).toBeCloseTo(VOLUME, 5);
  });
});

it.each(FILES.filter(([, , file]) => typeof file === 'string'))('%s reads alike as people save it', (kind, _, text) => {
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const commas = text.replace(/(?<!ascii \d)(?<=\d)\.(?=\d)/g, ',');
  const variants = [
    `\ufeff${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    text.replaceAll('\n', ' \n\n'),
    text.toUpperCase(),
    text.replaceAll(' ', '\t'),
    commas,
  ];
  for (const variant of [...variants, Uint8Array.from(utf16)]) expect(read(kind, variant)).toEqual(read(kind, text));
});

it('reads numbers as JavaScript does, to the last digit or two', () => {
  fc.assert(
    fc.property(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer({ min: 1, max: 17 }),
      (value, digits) => {
        const text = (value / 4).toPrecision(digits);
        expect(Math.abs(new Scanner(bytesOf(text), 'a').number() - Number(text))).toBeLessThanOrEqual(
          1e-15 * Math.abs(Number(text)),
        );
      },
    ),
    { seed: 9, numRuns: 1000 },
  );
});

describe('OBJ', () => {
  it('has names, materials, concave faces, lines, and indices that count back', () => {
    const text =
      'mtllib my file.mtl b.MTL\nv 0 0 0\nv 2 0 0\nv 0.5 0.5 0 # dent\nv 0 2 0\no table\ng leg\nusemtl oak\nf -3 -2 \\\n -1 -4\ng\nl 1 2\ncurv 0 1\ncurv 1 2';
    const { libraries, parts, warnings } = readObj(bytesOf(text), 'a.obj');
    expect(libraries).toEqual(['my file.mtl', 'b.MTL']);
    expect(parts).toMatchObject([
      { name: 'table/leg', material: 'oak' },
      { name: 'table', geometry: { kind: 'lines' } },
    ]);
    expect(areaOf(parts[0].geometry)).toBe(1);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('curv'), location: { line: 13 } }]);
  });

  it('is smooth within a smoothing group, and flat outside', () => {
    const roof = 'v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns 1\nf 1 2 3\nf 2 1 4\ns off\nf 1 4 3';
    expect(read('obj', roof.replace('s 1', '')).normals).toBeUndefined();
    const { normals } = read('obj', roof);
    expect([[...normals.subarray(0, 3)], [...normals.subarray(18, 21)]]).toEqual(
      near(
        [
          [0, 1, 0],
          [0, 0, 1],
        ],
        6,
      ),
    );
  });

  it('has materials whose pictures may have options and spaces', () => {
    const materials = readMtl(
      bytesOf('newmtl a b\nKD 1 0 0\nTr 0.25\nnewmtl c\nmap_Kd -s 1 1 1 -clamp on maps\\old oak.jpg'),
      'a.mtl',
    );
    expect(materials.get('a b')).toMatchObject({ color: { r: 1, g: 0 }, opacity: 0.75 });
    expect(materials.get('c')).toMatchObject({ color: { g: 1 }, texture: 'maps\\old oak.jpg' });
  });
});

const CLOUD =
  'ply\nformat ascii 1.0\nelement vertex 2\nproperty double x\nproperty double y\nproperty double z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n';

it('a PLY with no faces is a cloud, in double precision if it says so', () => {
  const cloud = read('ply', `${CLOUD}5000000.001 0 0 255 0 0\n1 2 3 0 0 255\n`);
  expect([cloud.kind, cloud.positions[0], [...cloud.colors]]).toEqual(['points', 5000000.001, [1, 0, 0, 0, 0, 1]]);
});

it.each([
  ['obj', 'v 0 0 0\nv 1 0 0\nf 1 2 9', /no vertex 9/, 3],
  ['obj', 'v 0 0 0\nv 1 O 0', /found "O"/, 2],
  ['stl', 'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0', /middle of a facet/, 4],
  [
    'stl',
    Uint8Array.from({ length: 200 }, (_, at) => (at >= 80 && at < 84 ? 255 : 0)),
    /ends at byte 200.*4,294,967,295 triangles/,
    undefined,
  ],
  ['ply', CLOUD.replace('vertex 2', 'vertex 4000000000'), /header counts 4,000,000,000/, 10],
  ['ply', `${CLOUD}0.000 0.000 0.000 255 255 255\n0.0`, /ends before/, 12],
])('a bad %s file is refused at its place', (kind, data, message, line) => {
  expect(() => read(kind, data)).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(message),
      location: line ? expect.objectContaining({ line }) : { file: 'a.stl' },
    }),
  );
});

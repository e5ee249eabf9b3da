// Reading OBJ, STL and PLY beside three.js's loaders, and a picture of a very large STL.
import { rmSync, writeFileSync } from 'node:fs';
import { Mesh, TorusKnotGeometry } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { readObj } from '../../src/formats/meshes/obj.ts';
import { readPly } from '../../src/formats/meshes/ply.ts';
import { readStl } from '../../src/formats/meshes/stl.ts';
import { cpuSeconds, kinora, median, report, scratchFile } from '../harness/index.ts';

const AROUND = 100;
const knotOf = (triangles: number): Mesh => new Mesh(new TorusKnotGeometry(1.5, 0.45, triangles / 2 / AROUND, AROUND));
const binaryStlOf = (mesh: Mesh): Uint8Array<ArrayBuffer> =>
  new Uint8Array(new STLExporter().parse(mesh, { binary: true }).buffer as ArrayBuffer);
const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

type Reader = (bytes: Uint8Array<ArrayBuffer>, file: string) => unknown;
const theirs: Record<'obj' | 'stl' | 'ply', Reader> = {
  obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes)),
  stl: (bytes) => new STLLoader().parse(bytes.buffer),
  ply: (bytes) => new PLYLoader().parse(bytes.buffer),
};

const knot = knotOf(200_000);
// A callback would need a browser; without one, the exporter returns the file.
const plyOf = (binary: boolean): unknown =>
  new PLYExporter().parse(knot, undefined as never, { binary, littleEndian: true });
const CASES = [
  ['OBJ', () => encode(new OBJExporter().parse(knot)), readObj, theirs.obj],
  ['text STL', () => encode(new STLExporter().parse(knot)), readStl, theirs.stl],
  ['binary STL', () => binaryStlOf(knot), readStl, theirs.stl],
  ['text PLY', () => encode(plyOf(false) as string), readPly, theirs.ply],
  ['binary PLY', () => new Uint8Array(plyOf(true) as ArrayBuffer), readPly, theirs.ply],
] as const;

for (const [name, make, ...readers] of CASES) {
  const bytes = make();
  const runs: number[][] = [[], []];
  for (let round = 0; round < 7; round++) {
    for (const [side, read] of readers.entries()) {
      // Neither is to pay for the other's garbage.
      globalThis.gc?.();
      runs[side].push(await cpuSeconds(() => read(bytes, name)));
    }
  }
  const [ours, peer] = runs.map(median);
  report(`${name}, 200,000 triangles`, 1000 * ours, 'CPU ms');
  report(`${name}: times as fast as three.js`, peer / ours, 'x', { atLeast: 1 });
}

const [small, large] = [500_000, 5_000_000].map((triangles) => {
  const file = scratchFile('large.stl');
  writeFileSync(file, binaryStlOf(knotOf(triangles)));
  const usage = kinora('render', file, '-o', scratchFile('large.png'));
  rmSync(file);
  return usage;
});
report('5 million triangles, from STL to PNG', large.cpuSeconds, 'CPU s');
report('5 million triangles: peak memory', large.peakMegabytes, 'MB', { atMost: 2000 });
report('5 million triangles against half a million', large.cpuSeconds / small.cpuSeconds, 'x', { atMost: 10 });

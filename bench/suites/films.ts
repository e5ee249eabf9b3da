// Films of other kinds than the three that are compared with three.js, each from a cold start to a closed mp4.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { frameCost, kinora, note, report, runProgram, sceneFile, scratchFile, yardstick } from '../harness/index.ts';

interface Case {
  readonly film: string;
  readonly from?: number;
  readonly to: number;
  readonly size?: readonly [number, number];
}

const DATA = join(process.env.KINORA_SHARED ?? '../shared', 'data');
const CASES: Readonly<Record<string, Case>> = {
  'a textured glTF': { film: join(DATA, 'models/gltf/CesiumMilkTruck.glb'), to: 2 },
  'a RIB animation': { film: join(DATA, 'rib/rmr/mechtoy.rib'), to: 1.2 },
  'a plot with labels': { film: 'examples/calculus.ts', from: 3, to: 5 },
  'a simulation': { film: 'examples/hanging-cloth.ts', to: 2 },
  'knot in 4K': { film: sceneFile('knot'), to: 0.5, size: [3840, 2160] },
};
const FRAMES = 12;

const T = await yardstick();
const output = scratchFile('film.mp4');

for (const [name, { film, from = 0, to, size = [1920, 1080] as const }] of Object.entries(CASES)) {
  if (!existsSync(film)) {
    note(`${name} is left out. It needs ${film}, or KINORA_SHARED to name the shared folder`);
    continue;
  }
  const frame = frameCost(film, { size, from, frames: FRAMES });
  const job = kinora('render', film, '-o', output, '--size', size.join('x'), '--from', `${from}`, '--to', `${to}`);
  const floor = Number(runProgram('bench/programs/encode-alone.ts', { film, output, size, from, to }).stdout);
  report(`${name}: a frame`, 1000 * frame, 'CPU ms');
  report(`${name}: a frame, in T`, frame / T, 'T');
  report(`${name}: whole job of ${to - from} s`, job.cpuSeconds, 'CPU s');
  report(`${name}: whole job over encoding its frames alone`, job.cpuSeconds / floor, 'times');
}

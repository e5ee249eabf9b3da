// Prints the CPU seconds for a frame of a film, from its time to pixels in memory, after three frames of warming up.
import { load } from 'kinora/node';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { cpuSeconds } from '../harness/cpu.ts';

const { film, frames = 30, from = 0, ...options } = JSON.parse(process.argv[2]);
const take = await load(film, options);
const rasteriser = await Rasteriser.create();

function draw(first: number, count: number): void {
  for (let frame = first; frame < first + count; frame++) rasteriser.drawRgba(take.at(from + frame / take.fps));
}

draw(0, 3);
console.log((await cpuSeconds(() => draw(3, frames))) / frames);

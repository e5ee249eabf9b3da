// Prints the CPU seconds from a Frame to its hidden-line SVG: for a process's first Frame, which pays for compiling
// the code and for preparing each mesh, and then for each later one.
import { load } from 'kinora/node';
import { svgOf } from '../../src/render/vector/index.ts';
import { cpuSeconds, median } from '../harness/cpu.ts';

const { film, frames } = JSON.parse(process.argv[2]);
const take = await load(film);
const picture = (): Promise<never> => Promise.reject(new Error('A line drawing has no picture in it.'));
const costs: number[] = [];
for (let index = 0; index <= frames; index++) {
  const frame = take.at(index / take.fps);
  costs.push(await cpuSeconds(() => svgOf(frame, { style: 'lines', picture })));
}
console.log(JSON.stringify({ first: costs[0], later: median(costs.slice(1)) }));

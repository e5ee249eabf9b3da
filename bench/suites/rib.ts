// Parsing RIB beside JSON.parse on the same numbers, as one large mesh and as many small patches.
import { gzipSync } from 'node:zlib';
import { parseRib } from '../../src/rib/syntax/parse.ts';
import { cpuSeconds, median, report } from '../harness/index.ts';

const RUNS = 5;

type Request = readonly (string | readonly number[])[];

const coordinates = (count: number, seed: number): number[] =>
  Array.from({ length: count }, (_, i) => Number((100 * Math.sin(seed + 1.7 * i)).toPrecision(7)));

const FACES = 300_000;
const corners = Array.from({ length: 4 * FACES }, (_, i) => (i * 7919) % FACES);
const CASES: Readonly<Record<string, readonly Request[]>> = {
  'one mesh': [['PointsPolygons', Array(FACES).fill(4), corners, 'P', coordinates(3 * FACES, 0)]],
  '40,000 patches': Array.from({ length: 40_000 }, (_, i) => ['Patch', 'bicubic', 'P', coordinates(48, i)]),
};

function textOf([name, ...values]: Request): string {
  return [name, ...values.map((value) => (typeof value === 'string' ? `"${value}"` : `[${value.join(' ')}]`))].join(
    ' ',
  );
}

async function seconds(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await cpuSeconds(work));
  return median(times);
}

for (const [name, requests] of Object.entries(CASES)) {
  const json = JSON.stringify(requests);
  const text = Buffer.from(requests.map(textOf).join('\n'));
  const packed = gzipSync(text, { level: 1 });
  const peer = await seconds(() => JSON.parse(json));
  const own = await seconds(() => [...parseRib(text)]);
  report(`RIB parsing over JSON.parse's speed, ${name}`, peer / own, 'x', { atLeast: 0.334 });
  report(`RIB parsing, ${name}`, text.length / 1e6 / own, 'MB/s');
  report(`RIB parsing from gzip, ${name}`, text.length / 1e6 / (await seconds(() => [...parseRib(packed)])), 'MB/s');
}

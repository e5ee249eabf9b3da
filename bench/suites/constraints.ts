// A chain of constraints v[i + 1] = 1.0001 v[i] + 1: how long it takes to plan, and to evaluate.
import { add, equal, film, mul, random, type Variable, variable } from 'kinora';
import { load } from 'kinora/node';
import { cpuSeconds, median, report } from '../harness/index.ts';

const [FACTOR, LENGTH, FRAMES] = [1.0001, 10_000, 500];

type Order = (count: number) => number[];

const forwards: Order = (count) => Array.from({ length: count }, (_, i) => i);
const ORDERS: Record<string, Order> = {
  forwards,
  backwards: (count) => forwards(count).reverse(),
  shuffled(count): number[] {
    const keys = forwards(count).map(random(1));
    return forwards(count).sort((a, b) => keys[a] - keys[b]);
  },
};

/** Its first variable is played for a second, and then its last. */
async function openChain(count: number, order: Order): Promise<Variable<number>[]> {
  let links: Variable<number>[] = [];
  await load(
    film((stage) => {
      links = Array.from({ length: count + 1 }, () => variable(0));
      for (const i of order(count)) stage.assert(equal(links[i + 1], add(mul(FACTOR, links[i]), 1)));
      stage.play(links[0].to(1));
      stage.play(links[count].to(0));
    }),
  );
  return links;
}

async function medianOf(runs: number, work: () => unknown): Promise<number> {
  const seconds: number[] = [];
  for (let run = 0; run < runs; run++) seconds.push(await cpuSeconds(work));
  return median(seconds);
}

/** Writing the film, planning it in both directions, and the first value of each. */
function planSeconds(count: number, order: Order): Promise<number> {
  return medianOf(3, async () => {
    const links = await openChain(count, order);
    return links[count].at(0.5) + links[0].at(1.5);
  });
}

await planSeconds(LENGTH / 4, forwards);
for (const [name, order] of Object.entries(ORDERS)) {
  const [short, long] = [await planSeconds(LENGTH / 4, order), await planSeconds(LENGTH, order)];
  report(`10,000 constraints asserted ${name}, planned both ways`, long, 'CPU s');
  report(`  against 2,500 (4 is linear, 16 quadratic)`, long / short, 'times', { atMost: 7 });
}

const links = await openChain(LENGTH, ORDERS.shuffled);
const values = new Float64Array(LENGTH + 1);
const plainLoop = (t: number): number => {
  let value = t * t * (3 - 2 * t);
  for (let i = 1; i <= LENGTH; i++) {
    value = FACTOR * value + 1;
    values[i] = value;
  }
  return value;
};
if (Math.abs(links[LENGTH].at(0.3) - plainLoop(0.3)) > 1e-9) throw new Error('The chain and the loop disagree.');

const frameSeconds = async (read: (t: number) => number): Promise<number> =>
  (await medianOf(7, () => forwards(FRAMES).map((frame) => read(frame / FRAMES)))) / FRAMES;
const plain = await frameSeconds(plainLoop);
const reads = { forwards: (t: number) => links[LENGTH].at(t), backwards: (t: number) => links[0].at(1 + t) };
for (const [name, read] of Object.entries(reads)) {
  const seconds = await frameSeconds(read);
  report(`the chain evaluated ${name}`, seconds * 1000, 'CPU ms');
  report('  against a plain loop', seconds / plain, 'times', { atMost: 20 });
}

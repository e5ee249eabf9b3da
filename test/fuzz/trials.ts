// The process that tries inputs. A thread watches it, and ends it if one of them takes too much time or memory.
import { once } from 'node:events';
import { appendFileSync, openSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { Batch, Note } from './harness.ts';
import { faultOf, originOf } from './judge.ts';
import { bytesOf, mutant } from './mutate.ts';
import { hostOf, type Target } from './target.ts';
import { TARGETS } from './targets/index.ts';

/** Time is CPU time, so that a busy machine fails nothing. */
const WATCHDOG = `
  const { parentPort, workerData: { turn, seconds, megabytes } } = require('node:worker_threads');
  const spent = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const used = () => process.memoryUsage.rss() / 2 ** 20;
  let [seen, since, held, size] = [-1, 0, 0, used()];
  parentPort.postMessage('watching');
  setInterval(() => {
    if (Atomics.load(turn, 0) !== seen) [seen, since, held] = [Atomics.load(turn, 0), spent(), size];
    size = used();
    const excess = spent() - since > seconds ? seconds + ' s' : size - held > megabytes && megabytes + ' MB';
    if (!excess) return;
    require('node:fs').writeSync(2, 'FATAL: it took over ' + excess + '\\n');
    process.kill(process.pid, 'SIGKILL');
  }, 100);`;

const { batches, caps } = JSON.parse(process.argv[2]);
const progress = openSync('progress', 'r+');
const turn = new Int32Array(new SharedArrayBuffer(4));
const watchdog = new Worker(WATCHDOG, { eval: true, workerData: { turn, ...caps } });
await once(watchdog, 'message');
watchdog.unref();

const note = (it: Note): unknown => appendFileSync('notes', `${JSON.stringify(it)}\n`);

async function tryBatch({ name, first, end, usesAll }: Batch, place: number): Promise<void> {
  const target: Target = await TARGETS[name]();
  const { file, neighbours = {}, usedOneIn = 20 } = target;
  const seeds = target.seeds.map(bytesOf);
  const files = new Map(Object.entries(neighbours).map(([path, text]) => [path, new TextEncoder().encode(text)]));
  const names = target.isInline ? [] : [file, ...files.keys()];
  let [read, used] = [0, 0];
  for (let number = first; number < end; number++) {
    const input = mutant(seeds, number);
    const bytes = new Uint8Array(Buffer.from(input, 'latin1'));
    Atomics.add(turn, 0, 1);
    writeSync(progress, `${[place, number, read, used, input.length]},\n${input}`, 0, 'latin1');
    const isSeed = number < seeds.length;
    try {
      const use = await target.read({ bytes, file, host: hostOf(files.set(file, bytes)) });
      read++;
      // By whole turns of the seeds, so that each has its share.
      if (use && (usesAll || Math.floor(number / seeds.length) % usedOneIn === 0)) {
        used++;
        await use();
      }
    } catch (thrown) {
      const fault = faultOf(thrown, names) ?? (isSeed ? `a seed is refused: ${(thrown as Error).message}` : undefined);
      if (fault) note({ failure: { name, number, fault: fault.slice(0, 300), origin: originOf(thrown), input } });
    }
  }
  note({ tally: { name, tried: end - first, read, used } });
}

for (const [place, batch] of batches.entries()) await tryBatch(batch, place);

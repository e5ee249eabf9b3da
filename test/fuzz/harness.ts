// Seeded mutation fuzzing. An input is known by its parser and its number, and is the same on every machine.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT, run } from '../support/cli.ts';

/** What one input may take. The time allows for loading an engine, which the first input to need it pays for. */
export const CAPS = { seconds: 10, megabytes: 1000 };

/** The inputs of one parser, from `first` to before `end`. */
export interface Batch {
  readonly name: string;
  readonly first: number;
  readonly end: number;
  /** Goes on to use every input that is read, and not just a share. */
  readonly usesAll?: boolean;
}

export interface Failure {
  readonly name: string;
  readonly number: number;
  readonly fault: string;
  readonly origin?: string;
  /** With one character for each byte. */
  readonly input: string;
}

/** How many inputs were tried, how many of them were read without error, and how many of those were then used. */
export interface Tally {
  readonly name: string;
  readonly tried: number;
  readonly read: number;
  readonly used: number;
}

export interface Note {
  readonly failure?: Failure;
  readonly tally?: Tally;
}

export interface Findings {
  readonly failures: readonly Failure[];
  readonly tallies: readonly Tally[];
}

/** Tries the batches in turn. After an input that ends the process, another goes on from the next. */
async function tryAll(folder: string, all: readonly Batch[], caps: typeof CAPS): Promise<Findings> {
  const notes: Note[] = [];
  const [progressFile, notesFile] = ['progress', 'notes'].map((name) => join(folder, name));
  for (let batches = all; batches.length > 0; ) {
    for (const file of [progressFile, notesFile]) writeFileSync(file, '');
    const words = ['trials.js', JSON.stringify({ batches, caps })];
    const { status, stderr } = await run(process.execPath, words, { cwd: folder });
    notes.push(
      ...readFileSync(notesFile, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    );
    if (status === 0) break;
    const progress = readFileSync(progressFile, 'latin1');
    if (!progress) throw new Error(stderr);
    const [place, number, read, used, length] = progress.split(',', 5).map(Number);
    const input = progress.slice(progress.indexOf('\n') + 1).slice(0, length);
    const { name, first } = batches[place];
    const fault = /FATAL.*/.exec(stderr)?.[0] ?? `the process ended: ${stderr.slice(-500)}`;
    notes.push({ failure: { name, number, fault, input }, tally: { name, tried: number + 1 - first, read, used } });
    batches = [{ ...batches[place], first: number + 1 }, ...batches.slice(place + 1)];
  }
  return { failures: notes.flatMap((it) => it.failure ?? []), tallies: notes.flatMap((it) => it.tally ?? []) };
}

/** Bundles trials.ts in a folder from which it finds the packages. `targets` is a module to stand in for the parsers. */
export async function startFuzzer(targets = join(ROOT, 'test/fuzz/targets/index.ts')) {
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'out', 'fuzzing-'));
  const close = (): void => rmSync(folder, { recursive: true, force: true });
  await build({
    entryPoints: [join(ROOT, 'test/fuzz/trials.ts')],
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [
      { name: 'targets', setup: (it) => it.onResolve({ filter: /targets\/index\.ts$/ }, () => ({ path: targets })) },
    ],
  }).catch((thrown) => {
    close();
    throw thrown;
  });
  return {
    fuzz: (batches: readonly Batch[], caps = CAPS) => tryAll(folder, batches, caps),
    close,
  };
}

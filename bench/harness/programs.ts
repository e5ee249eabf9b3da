// Runs Kinora in fresh processes, and measures them whole.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import type { LoadOptions } from 'kinora/node';
import { scratchFile } from './report.ts';

export interface Usage {
  /** From the start of the process to its end. */
  readonly seconds: number;
  /** Of the process and those that it started. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
  readonly stdout: string;
}

/** The path of a film in bench/scenes. */
export function sceneFile(name: string): string {
  return join('bench', 'scenes', `${name}.ts`);
}

/** A TypeScript program as JavaScript, bundled as the package is, so that no loader adds to its time. */
export function compiled(source: string): string {
  const outfile = scratchFile(`${source.replace(/\W+/g, '-')}.mjs`);
  const external = ['kinora', 'kinora/*'];
  buildSync({
    entryPoints: [source],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    external,
  });
  return outfile;
}

function measure(args: readonly string[]): Usage {
  const env = { ...process.env, USAGE_FILE: resolve(scratchFile('usage.json')) };
  const meter = pathToFileURL('bench/harness/meter.mjs').href;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', meter, ...args], {
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return { seconds, stdout, ...JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')) };
}

/** Runs the built command line. */
export function kinora(...args: string[]): Usage {
  return measure(['dist/cli.js', ...args]);
}

/** Runs a TypeScript program, which gets `input` as JSON in its first argument. */
export function runProgram(source: string, input: unknown): Usage {
  return measure([compiled(source), JSON.stringify(input)]);
}

/** The CPU seconds to work out and draw one frame of a film, measured as three.js is. */
export function frameCost(film: string, options: LoadOptions & { frames?: number; from?: number } = {}): number {
  return Number(runProgram('bench/programs/frame-cost.ts', { film, ...options }).stdout);
}

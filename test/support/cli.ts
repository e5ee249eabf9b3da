// Runs the built command line, as a user does. `npm test` builds it first; `npm run build:quick` does so alone.
import { type ChildProcess, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunOptions {
  readonly cwd?: string;
  /** Added to this process's own. */
  readonly env?: Record<string, string>;
}

/** Starts any program. The promise, which never rejects for its status, has the process as `child`. */
export function run(program: string, args: readonly string[], { cwd, env }: RunOptions = {}) {
  const child: ChildProcess = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const outcome = new Promise<Outcome>((resolve, reject) => {
    child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
  });
  return Object.assign(outcome, { child });
}

/** Runs `kinora`. A string is split at its spaces. */
export function kinora(args: string | readonly string[], options: RunOptions = {}) {
  // Node spends longer reading extra certificates than Kinora takes to start, and Kinora uses none.
  const env = { NODE_EXTRA_CA_CERTS: '', ...options.env };
  return run(process.execPath, [CLI, ...(typeof args === 'string' ? args.split(' ') : args)], { ...options, env });
}

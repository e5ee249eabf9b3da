// The programs that Kinora is measured against. They need Linux; three.js needs Chromium, Mesa and ffmpeg.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { processTree } from './process-tree.mjs';
import { scratchFile } from './report.ts';

export const THREE_NEEDS = 'apt-get install chromium ffmpeg libegl1 libegl-mesa0 libgl1-mesa-dri';
const MEMORY_POLL_MS = 500;

function onPath(program: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export function chromiumPath(): string | undefined {
  return process.env.CHROMIUM ?? onPath('chromium');
}

export function hasThree(): boolean {
  return process.platform === 'linux' && Boolean(chromiumPath() && onPath('ffmpeg'));
}

interface ThreeRun {
  readonly cpu_ms: number;
  readonly cpu_s: number;
  readonly wall_s: number;
  /** Memory that its processes share is counted once. */
  readonly peakMegabytes: number;
}

async function three(scene: string, ...flags: string[]): Promise<ThreeRun> {
  const args = ['bench/peers/three.mjs', scene, '--gl', 'llvmpipe', ...flags];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  let peakMegabytes = 0;
  const poll = setInterval(() => {
    const now = processTree(child.pid ?? -1).reduce((sum, each) => sum + each.megabytes('smaps_rollup', 'Pss'), 0);
    peakMegabytes = Math.max(peakMegabytes, now);
  }, MEMORY_POLL_MS);
  const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  clearInterval(poll);
  if (status !== 0) throw new Error(`three.js did not draw ${scene}. It needs: ${THREE_NEEDS}`);
  return { ...JSON.parse(output.join('')), peakMegabytes };
}

/** three.js's CPU seconds for a frame. Each scene is measured once in a run. */
export async function threeFrameCost(scene: string): Promise<number> {
  const kept = scratchFile(`three-${scene}.txt`);
  if (!existsSync(kept)) writeFileSync(kept, String((await three(scene, '--frames', '30')).cpu_ms / 1000));
  return Number(readFileSync(kept, 'utf8'));
}

/** three.js from the start of its process to a finished mp4 of 60 frames. */
export async function threeJob(scene: string): Promise<{ cpuSeconds: number; seconds: number; peakMegabytes: number }> {
  const { cpu_s, wall_s, peakMegabytes } = await three(scene, '--out', scratchFile(`three-${scene}.mp4`));
  return { cpuSeconds: cpu_s, seconds: wall_s, peakMegabytes };
}

/** Manim's CPU seconds for a frame of wave, if MANIM_PYTHON names a Python that has it or `manim` is on the PATH. */
export function manimFrameCost(): number | undefined {
  const manim = onPath('manim');
  const python = process.env.MANIM_PYTHON ?? (manim && join(dirname(realpathSync(manim)), 'python'));
  if (!python) return undefined;
  const { status, stdout, stderr, error } = spawnSync(python, ['bench/peers/manim_wave.py'], { encoding: 'utf8' });
  if (status !== 0) throw new Error(`Manim did not draw wave: ${error ?? stderr}`);
  return JSON.parse(stdout.trim().split('\n').at(-1) ?? '').cpu_ms / 1000;
}

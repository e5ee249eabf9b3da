// The ray tracer and POV-Ray on `swarm` at 1920x1080, from a cold start to a PNG: direct light with hard shadows, and
// one ray a pixel but for up to nine where neighbours differ.
import { spawnSync } from 'node:child_process';
import { kinora, median, note, report, sceneFile, scratchFile } from '../harness/index.ts';

const RUNS = [0, 1, 2];

/** POV-Ray's own count leaves out its start and its output, so the shell's is taken. */
function povray(threads: number): { seconds: number; cpuSeconds: number } {
  const flags = ['+W1920', '+H1080', '+A0.3', `+WT${threads}`, '+K1', '-D', `+O${scratchFile('povray.png')}`];
  const start = performance.now();
  const script = ['-c', 'povray "$@" && times', 'sh', 'bench/peers/swarm.pov', ...flags];
  const { status, stdout, stderr } = spawnSync('sh', script, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`POV-Ray failed:\n${stderr}`);
  const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: times.reduce((sum, time) => sum + time) };
}

const hasPovray = spawnSync('povray', ['--version']).status === 0;
if (!hasPovray) note('POV-Ray is left out. On Debian: apt-get install povray');
for (const threads of [1, 2]) {
  const flags = ['--at', '1', '--quality', 'final', '--bounces', '0', '--samples', '8', '--workers', String(threads)];
  const runs = RUNS.map(() => ({
    ours: kinora('render', sceneFile('swarm'), '-o', scratchFile('traced.png'), ...flags),
    theirs: hasPovray ? povray(threads) : undefined,
  }));
  for (const [measure, unit] of [
    ['cpuSeconds', 'CPU s'],
    ['seconds', 's'],
  ] as const) {
    const what = `swarm, ${threads === 1 ? '1 thread' : `${threads} threads`}${unit === 's' ? ', on the clock' : ''}`;
    const ours = median(runs.map((run) => run.ours[measure]));
    report(`${what}: Kinora`, ours, unit);
    if (!hasPovray) continue;
    const theirs = median(runs.map((run) => run.theirs?.[measure] ?? 0));
    report(`${what}: POV-Ray`, theirs, unit);
    report(`${what}: POV-Ray over Kinora`, theirs / ours, 'times', unit === 's' ? {} : { atLeast: 2 });
  }
}

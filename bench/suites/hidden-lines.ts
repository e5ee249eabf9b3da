// Hidden-line drawings at 1920x1080: one mesh of 100,000 triangles, and 2,000 spheres of 700,000 in all.
import { median, report, runProgram, sceneFile, yardstick } from '../harness/index.ts';

interface Costs {
  readonly first: number;
  readonly later: number;
}

/** The medians over some fresh processes. */
function costsOf(scene: string, processes: number): Costs {
  const input = { film: sceneFile(scene), frames: 7 };
  const runs = Array.from(
    { length: processes },
    (): Costs => JSON.parse(runProgram('bench/programs/hidden-lines.ts', input).stdout),
  );
  return { first: median(runs.map(({ first }) => first)), later: median(runs.map(({ later }) => later)) };
}

const T = await yardstick();
const knot = costsOf('knot', 7);
report('hidden lines of knot, cold', knot.first, 'CPU s');
report('hidden lines of knot, cold, in CPU time', knot.first / T, 'T', { atMost: 2 });
report('hidden lines of knot, each later frame', knot.later / T, 'T');
const swarm = costsOf('swarm', 1);
report('hidden lines of swarm, cold', swarm.first / T, 'T');
report('hidden lines of swarm, each later frame', swarm.later / T, 'T');

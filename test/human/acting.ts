import { person } from 'kinora/human';
import { performerAt } from '../../src/human/tasks/performer.ts';
import * as vec from '../../src/math/vec3.ts';
import { open } from '../scene/support.ts';

/** Opens a film of one person, whom `direct` gives tasks. What it returns is kept as `made`. */
export async function act(direct, options = {}, filmOptions = {}, takeOptions = {}) {
  const scene = {};
  const build = async (stage) => {
    scene.pat = stage.add(person({ sex: 'male', ...options }).named('pat'));
    scene.made = await direct(stage, scene.pat);
  };
  const take = await open(build, filmOptions, takeOptions);
  const { pat, made } = scene;
  return {
    take,
    pat,
    made,
    where: (part, t) => pat.part(part).position.at(t),
    poseAt: (t) => performerAt(pat.placed).poseAt(t),
  };
}

export const times = (from, to, rate = 60) =>
  Array.from({ length: Math.floor((to - from) * rate) + 1 }, (_, i) => from + i / rate);

/** The fastest that any of the body's ends and middles goes, in metres a second. A jump shows as a great speed. */
export function topSpeed(pat, duration, rate = 120) {
  const parts = [
    'pelvis',
    'crown',
    ...['left', 'right'].flatMap((side) => ['Elbow', 'Fingertip', 'Knee', 'Heel'].map((end) => side + end)),
  ];
  const signals = parts.map((part) => pat.part(part).position);
  let [top, before] = [{ speed: 0 }];
  for (const t of times(0, duration, rate)) {
    const now = signals.map((signal) => signal.at(t));
    for (const [i, point] of now.entries()) {
      const speed = before ? rate * vec.distance(point, before[i]) : 0;
      if (speed > top.speed) top = { speed, part: parts[i], t };
    }
    before = now;
  }
  return top;
}

/** The furthest that the feet move along the floor, in all, while they touch it; and their lowest point. */
export function footwork(pat, duration) {
  const points = ['left', 'right'].flatMap((side) => ['Heel', 'Toetip'].map((end) => pat.part(side + end).position));
  const slides = points.map(() => 0);
  let [lowest, before] = [0];
  for (const t of times(0, duration)) {
    const now = points.map((point) => point.at(t));
    for (const [i, [x, y, z]] of now.entries()) {
      lowest = Math.min(lowest, y);
      if (before && Math.max(y, before[i][1]) < 1e-4) slides[i] += Math.hypot(x - before[i][0], z - before[i][2]);
    }
    before = now;
  }
  return { slide: Math.max(...slides), lowest };
}

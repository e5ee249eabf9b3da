// A frame of wave, in Kinora and in Manim Community's Cairo renderer.
import { frameCost, note, report, sceneFile } from '../harness/index.ts';
import { manimFrameCost } from '../harness/peers.ts';

const theirs = manimFrameCost();
if (theirs === undefined) {
  note('Manim is left out: put `manim` on the PATH, or name a Python that has it in MANIM_PYTHON');
} else {
  report('wave: a frame, Manim', 1000 * theirs, 'CPU ms');
  report('wave: a frame, Manim over Kinora', theirs / frameCost(sceneFile('wave')), 'times', { atLeast: 60 });
}

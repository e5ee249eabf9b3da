import { load } from 'kinora/node';
import { expect, it } from 'vitest';
import star from '../../examples/stellated-dodecahedron.ts';

const take = await load(star);
const cameraAt = (frame) => take.at(frame / take.fps).views[0].camera.matrix.map((value) => value.toFixed(9) * 1 + 0);

it('holds its first and last of 240 pictures for 24 frames more', () => {
  expect(take.duration * take.fps).toBe(288);
  expect(cameraAt(24)).toEqual(cameraAt(0));
  expect(cameraAt(25)).not.toEqual(cameraAt(24));
  expect(cameraAt(263)).not.toEqual(cameraAt(262));
  expect(cameraAt(287)).toEqual(cameraAt(263));
});

it("has the corners that are legible in the paper's table", () => {
  const { positions } = take.at(0).views[0].items[0].geometry;
  const xs = new Set(positions.filter((_, i) => i % 3 === 0).map((x) => Math.abs(x).toFixed(4)));
  expect([...xs].sort()).toEqual([0, 0.1056, 0.1708, 0.2764, 0.3416, 0.4472, 0.5528, 0.7236, 0.8944]);
});

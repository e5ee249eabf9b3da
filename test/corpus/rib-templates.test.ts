import { sample } from 'kinora/node';
import { expect, it } from 'vitest';
import { near } from '../scene/support.ts';
import { folderWith } from '../support/folder.ts';
import { shared } from '../support/shared.ts';

it('rolls the ball of rball.rib', async () => {
  const folder = folderWith();
  await folder.kinora(['rib', 'expand', '145', shared('conformance/rib/rball.rib'), '-72']);
  expect(folder.list()).toHaveLength(145);
  for (const [frame, position] of Object.entries({ '001': [-4.5, -2, 0], '073': [0, 0, 0], 145: [4.5, 2, 0] }))
    expect((await sample(folder.path(`rball${frame}.rib`)))[0].objects.ball.position).toEqual(near(position));
});

it('grows the cylinder of grow.rib into its ring by the least travel', async () => {
  const folder = folderWith();
  await folder.kinora(['rib', 'expand', '5', shared('conformance/rib/grow.rib')]);
  const samples = await Promise.all(folder.list().map((name) => sample(folder.path(name))));
  const corners = samples.map(([{ objects }]) => objects.shape.bounds[1]);
  expect([corners[0], corners[4]]).toEqual(
    near(
      [
        [1, 1, 1],
        [2.5, 2.5, 0.5],
      ],
      2,
    ),
  );
  for (const [x, y, z] of corners.slice(1, 4))
    expect([x > 1 && x < 2.5, y > 1 && y < 2.5, z > 0.5 && z < 1]).toEqual([true, true, true]);
});

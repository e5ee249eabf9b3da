import { film, trail } from 'kinora';
import { load } from 'kinora/node';
import { field, massPoint } from 'kinora/physics';
import { expect, test } from 'vitest';

/** How often a force is asked for, in a second of a film in which a mass leaves so many trails. */
async function forcesAskedFor(trails: number): Promise<number> {
  let asked = 0;
  const take = await load(
    film({ duration: 1 }, (stage) => {
      const pull = field(({ position: [x, y] }) => {
        asked++;
        return [-9 * x, -9 * y, 0];
      });
      const mass = stage.add(massPoint({ at: [1, 0, 0], velocity: [0, 3, 0], radius: 0.1 }));
      stage.camera({ at: [0, 0, 5], lookAt: [0, 0, 0] });
      stage.add(pull, ...Array.from({ length: trails }, () => trail(mass)));
    }),
  );
  for (let frame = 0; frame < 30; frame++) take.at(frame / 30);
  return asked;
}

test('many trails of one simulation do not each run it again', async () => {
  expect(await forcesAskedFor(20)).toBeLessThan(1.5 * (await forcesAskedFor(1)));
});

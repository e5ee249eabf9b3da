import { box, lamp, sphere } from 'kinora';
import { expect, it } from 'vitest';
import { itemsAt, open } from './support.ts';

it('lets the light of a lamp out of a glowing shape, and of no other', async () => {
  const [star, bulb] = [sphere().material({ unlit: true }), sphere({ radius: 2 }).material({ emissive: 'gold' })];
  const take = await open((stage) => stage.add(lamp(), star, bulb, star.move([5, 0, 0]), box({ size: 20 })));
  expect(itemsAt(take, 0).map(({ material }) => material.shadows)).toEqual([false, false, true, true]);
});

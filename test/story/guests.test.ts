import { load } from 'kinora/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';

const FILM = `import { box, film, group, sphere } from 'kinora';
export default film({ duration: 2 }, (stage) => {
  stage.camera({ at: [0, 0, 5] });
  stage.add(group(sphere().move([1, 0, 0]).named('wheel')).move([0, 2, 0]).named('cart'));
  stage.add(box());
  stage.add(box().move([0, 0, -3]));
});`;
const open = (script: string) => load(folderWith({ 'cart.ts': FILM, 'cart.story': script }).path('cart.story'));

test('a script changes the objects of a film that it runs, named or not', async () => {
  const take = await open(`VAR GUEST wheel, crate;
    AT 0: RUN "cart.ts"; wheel set name "cart/wheel" position [3, 0, 0]; crate set name "box 2";
          crate moves by [2, 0, 0] LASTS 2 ease "linear";`);
  const { objects } = take.sample(1);
  expect(take.duration).toBe(2);
  expect(objects['cart#1/cart/wheel'].position).toEqual([3, 2, 0]);
  expect(objects.crate.position).toEqual([1, 0, -3]);
});

test('a guest that is not there is told of, with the nearest name', async () => {
  await expect(open('VAR GUEST kart; AT 0: RUN "cart.ts"; kart disappears;')).rejects.toMatchObject({
    message: expect.stringContaining('"kart"'),
    remedy: expect.stringContaining('"cart"'),
  });
});

test("a camera that follows the script's first RUN replaces that film's", async () => {
  const take = await open('VAR CAMERA eye; AT 0: RUN "cart.ts"; eye set position [0, 0, 9];');
  expect(take.at(1).views[0].camera.matrix[14]).toBe(9);
});

test('a guest who is a person can be told to reach', async () => {
  const folder = folderWith({
    'pat.ts': `import { film } from 'kinora'; import { person } from 'kinora/human';
      export default film({ duration: 2 }, (stage) => { stage.add(person({ look: 'stick' }).named('pat')); });`,
    'pat.story': 'VAR GUEST pat; AT 0: RUN "pat.ts"; pat reaches target [-0.2, 1.3, 0.5] LASTS 1;',
  });
  const { position } = (await load(folder.path('pat.story'))).sample(1).objects['pat#1/pat/rightFingertip'];
  expect(position).toEqual([-0.2, 1.3, 0.5].map((part) => expect.closeTo(part, 3)));
});

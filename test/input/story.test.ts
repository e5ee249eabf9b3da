import { expect, it } from 'vitest';
import { flattenFile } from '../../src/jobs/story-flatten.ts';
import { errorsOf, open } from '../story/play.ts';
import { near, placeOf, straight, valuesAt, viewer } from './support.ts';

const EYE = 'eye set position [0, 0, 10] height 10;';

const COUNTER = `SCRIPT Counter LASTS 9;
  VAR SPHERE ball, pip; BUTTON more; KEYS keys; TEXT note; SLIDER size; REAL n := 1; STRING word;
  AT 0: size set value 0.5 min 0.1 max 2; ball set radius size.value; pip set radius 0.1; note set text "hi"; n := n + 1;
  AT more: n := n * 2;
    ball set x ball.x + n LASTS 1;
    pip spawns position [n, 3, 0];
    IF n > 4 THEN note set y 2; note appears; ENDIF;
  AT keys.released: LOOP EXIT IF keys.waiting = 0; keys takes; word := word + keys.key; ENDLOOP; note set text word;`;

async function expectToCount(take) {
  const me = viewer(take);
  await me.send(1, 'more', true);
  await me.send(2, 'size', 2);
  await me.send(3, 'more', true);
  for (const [key, down] of [
    ['o', true],
    ['k', true],
    ['o', false],
  ])
    await me.send(5, '@key', { key, down });
  expect(take.errors).toEqual([]);
  expect(take.sample(2.5).objects).toMatchObject({
    ball: {
      bounds: [
        [2, -2, -2],
        [6, 2, 2],
      ],
    },
    note: { visible: false },
    pip: { visible: false },
    'pip#2': { visible: true, position: [4, 3, 0] },
  });
  expect(take.sample(4).objects).toMatchObject({
    ball: { position: [12, 0, 0] },
    note: { visible: true, position: [0, 2, 0] },
  });
  expect(take.at(5).views[0].items.flatMap(({ geometry }) => geometry.text ?? [])).toEqual(['ok']);
}

it('carries out the sentences of a handler at each event, with the variables of its script', async () => {
  await expectToCount((await open(COUNTER)).take);
});

it('keeps handlers in a cyberscript', async () => {
  const { folder } = await open(COUNTER);
  await expectToCount((await open(await flattenFile(folder.path('main.story'), {}))).take);
});

it('drags through a constraint that a handler asserts and retracts', async () => {
  const { take } = await open(`VAR SPHERE a, b; CAMERA eye; CONSTRAINT tie; MANIPULATOR hand; BUTTON join, part;
    AT 0: ${EYE} b set position [3, 0, 0]; hand set object a; tie set left b.position right a.position + [3, 0, 0];
    AT join: tie appears;
    AT part: tie disappears;`);
  const me = viewer(take);
  await me.send(0.5, 'join', true);
  await me.drag(1, 1.2, straight([0, 0, 1], [0, 2, 1]));
  await me.send(2, 'part', true);
  await me.drag(3, 3.2, straight([0, 2, 1], [-1, 0, 1]));
  expect(take.errors).toEqual([]);
  expect(['a', 'b'].map((name) => placeOf(take, name, 4))).toEqual(
    near(
      [
        [-1, 0, 0],
        [3, 2, 0],
      ],
      8,
    ),
  );
});

it('measures a sketch, tells a pick, and pauses', async () => {
  const { take } = await open(`VAR SKETCH pad; CAMERA eye; WATCH area, x; BOX tile; PICK touch; PRESENTER host;
    AT 0: ${EYE} area set value pad.area; tile set position [-4, 0, 0]; touch set object tile; x set value touch.point.x;
    AT 2: host pauses;
    AT touch: pad clears;`);
  const me = viewer(take);
  await me.drag(0, 1, (share) => [2 * Math.cos(2 * Math.PI * share), 2 * Math.sin(2 * Math.PI * share), 0]);
  await me.click(2, [-4.25, 0, 0.5]);
  expect(valuesAt(take, 1.5).area).toBeCloseTo(30 * 4 * Math.sin(Math.PI / 30), 9);
  expect(valuesAt(take, 2)).toEqual({ area: 0, x: near(-4.25) });
  expect(take.pauses).toEqual([2]);
});

it('couples and decouples in handlers, also what a timed sentence coupled, and keeps the other coordinates going', async () => {
  const { take } = await open(
    `SCRIPT Guided LASTS 20; VAR SPHERE a, b; ANIREAL_VAL rise, drift, swell; SPLINE_VAL path; BUTTON go, halt, jump; WATCH r;
    AT 0: b set radius 1; rise couple OBJECT a KEY "y" ANI 2 * TIME; r set value b.radius;
    AT go: drift couple OBJECT a KEY "x" ANI TIME * TIME; path couple OBJECT b SPLINE "line.csv";
      swell couple OBJECT b KEY "radius" ANI TIME;
    AT halt: rise decouple;
    AT jump: a set x 0;`,
    { 'line.csv': 't,x,y,z\n0,0,0,0\n5,5,0,0\n10,10,0,0\n' },
  );
  const me = viewer(take);
  for (const [i, button] of ['go', 'halt', 'jump'].entries()) await me.send(1 + 2 * i, button, true);
  expect(take.errors).toEqual([]);
  expect([0.5, 2, 4, 6].map((t) => placeOf(take, 'a', t))).toEqual(
    near([
      [0, 1, 0],
      [4, 4, 0],
      [16, 6, 0],
      [36, 6, 0],
    ]),
  );
  expect([placeOf(take, 'b', 4), valuesAt(take, 4).r]).toEqual(near([[3, 0, 0], 4]));
  expect(take.warnings).toMatchObject([{ message: expect.stringContaining("which 'drift' is coupled to") }]);
});

it('cuts to cameras in handlers, between the cuts that have times', async () => {
  const { take } = await open(`SCRIPT Cuts LASTS 9; VAR CAMERA front, side, top; BUTTON toSide, toTop;
    AT 0: front set position [0, 0, 5]; front appears; side set position [5, 0, 0]; top set position [0, 5, 1];
    AT 3: front appears;
    AT 6: top appears;
    AT toSide: side appears;
    AT toTop: top appears;`);
  const me = viewer(take);
  for (const [i, button] of ['toSide', 'toTop', 'toSide'].entries()) await me.send([1, 2, 4][i], button, true);
  const eyes = [0.5, 1.5, 2.5, 3.5, 4.5, 6.5, 0.5].map((t) =>
    [...take.at(t).views[0].camera.matrix].slice(12, 15).join(),
  );
  expect(take.errors).toEqual([]);
  expect(eyes).toEqual(['0,0,5', '5,0,0', '0,5,1', '0,0,5', '5,0,0', '0,5,1', '0,0,5']);
});

it('gives a slider its first value from --set', async () => {
  const { take } = await open('VAR SLIDER k; AT 0: k set value 1 max 5;', {}, { k: '3' });
  expect(take.read('k', 0)).toBe(3);
});

it('refuses what a handler cannot do, before anything runs', async () => {
  const text = 'VAR BUTTON go; BOX b; AT go.presed: b set edges TRUE; RUN "main";';
  expect(await errorsOf(text)).toEqual([
    expect.stringMatching(/no event 'presed'.*pressed/),
    expect.stringContaining("A handler cannot change 'edges'."),
    expect.stringContaining('A handler cannot RUN a subscript.'),
  ]);
});

import { box, film, group, image, instances, polyhedron, signal, sphere, surface, variable } from 'kinora';
import { expect, it } from 'vitest';
import { openTake } from '../../src/scene/open-take.ts';
import { failureOf } from '../support/failure.ts';
import { open } from './support.ts';

const slow = film(async () => undefined);
const endless = film((stage) => stage.run(endless));

it.each([
  ['option', (stage) => stage.add(sphere({ raduis: 1 })), /unknown option "raduis".*Did you mean "radius"/],
  ['colour', (stage) => stage.add(sphere().color('tomatoe')), /unknown colour.*Did you mean "tomato"/],
  ['hex colour', (stage) => stage.add(sphere().color('ff0000')), /Did you mean "#ff0000"/],
  ['material', (stage) => stage.add(sphere().material({ roughnes: 1 })), /Did you mean "roughness"/],
  ['ease', (stage) => stage.play(variable(0).to(1, { ease: 'inout' })), /Did you mean "in-out"/],
  ['target', (stage) => stage.add(sphere()).to({ postion: [0, 0, 0] }), /Did you mean "position"/],
  ['part', (stage) => stage.add(group(box().named('wheel'))).part('whel'), /Did you mean "wheel"/],
  ['camera', (stage) => stage.camera({ lookat: [0, 0, 0] }), /Did you mean "lookAt"/],
  ['bare number', (stage) => stage.add(sphere(2)), /expected options in braces/],
  ['fixed NaN', (stage) => stage.add(sphere().move([0, Number.NaN, 0])), /position must be three finite numbers/],
  [
    'moving NaN',
    (stage) =>
      stage.add(
        sphere()
          .move((t) => [Math.sqrt(0.5 - t), 0, 0])
          .named('ball'),
      ),
    /"ball" at t = \d.*NaN/,
  ],
  ['NaN copy', (stage) => stage.add(instances(box(), { count: 3, position: (i) => [1 / (i - 2), 0, 0] })), /copy 2/],
  ['thrown error', (stage) => stage.add(surface(() => JSON.parse('{')).named('sheet')), /"sheet" at t = .*SyntaxError/],
  ['face', (stage) => stage.add(polyhedron({ points: [[0, 0, 0]], faces: [[0, 1, 2]] })), /numbered from 0 to 0/],
  ['signal as a number', (stage) => stage.add(sphere().move([variable(1) * 2, 0, 0])), /used as if it were a number/],
  ['change of kind', (stage) => stage.play(variable(1).to([1, 2, 3])), /Cannot blend 1 into \[1, 2, 3\]/],
  ['node played', (stage) => stage.play(sphere()), /must be an animation/],
  ['node removed', (stage) => stage.remove(sphere()), /must be a handle/],
  ['missing await', (stage) => [stage.run(slow), stage.wait(1)], /await stage.run/],
  ['unawaited file', (stage) => stage.add(box().material({ texture: image('a.png') })), /is an await missing/],
  ['recursion', (stage) => stage.run(endless), /more than 100 deep/],
  ['late use', (stage) => stage.add(sphere().move(() => stage.wait(1))), /after its film was built/],
  ['blind camera', (stage) => stage.camera({ at: [0, 0, 0] }), /stands at the point that it looks at/],
  ['huge surface', (stage) => stage.add(surface((u, v) => [u, v, 0], { steps: 1e5 })), /at most 20,000,000/],
])('a bad %s is explained at its line', async (_, build, expected) => {
  const error = await failureOf(async () => (await open(build)).at(1));
  expect(`${error.message} ${error.remedy}`).toMatch(expected);
  expect(error.location.file).toMatch(/mistakes\.test\.ts$/);
});

it('warns of an animation that is never played', async () => {
  const { warnings } = await open((stage) => {
    const ball = stage.add(sphere());
    stage.play(ball.to({ scale: 2 }));
    ball.set({ color: 'red' });
  });
  expect(warnings).toMatchObject([
    { message: expect.stringMatching(/never played/), location: { file: expect.stringMatching(/mistakes/) } },
  ]);
});

it('refuses a cycle through functions', async () => {
  const take = await open((stage) => {
    const ahead = signal((t) => ball.position.at(t));
    const ball = stage.add(sphere().move(ahead));
  });
  expect(() => take.at(0)).toThrow(/depends on its own value/);
});

it('refuses an unknown or unreadable parameter, and a slider out of range', async () => {
  const build = (stage) => [stage.param('count', 1), stage.slider('k', 1, { min: 0, max: 2 })];
  expect((await failureOf(() => open(build, {}, { params: { cuont: '2' } }))).remedy).toBe('Did you mean "count"?');
  await expect(open(build, {}, { params: { count: 'many' } })).rejects.toThrow(/"count" must be a number/);
  await expect(open(build, {}, { params: { k: '3' } })).rejects.toThrow(/from 0 to 2/);
});

it('refuses a variable that two takes would share', async () => {
  const outside = variable(0);
  const subject = film((stage) => stage.play(outside.to(1)));
  await openTake(subject);
  await expect(openTake(subject)).rejects.toThrow(/belongs to another take/);
});

it('refuses sizes past 16384', () => {
  expect(() => film({ size: [16_385, 10] }, () => undefined)).toThrow(/from 1 to 16,384/);
});

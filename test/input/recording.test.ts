import { expect, it } from 'vitest';
import { readRecording, writeRecording } from '../../src/scene/input/recording.ts';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';

const FILM = `import { film } from 'kinora';
import { gravity, massPoint, spring } from 'kinora/physics';
export default film({ duration: 0.5, size: [64, 48], fps: 10 }, (stage) => {
  stage.camera({ at: [0, 0, 10], height: 6 });
  stage.add(gravity());
  const stiffness = stage.slider('stiffness', stage.param('first', 20), { min: 1, max: 99 });
  stage.watch('name', stage.field('name'));
  stage.button('add').on(() => {
    const ball = stage.add(massPoint({ radius: 0.5 }).named('ball'));
    stage.add(spring([0, 2, 0], ball, { stiffness }));
    stage.drag(ball);
  });
});`;

const ray = (x) => [x, 0, 10, 0, 0, -1];
const inputsOf = (...rows) =>
  rows.map(([time, target, value], sequence) => ({ time, source: 'a.b: c', sequence, target, value }));
const INPUTS = inputsOf(
  [0.1, 'add', true],
  [0.15, '@pointer', { phase: 'down', ray: ray(0), hit: { node: 'gone', name: 'ball', point: [0, 0, 0.5] } }],
  [0.2 + 1e-7, '@pointer', { ray: ray(2) }],
  [0.3, 'name', { enter: 'say "hi"\n</script>' }],
  [0.55, '@pointer', { phase: 'up', ray: ray(2) }],
  [0.6, 'stiffness', { hold: 50 }],
);
const RECORDING = writeRecording({ film: 'toy.ts', duration: 1, params: { first: 30 }, inputs: INPUTS });

it('is sampled and rendered by any number of workers, and as its cyberscript', async () => {
  const folder = folderWith({ 'toy.ts': FILM, 'take.json': `\uFEFF${RECORDING.replaceAll('\n', '\r\n')}` });
  const sample = async (args) => JSON.parse((await folder.kinora(`sample ${args} --at 0.5,end`)).stdout);
  const samples = await sample('toy.ts --input take.json');
  expect(samples[0].objects.ball.position[0]).toBeCloseTo(1.9, 0);
  expect(samples[1]).toMatchObject({ t: 1, values: { name: 'say "hi"\n</script>' } });

  expect((await folder.kinora('story flatten toy.ts --input take.json -o replay.story')).stderr).toBe('');
  const replayed = await sample('replay.story');
  expect(replayed.map(({ objects, values }) => [objects.ball, values])).toEqual(
    samples.map(({ objects, values }) => [objects.ball, values]),
  );

  for (const workers of [1, 3])
    await folder.kinora(`render toy.ts --input take.json -o ${workers}-%d.png --workers ${workers}`);
  const frames = folder.list().filter((name) => name.startsWith('1-'));
  expect(frames).toHaveLength(10);
  for (const name of frames) expect(folder.read(name.replace('1-', '3-'))).toEqual(folder.read(name));
});

it('says which inputs do not match another film', async () => {
  const inputs = inputsOf(
    [1, 'stifness', 5],
    [2, 'stifness', 6],
    [3, 'stiffness', 500],
    [4, '@key', { key: 'a', down: true }],
    [5, 'add', true],
  );
  const folder = folderWith({ 'toy.ts': FILM, 'take.json': writeRecording({ film: 'other.ts', inputs }) });
  const { status, stderr } = await folder.kinora('sample toy.ts --input take.json');
  expect(status).toBe(1);
  expect(stderr).toContain('4 of its 5 inputs do not match');
  expect(stderr).toMatch(/t = 1, and 1 more: .*"stifness".*Did you mean "stiffness"/);
  expect(stderr).toMatch(/t = 3: .*from 1 to 99.*\n.*t = 4: .*no keys/);
  expect(stderr).toContain('recorded with other.ts');
});

it.each([
  [RECORDING.replace('"version":1', '"version":2'), /version 2/, undefined],
  [RECORDING.slice(0, -20), /not whole JSON/, expect.anything()],
  ['[]', /not a recording/, undefined],
  [RECORDING.replace('"time":0.3', '"time":-1'), /Input 4: time/, 5],
  [RECORDING.replace('[2,0,10,0,0,-1]', '[2,0,10,0,0,0]'), /Input 3: value.ray/, 4],
])('refuses a broken file: %#', async (text, message, line) => {
  const error = await failureOf(() => readRecording(text, 'take.json'));
  expect(error.message).toMatch(message);
  expect(error.location).toEqual({ file: 'take.json', line });
});

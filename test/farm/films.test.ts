// Whatever a film is made of, a worker that cannot see its folder draws what this machine does.
import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/output/png.ts';
import { project, testFarm } from './support.ts';

const FILES = {
  'film.ts': `import { box, film, image, model, ode, sphere } from 'kinora';
    import { floor, gravity, rigid } from 'kinora/physics';
    import { readFileSync } from 'node:fs';
    import { tint } from 'tints';
    import { radius } from './parts/sizes.ts';
    const side = Number(readFileSync(new URL('side.txt', import.meta.url), 'utf8'));
    export default film({ duration: 1.2, fps: 10 }, async (stage) => {
      const lift = stage.slider('lift', 0, { min: 0, max: 2 });
      const y = ode({ initial: [1, 1, 1], rate: ([a, b, c]) => [10 * (b - a), a * (28 - c) - b, a * b - (8 / 3) * c] });
      stage.add(sphere({ radius }).move((t) => [y.at(t)[0] / 10, lift.at(t), 0]).color(tint));
      stage.add(box({ size: side }).material({ texture: await image('dots.png') }).move([0, -1, 0]));
      stage.add(await model('parts/wedge.obj'));
      stage.add(rigid(box({ size: 0.3 }).rotate([1, 0, 1], 0.5), { at: [-1, 1, 0], bounce: 0.8 }), floor(), gravity());
      await stage.run('parts/inner.ts');
    });`,
  'parts/inner.ts': `import { film, cone } from 'kinora'; export default film((stage) => { stage.add(cone().move([2, 0, 0])); });`,
  'parts/sizes.ts': 'export const radius = 0.4;',
  'parts/wedge.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n',
  'side.txt': '0.7',
  'dots.png': encodePng(Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255), { size: [2, 1], alpha: false }),
  'node_modules/tints/package.json': '{ "name": "tints", "dependencies": { "@paint/names": "1" } }',
  'node_modules/tints/index.js': "exports.tint = require('@paint/names').first;",
  'node_modules/@paint/names/index.js': "exports.first = require('fs').readFileSync(__dirname + '/first.txt', 'utf8');",
  'node_modules/@paint/names/first.txt': 'tomato',
  'take.json': JSON.stringify({
    format: 'kinora-take',
    version: 1,
    duration: 1.2,
    inputs: [{ time: 0.55, source: 'me', sequence: 0, target: 'lift', value: 1.5 }],
  }),
  'film.story': 'SCRIPT Hop LASTS 2; VAR SPHERE ball; AT 0: ball set color "teal" position [2, 1, 0] LASTS 2;',
  'film.rib': `Projection "perspective" "fov" 40
    WorldBegin
    LightSource "distantlight" 1
    Translate 0 0 4
    Surface "bands"
    ReadArchive "parts/ball.rib"
    WorldEnd`,
  'parts/ball.rib': 'Sphere 1 -1 1 360',
  'bands.sl': 'surface bands() { Ci = color(mod(8 * t, 1), s, 0.5); Oi = 1; }',
};

const RENDERS = [
  'film.ts -o f%02d.png --size 64x48 --input take.json --segment 5',
  'film.story -o story.gif --size 64x48 --fps 5',
  'film.rib -o tiles.png --size 24x300 --samples 2',
  'parts/wedge.obj -o m%d.svg --size 64x48 --fps 2 --to 1.5',
];

test('a farm draws every kind of film and output to the byte, with no shared disk', async () => {
  const [folder, farm] = [project(FILES), await testFarm()];
  const env = { KINORA_FARM: farm.url };
  const ids: string[] = [];
  for (const args of RENDERS) {
    expect(await folder.kinora(`render ${args} --workers 1`)).toMatchObject({ status: 0 });
    ids.push((await folder.kinora(`render ${args} --farm --detach`, env)).stdout.trim());
  }
  const made = folder.list().filter((name) => /^(f\d|m\d|story|tiles)/.test(name));
  const expected = made.map((name) => folder.read(name));
  expect(new Set(expected.map(String)).size).toBe(12 + 1 + 1 + 3);

  renameSync(folder.root, `${folder.root}-away`);
  const elsewhere = project({});
  try {
    await farm.worker('far');
    for (const id of ids) expect(await elsewhere.kinora(`jobs fetch ${id}`, env)).toMatchObject({ status: 0 });
  } finally {
    renameSync(`${folder.root}-away`, folder.root);
  }
  expect(made.filter((name, i) => !elsewhere.read(name).equals(expected[i]))).toEqual([]);
  const { jobs } = JSON.parse((await elsewhere.kinora('jobs list --json', env)).stdout);
  expect(jobs[1]).toMatchObject({ id: ids[2], unit: 'tiles', done: 3, total: 3, code: 0 });
}, 400_000);

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load, render } from 'kinora/node';
import { parseRib, writeRib } from 'kinora/rib';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { difference } from '../support/pictures.ts';
import { open, pictureOf, ribFile, world } from './support.ts';

const filmOf = (body: string) =>
  join(
    folderWith({
      'film.ts': `import * as k from 'kinora';
        export default k.film({ size: [160, 120], duration: 0.2, fps: 10 }, (stage) => { ${body} });`,
    }).root,
    'film.ts',
  );

async function written(film: string, name = 'out.rib') {
  const folder = folderWith().root;
  await render(film, join(folder, name));
  return { folder, file: join(folder, name) };
}

const SOLIDS = `stage.add(
  k.sphere({ radius: 0.5 }).color('tomato').move((t) => [1 + t, 0.5, 0.3]).named('ball'),
  k.group(k.cone().move([-1, 0.5, 0]).named('tip'), k.cylinder().scale(0.4).opacity(0.5)).named('a "b"\\n'),
  k.torus().scale(0.5).move([0, 1, -1]).material({ metalness: 1, roughness: 0.3 }),
  k.plane({ size: 5 }));`;
const CHECKS = '{ width: 2, height: 2, pixels: Uint8Array.of(255,0,0,255, 0,255,0,255, 0,0,255,255, 99,99,99,255) }';

test.each([
  ['solids, with automatic lights and camera', SOLIDS],
  [
    'lamps, from an orthographic camera',
    `${SOLIDS} stage.camera({ at: [0.3, 0.2, 0.4], height: 4, roll: 0.3 });
    stage.add(k.lamp({ at: [2, 3, 1], color: 'gold' }), k.spot({ at: [-2, 3, 1] }), k.ambient());`,
  ],
  [
    'lines, points and text',
    `stage.add(k.line([[0, 0, 0], [1, 1, 0], [2, 0, 1]], { width: 4, dash: 'dashed' }),
    k.points([[0, 1, 0], [2, 1, 0]]).stroke({ width: 9 }), k.text('Left').pin('top-left'), k.label('b', { at: [1, 0, 0] }));`,
  ],
  [
    'textures, edges and copies',
    `stage.add(k.box().material({ texture: ${CHECKS} }).edges(),
    k.instances(k.sphere({ radius: 0.2 }), { count: 20, position: (i) => [i / 8, 1, 0], color: (i) => k.hsl(i / 20, 1, 0.5) }));`,
  ],
])('%s give the same picture when read again', async (_, body) => {
  const film = filmOf(body);
  const { file } = await written(film);
  const [before, after] = [await pictureOf(film, { at: 0.1 }), await pictureOf(file, { at: 0.1 })];
  expect((await load(file)).warnings).toEqual([]);
  expect(difference(before.pixels, after.pixels).mean).toBeLessThan(0.3);
});

test('frames are well structured, with names, exact quadrics, and the coordinates of the film', async () => {
  const { file } = await written(filmOf(SOLIDS));
  const names = [...parseRib(readFileSync(file))].map(({ name }) => name);
  const count = (wanted: string) => names.filter((name) => name === wanted).length;
  expect(['FrameBegin', 'WorldEnd', 'Sphere', 'Torus', 'Cylinder', 'PointsPolygons'].map(count)).toEqual(
    Array(6).fill(2),
  );
  const take = await load(file);
  const { objects } = take.sample(0.1);
  expect([take.fps, take.duration, objects.ball.position]).toEqual([10, 0.2, [1.1, 0.5, 0.3]]);
  expect(Object.keys(objects)).toContain('a "b"\n/tip');
});

test('a mesh that stays is defined once more, however many frames there are, but stands alone in numbered files', async () => {
  const film = filmOf('stage.add(k.tube((s) => [s, s * s, 0], { range: [0, 1] }).rotate([0, 1, 0], (t) => t));');
  const take = await load(film);
  const { text } = writeRib([0, 0.1, 0.2, 0.3].map((t) => take.at(t)));
  expect([/PointsPolygons/g, /ObjectInstance/g].map((it) => text.match(it)?.length)).toEqual([2, 3]);
  const { folder } = await written(film, 'f%02d.rib');
  expect(readdirSync(folder)).toEqual(['f00.rib', 'f01.rib']);
  expect((await load(join(folder, 'f01.rib'))).at(0).views[0].items).toHaveLength(1);
});

test('a RIB file keeps its quadrics, its trims and its shaders', async () => {
  const body = `LightSource "distantlight" 1 Surface "oak" "float grain" 3 Atmosphere "fog" "distance" 30
    Translate 0.5 0 0 Rotate 50 1 1 0 Sphere 1 -0.5 0.8 270 Paraboloid 1 0.2 1 90 Cone 1.5 0.3 360 Hyperboloid 1 1 0 1 -1 1 100
    TrimCurve [1] [2] [0 0 1 2 3 3] [0] [3] [4] [0 1 0 0] [0 0 1 0] [1 1 1 1]
    Patch "bilinear" "P" [-2 0 0 -1 0 0 -2 1 0 -1 1 1] "Cs" [1 0 0 0 1 0 0 0 1 1 1 1]
    NuPatch 2 2 [0 0 1 1] 0 1 2 2 [0 0 1 1] 0 1 "P" [-2 -2 0 0 -2 0 -2 0 0 0 0 0]`;
  const { text } = writeRib([(await open(world(body))).at(0)]);
  for (const request of [
    'Sphere 1 -0.5 0.8 270',
    'Paraboloid 1 0.2 1 90',
    'TrimCurve',
    'Surface "oak" "float grain" [3]',
  ])
    expect(text).toContain(request);
  const [before, after] = [await pictureOf(ribFile(world(body))), await pictureOf(ribFile(text))];
  expect(difference(before.pixels, after.pixels).mean).toBeLessThan(0.1);
});

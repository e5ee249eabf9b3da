import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openFilm } from '../../src/jobs/open-film.ts';
import { readRules } from '../../src/morph/options.ts';
import { morphScenes } from '../../src/morph/scenes/film.ts';
import { bringerTo, stillOf } from '../../src/morph/scenes/still.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { kinora } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { differenceOf } from './measures.ts';

const scene = (camera, light, color, shape) => `Format 160 120 1
${camera}
WorldBegin
LightSource ${light}
Color ${color}
Surface "plastic"
AttributeBegin Attribute "identifier" "name" "thing"
${shape}
AttributeEnd
WorldEnd
`;
const FILES = {
  'a.rib': scene(
    'Projection "perspective" "fov" 30 Translate 0 0 6',
    '"distantlight" 1 "intensity" 1',
    '1 0 0',
    'Sphere 1 -1 1 360',
  ),
  'b.rib': scene(
    'Projection "orthographic" Translate 0 0 4 Rotate -120 1 0 0',
    '"pointlight" 1 "from" [1 -3 2] "intensity" 9',
    '0 1 0',
    'Cone 0.9 0.8 360',
  ),
  'c.story': `SCRIPT C background "white"; VAR BOX thing; TEXT title;
    AT 0: thing set size 500; title set text "A box" pin "top-left";`,
};

describe('kinora morph', () => {
  it.each(['b.rib', 'c.story'])(
    'goes from the picture of a RIB file to that of %s, with no pop',
    async (target) => {
      const [{ path }, rasteriser, size] = [folderWith(FILES), await Rasteriser.create(), [160, 120]];
      const frames = [
        (await openFilm(path('a.rib'), {})).take.at(0),
        (await openFilm(path(target), { size })).take.at(0),
      ];
      const [from, to] = frames.map(stillOf);
      const bring = bringerTo(from, to, false);
      const { film } = morphScenes(
        () => from,
        () => bring(to),
        readRules({}, 2),
        { frames: 101, fps: 100, size },
      );
      const { take } = await openFilm(film, {});
      const pixels = (frame) => rasteriser.drawRgba(frame).slice();
      const differences = [0, 0.001, 0.999, 1].map((t) =>
        differenceOf(pixels(take.at(t)), pixels(frames[Math.round(t)])),
      );
      expect(differences).toEqual([
        expect.closeTo(0, 1),
        expect.closeTo(0.49, 0),
        expect.closeTo(0.49, 0),
        expect.closeTo(0, 1),
      ]);
    },
    30_000,
  );

  it('writes RIB frames with exact patches, and explains itself', async () => {
    const { path, root } = folderWith(FILES);
    const { status, stdout } = await kinora('morph a.rib b.rib -o f%d.rib --frames 3 --explain', { cwd: root });
    expect([status, stdout]).toEqual([0, 'thing -> thing: by name, method patches\n']);
    expect([0, 1, 2].map((i) => /Sphere|NuPatch|Cone/.exec(readFileSync(path(`f${i}.rib`), 'utf8'))?.[0])).toEqual([
      'Sphere',
      'NuPatch',
      'Cone',
    ]);
  }, 30_000);

  it('plays the stretches that it is given, and draws the same in two threads as in one', async () => {
    const { path, root } = folderWith({
      'a.story': `SCRIPT A; VAR BOX thing; AT 0: thing set x 4 LASTS 2;`,
      'b.story': `SCRIPT B; VAR BOX thing; AT 0: thing set y 2 LASTS 2;`,
    });
    const command = 'morph a.story b.story --source-at 0..end --target-at end --frames 3 --size 64x48';
    for (const flags of ['-o one%d.png --workers 1', '-o two%d.png --workers 2', '-o half.obj'])
      expect((await kinora(`${command} ${flags}`, { cwd: root })).status).toBe(0);
    expect(readFileSync(path('two1.png'))).toEqual(readFileSync(path('one1.png')));
    const corners = [...readFileSync(path('half.obj'), 'utf8').matchAll(/^v (\S+) (\S+)/gm)];
    expect([1, 2].map((axis) => Math.max(...corners.map((corner) => Number(corner[axis]))))).toEqual([1.5, 1.5]);
  }, 60_000);

  it.each([
    ['--method star', 1, /the target is open.*\n.*"patches"/],
    ['--pair thing', 2, /arm=wing/],
    ['--frames 1', 2, /from 2/],
  ])(
    'refuses %s, and writes nothing',
    async (flags, code, message) => {
      const { path, root } = folderWith(FILES);
      const { status, stderr } = await kinora(`morph a.rib b.rib -o out.rib ${flags}`, { cwd: root });
      expect([status, stderr, existsSync(path('out.rib'))]).toEqual([code, expect.stringMatching(message), false]);
    },
    30_000,
  );
});

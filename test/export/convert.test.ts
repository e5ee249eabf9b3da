import { expect, it } from 'vitest';
import { near } from '../scene/support.ts';
import { folderWith } from '../support/folder.ts';

const FILM = `import { box, film } from 'kinora';
export default film((stage) => stage.add(box({ size: [1, 2, 3] }).move([1, 0, 0])));`;
const probeOf = (file) => `import { film, model } from 'kinora';
export default film(async (stage) => stage.add((await model('${file}')).named('all')));`;

it('takes a model through every format without moving it', async () => {
  const folder = folderWith({ 'a.ts': FILM });
  const files = ['a.ts', 'b.glb', 'c.obj', 'd.ply', 'e.iges', 'f.stl'];
  for (const [i, file] of files.slice(1).entries())
    expect(await folder.kinora(['convert', files[i], file])).toMatchObject({ status: 0 });
  folder.write('probe.ts', probeOf('f.stl'));
  const [{ objects }] = JSON.parse((await folder.kinora('sample probe.ts')).stdout);
  expect(objects.all.bounds).toEqual(
    near(
      [
        [0.5, -1, -1.5],
        [1.5, 1, 1.5],
      ],
      5,
    ),
  );
});

it('points to render for a picture, and keeps its input', async () => {
  const folder = folderWith({ 'a.ts': FILM });
  expect(await folder.kinora('convert a.ts a.png')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('kinora render'),
  });
  await folder.kinora('convert a.ts a.stl');
  expect(await folder.kinora('convert a.stl a.stl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would replace'),
  });
});

// "Render now" must give the very pixels of an export.
import { render } from 'kinora/node';
import { expect, test } from 'vitest';
import { type Order, printsOf } from '../../src/studio/worker/darkroom.ts';
import { open } from '../story/play.ts';
import { difference, readPicture } from '../support/pictures.ts';

const FILM = `SCRIPT Quick fps 10 shutter 0.5;
VAR SPHERE ball; CAMERA eye;
AT 0: eye set position [0, 0, 12]; ball set x -4; ball set x 4 LASTS 0.4;`;

test.each<Order['look']>([{ quality: 'final' }, { style: 'lines', stereo: 'anaglyph' }])(
  'its last picture is that of the command line, with %j',
  async (look) => {
    const [time, size] = [0.1, [160, 90] as const];
    const { take, folder } = await open(FILM);
    const prints = [];
    for await (const print of printsOf(take, { time, size, camera: undefined, look })) prints.push(print);
    await render(folder.path('main.story'), folder.path('a.png'), { ...look, at: time, size, workers: 1 });
    expect(prints.length > 1).toBe(look.quality === 'final');
    expect(difference(prints.at(-1).pixels, (await readPicture(folder.path('a.png'))).pixels).most).toBe(0);
  },
);

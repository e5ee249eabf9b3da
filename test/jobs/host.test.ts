import { createHash } from 'node:crypto';
import { film, tone } from 'kinora';
import { render } from 'kinora/node';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { findFfmpeg } from '../../src/output/ffmpeg/find.ts';
import { folderWith } from '../support/folder.ts';
import { difference } from '../support/pictures.ts';

test('a nested film reads beside itself, and every file is recorded by its hash', async () => {
  const source = `import { film } from 'kinora'; export default film(() => {});`;
  const folder = folderWith({ 'parts/inner.ts': source, 'parts/data.csv': 'a,b' });
  const host = new NodeHost(folder.root);
  const inner = await host.loadFilm('parts/inner.ts');
  expect(await inner.host.list('.')).toEqual(['data.csv', 'inner.ts']);
  expect(await inner.host.read('data.csv')).toEqual(new TextEncoder().encode('a,b'));
  const hash = (text: string) => createHash('sha256').update(text).digest('hex');
  expect(Object.fromEntries(host.assets)).toEqual({
    [folder.path('parts/inner.ts')]: hash(source),
    [folder.path('parts/data.csv')]: hash('a,b'),
  });
  await expect(inner.host.read('dtaa.csv')).rejects.toMatchObject({ remedy: 'Did you mean "data.csv"?' });
});

test('pictures of any depth and colour type become 8-bit RGBA', async () => {
  const host = new NodeHost('.');
  const grey = sharp({ create: { width: 2, height: 1, channels: 3, background: '#808080' } });
  for (const space of ['b-w', 'grey16', 'rgb16']) {
    const { pixels } = await host.decodeImage(await grey.clone().toColourspace(space).png().toBuffer(), 'a.png');
    expect(difference(pixels, [128, 128, 128, 255, 128, 128, 128, 255]).most).toBeLessThanOrEqual(1);
  }
  await expect(host.decodeImage(Uint8Array.of(1, 2, 3), 'a.png')).rejects.toThrow(/Cannot read a\.png as a picture/);
});

test('sound comes back from each format as it went in', async () => {
  const folder = folderWith();
  const host = new NodeHost(folder.root);
  const humming = film({ size: [16, 16], duration: 0.5 }, (stage) => stage.add(tone({ frequency: 200 })));
  const heard = async (name: string) => {
    await render(humming, folder.path(name));
    const { sampleRate, channels } = await host.decodeSound(await host.read(name), name);
    expect([sampleRate, channels.length]).toEqual([48_000, 2]);
    return channels[0].subarray(0, 24_000);
  };
  const plain = await heard('a.wav');
  expect(Math.max(...plain)).toBeGreaterThan(0.05);
  const { samples } = await (await findFfmpeg('read')).decodeSound(folder.path('a.wav'));
  expect(
    difference(
      plain,
      samples.filter((_, i) => i % 2 === 0),
    ).most,
  ).toBe(0);
  // A shift of a millisecond would make this as large as the tone itself.
  for (const name of ['a.mp4', 'a.webm']) expect(difference(await heard(name), plain).mean).toBeLessThan(0.005);
});

test('a playlist is not sound, so a file cannot have others opened', async () => {
  const playlist = new TextEncoder().encode("ffconcat version 1.0\nfile 'a.wav'\n");
  await expect(new NodeHost('.').decodeSound(playlist, 'a.mp3')).rejects.toThrow(/Cannot read a\.mp3 as sound/);
});

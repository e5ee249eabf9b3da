// What the ffmpeg program makes of Kinora's videos, and Kinora's videos made by that program.
import { load } from 'kinora/node';
import { describe, expect, test } from 'vitest';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { ffmpeg, streamsOf } from '../support/ffmpeg.ts';
import { folderWith } from '../support/folder.ts';
import { difference } from '../support/pictures.ts';
import { shared } from '../support/shared.ts';

const PANE = `import { film, plane } from 'kinora';
export default film({ size: [64, 48], duration: 0.5, background: '#3060c0' }, (stage) => {
  stage.camera({ at: [0, 0, 5], lookAt: [0, 0, 0], height: 2 });
  stage.add(plane({ size: 4 }).rotate([1, 0, 0], Math.PI / 2).move([2, 0, 0]).color('#e07030').material({ unlit: true }));
});`;

/** A flash and a click together, at each of some frames' times. */
const slate = (frames: number[], duration: number) => `import { film, tone } from 'kinora';
const times = ${JSON.stringify(frames)}.map((frame) => (frame * 1001) / 30000);
const isOn = (t) => times.some((time) => t >= time - 1e-9 && t < time + 0.02);
export default film({ size: [16, 16], fps: 29.97, duration: ${duration}, background: (t) => (isOn(t) ? 'white' : 'black') }, (stage) => {
  stage.camera({ at: [0, 0, 0.01], lookAt: [0, 0, 0] });
  stage.add(tone({ frequency: 2000, amplitude: (t) => (isOn(t) ? 0.5 : 0) }));
});`;

/** The times at which a list of levels rises past half of its greatest, after a rest. */
function onsets(levels: ArrayLike<number>, rate: number): number[] {
  let greatest = 0;
  for (let i = 0; i < levels.length; i++) greatest = Math.max(greatest, levels[i]);
  const times: number[] = [];
  for (let i = 0; i < levels.length; i++) {
    if (levels[i] > greatest / 2 && i / rate > (times.at(-1) ?? -1) + 0.5) times.push(i / rate);
  }
  return times;
}

function expectInStep(file: string, times: number[]) {
  const flashes = onsets(ffmpeg([file], '-vf scale=1:1 -vsync passthrough -f rawvideo -pix_fmt gray -'), 30000 / 1001);
  const clicks = onsets(new Float32Array(new Uint8Array(ffmpeg([file], '-ac 1 -ar 8000 -f f32le -')).buffer), 8000);
  expect(difference(flashes, times).most).toBeLessThan(1e-6);
  expect(difference(clicks, times).most).toBeLessThan(0.01);
}

describe.each(['embedded', 'ffmpeg'])('with the %s encoder', (encoder) => {
  const env = { KINORA_ENCODER: encoder };

  test.each([
    ['a.mp4', { codec_name: 'h264', profile: 'High', pix_fmt: 'yuv420p' }, [48, 96, 192, 255]],
    ['a.webm', { codec_name: 'vp9', pix_fmt: 'yuv420p' }, [48, 96, 192, 255]],
    ['a.mov --transparent', { codec_name: 'prores', profile: '4444' }, [0, 0, 0, 0]],
  ])('%s is what it should be, and its colours come back', async (output, codec, background) => {
    const folder = folderWith({ 'film.ts': PANE });
    expect((await folder.kinora(`render film.ts -o ${output}`, { env })).status).toBe(0);
    const file = folder.path(output.split(' ')[0]);
    const tags = { color_space: 'bt709', color_primaries: 'bt709', color_transfer: 'bt709', color_range: 'tv' };
    expect(streamsOf(file)).toMatchObject([{ ...codec, ...tags, r_frame_rate: '30/1', nb_read_packets: '15' }]);
    const rgba = ffmpeg([file], '-sws_flags accurate_rnd+full_chroma_int -frames:v 1 -f rawvideo -pix_fmt rgba -');
    const pixel = (x: number) => rgba.subarray(4 * (20 * 64 + x), 4 * (20 * 64 + x + 1));
    expect(difference([...pixel(10), ...pixel(54)], [...background, 224, 112, 48, 255]).most).toBeLessThanOrEqual(3);
  });

  test.each(['a.mp4', 'a.webm'])('sound and picture are in step in %s, with --from', async (name) => {
    const folder = folderWith({ 'film.ts': slate([10, 60, 100], 4) });
    expect((await folder.kinora(`render film.ts -o ${name} --from 1.001`, { env })).status).toBe(0);
    expectInStep(folder.path(name), [1.001, 2.3356666667]);
  });
});

test('sound and picture are still in step after ten minutes at 29.97 frames a second', async () => {
  const frames = [30, 9000, 17_990];
  const folder = folderWith({ 'film.ts': slate(frames, 601) });
  expect((await folder.kinora('render film.ts -o a.mp4')).status).toBe(0);
  expectInStep(
    folder.path('a.mp4'),
    frames.map((frame) => (frame * 1001) / 30000),
  );
}, 300_000);

test.each(['wave', 'swarm', 'knot'])('the default keeps as much of %s as x264 veryfast at crf 18', async (scene) => {
  const folder = folderWith();
  const [film, size] = [shared('scenes', `${scene}.ts`), [960, 540] as const];
  const [ours, exact, theirs] = ['ours.mp4', 'exact.y4m', 'theirs.mp4'].map(folder.path);
  const [take, rasteriser] = [await load(film, { size }), await Rasteriser.create()];
  const frames = Array.from({ length: 60 }, (_, k) => [
    Buffer.from('FRAME\n'),
    Buffer.from(rasteriser.drawYuv(take.at(k / 30))),
  ]);
  folder.write('exact.y4m', Buffer.concat([Buffer.from('YUV4MPEG2 W960 H540 F30:1 C420jpeg\n'), ...frames.flat()]));
  await folder.kinora(['render', film, '--size', size.join('x'), '-o', ours]);
  ffmpeg([exact], `-c:v libx264 -preset veryfast -crf 18 ${theirs}`);
  const mean = (file: string, filter: string, field: RegExp) => {
    const values = [...String(ffmpeg([file, exact], `-lavfi ${filter}=stats_file=- -f null -`)).matchAll(field)];
    expect(values).toHaveLength(60);
    return values.reduce((sum, [, value]) => sum + Number(value), 0) / values.length;
  };
  expect(mean(ours, 'psnr', /psnr_avg:(\S+)/g)).toBeGreaterThan(mean(theirs, 'psnr', /psnr_avg:(\S+)/g));
  expect(mean(ours, 'ssim', /All:(\S+)/g)).toBeGreaterThan(mean(theirs, 'ssim', /All:(\S+)/g));
});

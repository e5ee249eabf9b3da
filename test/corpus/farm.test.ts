// Joined video, as ffprobe and ffmpeg find it: from either encoder, and from a farm whose workers have one each.
import { execFileSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { counter, framesShown, project, testFarm, upTo } from '../farm/support.ts';
import { ffmpeg, streamsOf } from '../support/ffmpeg.ts';
import { freePort } from '../support/redis-server.ts';
import { readVideo } from '../support/video.ts';

vi.setConfig({ testTimeout: 300_000 });

const FILM = counter(40, 'stage.add(tone({ amplitude: (t) => (t < 2.5 ? 0 : 0.5) }));');

function stepsIn(file: string) {
  const args = ['-v', 'error', '-select_streams', 'v', '-show_entries', 'packet=pts_time', '-of', 'json', file];
  const times = JSON.parse(execFileSync('ffprobe', args, { encoding: 'utf8' })).packets.map((it) =>
    Number(it.pts_time),
  );
  return times.slice(1).map((time, i) => time - times[i]);
}

function expectInStep(file: string, frames: number, seconds: number, slack = 2e-6) {
  expect(Number(streamsOf(file)[0].nb_read_packets)).toBe(frames);
  expect(stepsIn(file).filter((step) => Math.abs(step - seconds) > slack)).toEqual([]);
  const sound = ffmpeg([file], '-vn -ac 1 -ar 48000 -f s16le -');
  const onset = upTo(sound.length / 2).find((i) => Math.abs(sound.readInt16LE(2 * i)) > 1000) / 48000;
  expect(Math.abs(onset - 2.5)).toBeLessThan(0.01);
}

test.each(['embedded', 'ffmpeg'])(
  'segments of the %s encoder join evenly, with the sound in step',
  async (KINORA_ENCODER) => {
    const folder = project({ 'film.ts': FILM });
    const render = (args: string) =>
      folder.kinora(`render film.ts --segment 17 --workers 1 ${args}`, { KINORA_ENCODER });
    await render('-o film.mp4 --fps 29.97');
    expectInStep(folder.path('film.mp4'), 120, 1001 / 30000);
    await render('-o film.webm --transparent');
    expectInStep(folder.path('film.webm'), 40, 0.1);
    expect(await readVideo(folder.path('film.webm'))).toMatchObject({ pixelFormat: 'yuva420p' });
  },
);

test("a farm's mp4 is whole, though its workers have different encoders", async () => {
  const [folder, farm] = [project({ 'film.ts': FILM }), await testFarm()];
  await Promise.all(
    ['embedded', 'ffmpeg'].map((KINORA_ENCODER) => farm.worker(KINORA_ENCODER, { KINORA_ENCODER, SLOW: '100' })),
  );
  for (const KINORA_ENCODER of ['embedded', 'ffmpeg']) {
    await folder.kinora(`render film.ts -o film.mp4 --segment 7 --farm ${farm.url}`, { KINORA_ENCODER });
    expectInStep(folder.path('film.mp4'), 40, 0.1);
    expect(framesShown((await readVideo(folder.path('film.mp4'))).frames, 40)).toEqual(upTo(40));
  }
});

test('a farm works over TLS, with the certificates and the password from the environment', async () => {
  const [folder, port] = [project({ 'film.ts': counter(2) }), await freePort()];
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => folder.path(name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=farm -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
  const files = ['--tls-cert-file', cert, '--tls-key-file', key, '--tls-ca-cert-file', cert];
  const farm = await testFarm(['--tls-port', String(port), '--requirepass', 'sesame', ...files]);
  const known = { KINORA_FARM: `rediss://127.0.0.1:${port}`, KINORA_FARM_PASSWORD: 'sesame' };
  expect((await folder.kinora('jobs', known)).stderr).toContain('is not trusted');
  expect((await folder.kinora('jobs', { ...known, KINORA_FARM_CA: cert })).stderr).toContain('KINORA_FARM_CERT');
  const env = { ...known, KINORA_FARM_CA: cert, KINORA_FARM_CERT: cert, KINORA_FARM_KEY: key };
  await farm.worker('only', env);
  expect(await folder.kinora('render film.ts -o f%d.png --farm', env)).toMatchObject({ status: 0 });
  expect(folder.list()).toEqual(expect.arrayContaining(['f0.png', 'f1.png']));
});

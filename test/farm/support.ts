import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { CLI, run } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { startRedis } from '../support/redis-server.ts';

/**
 * A film of 10 frames a second whose grey tells its frame. By the environment of whoever draws it, it logs each frame
 * (LOG), takes its time (SLOW), waits at a frame while a file is there (WAIT_AT, GATE), or kills its process (DIE_AT).
 */
export const counter = (frames: number, more = '') => `import { box, film, rgb, tone } from 'kinora';
const fs = process.getBuiltinModule('fs');
const { LOG, SLOW, WAIT_AT, GATE, DIE_AT, FAIL_AT } = process.env;
const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
function grey(t) {
  const frame = Math.round(10 * t);
  if (frame === Number(FAIL_AT)) throw new Error('The paint ran out.');
  if (LOG) fs.appendFileSync(LOG, frame + '\\n');
  if (SLOW) pause(Number(SLOW));
  while (frame === Number(WAIT_AT) && fs.existsSync(GATE)) pause(50);
  if (frame === Number(DIE_AT)) process.kill(process.pid, 'SIGKILL');
  return rgb(frame / ${frames}, frame / ${frames}, frame / ${frames});
}
export default film({ duration: ${frames / 10}, fps: 10, size: [32, 32] }, (stage) => {
  stage.camera({ at: [0, 0, 5], lookAt: [0, 0, 0], height: 1 });
  stage.add(box({ size: 2 }).color(grey).material({ unlit: true }));
  ${more}
});`;

export const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);

/** The frame that each picture of such a film shows. */
export const framesShown = (pictures: readonly { planes: Uint8Array }[], frames: number) =>
  pictures.map(({ planes }) => Math.abs(Math.round(((planes[16 * 32 + 16] - 16) / 219) * frames)));

export async function until(isSo: () => unknown): Promise<void> {
  for (const start = Date.now(); !(await isSo()); await sleep(50)) {
    if (Date.now() - start > 100_000) throw new Error(`It never came about that ${isSo}`);
  }
}

/** A folder with a cache of its own. */
export function project(files: Record<string, string | Uint8Array>) {
  const folder = folderWith(files);
  return {
    ...folder,
    kinora(args: string | readonly string[], env: Record<string, string> = {}) {
      const running = folder.kinora(args, { env: { KINORA_CACHE: folder.path('cache'), ...env } });
      onTestFinished(() => void running.child.kill('SIGKILL'));
      return running;
    },
    timesLogged: (name: string, frame: number) =>
      folder
        .read(name)
        .toString()
        .split('\n')
        .filter((line) => line === String(frame)).length,
    /** The frames that were drawn with LOG set to this file. */
    logged: (name: string) =>
      existsSync(folder.path(name)) ? [...new Set(folder.read(name).toString().trim().split('\n').map(Number))] : [],
  };
}

/** A Redis that lasts as long as the running test, and a way to give it workers. */
export async function testFarm(settings?: readonly string[]) {
  const server = await startRedis(settings);
  const redis = new Redis({ host: '127.0.0.1', port: server.port, lazyConnect: true, maxRetriesPerRequest: null });
  redis.on('error', () => {});
  onTestFinished(async () => {
    redis.disconnect();
    await server.stop();
  });
  return {
    ...server,
    redis,
    /** It has one thread, and a folder and a cache of its own. */
    async worker(name: string, env: Record<string, string> = {}, cli = CLI) {
      const home = folderWith();
      const all = { NODE_EXTRA_CA_CERTS: '', KINORA_FARM: server.url, KINORA_CACHE: home.path('cache'), ...env };
      const running = run(process.execPath, [cli, 'worker', '--workers', '1', '--name', name], {
        cwd: home.root,
        env: all,
      });
      onTestFinished(async () => {
        running.child.kill('SIGKILL');
        await running;
      });
      let said = '';
      await new Promise((ready, fail) => {
        running.child.stderr?.on('data', (text) => {
          said += text;
          if (said.includes('is ready')) ready(undefined);
        });
        void running.then(({ stderr }) => fail(new Error(stderr)));
      });
      return { child: running.child, said: () => said };
    },
  };
}

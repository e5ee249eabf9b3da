// A real redis-server on a free loopback port, for the tests and the benchmarks.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

const NAMES = ['redis-server', 'valkey-server', 'redis-server.exe'];
const CONDA_PREFIX = resolve('node_modules', '.cache', 'redis');

function findRedis(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(CONDA_PREFIX, 'bin')];
  const places = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.REDIS_SERVER ?? '', ...places].find(existsSync);
}

/** conda-forge's build, which needs no rights and starts no service, and otherwise Debian's. */
function installRedis(): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const run = (program: string, ...args: string[]) => spawnSync(program, args, { env, timeout: 300_000 }).status === 0;
  run('micromamba', 'create', '-y', '-p', CONDA_PREFIX, '--override-channels', '-c', 'conda-forge', 'redis-server');
  if (findRedis() || process.getuid?.() !== 0 || !run('apt-get', 'update', '-qq')) return;
  // Test files run side by side, so another may hold the lock for the same purpose.
  run('apt-get', '-o', 'DPkg::Lock::Timeout=300', 'install', '-y', '-qq', '--no-install-recommends', 'redis-server');
}

/** Where redis-server is, once it has been installed if need be. */
export function redisPath(): string {
  if (!findRedis()) installRedis();
  const found = findRedis();
  if (found) return found;
  throw new Error(
    'The farm needs redis-server, which was not found and could not be installed. Install Redis or Valkey (such as ' +
      'with "sudo apt-get install redis-server", "brew install redis" or "micromamba install -c conda-forge ' +
      'redis-server"), or set REDIS_SERVER to its path.',
  );
}

/** A loopback port on which nothing listens. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** It saves nothing unless it is told to. `settings` are more of its flags. */
export async function startRedis(settings: readonly string[] = []) {
  const [program, port, folder] = [redisPath(), await freePort(), mkdtempSync(join(tmpdir(), 'kinora-redis-'))];
  const flags = ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder, '--save', '', ...settings];
  let child: ChildProcess;
  const start = () =>
    new Promise<void>((ready, fail) => {
      let log = '';
      child = spawn(program, flags).on('error', fail);
      child.on('close', () => fail(new Error(`redis-server ended:\n${log}`)));
      child.stdout?.on('data', (text) => {
        log += text;
        if (/ready to accept connections/i.test(log)) ready();
      });
    });
  const kill = async () => {
    if (child.exitCode === null && child.signalCode === null && child.kill('SIGKILL')) await once(child, 'exit');
  };
  await start();
  return {
    port,
    url: `redis://127.0.0.1:${port}`,
    start,
    kill,
    async stop() {
      await kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

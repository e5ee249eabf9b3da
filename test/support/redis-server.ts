// A real redis-server on a free loopback port, for the tests and the benchmarks.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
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

function succeeds(program: string, ...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(program, args, { env, timeout: 300_000 }).status === 0;
}

/** Test files run side by side, so each installs in a folder of its own, and the first to finish is linked to. */
function installFromCondaForge(): void {
  const prefix = `${CONDA_PREFIX}-${process.pid}`;
  const args = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'redis-server'];
  if (!['micromamba', 'mamba', 'conda'].some((program) => succeeds(program, ...args))) return;
  try {
    symlinkSync(prefix, CONDA_PREFIX, 'junction');
  } catch {
    rmSync(prefix, { recursive: true, force: true });
  }
}

/** Only where no password is needed. Another test file may hold apt's lock for the same purpose. */
function installFromDebian(): void {
  const apt = (...args: string[]) =>
    process.getuid?.() === 0 ? succeeds('apt-get', ...args) : succeeds('sudo', '-n', 'apt-get', ...args);
  apt('update', '-qq');
  apt('-o', 'DPkg::Lock::Timeout=300', 'install', '-y', '-qq', '--no-install-recommends', 'redis-server');
}

/** Where redis-server is, once it has been installed if need be. */
function redisPath(): string {
  // conda-forge's build comes first, since it needs no rights and starts no service.
  for (const install of [installFromCondaForge, installFromDebian]) if (!findRedis()) install();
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

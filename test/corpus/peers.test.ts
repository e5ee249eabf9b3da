import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { shared } from '../support/shared.ts';

const folder = mkdtempSync(join(tmpdir(), 'kinora-peers-'));
afterAll(() => rmSync(folder, { recursive: true }));

const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: 'utf8' });

test.each(['wave', 'swarm', 'knot'])('%s at 1 s is as good as the picture from three.js', (scene) => {
  const picture = join(folder, `${scene}.png`);
  const drawn = node(join(ROOT, 'dist/cli.js'), 'render', shared('scenes', `${scene}.ts`), '--at', '1', '-o', picture);
  expect(drawn.status, drawn.stderr).toBe(0);
  const compared = node(shared('peers/compare.mjs'), scene, picture);
  expect(compared.status, compared.stdout + compared.stderr).toBe(0);
});

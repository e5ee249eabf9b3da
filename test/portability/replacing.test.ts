// Windows, and disks that differ, as far as a rename can stand in for them.
import { renameSync, writeFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { writeWhole } from '../../src/output/staging.ts';
import { folderWith } from '../support/folder.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

const { platform } = process;
const actAs = (value: string) => Object.defineProperty(process, 'platform', { value });
afterEach(() => {
  actAs(platform);
  vi.mocked(renameSync).mockReset();
});

function replace(code: string, times: number) {
  const folder = folderWith({ 'a.mp4': 'older' });
  for (let i = 0; i < times; i++) {
    vi.mocked(renameSync).mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  }
  const contents = () => Object.fromEntries(folder.list().map((name) => [name, String(folder.read(name))]));
  return { contents, done: writeWhole(folder.path('a.mp4'), (path) => writeFileSync(path, 'newer')) };
}

test.each([
  ['a scanner holds for a moment', 'EPERM', 2],
  ['is on another disk', 'EXDEV', 1],
])('a file that %s is replaced', async (_, code, times) => {
  actAs('win32');
  const { contents, done } = replace(code, times);
  await done;
  expect(contents()).toEqual({ 'a.mp4': 'newer' });
});

test('while a player holds the older film, the newer is kept beside it', async () => {
  actAs('win32');
  const { contents, done } = replace('EPERM', 6);
  await expect(done).rejects.toMatchObject({
    message: expect.stringContaining('another program has it open'),
    remedy: expect.stringContaining('a-2.mp4'),
  });
  expect(contents()).toEqual({ 'a.mp4': 'older', 'a-2.mp4': 'newer' });
});

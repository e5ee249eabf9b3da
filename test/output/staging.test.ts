import { lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkTarget, writeTogether, writeWhole } from '../../src/output/staging.ts';
import { folderWith } from '../support/folder.ts';

test('a failure leaves the older files as they were, and nothing else', async () => {
  const folder = folderWith({ 'a.mp4': 'older', 'f0.png': 'older' });
  const full = Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  const failing = async (path: string) => {
    writeFileSync(path, 'half');
    throw full;
  };
  await expect(writeWhole(folder.path('a.mp4'), failing)).rejects.toThrow(/a\.mp4: the disk is full/);
  await expect(writeTogether(folder.path('f%d.png'), (to) => failing(join(to, 'f0.png')))).rejects.toThrow(/full/);
  expect(folder.list()).toEqual(['a.mp4', 'f0.png']);
  expect([String(folder.read('a.mp4')), String(folder.read('f0.png'))]).toEqual(['older', 'older']);
  expect(process.listeners('SIGTERM').map(({ name }) => name)).not.toContain('endBy');
});

test('writing to a link replaces the file that it leads to', async () => {
  const folder = folderWith({ 'real/a.png': 'older' });
  symlinkSync('real/a.png', folder.path('link.png'));
  await writeWhole(folder.path('link.png'), (path) => writeFileSync(path, 'newer'));
  expect(lstatSync(folder.path('link.png')).isSymbolicLink()).toBe(true);
  expect(String(folder.read('real/a.png'))).toBe('newer');
});

test('a missing folder, or a folder in the way, is refused beforehand', () => {
  const folder = folderWith();
  mkdirSync(folder.path('films/a.mp4'), { recursive: true });
  expect(() => checkTarget(folder.path('flims/b.mp4'))).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/flims does not exist/),
      remedy: 'Did you mean "films"?',
    }),
  );
  expect(() => checkTarget(folder.path('films/a.mp4'))).toThrow(/it is a folder/);
});

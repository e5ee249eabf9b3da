import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { kinora, type RunOptions } from './cli.ts';

/** A temporary folder with some files in it, which is removed when the running test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'kinora-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const folder = {
    root,
    path: (name: string) => join(root, name),
    read: (name: string) => readFileSync(join(root, name)),
    list: (name = '.') => readdirSync(join(root, name)).sort(),
    write(name: string, contents: string | Uint8Array) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), contents);
    },
    /** Runs the built command line in this folder. */
    kinora: (args: string | readonly string[], options: RunOptions = {}) => kinora(args, { cwd: root, ...options }),
  };
  for (const [name, contents] of Object.entries(files)) folder.write(name, contents);
  return folder;
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './cli.ts';

/** A path in the folder of real files that the corpus tests read: KINORA_SHARED, or `shared` beside the project. */
export function shared(...parts: string[]): string {
  const folder = process.env.KINORA_SHARED ?? resolve(ROOT, '../shared');
  if (!existsSync(folder)) throw new Error('The corpus tests need the folder ../shared, or its path in KINORA_SHARED.');
  return join(folder, ...parts);
}

import { join } from 'node:path';
import type { Command } from 'commander';
import { examples } from '../flags.ts';
import { print } from '../terminal.ts';

const quoted = (path: string): string => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);

async function run(name: string): Promise<void> {
  const { createStarter } = await import('../../jobs/starter/create.ts');
  createStarter(name);
  print(`Created ${join(name, 'film.ts')}. To see it:\n\n  cd ${quoted(name)}\n  npm start\n`);
}

export function defineNew(program: Command): void {
  program
    .command('new')
    .description('make a starter project')
    .argument('<name>', 'a folder that is new or empty')
    .addHelpText('after', examples(['new orbit', 'make orbit/film.ts, ready to render and to edit']))
    .action(run);
}

import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import { examples } from '../flags.ts';
import { catchInterruptions, interruption, print, say } from '../terminal.ts';

const USUAL_PORT = 4646;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

async function run(film: string | undefined, { port, open }: { port: number; open: boolean }): Promise<void> {
  const { startStudio } = await import('../../server/server.ts');
  const studio = await startStudio(film, { port });
  catchInterruptions();
  if (port !== 0 && studio.port !== port) say(`Port ${port} is busy, so the studio is on ${studio.port}.`);
  if (studio.warning) say(studio.warning);
  print(`${studio.url}\n`);
  say('The studio is open at that address. Edits are saved as you make them. Ctrl-C stops it.');
  if (open) (await import('../../server/open-browser.ts')).openBrowser(studio.url);
  await once(interruption.signal, 'abort');
  await studio.close();
  process.exitCode = interruption.signal.reason;
}

export function defineStudio(program: Command): void {
  program
    .command('studio')
    .description('see a film and change it by hand, in the browser')
    .argument('[film]', "the film's file (default: untitled.story, which the first edit makes)")
    .option('--port <number>', 'the port to try first; 0 takes any that is free', parsePort, USUAL_PORT)
    .option('--no-open', 'print the address, and do not open a browser')
    .addHelpText(
      'after',
      examples(['studio', 'start from nothing'], ['studio orbit.ts', 'watch a film as you write it']),
    )
    .action(run);
}

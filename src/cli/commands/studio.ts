import { once } from 'node:events';
import { isIP } from 'node:net';
import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../../jobs/usage.ts';
import type { Studio, StudioOptions } from '../../server/server.ts';
import { CODE_WARNING } from '../../studio/shared/protocol.ts';
import { FARM_FLAG } from '../farm/flags.ts';
import { examples } from '../flags.ts';
import { catchInterruptions, interruption, print, say } from '../terminal.ts';

const USUAL_PORT = 4646;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

function parseHost(text: string): string {
  const host = text.replace(/^\[(.*)\]$/, '$1');
  if (isIP(host) !== 0 || /^[a-z][\w.-]*$/i.test(host)) return host;
  throw new InvalidArgumentError("Give one of this machine's addresses, or 0.0.0.0 for all, without a port.");
}

/** The owner's address comes first, on a line of its own. */
function announce({ url, links }: Studio, host: string | undefined): void {
  print(links ? `${url}\nEditors: ${links.editor}\nViewers: ${links.viewer}\n` : `${url}\n`);
  say(
    `The studio is open at ${links ? 'the first' : 'that'} address. Edits are saved as you make them. Ctrl-C stops it.`,
  );
  if (!links) return;
  say(`Warning: ${CODE_WARNING}`);
  say("Anyone with either link can read the film's folder, until the studio stops.");
  say(
    host === undefined
      ? 'The links work only on this machine. Add --host 0.0.0.0 to share over a network.'
      : `It listens on ${host}, and what travels is not encrypted.`,
  );
}

interface Flags extends StudioOptions {
  readonly open: boolean;
  readonly farm?: string | true;
}

async function run(film: string | undefined, { open, farm, ...options }: Flags): Promise<void> {
  const { port, share, host } = options;
  if (host !== undefined && !share)
    throw new UsageError('--host is only for a shared studio.', { remedy: 'Add --share.' });
  if (farm !== undefined) {
    (await import('../../jobs/farm/address.ts')).addressOf(farm);
    // The jobs panel starts commands, which find the farm there too.
    if (farm !== true) process.env.KINORA_FARM = farm;
  }
  const { startStudio } = await import('../../server/server.ts');
  const studio = await startStudio(film, options);
  catchInterruptions();
  if (port !== 0 && studio.port !== port) say(`Port ${port} is busy, so the studio is on ${studio.port}.`);
  if (studio.warning) say(studio.warning);
  announce(studio, host);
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
    .option('--share', 'also print links by which others join, as editors or as viewers')
    .option('--host <address>', 'with --share, listen beyond this machine; 0.0.0.0 is all its addresses', parseHost)
    .option(...FARM_FLAG)
    .addHelpText(
      'after',
      examples(
        ['studio', 'start from nothing'],
        ['studio orbit.ts', 'watch a film as you write it'],
        ['studio orbit.ts --share --host 0.0.0.0', 'work on it with others'],
      ),
    )
    .action(run);
}

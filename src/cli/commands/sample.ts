import type { Command } from 'commander';
import type { Moment } from '../../jobs/options.ts';
import { examples, type FilmFlags, parseMoment, takeFilm } from '../flags.ts';
import { reportWarning } from '../report.ts';
import { print } from '../terminal.ts';

interface Flags extends FilmFlags {
  readonly at?: Moment[];
  readonly csv?: boolean;
}

function parseMoments(text: string, earlier: Moment[] = []): Moment[] {
  return [...earlier, ...text.split(',').map(parseMoment)];
}

async function run(film: string, { csv, set, ...options }: Flags): Promise<void> {
  const [{ sample }, text] = await Promise.all([import('../../jobs/inspect.ts'), import('../sample-text.ts')]);
  const samples = await sample(film, { ...options, params: set, onWarning: reportWarning });
  print(csv ? text.samplesAsCsv(samples) : text.samplesAsJson(samples));
}

export function defineSample(program: Command): void {
  takeFilm(program.command('sample').description('print where the named objects are, and the watched values'))
    .option('--at <times>', 'seconds or "end", with commas between (default: 0)', parseMoments)
    .option('--csv', 'print a table with a row for each time, in place of JSON')
    .addHelpText(
      'after',
      examples(
        ['sample film.ts --at 0,1.5,end', 'three times, as JSON'],
        ['sample film.ts --at 0,1,2,3 --set mass=2 --csv > motion.csv', 'a table for a spreadsheet'],
      ),
    )
    .action(run);
}

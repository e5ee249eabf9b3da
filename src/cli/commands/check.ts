import type { Command } from 'commander';
import { counted } from '../../math/words.ts';
import { examples, type FilmFlags, takeFilm } from '../flags.ts';
import { reportError, reportWarning } from '../report.ts';
import { print } from '../terminal.ts';

async function run(film: string, { set, ...options }: FilmFlags, command: Command): Promise<void> {
  const { check } = await import('../../jobs/check.ts');
  const { duration, frames, errors, warnings } = await check(film, { ...options, params: set }, reportWarning);
  for (const error of errors) reportError(error, command.optsWithGlobals());
  const found = `${counted(errors.length, 'error')} and ${counted(warnings.length, 'warning')}`;
  print(`${film}: ${found} in ${counted(frames, 'frame')} (${Number(duration.toPrecision(9))} s)\n`);
  if (errors.length > 0) process.exitCode = 1;
}

export function defineCheck(program: Command): void {
  takeFilm(program.command('check').description('find every error and warning, without rendering'))
    .addHelpText('after', examples(['check film.ts --set count=500', 'work out every frame, and draw none']))
    .action(run);
}

import type { Command } from 'commander';
import type { ConvertOptions } from '../../jobs/convert.ts';
import { shownPath } from '../../output/paths.ts';
import { examples, type FilmFlags, parseMoment, takeFilm } from '../flags.ts';
import { reportWarning } from '../report.ts';
import { interruption, say } from '../terminal.ts';

async function run(input: string, output: string, { set, ...options }: FilmFlags & ConvertOptions): Promise<void> {
  const { convert } = await import('../../jobs/convert.ts');
  const written = await convert(input, output, {
    ...options,
    params: set,
    signal: interruption.signal,
    onWarning: reportWarning,
  });
  say(`Wrote ${shownPath(written.output)}`);
}

export function defineConvert(program: Command): void {
  takeFilm(program.command('convert').description('write a model, a RIB file or a film as another kind of model file'))
    .argument('<output>', '.glb .obj .stl .ply .iges .rib')
    .option('--at <seconds|end>', 'write this moment alone', parseMoment)
    .addHelpText(
      'after',
      examples(
        ['convert part.step part.glb', 'CAD for the web, in metres'],
        ['convert fox.glb fox.obj --set clip=Run --at 0.5', 'one pose'],
      ),
    )
    .action(run);
}

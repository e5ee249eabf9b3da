import type { Command } from 'commander';
import type { RenderOptions } from '../../jobs/options.ts';
import { counted } from '../../math/words.ts';
import { shownPath } from '../../output/paths.ts';
import { examples, parseMoment, parseNumber, takeSizeAndRate } from '../flags.ts';
import { listeners, takeDrawingFlags } from '../rendering.ts';
import { interruption, say, showStatus } from '../terminal.ts';

async function expand(
  count: number,
  template: string,
  start: number | undefined,
  { output = '.', ...options }: RenderOptions & { output?: string },
): Promise<void> {
  const { expandTemplate } = await import('../../jobs/rib/expand.ts');
  const request = { ...options, ...listeners(), count, start: start ?? 1, output };
  const written = await expandTemplate(template, request).finally(() => showStatus(''));
  say(`Wrote ${shownPath(written)} (${counted(count, 'frame')})`);
}

async function join(files: string[], { output }: { output: string }): Promise<void> {
  const { joinFiles } = await import('../../jobs/rib/join.ts');
  say(`Wrote ${output} (${counted(await joinFiles(files, output, interruption.signal), 'frame')})`);
}

export function defineRib(program: Command): void {
  const rib = program.command('rib').description('make RIB frames from a template, or join them');
  const expanding = rib
    .command('expand')
    .description("write a template's numbered frames, or render them")
    .argument('<count>', 'how many frames', parseNumber)
    .argument('<template>', 'a RIB file with codes such as %F, %K0:360 and %Mtarget.rib')
    .argument('[start]', 'what %S is in the first frame (default: 1)', parseNumber)
    .option('-o, --output <path>', 'a folder (default: this one), one .rib file, or a film such as film.mp4')
    .option('--at <seconds|end>', 'the time that a single picture shows (default: 0)', parseMoment);
  takeDrawingFlags(takeSizeAndRate(expanding))
    .addHelpText(
      'after',
      examples(
        ['rib expand 145 ball.rib -72', 'ball001.rib to ball145.rib, with %S from -72 to 72'],
        ['rib expand 90 ball.rib -o ball.mp4', 'the film, with no frames left behind'],
      ),
    )
    .action(expand);
  rib
    .command('join')
    .description('merge files of frames into one')
    .argument('<files...>', 'RIB files, or a pattern such as "ball*.rib"')
    .requiredOption('-o, --output <file>', 'the .rib file to write')
    .addHelpText('after', examples(['rib join ball*.rib -o all.rib', 'one file, with a FrameBegin for each']))
    .action(join);
}

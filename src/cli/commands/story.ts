import type { Command } from 'commander';
import { examples, parseSetting } from '../flags.ts';
import { print } from '../terminal.ts';

async function flatten(
  film: string,
  { output, set, input }: { output?: string; input?: string; set?: Record<string, string> },
): Promise<void> {
  const { flattenFile } = await import('../../jobs/story-flatten.ts');
  const text = await flattenFile(film, { target: output, params: set, input });
  if (output === undefined) print(text);
}

export function defineStory(program: Command): void {
  program
    .command('story')
    .description('work with STORYBOARD scripts')
    .command('flatten')
    .description('write what a script does as a script with its loops and conditions unrolled')
    .argument('<film>', 'a .story file; with --input, any film')
    .option('-o, --output <file>', 'where to write it (default: standard output)')
    .option('--set <name=value>', "set one of the script's variables; may be repeated", parseSetting)
    .option('--input <take.json>', 'write a recorded take of the film, with a sentence for each input')
    .addHelpText(
      'after',
      examples(['story flatten hops.story --set count=5 -o flat.story', 'one file, with its subscripts in it']),
    )
    .action(flatten);
}

import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT, VERSION } from '../jobs/installation.ts';
import { withoutPasswords } from '../jobs/procedures/words.ts';
import { defineCheck } from './commands/check.ts';
import { defineConvert } from './commands/convert.ts';
import { defineHuman } from './commands/human.ts';
import { defineJobs } from './commands/jobs.ts';
import { defineMorph } from './commands/morph.ts';
import { defineNew } from './commands/new.ts';
import { defineRender } from './commands/render.ts';
import { defineRib } from './commands/rib.ts';
import { defineSample } from './commands/sample.ts';
import { defineStory } from './commands/story.ts';
import { defineStudio } from './commands/studio.ts';
import { defineWorker } from './commands/worker.ts';
import { examples } from './flags.ts';
import { print } from './terminal.ts';

/** Each adds one command. Its action imports what does the work, so that start-up loads little. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  defineRender,
  defineStudio,
  defineSample,
  defineCheck,
  defineConvert,
  defineMorph,
  defineRib,
  defineNew,
  defineStory,
  defineHuman,
  defineWorker,
  defineJobs,
];

export function createProgram(): Command {
  const program = new Command('kinora')
    .description('Turns a description of something that moves in 3D into a film or a figure.')
    .version(VERSION, '-v, --version', 'print the version')
    .option('--verbose', 'add the stack trace to an error')
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', "show a command's help")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: print, outputError: (text, write) => write(withoutPasswords(text)) })
    .showHelpAfterError('  Add --help to see how it is used.')
    .exitOverride()
    .addHelpText(
      'after',
      examples(
        ['new orbit', 'start a project in the folder orbit'],
        ['studio orbit/film.ts', 'see it in the browser, and change it by hand'],
        ['render orbit/film.ts -o orbit.mp4', 'make its film'],
        ['render orbit/film.ts -o orbit.png --at 1.5', 'make one picture'],
        ['sample orbit/film.ts --at 0,1.5,end', 'print where everything is'],
      ),
    )
    .addHelpText('after', `\nThe manual starts at ${join(PACKAGE_ROOT, 'README.md')}, beside docs and examples.`);
  for (const define of COMMANDS) define(program);
  return program;
}

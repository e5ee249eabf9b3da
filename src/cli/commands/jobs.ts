import type { Command } from 'commander';
import { UsageError } from '../../jobs/usage.ts';
import { suggest } from '../../math/suggest.ts';
import { FARM_FLAG } from '../farm/flags.ts';
import { examples } from '../flags.ts';

const actions = (): Promise<typeof import('../farm/actions.ts')> => import('../farm/actions.ts');

export function defineJobs(program: Command): void {
  const jobs = program
    .command('jobs')
    .description("look after a farm's jobs, and run stored procedures")
    .option(...FARM_FLAG)
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        ['jobs --farm redis://render-host:6379', 'list the jobs and the workers'],
        ['jobs fetch 3fa9 -o film.mp4', 'write the film of a job, on the farm in KINORA_FARM'],
        ['jobs run study.yaml film.ts size=1280x720', 'run a procedure on this machine'],
      ),
    );
  const onJob = (name: 'show' | 'cancel' | 'retry' | 'fetch', description: string): Command =>
    jobs
      .command(name)
      .description(description)
      .argument('<id>', "the job's id, or the start of it")
      .action(async (id, _, command) => (await actions())[name](id, command.optsWithGlobals()));
  jobs
    .command('list', { isDefault: true })
    .description('list the jobs and the workers')
    .allowExcessArguments()
    .action(async (_, command) => {
      // As the default, it is also given any word that is not one of the others.
      const [word, parts] = [command.args[0], jobs.commands.map((part) => part.name())];
      if (word !== undefined) throw new UsageError(`jobs has no command "${word}".`, { remedy: suggest(word, parts) });
      await (await actions()).list(command.optsWithGlobals());
    });
  onJob('show', "show a job's progress, workers, log and completion code");
  onJob('cancel', 'stop a job, and keep what is done of it');
  onJob('retry', 'go on with a job that failed or was cancelled');
  onJob('fetch', "write a job's output, waiting for it if need be").option(
    '-o, --output <file>',
    "where (default: the job's own name, in this folder)",
  );
  jobs
    .command('run')
    .description('run a stored procedure; with --farm, its renders go to the farm')
    .argument('<file>', 'a YAML file of steps')
    .argument('[values...]', 'for its parameters: name=value, or values in their order')
    .option('--dry-run', 'print the commands, as if each succeeded, and run none')
    .action(async (file, values, _, command) => (await import('../farm/procedure.ts')).run(file, values, command));
}

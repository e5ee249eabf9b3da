import { parse } from 'node:path';
import type { Command } from 'commander';
import { PRIORITIES, type RenderOptions } from '../../jobs/options.ts';
import { formatName, OUTPUT_FORMATS } from '../../jobs/output-formats.ts';
import type { RenderResult } from '../../jobs/render.ts';
import { shownPath } from '../../output/paths.ts';
import { parseFarm } from '../farm/flags.ts';
import { examples, type FilmFlags, parseMoment, parseNumber, parseSeconds, takeFilm } from '../flags.ts';
import { spellDuration } from '../progress.ts';
import { listeners, takeDrawingFlags } from '../rendering.ts';
import { print, say, showStatus } from '../terminal.ts';

interface Flags extends FilmFlags, RenderOptions {
  readonly output?: string;
  readonly json?: boolean;
}

function summaryOf({ output, frames, size, seconds }: RenderResult): string {
  const details = output.toLowerCase().endsWith('.wav')
    ? ''
    : ` (${frames === 1 ? '' : `${frames} frames, `}${size.join('x')})`;
  return `Wrote ${shownPath(output)}${details} in ${spellDuration(seconds)}`;
}

async function run(film: string, { output, json, set, ...options }: Flags): Promise<void> {
  const { render } = await import('../../jobs/render.ts');
  const target = output ?? `${parse(film).name}${options.at === undefined ? '.mp4' : '.png'}`;
  const rendered = await render(film, target, {
    ...options,
    params: set,
    ...listeners(),
  }).finally(() => showStatus(''));
  // What the user waited for includes starting Node.
  const { user, system } = process.cpuUsage();
  const result = { ...rendered, seconds: process.uptime(), cpuSeconds: (user + system) / 1e6 };
  if (json) print(`${JSON.stringify(result)}\n`);
  else if (!options.detach) say(summaryOf(result));
  else {
    print(`${result.job}\n`);
    say(`The farm has the job. Get its output with: kinora jobs fetch ${result.job}`);
  }
}

export function defineRender(program: Command): void {
  const command = takeFilm(program.command('render').description('make a film or a picture'))
    .option('-o, --output <file>', `${OUTPUT_FORMATS.map(formatName).join(' ')} (default: the film's name, as .mp4)`)
    .option('--from <seconds>', 'start here', parseSeconds)
    .option('--to <seconds>', 'stop here', parseMoment)
    .option('--at <seconds|end>', 'the time that a single picture shows (default: 0)', parseMoment);
  takeDrawingFlags(command)
    .option(
      '--farm [url]',
      "draw on a farm's workers: its Redis, such as redis://host:6379 (default: KINORA_FARM)",
      parseFarm,
    )
    .option('--detach', 'leave the job with the farm, and print its id')
    .option('--priority <priority>', `on a farm: ${PRIORITIES.join(', ')} (default: normal)`)
    .option('--segment <frames>', 'the length of the segments of a video, or of any film on a farm', parseNumber)
    .option('--json', 'print the frames, seconds and CPU seconds as JSON')
    .addHelpText(
      'after',
      examples(
        ['render film.ts -o film.mp4', 'H.264, for browsers and slides'],
        ['render film.ts -o look.mp4 --size 640x360 --quality draft --to 3', 'a quick look at the start'],
        ['render film.ts -o cover.png --at end --size 3840x2160 --transparent', 'the last moment, cut out'],
        [
          'render film.ts -o cover.png --quality final --samples 256',
          'ray traced, with soft shadows and indirect light',
        ],
        ['render film.ts -o figure.pdf --at 1 --style lines --hidden dashed', 'a drawing for a paper'],
        ['render film.ts -o frame%04d.png --fps 60 --set count=500', 'numbered pictures, with a parameter set'],
      ),
    )
    .action(run);
}

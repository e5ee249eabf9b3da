import { parse } from 'node:path';
import type { Command } from 'commander';
import { QUALITIES, STYLES } from '../../jobs/drawing/look.ts';
import type { RenderOptions } from '../../jobs/options.ts';
import { formatName, OUTPUT_FORMATS } from '../../jobs/output-formats.ts';
import type { RenderResult } from '../../jobs/render.ts';
import { shownPath } from '../../output/paths.ts';
import { PRIMARIES } from '../../render/separation.ts';
import { STEREO_MODES } from '../../render/stereo.ts';
import { DEFAULT_SETTINGS, PASSES, TONE_MAPS } from '../../render/trace/settings.ts';
import { examples, type FilmFlags, parseMoment, parseNumber, parseSeconds, takeFilm } from '../flags.ts';
import { progressReporter, spellDuration } from '../progress.ts';
import { reportWarning } from '../report.ts';
import { catchInterruptions, interruption, print, say, showStatus } from '../terminal.ts';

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
  const showProgress = progressReporter();
  const target = output ?? `${parse(film).name}${options.at === undefined ? '.mp4' : '.png'}`;
  const rendered = await render(film, target, {
    ...options,
    params: set,
    signal: interruption.signal,
    onWarning: reportWarning,
    onProgress(progress) {
      // A single picture is drawn in this thread, which could not answer a signal meanwhile.
      if (progress.done === 0 && progress.total > 1) catchInterruptions();
      showProgress(progress);
    },
  }).finally(() => showStatus(''));
  // What the user waited for includes starting Node.
  const { user, system } = process.cpuUsage();
  const result = { ...rendered, seconds: process.uptime(), cpuSeconds: (user + system) / 1e6 };
  if (json) print(`${JSON.stringify(result)}\n`);
  else say(summaryOf(result));
}

export function defineRender(program: Command): void {
  takeFilm(program.command('render').description('make a film or a picture'))
    .option('-o, --output <file>', `${OUTPUT_FORMATS.map(formatName).join(' ')} (default: the film's name, as .mp4)`)
    .option('--from <seconds>', 'start here', parseSeconds)
    .option('--to <seconds>', 'stop here', parseMoment)
    .option('--at <seconds|end>', 'the time that a single picture shows (default: 0)', parseMoment)
    .option('--transparent', 'leave out the background')
    .option('--style <style>', STYLES.join(', '))
    .option('--hidden <how>', 'what --style lines does with hidden lines: removed (the default) or dashed')
    .option('--paper <color>', 'the background of a line drawing, an SVG or a PDF')
    .option('--quality <quality>', `${QUALITIES.join(', ')} (default: standard)`)
    .option('--shutter <0-1>', "blur what moves, over this share of each frame's time", parseNumber)
    .option('--ambient-occlusion', 'darken creases and contacts')
    .option(
      '--samples <count>',
      `the most rays for a pixel, in final quality (default: ${DEFAULT_SETTINGS.samples})`,
      parseNumber,
    )
    .option(
      '--bounces <count>',
      `of indirect light, in final quality (default: ${DEFAULT_SETTINGS.bounces})`,
      parseNumber,
    )
    .option('--no-denoise', 'keep the grain of final quality')
    .option('--tone-map <curve>', `${TONE_MAPS.join(', ')} (default: none)`)
    .option('--exposure <stops>', 'brighten final quality, or if negative darken it', parseNumber)
    .option('--bit-depth <bits>', '8 or 16 for PNG, 16 or 32 for EXR', parseNumber)
    .option('--pass <pass>', `what a PNG or an EXR holds: ${PASSES.join(', ')} (default: color)`)
    .option('--stereo <mode>', STEREO_MODES.join(', '))
    .option('--separation <primary>', `one of ${PRIMARIES.join(', ')} alone, in grey`)
    .option('--crf <0-51>', 'video quality: lower is better and larger (default: 18)', parseNumber)
    .option('--workers <count>', 'threads that draw (default: as many as help)', parseNumber)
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

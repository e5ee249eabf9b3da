// What all commands that render have in common.
import type { Command } from 'commander';
import { QUALITIES, STYLES } from '../jobs/drawing/look.ts';
import type { RenderOptions } from '../jobs/options.ts';
import { PRIMARIES } from '../render/separation.ts';
import { STEREO_MODES } from '../render/stereo.ts';
import { DEFAULT_SETTINGS, PASSES, TONE_MAPS } from '../render/trace/settings.ts';
import { parseNumber } from './flags.ts';
import { progressReporter } from './progress.ts';
import { reportWarning } from './report.ts';
import { catchInterruptions, interruption, say } from './terminal.ts';

/** The flags that say how frames are drawn and encoded. */
export function takeDrawingFlags(command: Command): Command {
  return command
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
    .option('--workers <count>', 'threads that draw (default: as many as help)', parseNumber);
}

/** Ties a render to the terminal: its progress, its warnings, and Ctrl-C. */
export function listeners(): Pick<RenderOptions, 'signal' | 'onWarning' | 'onProgress'> {
  const showProgress = progressReporter();
  let [hasBegun, hasResumed] = [false, false];
  return {
    signal: interruption.signal,
    onWarning: reportWarning,
    onProgress(progress): void {
      // A single picture is drawn in this thread, which could not answer a signal meanwhile.
      if (!hasBegun && (progress.total > 1 || progress.job)) catchInterruptions();
      if (!hasBegun && progress.job) say(`Job ${progress.job}`);
      if (!hasResumed && progress.resumed)
        say(`Going on from the ${progress.resumed} of ${progress.total} that are done already.`);
      [hasBegun, hasResumed] = [true, hasResumed || progress.resumed !== undefined];
      showProgress(progress);
    },
  };
}

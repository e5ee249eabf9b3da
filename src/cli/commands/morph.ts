import type { Command } from 'commander';
import type { Stretch } from '../../jobs/morph/film.ts';
import type { RenderOptions } from '../../jobs/options.ts';
import { asUsage, UsageError } from '../../jobs/usage.ts';
import { problem } from '../../math/error.ts';
import { METHOD_NAMES } from '../../morph/method.ts';
import type { MorphOptions } from '../../morph/options.ts';
import { explained, landmarksFrom, pairsFrom, timingFrom } from '../../morph/words.ts';
import { shownPath } from '../../output/paths.ts';
import { examples, parseMoment, parseNumber, takeSizeAndRate } from '../flags.ts';
import { listeners, takeDrawingFlags } from '../rendering.ts';
import { reportWarning } from '../report.ts';
import { print, say, showStatus } from '../terminal.ts';

interface Flags extends RenderOptions, Pick<MorphOptions, 'method' | 'spare' | 'rigid' | 'explain'> {
  readonly output?: string;
  readonly frames?: number;
  readonly amount?: number;
  readonly sourceAt?: Stretch;
  readonly targetAt?: Stretch;
  readonly pair?: readonly string[];
  readonly landmark?: readonly string[];
  readonly timing?: readonly string[];
}

const another = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

function parseStretch(text: string): Stretch {
  const [, first = text, last = text] = /^(.*?)\.\.(.*)$/s.exec(text) ?? [];
  return [parseMoment(first), parseMoment(last)];
}

async function run(source: string, target: string, flags: Flags): Promise<void> {
  const {
    output,
    frames,
    amount,
    sourceAt,
    targetAt,
    explain,
    method,
    spare,
    rigid,
    pair = [],
    timing = [],
    landmark = [],
    ...rest
  } = flags;
  if (output === undefined && !explain)
    throw new UsageError('morph needs an output.', {
      remedy: 'Add -o morph.mp4, or --explain to see what it would do.',
    });
  const rules = asUsage(() => ({
    method,
    spare,
    rigid,
    pairs: pairsFrom(pair),
    timing: timingFrom(timing),
    landmarks: landmarksFrom(landmark),
  }));
  const rendering = { ...rest, ...listeners() };
  const { openMorph } = await import('../../jobs/morph/job.ts');
  const job = await openMorph(source, target, { frames, amount, sourceAt, targetAt, rules, rendering });
  // Working out every correspondence first also finds a method that cannot apply, before anything is written.
  const pairings = job.explain();
  if (explain) print(`${explained(pairings).join('\n')}\n`);
  if (output === undefined) {
    for (const note of new Set(pairings.flatMap(({ note }) => note ?? []))) reportWarning(problem(`morph: ${note}`));
    return;
  }
  const written = await job.write(output).finally(() => showStatus(''));
  say(`Wrote ${shownPath(written.output)}${written.frames > 1 ? ` (${written.frames} frames)` : ''}`);
}

export function defineMorph(program: Command): void {
  const command = program
    .command('morph')
    .description('turn one scene or model into another')
    .argument('<source>', 'a film, a model, a RIB file or a picture')
    .argument('<target>', 'another')
    .option('-o, --output <file>', 'any that render writes, such as morph.mp4, morph.rib or frame%03d.rib')
    .option(
      '--frames <count>',
      'the first is the source and the last the target (default: two seconds of them)',
      parseNumber,
    )
    .option('--amount <0-1>', 'what a single picture or model shows (default: 0.5)', parseNumber)
    .option('--source-at <time>', 'its moment, or a stretch to play, such as 0..end (default: 0)', parseStretch)
    .option('--target-at <time>', 'the same for the target', parseStretch)
    .option('--explain', 'print which part goes to which, and by which method')
    .option('--method <name>', `force one of ${METHOD_NAMES.join(', ')}`)
    .option('--pair <from=to>', 'send a part of the source to one of the target; may be repeated', another)
    .option('--timing <part=start..end>', 'the amounts between which a part changes; may be repeated', another)
    .option(
      '--landmark <from=to>',
      'points that must meet, as x,y,z=x,y,z, or in pictures x,y=x,y; may be repeated',
      another,
    )
    .option('--spare <rule>', 'what parts with no partner do: split (the default) or grow')
    .option('--rigid', 'keep meshes with the same connectivity as rigid as possible');
  takeDrawingFlags(takeSizeAndRate(command))
    .addHelpText(
      'after',
      examples(
        ['morph chair.glb table.glb -o morph.mp4', 'a film of two seconds'],
        ['morph day.rib night.rib -o frame%03d.rib --frames 48', 'RIB frames, with the lights and the camera blended'],
        ['morph chair.glb table.glb --pair seat=top --explain', 'see who goes to whom'],
      ),
    )
    .action(run);
}

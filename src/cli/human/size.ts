import { collisionsOf } from '../../human/contact/collisions.ts';
import { lengthIn } from '../../human/fit/summary.ts';
import { startPose } from '../../human/fit/trial.ts';
import { MEASURES } from '../../human/population/measures.ts';
import { bodySize, SEGMENT_NAMES } from '../../human/population/size.ts';
import { SEGMENTS, weigh } from '../../human/skeleton/body.ts';
import { say } from '../terminal.ts';
import { type Flags, unitOf } from './flags.ts';
import { aligned, checkOutput, draw, MODELS, PICTURES, printJson, printText } from './output.ts';
import { selectionOf, sizeOf } from './people.ts';
import { studyOf } from './study.ts';

/** `kinora human size`. */
export async function run(flags: Flags): Promise<void> {
  checkOutput(flags, [...PICTURES, ...MODELS]);
  const size = sizeOf(flags);
  const { population, skipped, filled } = await selectionOf(flags);
  const body = bodySize({ ...size, population });
  const { setup, model } = await studyOf(flags);
  if (flags.output !== undefined) {
    const pose = startPose(body, setup);
    await draw(
      { body, pose, setup, model, collisions: collisionsOf(body, pose, setup.workplace) },
      flags.output,
      flags,
    );
    say(`Wrote ${flags.output}`);
  }
  const { sex, measures } = body;
  const segments = SEGMENT_NAMES.map((name) => [name, weigh(SEGMENTS[name], measures)] as const);
  const people = population.count(size.sex);
  if (flags.json) {
    printJson({
      sex,
      measures,
      segments: Object.fromEntries(segments),
      population: population.name,
      people,
      skipped,
      filled,
    });
    return;
  }
  const unit = unitOf(flags);
  const row = (name: string, value: number): string[] => [
    name,
    name === 'weightkg' ? `${value.toFixed(1)} kg` : `${lengthIn(value, unit)} ${unit.padEnd(2)}`,
  ];
  printText(
    `A ${sex === 'female' ? 'woman' : 'man'} ${lengthIn(measures.stature, unit)} ${unit} tall, from ${population.name}.`,
    aligned(MEASURES.map((name) => row(name, measures[name]))),
    `Between joint centres:\n${aligned(segments.map(([name, length]) => row(name, length)))}`,
  );
}

import type { Collision } from '../../human/contact/collisions.ts';
import { lengthIn, missIn } from '../../human/fit/summary.ts';
import { collisionsAt, hiderOf, relaxed, startPose, type Trial, trialsOf } from '../../human/fit/trial.ts';
import { bodySize } from '../../human/population/size.ts';
import type { LengthUnit } from '../../human/population/units.ts';
import { LAYOUTS } from '../../human/reach/chain.ts';
import { limitInWords } from '../../human/reach/reach.ts';
import { anglesOf } from '../../human/skeleton/angles.ts';
import { place } from '../../human/skeleton/pose.ts';
import { UsageError } from '../../jobs/usage.ts';
import * as vec from '../../math/vec3.ts';
import { inWords } from '../../math/words.ts';
import { say } from '../terminal.ts';
import { type Flags, unitOf } from './flags.ts';
import { aligned, checkOutput, draw, MODELS, PICTURES, printJson, printText } from './output.ts';
import { selectionOf, sizeOf } from './people.ts';
import { studyOf } from './study.ts';

/** To a millionth of a degree, so that an angle at its limit reads as the limit. */
const inDegrees = (angle: number): number => Math.round((angle * 180e6) / Math.PI) / 1e6;

function verdictOf({ limit, miss, twistMiss, lean, step, limb }: Trial, restraint: string, unit: LengthUnit): string {
  const length = (metres: number): string => `${lengthIn(metres, unit)} ${unit}`;
  const efforts = [
    ...(lean > 0.01 ? [`leaning ${inDegrees(lean).toFixed(0)}°`] : []),
    ...(vec.length(step) > 1e-3 ? [`stepping ${length(vec.length(step))}`] : []),
    ...(limit && restraint !== 'free' ? [`restrained at the ${restraint}`] : []),
  ];
  const how = [`with the ${inWords(limb)}`, ...efforts].join(', ');
  if (!limit) return `Reached ${how}.`;
  const by = miss > 1e-5 ? `short by ${missIn(miss, unit)}` : `turned wrong by ${inDegrees(twistMiss).toFixed(1)}°`;
  return `Not reached ${how}: ${by}. The limit is ${limitInWords(limit)}.`;
}

function collisionsInWords(collisions: readonly Collision[], unit: LengthUnit): string {
  const lines = collisions.map(
    (hit) => `  ${inWords(hit.part)} in ${hit.with}, ${lengthIn(hit.depth, unit)} ${unit} deep`,
  );
  return lines.length > 0 ? `Collisions:\n${lines.join('\n')}` : 'No collisions.';
}

/** `kinora human reach`. */
export async function run(flags: Flags): Promise<void> {
  checkOutput(flags, [...PICTURES, ...MODELS]);
  if (flags.target?.length !== 1)
    throw new UsageError('A reach has one target.', { remedy: 'For several, use kinora human fit.' });
  const size = sizeOf(flags);
  const { setup, model, targets } = await studyOf(flags);
  const body = bodySize({ ...size, population: (await selectionOf(flags)).population });
  const [target] = targets;
  const start = startPose(body, setup);
  const [trial] = trialsOf(body, start, target, setup);
  const pose = relaxed(body, start, trial, setup);
  const collisions = collisionsAt(body, pose, target, setup);
  const hiddenBy = hiderOf(body, pose, target, setup);
  if (flags.output !== undefined) {
    await draw({ body, pose, setup, model, collisions, attempt: { target, trial } }, flags.output, flags);
    say(`Wrote ${flags.output}`);
  }
  const { points } = place(body, pose);
  const angles = Object.entries(anglesOf(pose)).map(
    ([joint, own]) =>
      [joint, Object.entries(own).map(([motion, angle]) => [motion, inDegrees(angle)] as const)] as const,
  );
  if (flags.json) {
    const { reached, miss, limit, limb, step } = trial;
    printJson({
      ...{
        reached,
        miss,
        limit: limit ?? null,
        reason: limit ? limitInWords(limit) : null,
        limb,
        target: target.point,
      },
      ...{ twistMiss: inDegrees(trial.twistMiss), lean: inDegrees(trial.lean), swivel: inDegrees(trial.swivel), step },
      joints: points,
      angles: Object.fromEntries(angles.map(([joint, own]) => [joint, Object.fromEntries(own)])),
      collisions,
      hiddenBy: hiddenBy ?? null,
    });
    return;
  }
  const unit = unitOf(flags);
  const { joints, side, isArm } = LAYOUTS[trial.limb];
  const shown = [...joints, `${side}${isArm ? 'Fingertip' : 'Toetip'}` as const];
  const rows = shown.map((name) => [name, ...points[name].map((value) => lengthIn(value, unit))]);
  const turns = shown.map((name) =>
    angles
      .flatMap(([joint, own]) => (joint === name ? own : []))
      .map(([motion, angle]) => `${motion} ${Math.round(angle)}°`),
  );
  const lines = aligned([[`(${unit})`, 'x', 'y', 'z'], ...rows]).split('\n');
  printText(
    verdictOf(trial, setup.restraint ?? 'free', unit),
    lines.map((line, i) => `${line}   ${turns[i - 1]?.join(', ') ?? ''}`.trimEnd()).join('\n'),
    collisionsInWords(collisions, unit),
    hiddenBy === undefined ? '' : `The target is hidden from the eyes by ${hiddenBy}.`,
  );
}

import type { Collision } from '../../human/contact/collisions.ts';
import { lengthIn, missIn } from '../../human/fit/summary.ts';
import {
  collisionsAt,
  type FitTarget,
  hiderOf,
  relaxed,
  startPose,
  type Trial,
  trialsOf,
} from '../../human/fit/trial.ts';
import { bodySize } from '../../human/population/size.ts';
import type { LengthUnit } from '../../human/population/units.ts';
import { LAYOUTS } from '../../human/reach/chain.ts';
import { limitInWords } from '../../human/reach/reach.ts';
import { type Angles, anglesOf } from '../../human/skeleton/angles.ts';
import { type Placed, place } from '../../human/skeleton/pose.ts';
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

interface Findings {
  readonly trial: Trial;
  readonly target: FitTarget;
  readonly collisions: readonly Collision[];
  readonly hiddenBy: string | undefined;
  readonly points: Placed['points'];
  readonly angles: Angles;
}

const motionsOf = (own: Angles[keyof Angles] = {}): [motion: string, degrees: number][] =>
  Object.entries(own).map(([motion, angle]) => [motion, inDegrees(angle)]);

function asJson({ trial, target, collisions, hiddenBy, points, angles }: Findings): object {
  const { reached, miss, limit, limb, twistMiss, lean, swivel, step } = trial;
  const joints = Object.entries(angles).map(([joint, own]) => [joint, Object.fromEntries(motionsOf(own))]);
  return {
    reached,
    miss,
    limit: limit ?? null,
    reason: limit ? limitInWords(limit) : null,
    limb,
    target: target.point,
    twistMiss: inDegrees(twistMiss),
    lean: inDegrees(lean),
    swivel: inDegrees(swivel),
    step,
    joints: points,
    angles: Object.fromEntries(joints),
    collisions,
    hiddenBy: hiddenBy ?? null,
  };
}

/** The limb's joints and its tip, with their places and angles. */
function limbTable({ trial, points, angles }: Findings, unit: LengthUnit): string {
  const { joints, side, isArm } = LAYOUTS[trial.limb];
  const shown = [...joints, `${side}${isArm ? 'Fingertip' : 'Toetip'}` as const];
  const rows = shown.map((name) => [name, ...points[name].map((value) => lengthIn(value, unit))]);
  const turns = joints.map((name) =>
    motionsOf(angles[name]).map(([motion, angle]) => `${motion} ${Math.round(angle)}°`),
  );
  const lines = aligned([[`(${unit})`, 'x', 'y', 'z'], ...rows]).split('\n');
  return lines.map((line, i) => `${line}   ${turns[i - 1]?.join(', ') ?? ''}`.trimEnd()).join('\n');
}

function asText(findings: Findings, restraint: string, unit: LengthUnit): string[] {
  const { trial, collisions, hiddenBy } = findings;
  return [
    verdictOf(trial, restraint, unit),
    limbTable(findings, unit),
    collisionsInWords(collisions, unit),
    hiddenBy === undefined ? '' : `The target is hidden from the eyes by ${hiddenBy}.`,
  ];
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
  const findings = { trial, target, collisions, hiddenBy, points: place(body, pose).points, angles: anglesOf(pose) };
  if (flags.json) printJson(asJson(findings));
  else printText(...asText(findings, setup.restraint ?? 'free', unitOf(flags)));
}

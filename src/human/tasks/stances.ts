// Joints that are set directly: one stance, or several joined by a spline.
import { checkOptions } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { degrees } from '../../math/scalar.ts';
import { suggest } from '../../math/suggest.ts';
import { curveThrough } from '../figure/loft.ts';
import { type Angles, setAngles } from '../skeleton/angles.ts';
import type { Motion } from '../skeleton/ball.ts';
import type { Body } from '../skeleton/body.ts';
import { LIMITED_JOINTS } from '../skeleton/joints.ts';
import { zeroPose } from '../skeleton/pose.ts';
import type { PartTrack } from './performer.ts';
import type { Easing } from './reaching.ts';
import type { Layer, Slot } from './task.ts';

type Limited = keyof Angles;
type InDegrees = Readonly<Record<string, Partial<Record<Motion, number>>>>;

/** A joint that is named without a side, such as `Knee`, stands for both. */
function stance(joints: InDegrees): Angles {
  const entries = Object.entries(joints).flatMap(([name, angles]) => {
    const radians = Object.fromEntries(Object.entries(angles).map(([motion, angle]) => [motion, degrees(angle)]));
    return (/^[A-Z]/.test(name) ? [`left${name}`, `right${name}`] : [name]).map((joint) => [joint, radians]);
  });
  return Object.fromEntries(entries);
}

const shoulder = (flexion: number, abduction: number, twist: number): InDegrees[string] => ({
  flexion,
  abduction,
  twist,
});
const bent = (flexion: number): InDegrees[string] => ({ flexion });

/** The stances that every person knows. */
export const STANCES: Readonly<Record<string, Angles>> = {
  attention: stance({
    Shoulder: shoulder(0, 10, 0),
    Elbow: bent(5),
    Clavicle: { elevation: 0 },
    Hip: bent(0),
    Knee: bent(0),
    Ankle: bent(0),
    Toe: bent(0),
    waist: bent(0),
    chest: bent(0),
    neck: bent(0),
  }),
  'arms-out': stance({ Shoulder: shoulder(0, 90, 0), Elbow: bent(0), Clavicle: { elevation: 0 } }),
  'arms-forward': stance({ Shoulder: shoulder(90, 0, 0), Elbow: bent(0), Clavicle: { elevation: 0 } }),
  'arms-up': stance({ Shoulder: shoulder(115, 115, 0), Elbow: bent(5), Clavicle: { elevation: 25 } }),
  wave: stance({ rightShoulder: shoulder(30, 75, -60), rightElbow: bent(95), rightWrist: { twist: 60 } }),
  bow: stance({ waist: bent(30), chest: bent(18), neck: bent(12) }),
  squat: stance({
    Hip: bent(92),
    Knee: bent(125),
    Ankle: bent(12),
    Toe: bent(-21),
    waist: bent(30),
    chest: bent(8),
    neck: bent(-15),
  }),
  kneel: stance({ Hip: bent(0), Knee: bent(100), Ankle: bent(-50), Toe: bent(0) }),
};

export function trackOf(joint: Limited): PartTrack {
  if (joint === 'neck' || joint === 'head') return 'head';
  const side = joint.startsWith('left') ? 'left' : 'right';
  if (/Shoulder|Elbow|Wrist/.test(joint)) return `${side}Arm`;
  return /Hip|Knee|Ankle|Toe/.test(joint) ? `${side}Leg` : 'trunk';
}

/** The angles of a stance that is given by its name or as angles. */
export function checkStance(
  caller: string,
  body: Body,
  given: unknown,
  known: Readonly<Record<string, Angles>>,
): Angles {
  if (typeof given === 'string') {
    if (Object.hasOwn(known, given)) return known[given];
    throw new KinoraError(`${caller}: there is no stance "${given}".`, { remedy: suggest(given, Object.keys(known)) });
  }
  setAngles(body, zeroPose(body), checkOptions(caller, given as Angles, LIMITED_JOINTS));
  return given as Angles;
}

/** Takes some joints through stances at even times. An angle that a stance leaves out stays as it was. */
export function stanceLayer(
  body: Body,
  slot: Slot,
  ease: Easing,
  joints: readonly Limited[],
  stancesAt: (t: number) => readonly Angles[],
): Layer {
  const apply: Layer['apply'] = ({ t, below }) => {
    const stances = stancesAt(t);
    const along = ease(slot.progress(t)) * stances.length;
    const anglesOf = (joint: Limited): [Limited, Angles[Limited]] => {
      const now = Object.entries(body.limits[joint].anglesOf(below.rotations[joint]));
      const spline = ([motion, first]: [string, number]): [string, number] => {
        const rows = [[0, first]];
        for (const [i, next] of stances.entries()) rows.push([i + 1, next[joint]?.[motion as Motion] ?? rows[i][1]]);
        return [motion, curveThrough(rows, along)];
      };
      return [joint, Object.fromEntries(now.map(spline))];
    };
    return setAngles(body, below, Object.fromEntries(joints.map(anglesOf)));
  };
  return { slot, apply };
}

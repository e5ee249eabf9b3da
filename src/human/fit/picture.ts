import * as box from '../../math/bounds.ts';
import { turnAbout } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Film, film } from '../../scene/film.ts';
import { group, type Node } from '../../scene/node.ts';
import { box as block } from '../../scene/shapes/flats.ts';
import { line } from '../../scene/shapes/lines.ts';
import { cylinder, sphere } from '../../scene/shapes/solids.ts';
import type { Collision } from '../contact/collisions.ts';
import { figure } from '../figure/figure.ts';
import { BODY_PARTS } from '../figure/parts.ts';
import type { FigureLook } from '../figure/skin.ts';
import { LAYOUTS } from '../reach/chain.ts';
import type { Body } from '../skeleton/body.ts';
import { JOINTS, SIGN } from '../skeleton/joints.ts';
import { type Pose, place } from '../skeleton/pose.ts';
import type { FitTarget, Setup, Trial } from './trial.ts';

/** One figure, and what it was trying. */
export interface Scene {
  readonly body: Body;
  readonly pose: Pose;
  readonly setup: Setup;
  readonly attempt?: { readonly target: FitTarget; readonly trial: Trial };
  readonly collisions?: readonly Collision[];
  readonly model?: Node;
  readonly look?: FigureLook;
  /** For a model's file: only the figure and the workplace. */
  readonly isBare?: boolean;
  /** How much height to frame, so that several pictures share a scale. */
  readonly height?: number;
}

const [GOOD, BAD] = ['#1fa187', '#e8541e'];
const FOV = 26;
/** What is within this many metres below a sitter is their seat. */
const SEAT_GAP = 0.15;
/** Degrees from the figure's front toward its reaching side, the best first. */
const VIEWS = [58, 85, 105, 125, 30, -58, -85, 145, -115];
/** A target further than this many metres from the figure is left out of the frame. */
const FURTHEST_SHOWN = 3;

function effectorPoint({ body, pose, setup }: Scene, { limb }: Trial): Vec3 {
  const { side, isArm } = LAYOUTS[limb];
  const names = {
    fingertip: 'Fingertip',
    grip: 'Grip',
    wrist: 'Wrist',
    ankle: 'Ankle',
    heel: 'Heel',
    toe: 'Toe',
  } as const;
  return place(body, pose).points[`${side}${names[setup.effector ?? (isArm ? 'fingertip' : 'ankle')]}`];
}

/** The floor, a stool if the figure has nothing else to sit on, the target, and the gap to it. */
function props(scene: Scene, centre: Vec3, radius: number): Node[] {
  const { body, pose, setup, attempt } = scene;
  const floor = setup.at?.[1] ?? 0;
  const disc = cylinder({
    from: [centre[0], floor - 0.012, centre[2]],
    to: [centre[0], floor - 0.002, centre[2]],
    radius,
  });
  const nodes = [disc.color('#dde2e8')];
  const { seat } = place(body, pose).points;
  const support = setup.workplace?.cast(pose.position, vec.addScaled(seat, vec.Y, -SEAT_GAP));
  if (setup.posture === 'sitting' && !support) {
    const height = Math.max(seat[1] - floor, 0.01);
    const stool = block({ size: [0.46, height, 0.4] }).move([0, -height / 2, 0.05]);
    nodes.push(
      stool
        .rotate(vec.Y, setup.facing ?? 0)
        .move(seat)
        .color('#aab3bf'),
    );
  }
  if (!attempt) return nodes;
  const { target, trial } = attempt;
  nodes.push(
    sphere({ radius: 0.022 })
      .move(target.point)
      .color(trial.reached ? GOOD : BAD),
  );
  if (trial.miss > 1e-3) nodes.push(line([effectorPoint(scene, trial), target.point], { width: 3 }).color(BAD));
  return nodes;
}

/** How much of a scene the workplace hides from a point, from 0 to 1. The hand counts for as much as the body. */
function hiddenFrom(eye: Vec3, scene: Scene): number {
  const { body, pose, setup, attempt } = scene;
  const { points } = place(body, pose);
  const isHidden = (point: Vec3): boolean => {
    const hit = setup.workplace?.cast(eye, point);
    return hit !== undefined && vec.distance(hit.point, point) > 0.06;
  };
  const ofBody = JOINTS.filter((joint) => isHidden(points[joint])).length / JOINTS.length;
  return attempt ? (ofBody + Number(isHidden(effectorPoint(scene, attempt.trial)))) / 2 : ofBody;
}

/** A still of a figure, from the side on which the workplace hides least of it. If much is hidden, that turns to glass. */
export function pictureOf(scene: Scene): Film {
  const { body, pose, attempt, collisions = [], model, look, isBare } = scene;
  const { points } = place(body, pose);
  const shown = Object.values(points);
  if (attempt && attempt.trial.miss < FURTHEST_SHOWN) shown.push(attempt.target.point);
  const bounds = box.ofPoints(shown.flat());
  const [width, tall, depth] = box.size(bounds);
  const height = Math.max(scene.height ?? 0, tall);
  const [x, , z] = box.centre(bounds);
  const lookAt: Vec3 = [x, bounds[0][1] + 0.45 * height, z];
  const distance = (0.5 * Math.max(height, Math.hypot(width, depth)) + 0.3) / Math.tan(degrees(FOV / 2));
  const sign = SIGN[attempt ? LAYOUTS[attempt.trial.limb].side : 'right'];
  const [{ at, hidden }] = (attempt ? VIEWS : [25])
    .map((view) => {
      const level = turnAbout(vec.Y, sign * degrees(view)).rotate(pose.rotations.pelvis.rotate(vec.Z));
      const at = vec.addScaled(lookAt, vec.normalize([level[0], 0.24, level[2]]), distance);
      return { at, hidden: hiddenFrom(at, scene) };
    })
    .sort((a, b) => Math.floor(12 * a.hidden) - Math.floor(12 * b.hidden));
  const highlight = BODY_PARTS.filter((part) => collisions.some((hit) => hit.part === part || hit.with === part));
  return film({ size: [1080, 1080], background: '#f3f5f8' }, (stage) => {
    stage.add(figure(body, pose, { look, highlight }).named('person'));
    if (model) stage.add(hidden > 0.2 && !isBare ? model.opacity(0.35) : model);
    if (isBare) return;
    stage.add(group(...props(scene, lookAt, Math.hypot(width, depth) / 2 + 0.2)));
    stage.camera({ at, lookAt, fov: FOV });
  });
}

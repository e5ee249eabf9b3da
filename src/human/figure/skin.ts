// The meshes of each part of a body, in the axes of the part's own joint, and how they bend with a pose.
import type { Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Body } from '../skeleton/body.ts';
import { type Joint, PARENT, SIDES, SIGN } from '../skeleton/joints.ts';
import type { Pose } from '../skeleton/pose.ts';
import { handSizeOf, trunkLevels } from './anatomy.ts';
import { type Pull, pulled, pulledBy, pullsOf } from './armpit.ts';
import { handOf } from './hand.ts';
import { headOf } from './head.ts';
import { headMatrix, helmetMeshes, helmetOf } from './headgear.ts';
import { anglesAround, heightsOf, meshOfLoft, pointOn, ramp, sectionAt, sheetOf } from './loft.ts';
import { bent, between, MIRROR, merged, moved, sharesOf } from './meshes.ts';
import { outfitOf, type Span } from './outfit.ts';
import type { Cloth } from './palette.ts';
import { BODY_PARTS, type BodyPart, JOINT_OF, onRight } from './parts.ts';
import { collarBoneOf, stickOf } from './stick.ts';

/** How a figure is drawn. */
export type FigureLook = 'smooth' | 'polygons' | 'stick';
export const LOOKS: readonly FigureLook[] = ['smooth', 'polygons', 'stick'];

/** One surface of a part. `curl` closes a hand, from 0 to 1. */
export interface Piece {
  readonly cloth: Cloth;
  shape(pose: Pose, curl: number): Mesh;
}

/** How far to each side of a joint the flesh bends with it. */
const SOFTNESS: Partial<Record<Joint, number>> = {
  waist: 0.09,
  chest: 0.09,
  neck: 0.045,
  head: 0.04,
  leftElbow: 0.04,
  leftKnee: 0.055,
};
const CURL_STEPS = 24;

interface Hinging {
  readonly joint: Joint;
  readonly pivot: Vec3;
  shareAt(point: Vec3): number;
}

/** The joints that bend a part of the trunk or the left side, the furthest out first. */
function hingingsOf(body: Body, part: BodyPart): Hinging[] {
  const { offsets } = body;
  const own = JOINT_OF[part];
  if (part === 'leftFoot') {
    const pivot = offsets.leftToe;
    return [{ joint: 'leftToe', pivot, shareAt: ([, , z]) => ramp(z - pivot[2], -0.025, 0.02) }];
  }
  const beyond = (joint: Joint, level: number, y: number): number => {
    const reach = (SOFTNESS[joint] ?? 0) * Math.sign(offsets[joint][1]);
    return ramp(y - level, -reach, reach);
  };
  const next = (Object.keys(SOFTNESS) as (keyof typeof PARENT)[]).find((joint) => PARENT[joint] === own);
  const hingings: Hinging[] = [];
  if (part === 'chest') {
    const { across } = trunkLevels(body);
    for (const side of SIDES) {
      const pivot = offsets[`${side}Clavicle`];
      const shareAt = ([x, y]: Vec3): number => ramp(SIGN[side] * x, 0.03, across) * ramp(y, 0, pivot[1]);
      hingings.push({ joint: `${side}Clavicle`, pivot, shareAt });
    }
  } else if (next) {
    hingings.push({ joint: next, pivot: offsets[next], shareAt: ([, y]) => beyond(next, offsets[next][1], y) });
  }
  if (own in SOFTNESS) hingings.push({ joint: own, pivot: vec.ZERO, shareAt: ([, y]) => beyond(own, 0, y) - 1 });
  return hingings;
}

function meshOfSpan({ part, loft, from, to, matrix, swell, relief }: Span, body: Body, isSmooth: boolean): Mesh {
  const isTrunk = !part.startsWith('left') && part !== 'neck';
  const angles = anglesAround(isSmooth ? (isTrunk ? 48 : 24) : isTrunk ? 12 : 8);
  const gap = isSmooth ? ((body.suit?.thickness ?? 0) > 0.015 && !isTrunk ? 0.008 : 0.016) : 1;
  const heights = heightsOf(loft, from, to, gap, isSmooth ? 6 : 2);
  const surface = meshOfLoft(loft, angles, heights, { swell, relief });
  if (!swell) return moved(surface, matrix);
  const rim = (y: number, way: number): Mesh =>
    sheetOf(
      angles,
      [0, 1],
      (v) => (angle) => pointOn(sectionAt(loft, y, swell * (way > 0 ? v : 1 - v)), angle, loft.squareness),
    );
  return moved(merged([surface, rim(from, 1), rim(to, -1)]), matrix);
}

function bending(cloth: Cloth, left: Mesh, hingings: readonly Hinging[], isRight: boolean, pulls: Pull[] = []): Piece {
  const bends = hingings
    .map(({ joint, pivot, shareAt }) => ({
      joint: isRight ? onRight(joint) : joint,
      pivot,
      shares: sharesOf(left, shareAt),
    }))
    .filter(({ shares }) => shares.some((share) => share !== 0));
  const mesh = isRight ? moved(left, MIRROR) : left;
  const vertices = pulls.map((pull) => pulledBy(mesh, pull));
  const pulledFor = reuseLast((moves: readonly Vec3[]) => pulled(mesh, vertices, moves));
  const bentFor = reuseLast((from: Mesh, turns: readonly Quat[]) =>
    turns.length > 0 ? bent(from, bends, turns) : from,
  );
  const shape: Piece['shape'] = ({ rotations }) =>
    bentFor(
      pulledFor(pulls.map(({ moveFor }) => moveFor(rotations))),
      bends.map(({ joint }) => rotations[joint]),
    );
  return { cloth, shape };
}

/** A thigh that is `slack` while it hangs, and `seated` once it is level. */
function flattening(slack: Piece, seated: Piece, hip: Joint): Piece {
  const shapeFor = reuseLast(between);
  const shape: Piece['shape'] = (pose) => {
    const amount = ramp(pose.rotations[hip].rotate([0, -1, 0])[2], 0.45, 0.95);
    if (amount === 0 || amount === 1) return (amount ? seated : slack).shape(pose, 0);
    return shapeFor(slack.shape(pose, 0), seated.shape(pose, 0), amount);
  };
  return { cloth: slack.cloth, shape };
}

function piecesOf(body: Body, look: FigureLook, part: BodyPart): Piece[] {
  const [isSmooth, isRight] = [look !== 'polygons', part.startsWith('right')];
  const left = part.replace('right', 'left') as BodyPart;
  const faceted = (mesh: Mesh): Mesh => (isSmooth ? mesh : { ...mesh, normals: undefined });
  const rigid = ([cloth, mesh]: readonly [Cloth, Mesh]): Piece => bending(cloth, faceted(mesh), [], isRight);
  if (look === 'stick') {
    const girdle: Hinging[] = [
      { joint: 'leftClavicle', pivot: [0, body.offsets.leftClavicle[1], 0], shareAt: () => 1 },
    ];
    const collarBones =
      part === 'chest' ? [false, true].map((right) => bending('top', collarBoneOf(body), girdle, right)) : [];
    return [...stickOf(body, left).map(rigid), ...collarBones];
  }
  if (left === 'leftHand') {
    const hands: Piece[] = [];
    const shape: Piece['shape'] = (pose, curl) => {
      const step = Math.round(curl * CURL_STEPS);
      hands[step] ??= rigid(['skin', handOf(handSizeOf(body), step / CURL_STEPS, isSmooth)]);
      return hands[step].shape(pose, curl);
    };
    return [{ cloth: body.suit?.glove ? 'shoes' : 'skin', shape }];
  }
  if (part === 'head') {
    const [matrix, helmet] = [headMatrix(body), helmetOf(body)];
    return [
      ...headOf(body.sex === 'female', isSmooth).map(([cloth, mesh]) => [cloth, moved(mesh, matrix)] as const),
      ...(helmet ? helmetMeshes(helmet.centre, helmet.radius, isSmooth ? 48 : 12) : []),
    ].map(rigid);
  }
  const hingings = hingingsOf(body, left);
  const pieceOf = (span: Span): Piece => {
    const mesh = faceted(meshOfSpan(span, body, isSmooth));
    const piece = span.isStiff
      ? rigid([span.cloth, mesh])
      : bending(span.cloth, mesh, hingings, isRight, pullsOf(body, part));
    return span.slack
      ? flattening(pieceOf({ ...span, relief: span.slack, slack: undefined }), piece, JOINT_OF[part])
      : piece;
  };
  return outfitOf(body)
    .filter((span) => span.part === left)
    .map(pieceOf);
}

export type Skin = Readonly<Record<BodyPart, readonly Piece[]>>;

const skinsOf = byIdentity((_: Body) => new Map<FigureLook, Skin>());

/** Made once for each body and look. */
export function skinOf(body: Body, look: FigureLook): Skin {
  const skins = skinsOf(body);
  const skin =
    skins.get(look) ?? (Object.fromEntries(BODY_PARTS.map((part) => [part, piecesOf(body, look, part)])) as never);
  skins.set(look, skin);
  return skin;
}

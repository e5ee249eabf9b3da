// A body in a pose, as nodes: one for each part, and an empty one for each joint and landmark.
import { checkChoice, checkList, checkOptions } from '../../math/check.ts';
import { Color } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import type { Content, Pen } from '../../scene/content.ts';
import { Node } from '../../scene/node.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Body } from '../skeleton/body.ts';
import { CARRIER, JOINTS, type Joint, LANDMARKS, type Landmark, type Side } from '../skeleton/joints.ts';
import { type Pose, type Placed as Posed, place } from '../skeleton/pose.ts';
import { type FigureColors, type Palette, paletteOf } from './palette.ts';
import { BODY_PARTS, type BodyPart, JOINT_OF } from './parts.ts';
import { type FigureLook, LOOKS, skinOf } from './skin.ts';

/** How a figure looks. */
export interface Appearance {
  /** `'smooth'` unless given. */
  readonly look?: FigureLook;
  readonly colors?: FigureColors;
}

/** A figure at one moment. */
export interface Attitude {
  readonly pose: Pose;
  readonly posed: Posed;
  /** How far each hand is closed, from 0 to 1. */
  readonly curls: Readonly<Record<Side, number>>;
}

/** What the nodes of a figure ask of it. `figure` is the node above them. */
export interface Puppeteer {
  attitudeAt(figure: Placed, t: number): Attitude;
  isHighlighted(figure: Placed, part: BodyPart, t: number): boolean;
}

const ALARM = new Color(0.95, 0.12, 0.1);
const VISOR_OPACITY = 0.22;

/** Stands a figure, whose own up is Y, upright in a film whose up is Z. */
export const upright: NonNullable<Content['place']> = (_, up) =>
  up[2] === 1 ? mat.fromAxes([1, 0, 0], [0, 0, 1], [0, -1, 0]) : mat.IDENTITY;

/** The nodes below a figure's own. */
export function partNodes(body: Body, { look = 'smooth', colors }: Appearance, puppeteer: Puppeteer): Node[] {
  checkChoice('look', look, LOOKS);
  const palette: Palette = paletteOf(body, colors);
  const placing =
    (point: Joint | Landmark, joint: Joint): Content['place'] =>
    (_values, _up, { parent }, t) => {
      const { points, frames } = puppeteer.attitudeAt(parent as Placed, t).posed;
      return mat.withOrigin(mat.rotation(frames[joint]), points[point]);
    };
  const draw = (pen: Pen, part: BodyPart, t: number): void => {
    const figure = pen.placed.parent as Placed;
    const { pose, curls } = puppeteer.attitudeAt(figure, t);
    const isLit = !pen.isFraming && puppeteer.isHighlighted(figure, part, t);
    const curl = curls[part === 'leftHand' ? 'left' : 'right'];
    for (const { cloth, shape } of skinOf(body, look)[part]) {
      const takesColor = cloth === 'top' || pen.placed.hasOwnColor(t);
      const color = isLit ? ALARM : ((takesColor ? pen.look.color : undefined) ?? palette[cloth].color);
      const material = { roughness: palette[cloth].roughness, ...(cloth === 'visor' && { shadows: false }) };
      pen.draw(shape(pose, curl), { look: { color }, material, opacity: cloth === 'visor' ? VISOR_OPACITY : 1 });
    }
  };
  const parts = BODY_PARTS.map((part) =>
    new Node({
      kind: 'body part',
      place: placing(JOINT_OF[part], JOINT_OF[part]),
      defaultColor: () => palette.top.color,
      draw: (pen, _, t) => draw(pen, part, t),
    }).named(part),
  );
  const marker = (name: Joint | Landmark, joint: Joint): Node =>
    new Node({ kind: 'landmark', place: placing(name, joint) }).named(name);
  return [
    ...parts,
    ...JOINTS.filter((joint) => !(joint in JOINT_OF)).map((joint) => marker(joint, joint)),
    ...LANDMARKS.map((landmark) => marker(landmark, CARRIER[landmark])),
  ];
}

/** How a figure that keeps one pose is drawn. */
export interface FigureOptions extends Appearance {
  /** Parts to paint red. */
  readonly highlight?: readonly BodyPart[];
}

/** A body in one pose, as a node like any other. Its fingers are straight, so that they end at the fingertip. */
export function figure(body: Body, pose: Pose, options: FigureOptions = {}): Node {
  const { highlight = [], ...appearance } = checkOptions('figure', options, ['look', 'colors', 'highlight']);
  checkList((what, part) => checkChoice(what, part, BODY_PARTS))('figure: highlight', highlight);
  const attitude: Attitude = { pose, posed: place(body, pose), curls: { left: 0, right: 0 } };
  const children = partNodes(body, appearance, {
    attitudeAt: () => attitude,
    isHighlighted: (_, part) => highlight.includes(part),
  });
  return new Node({ kind: 'figure', place: upright, children });
}

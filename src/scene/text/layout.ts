// Where the glyphs of a text, a formula or a label go, within its node.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../content.ts';
import type { Placed } from '../placed.ts';
import type { Projection } from '../projection.ts';
import { labelSize, pinnedSize, sizeInScene } from './default-size.ts';
import { ALIGNMENTS, type AnyOptions, type Values } from './options.ts';
import type { Script } from './script.ts';
import type { Pieces } from './terms.ts';

export interface Layout {
  readonly pieces: Pieces;
  /** From ems, and from a thickness of 1, to the node's coordinates or to those of its billboard. */
  readonly matrix: Mat4;
  /** The box that it keeps, in those same coordinates. */
  readonly room: Bounds;
  /** What its billboard is measured in, if it has one. */
  readonly units: 'world' | 'pixels' | undefined;
  readonly isSolid: boolean;
}

/** Between a label and its point, in ems. */
const GAP = 0.3;

/** The way from its point to a label, with Y up: no way at all for one that is centred. */
export function directionOf([across, down]: Vec2): Vec2 {
  const [x, y] = [2 * across - 1, 1 - 2 * down];
  const length = Math.max(1, Math.hypot(x, y));
  return [x / length, y / length];
}

export interface Obstacle {
  readonly bounds: Bounds;
  /** Whether it is a ball within its bounds, and leaves their corners free. */
  readonly isRound: boolean;
}

/** The pixels from a point to the edge of an object, in a direction on screen. */
export function clearance({ bounds, isRound }: Obstacle, point: Vec3, [x, y]: Vec2, projection: Projection): number {
  const way = mat.transformDirection(projection.camera.matrix, [x, y, 0]);
  const reach = Math.hypot(...box.size(bounds).map((side, axis) => (side / 2) * way[axis]));
  const extremes = isRound ? [vec.addScaled(box.centre(bounds), way, reach)] : box.corners(bounds);
  const [fromX, fromY] = projection.project(point);
  const inFront = extremes.map((extreme) => projection.project(extreme)).filter(([, , depth]) => depth > 0);
  return Math.max(0, ...inFront.map(([toX, toY]) => (toX - fromX) * x - (toY - fromY) * y));
}

function pinOf(placed: Placed | undefined): Placed['spec']['pin'] {
  return placed && (placed.spec.pin ?? pinOf(placed.parent));
}

/** One use of a text at one time. */
export interface Use {
  readonly placed: Placed;
  readonly values: Values;
  readonly t: number;
  /** While it is being drawn or measured. */
  readonly pen?: Pen;
}

export function layOut(script: Script, options: AnyOptions, { placed, values, t, pen }: Use): Layout {
  const { side, offset = [0, 0], depth = 0 } = values;
  const isPinned = pinOf(placed) !== undefined;
  const [across, down] = side ? [1 - side[0], 1 - side[1]] : (values.anchor as Vec2);
  const align = options.align ? ALIGNMENTS[options.align] : Math.round(2 * (placed.spec.pin?.at(t)[0] ?? across)) / 2;
  const pieces = script.piecesAt(placed, t, values.text, align);
  const { typeset } = pieces;
  const { advance, ascent, descent } = isPinned ? script.roomAt(placed, t, typeset) : typeset;
  const em =
    values.size ??
    (side ? labelSize(placed) : isPinned ? pinnedSize(placed, t, advance) : sizeInScene(placed, advance, pen));
  const [awayX, awayY] = side ? directionOf(side) : [0, 0];
  const left = em * (GAP * awayX - across * advance) + offset[0];
  const baseline = em * (GAP * awayY + down * (ascent + descent) - ascent) + offset[1];
  // As a number grows, the words before it stand still, or else its decimal point does.
  const slack =
    advance > typeset.advance && /^\{?[-−\d]/.test(typeset.outline.text ?? '') ? advance - typeset.advance : 0;
  const units = side ? 'pixels' : options.faceCamera ? 'world' : undefined;
  const standsUp = placed.run.up === vec.Z && !units && !isPinned;
  const thickness = depth || em;
  const [x, y] = [left + em * slack, baseline];
  return {
    pieces,
    matrix: standsUp
      ? mat.fromAxes([em, 0, 0], [0, 0, em], [0, -thickness, 0], [x, 0, y])
      : mat.fromAxes([em, 0, 0], [0, em, 0], [0, 0, thickness], [x, y, 0]),
    room: [
      [left, baseline - em * descent, 0],
      [left + em * advance, baseline + em * ascent, 0],
    ],
    units,
    isSolid: depth > 0,
  };
}

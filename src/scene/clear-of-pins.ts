// Words over words cannot be read, so the automatic camera keeps plots and labels clear of what is pinned.
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Padding } from './content.ts';
import type { Size } from './frame.ts';
import type { Framing, Lens } from './framing.ts';
import type { Survey } from './measure.ts';

/** The most of the picture's width or height that is given up at one side. What needs more is meant to lie over it. */
const MOST_GIVEN_UP = 0.28;
/** Making room for one thing can push the scene into another. */
const ROUNDS = 3;

export interface Framer {
  readonly survey: Survey;
  readonly lens: Lens;
  /** From the scene to each place that the camera looks from. */
  readonly directions: readonly Vec3[];
  frame(survey: Survey): Framing;
}

/** The boxes on screen, in pixels from its centre, of the rooms that have words around them. */
function wordyBoxes({ survey, lens, directions }: Framer, { target, distance }: Framing): Bounds[] {
  return directions.flatMap((direction) => {
    const toCamera =
      mat.invert(mat.lookAt(vec.addScaled(target, direction, distance), target, lens.up)) ?? mat.IDENTITY;
    return survey.rooms.flatMap(({ bounds, padding }): Bounds[] => {
      if (!padding) return [];
      const corners = box.corners(bounds).map((corner) => mat.transformPoint(toCamera, corner));
      const [xs, ys] = [0, 1].map((axis) =>
        corners.map((point) => (point[axis] * lens.size[1]) / 2 / lens.slope / -point[2]),
      );
      const [left, bottom, right, top] = padding;
      return [
        [
          [Math.min(...xs) - left, Math.min(...ys) - bottom, 0],
          [Math.max(...xs) + right, Math.max(...ys) + top, 0],
        ],
      ];
    });
  });
}

function overlap(a: Bounds, b: Bounds): boolean {
  return [0, 1].every((axis) => a[0][axis] < b[1][axis] && b[0][axis] < a[1][axis]);
}

/** Widens the one of the picture's margins that takes in a box at the least cost. */
function marginsWith(margins: Padding, [min, max]: Bounds, size: Size): Padding {
  const needed = [max[0], max[1], -min[0], -min[1]].map((reach, side) => size[side % 2] / 2 + reach);
  const shares = needed.map((pixels, side) => pixels / size[side % 2]);
  const cheapest = shares.indexOf(Math.min(...shares));
  return shares[cheapest] > MOST_GIVEN_UP
    ? margins
    : widened(margins, (side) => (side === cheapest ? Math.max(0, needed[side] - margins[side]) : 0));
}

function widened([left, bottom, right, top]: Padding, by: (side: number) => number): Padding {
  return [left + by(0), bottom + by(1), right + by(2), top + by(3)];
}

/** `pinned` gives boxes in pixels from the picture's centre. It is called only for a scene that has words. */
export function frameClearOf(pinned: () => readonly Bounds[], framer: Framer): Framing {
  const { survey, lens, frame } = framer;
  const pins = survey.rooms.some(({ padding }) => padding) ? pinned() : [];
  let [framing, margins]: [Framing, Padding] = [frame(survey), [0, 0, 0, 0]];
  for (let round = 0; round < ROUNDS && pins.length > 0; round++) {
    const words = wordyBoxes(framer, framing);
    const hit = pins.filter((pin) => words.some((each) => overlap(each, pin)));
    if (hit.length === 0) break;
    margins = hit.reduce((all, pin) => marginsWith(all, pin, lens.size), margins);
    const rooms = survey.rooms.map((room) =>
      room.padding ? { ...room, padding: widened(room.padding, (side) => margins[side]) } : room,
    );
    framing = frame({ ...survey, rooms });
  }
  return framing;
}

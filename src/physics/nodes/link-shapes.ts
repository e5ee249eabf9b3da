// What springs, dampers and rods look like.
import type { Mesh } from '../../geometry/geometry.ts';
import { type Grid, gridOf } from '../../geometry/grid.ts';
import { tubeMesh } from '../../geometry/tube.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import { UNIT_SOLIDS } from '../../scene/shapes/solids.ts';
import { pointing } from '../../scene/shapes/upright.ts';
import { reuseLast } from '../../time/reuse.ts';
import { Link, type LinkValues } from '../forces/link.ts';
import { memberAt } from '../world/member.ts';
import { beadRadius, isBeingSized } from './sizes.ts';

/** With more links than this in a world, each is a plain line. */
const MOST_SHAPED_LINKS = 300;
const STEPS_A_TURN = 16;
const WIRE_SIDES = 6;
/** Radii, for that of a mass point. */
const RADII = { spring: 0.48, damper: 0.42, rod: 0.16, post: 0.36 };
/** The radius of a coil's wire and of a damper's shaft, for the whole's. */
const WIRE = 0.16;

const gridFor = reuseLast((turns: number): Grid => gridOf(WIRE_SIDES, turns * STEPS_A_TURN + 2));

/** A helix of radius 1 along the Y axis from 0 to `length`, which winds out of a straight lead at each end. */
function coil(length: number, turns: number): Mesh {
  const steps = turns * STEPS_A_TURN;
  const lead = Math.min(2.2, length / 5);
  const path = new Float64Array(3 * (steps + 3));
  for (let i = 0; i <= steps; i++) {
    const out = Math.sin((Math.PI / 2) * Math.min(1, (2 * Math.min(i, steps - i)) / STEPS_A_TURN));
    const angle = (TAU * i) / STEPS_A_TURN;
    vec.write(path, i + 1, [out * Math.sin(angle), lead + ((length - 2 * lead) * i) / steps, out * Math.cos(angle)]);
  }
  vec.write(path, steps + 2, [0, length, 0]);
  return tubeMesh(gridFor(turns), { path, radius: WIRE, closed: false });
}

/** Lengths are in its radius, along the Y axis of `frame`. */
interface Reach {
  readonly frame: Mat4;
  readonly length: number;
  readonly rest: number;
}

function drawShape(pen: Pen, { kind, slack }: Link['plan'], { frame, length, rest }: Reach): void {
  const bar = (from: number, to: number, radius: number): void => {
    const own = mat.compose({ position: [0, (from + to) / 2, 0], scale: [radius, to - from, radius] });
    pen.draw(UNIT_SOLIDS.cylinder, { matrix: mat.multiply(frame, own) });
  };
  if (kind === 'rod' || slack) bar(0, length, slack ? WIRE : 1);
  else if (kind === 'spring') pen.draw(coil(length, clamp(Math.round(rest / 1.7), 5, 18)), { matrix: frame });
  else {
    const barrel = Math.min(rest * 0.4, length * 0.8);
    bar(0, length, 1.6 * WIRE);
    bar((length - barrel) / 2, (length + barrel) / 2, 1);
  }
}

/** Draws a link between where its ends are in the world, whatever its own transforms say. */
export function drawLink(pen: Pen, values: LinkValues, ownTime: number): void {
  const link = memberAt(pen.placed);
  if (!(link instanceof Link)) return;
  const { world, plan } = link;
  const t = link.worldTime(ownTime);
  const isPlain = world.links.length > MOST_SHAPED_LINKS;
  // Finding the scene's size moves the simulation, so it comes before the state is read.
  const radius = isPlain ? 0 : (values.radius ?? RADII[plan.kind] * beadRadius(pen, world));
  const state = world.stateAt(t);
  if (!state || !link.isPresent(t)) return;
  const back = pen.matrix === mat.IDENTITY ? pen.matrix : (mat.invert(pen.matrix) ?? mat.IDENTITY);
  const ends = link.points.map((point): Vec3 => mat.transformPoint(back, state.position(point, t)));
  if (isPlain || (values.radius === undefined && isBeingSized(pen, ...ends))) {
    pen.draw({ kind: 'lines', positions: Float64Array.of(...ends[0], ...ends[1]) });
    return;
  }
  const way = vec.sub(ends[1], ends[0]);
  if (radius > 0 && vec.length(way) > 0) {
    const frame = mat.multiply(pointing(ends[0], way, vec.Y), mat.scaling([radius, radius, radius]));
    drawShape(pen, plan, { frame, length: vec.length(way) / radius, rest: link.firstLength(state) / radius });
  }
  for (const [i, end] of plan.ends.entries()) {
    if ('body' in end) continue;
    const matrix = mat.compose({
      position: ends[i],
      scale: vec.scale(vec.ONE, (RADII.post / RADII[plan.kind]) * radius),
    });
    pen.draw(UNIT_SOLIDS.sphere, { matrix, key: `post ${i}` });
  }
}

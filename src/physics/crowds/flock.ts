import { writeInstance } from '../../geometry/extent.ts';
import { INSTANCE_STRIDE, type Mesh } from '../../geometry/geometry.ts';
import { checkInteger, checkNonNegative, checkPositive, checkVec3 } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Place, pointOf } from '../../scene/camera.ts';
import { checkNode, loadTree, type Node, nodeOf } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import { type Colors, indexPainter, withCommonColor } from '../../scene/shapes/elements.ts';
import { copier } from '../../scene/shapes/instances.ts';
import { upright } from '../../scene/shapes/upright.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { memberAt } from '../world/member.ts';
import { Boids, type FlockValues } from './boids.ts';

/** The options of `flock`. */
export interface FlockOptions {
  /** 200 unless given. */
  readonly count?: number;
  /** About how far they roam from the origin, or from their goal: 5 unless given. */
  readonly radius?: Varying<number>;
  /** How far they fly in a second of film. Unless given, it suits `radius`, as does `sight`. */
  readonly speed?: Varying<number>;
  /** How far each sees the others. */
  readonly sight?: Varying<number>;
  /** How much they keep apart, fly alike and stay together: each 1 unless given. */
  readonly separation?: Varying<number>;
  readonly alignment?: Varying<number>;
  readonly cohesion?: Varying<number>;
  /** What they follow, and what they flee, in the node's own coordinates. */
  readonly goal?: Place;
  readonly avoid?: Place;
  /** What each is drawn as, flying along its X axis. Unless given, a paper dart. */
  readonly shape?: Node;
  readonly color?: Colors<number>;
  readonly seed?: number;
}

const MOST_BOIDS = 200_000;
/** A dart's length, for how far they see. */
const DART_LENGTH = 0.3;

function dart(): Node {
  const mesh: Mesh = {
    kind: 'mesh',
    positions: Float32Array.of(0.6, 0, 0, -0.4, 0.1, 0.38, -0.25, 0, 0, -0.4, 0.1, -0.38, -0.35, -0.18, 0),
    indices: Uint32Array.of(0, 2, 1, 0, 3, 2, 0, 4, 2),
  };
  return nodeOf({ kind: 'dart', draw: (pen) => pen.draw(mesh, { matrix: upright(vec.ONE, pen.up) }) });
}

/** Takes X to the way that one flies, and keeps its back as near to `up` as can be. */
function poseOf(position: Vec3, velocity: Vec3, { up, size }: { up: Vec3; size: number }): mat.Mat4 {
  const ahead = vec.length(velocity) > 0 ? vec.normalize(velocity) : vec.X;
  const level = vec.cross(ahead, up);
  const side = vec.length(level) > 0 ? vec.normalize(level) : vec.perpendicular(ahead);
  const back = vec.cross(side, ahead);
  const [y, z] = up === vec.Z ? [vec.scale(side, -1), back] : [back, side];
  return mat.fromAxes(vec.scale(ahead, size), vec.scale(y, size), vec.scale(z, size), position);
}

/** Birds, or fish, that each steer by their neighbours. Forces leave them alone. */
export function flock(options: FlockOptions = {}): Node {
  const count = checkInteger('flock: count', options?.count ?? 200, 1, MOST_BOIDS);
  const roaming = checked('flock: radius', options?.radius ?? 5, checkPositive);
  const rules = {
    radius: [checkPositive, roaming],
    speed: [checkNonNegative, roaming.map((radius) => 0.6 * radius)],
    sight: [checkPositive, roaming.map((radius) => (1.6 * radius) / Math.cbrt(count + 30))],
    separation: [checkNonNegative, 1],
    alignment: [checkNonNegative, 1],
    cohesion: [checkNonNegative, 1],
    goal: [checkVec3],
    avoid: [checkVec3],
  } as const;
  const given = { ...options, goal: pointOf(options?.goal), avoid: pointOf(options?.avoid) };
  const settings = readSettings<FlockValues>('flock', given, rules, ['count', 'shape', 'color', 'seed']);
  const seed = checkInteger('flock: seed', options.seed ?? 0, 0, 2 ** 32);
  const shape = options.shape === undefined ? dart() : checkNode('flock: shape', options.shape);
  const [drawCopies, paint] = [copier(shape), indexPainter('flock: color', options.color)];
  const node = nodeOf({
    kind: 'flock',
    settings,
    load: (host) => loadTree(shape, host),
    mount: (placed) => new Boids(placed, { count, seed }),
    draw(pen, { sight }, t) {
      const boids = memberAt(pen.placed);
      if (!(boids instanceof Boids)) return;
      const { positions, velocities } = boids.flightAt(t);
      const style = { up: pen.up, size: options.shape ? 1 : DART_LENGTH * sight };
      const matrices = new Float64Array(INSTANCE_STRIDE * count);
      for (let i = 0; i < count; i++)
        writeInstance(matrices, i, poseOf(vec.read(positions, i), vec.read(velocities, i), style));
      drawCopies(pen, { count, matrices, colors: paint(t, count) });
    },
  });
  return withCommonColor(node, options.color);
}

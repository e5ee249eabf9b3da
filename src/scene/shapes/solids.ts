import type { Solid } from '../../geometry/geometry.ts';
import { checkNonNegative, checkVec3 } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import type { Place } from '../camera.ts';
import { type Node, nodeOf } from '../node.ts';
import type { Placed } from '../placed.ts';
import { readSettings } from '../settings.ts';
import { settingOf, withDefaults } from './open-settings.ts';
import { withPoints } from './places.ts';
import { checkSteps, type Steps } from './steps.ts';
import { pointing, upright } from './upright.ts';

/** Shared by all nodes, so that a back end tessellates each once. */
export const UNIT_SOLIDS: Readonly<Record<'sphere' | 'cylinder' | 'cone', Solid>> = {
  sphere: { kind: 'solid', shape: 'sphere' },
  cylinder: { kind: 'solid', shape: 'cylinder' },
  cone: { kind: 'solid', shape: 'cone' },
};

/** The options of `sphere`. */
export interface SphereOptions {
  /** 1 unless given. */
  readonly radius?: Varying<number>;
  /** Around, and from pole to pole. Unless given, it looks round at any size. */
  readonly steps?: Steps;
}

/** A ball about the origin. */
export function sphere(options: SphereOptions = {}): Node {
  const settings = readSettings<{ radius: number }>('sphere', options, { radius: [checkNonNegative, 1] }, ['steps']);
  const { steps } = options;
  const solid =
    steps === undefined
      ? UNIT_SOLIDS.sphere
      : { ...UNIT_SOLIDS.sphere, steps: checkSteps('sphere: steps', steps, [3, 2]) };
  return nodeOf({
    kind: 'sphere',
    settings,
    draw: (pen, { radius }) => pen.draw(solid, { matrix: upright([radius, radius, radius], pen.up) }),
  });
}

/** The options of `cone` and `cylinder`. */
export interface CylinderOptions {
  /** 0.5 unless given; between two points, a twentieth of their distance for a cylinder and a quarter for a cone. */
  readonly radius?: Varying<number>;
  /** 1 unless given. */
  readonly height?: Varying<number>;
  /** In place of `height`, the middles of its two ends. A cone's tip is at `to`. */
  readonly from?: Place;
  readonly to?: Place;
  /** Around. Unless given, it looks round at any size. */
  readonly steps?: Steps;
}

interface RodValues {
  readonly radius?: number;
  readonly height?: number;
  readonly from?: Vec3;
  readonly to?: Vec3;
}

export function lengthBetweenEnds(placed: Placed, t: number): number {
  return vec.distance(settingOf(placed, 'from', t), settingOf(placed, 'to', t));
}

function rod(shape: 'cylinder' | 'cone', options: CylinderOptions): Node {
  const hasEnds = options?.from !== undefined || options?.to !== undefined;
  const slenderness = shape === 'cone' ? 4 : 20;
  const settings = readSettings<RodValues>(
    shape,
    withPoints(options, ['from', 'to']),
    {
      radius: [checkNonNegative, hasEnds ? undefined : 0.5],
      height: [checkNonNegative, hasEnds ? undefined : 1],
      from: [checkVec3, hasEnds ? vec.ZERO : undefined],
      to: [checkVec3, hasEnds ? vec.ZERO : undefined],
    },
    ['steps'],
  );
  if (hasEnds && options.height !== undefined) {
    throw new KinoraError(`${shape}: height cannot be given with from and to.`, { remedy: 'Keep one or the other.' });
  }
  const steps = typeof options.steps === 'number' ? [options.steps, 1] : options.steps;
  const solid =
    steps === undefined
      ? UNIT_SOLIDS[shape]
      : { ...UNIT_SOLIDS[shape], steps: checkSteps(`${shape}: steps`, steps, [3, 1]) };
  return nodeOf({
    kind: shape,
    settings: withDefaults(settings, { radius: (placed, t) => lengthBetweenEnds(placed, t) / slenderness }),
    place: ({ from, to }, up) => (from && to ? pointing(vec.mix(from, to, 0.5), vec.sub(to, from), up) : mat.IDENTITY),
    draw(pen, { from = vec.ZERO, to = vec.ZERO, height = vec.distance(from, to), radius = height / slenderness }) {
      pen.draw(solid, { matrix: upright([radius, height, radius], pen.up) });
    },
  });
}

/** A cylinder that stands about the origin, or reaches between two points. */
export function cylinder(options: CylinderOptions = {}): Node {
  return rod('cylinder', options);
}

/** A cone that points up about the origin, or from one point to another. */
export function cone(options: CylinderOptions = {}): Node {
  return rod('cone', options);
}

/** The options of `torus`. */
export interface TorusOptions {
  /** From its centre to the middle of its tube: 1 unless given. */
  readonly radius?: Varying<number>;
  /** The tube's own radius: 0.3 of `radius` unless given. */
  readonly tube?: Varying<number>;
  /** Around the ring, and around the tube. Unless given, it looks round at any size. */
  readonly steps?: Steps;
}

const TUBE_SHARE = 0.3;

/** A ring that lies level about the origin. */
export function torus(options: TorusOptions = {}): Node {
  const rules = { radius: [checkNonNegative, 1], tube: [checkNonNegative] } as const;
  const settings = readSettings<{ radius: number; tube?: number }>('torus', options, rules, ['steps']);
  const steps = options.steps === undefined ? undefined : checkSteps('torus: steps', options.steps, [3, 3]);
  const solidOf = reuseLast((tube: number): Solid => ({ kind: 'solid', shape: 'torus', tube, steps }));
  return nodeOf({
    kind: 'torus',
    settings: withDefaults(settings, { tube: (placed, t) => TUBE_SHARE * settingOf<number>(placed, 'radius', t) }),
    draw(pen, { radius, tube }) {
      if (radius === 0) return;
      pen.draw(solidOf(tube === undefined ? TUBE_SHARE : tube / radius), {
        matrix: upright([radius, radius, radius], pen.up),
      });
    },
  });
}

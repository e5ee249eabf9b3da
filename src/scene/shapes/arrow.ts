import { checkNonNegative, checkVec3 } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Varying } from '../../time/signal.ts';
import type { Place } from '../camera.ts';
import { type Node, nodeOf } from '../node.ts';
import { readSettings } from '../settings.ts';
import { sceneSizeAround, withDefaults } from './open-settings.ts';
import { withPoints } from './places.ts';
import { lengthBetweenEnds, UNIT_SOLIDS } from './solids.ts';
import { pointing, upright } from './upright.ts';

/** The options of `arrow`. */
export interface ArrowOptions {
  /** The origin unless given. */
  readonly from?: Place;
  /** Its tip: one unit along X unless given. */
  readonly to?: Place;
  /** Of its shaft. Unless given, it suits the scene. */
  readonly radius?: Varying<number>;
}

/** In shaft radii. */
const HEAD = { radius: 3, length: 9 };

function suitableRadius(length: number, sceneSize = 0): number {
  return Math.max(length / 70, sceneSize / 280);
}

/** A solid arrow. `write` grows it from its tail. */
export function arrow(options: ArrowOptions = {}): Node {
  const rules = { from: [checkVec3, vec.ZERO], to: [checkVec3, vec.X], radius: [checkNonNegative] } as const;
  const given = withPoints(options, ['from', 'to']);
  const settings = readSettings<{ from: Vec3; to: Vec3; radius?: number }>('arrow', given, rules);
  return nodeOf({
    kind: 'arrow',
    settings: withDefaults(settings, {
      radius: (placed, t) => suitableRadius(lengthBetweenEnds(placed, t), sceneSizeAround(placed, t)),
    }),
    place: ({ from, to }, up) => pointing(from, vec.sub(to, from), up),
    draw(pen, { from, to, radius }) {
      const whole = vec.distance(from, to);
      const length = whole * pen.progress;
      if (length === 0) return;
      // A short arrow shrinks as a whole, so that its head never outgrows it.
      const shaft = Math.min(radius ?? suitableRadius(whole, pen.sceneSize), length / (2 * HEAD.length));
      const [head, brim] = [HEAD.length * shaft, HEAD.radius * shaft];
      const part = (middle: number, size: Vec3): mat.Mat4 =>
        mat.withOrigin(upright(size, pen.up), vec.scale(pen.up, middle));
      pen.draw(UNIT_SOLIDS.cylinder, { matrix: part((length - head) / 2, [shaft, length - head, shaft]) });
      pen.draw(UNIT_SOLIDS.cone, { matrix: part(length - head / 2, [brim, head, brim]) });
    },
  });
}

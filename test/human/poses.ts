import { LAYOUTS, type Limb } from '../../src/human/reach/chain.ts';
import { Ball } from '../../src/human/skeleton/ball.ts';
import type { Body } from '../../src/human/skeleton/body.ts';
import { type Pose, turned } from '../../src/human/skeleton/pose.ts';
import { Quat } from '../../src/math/quat.ts';

/** A pose with one limb's joints drawn evenly from all that their limits allow. */
export function randomLimb(body: Body, pose: Pose, limb: Limb, next: () => number): Pose {
  const draw = (limit: Body['limits'][keyof Body['limits']]): Quat => {
    if (!(limit instanceof Ball)) return limit.flexed(limit.range[0] + next() * (limit.range[1] - limit.range[0]));
    for (;;) {
      const [x, y, z, w] = [next() - 0.5, next() - 0.5, next() - 0.5, next() - 0.5];
      if (x * x + y * y + z * z + w * w > 0.25) continue;
      const turn = new Quat(x, y, z, w).normalized();
      if (limit.allows(turn)) return turn;
    }
  };
  return turned(pose, Object.fromEntries(LAYOUTS[limb].joints.map((joint) => [joint, draw(body.limits[joint])])));
}

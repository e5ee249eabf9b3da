import type { Quat } from '../../math/quat.ts';
import * as vec from '../../math/vec3.ts';
import { Ball, type BallShape, type Freedom, type JointAngles } from './ball.ts';

const reversed = (freedom: Freedom): Freedom => ({ ...freedom, axis: vec.scale(freedom.axis, -1) });

/**
 * The forearm twists before the wrist bends, so the wrist's polygon turns with the hand. That makes it a ball joint seen
 * from the other end: it limits where the forearm points from the hand. `shape` and `polygon` describe that inverse.
 */
export class Wrist extends Ball {
  constructor(shape: BallShape) {
    super({ ...shape, swings: [reversed(shape.swings[0]), reversed(shape.swings[1])], twist: reversed(shape.twist) });
  }

  override allows(rotation: Quat): boolean {
    return super.allows(rotation.inverse());
  }

  override limit(rotation: Quat): Quat {
    return super.limit(rotation.inverse()).inverse();
  }

  override anglesOf(rotation: Quat): JointAngles {
    return super.anglesOf(rotation.inverse());
  }

  override rotationOf(angles: JointAngles): Quat {
    return super.rotationOf(angles).inverse();
  }

  override binding(rotation: Quat, within: number): string | undefined {
    return super.binding(rotation.inverse(), within);
  }
}

import { Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { JointAngles } from './ball.ts';
import { SLACK } from './spherical-polygon.ts';

/** The limits of a joint that only flexes, about X. */
export class Hinge {
  /** 1 where flexion turns about +X, as at the knee, and -1 where about -X, as at the elbow. */
  readonly sign: number;
  readonly range: Vec2;

  constructor(sign: number, range: Vec2) {
    this.sign = sign;
    this.range = range;
  }

  flexionOf({ x, w }: Quat): number {
    return 2 * Math.atan((this.sign * x) / w) || 0;
  }

  flexed(angle: number): Quat {
    return new Quat(this.sign * Math.sin(angle / 2), 0, 0, Math.cos(angle / 2));
  }

  allows(rotation: Quat): boolean {
    const angle = this.flexionOf(rotation);
    const isAboutX = Math.abs(rotation.y) + Math.abs(rotation.z) <= SLACK;
    return isAboutX && angle >= this.range[0] - SLACK && angle <= this.range[1] + SLACK;
  }

  /** The nearest allowed rotation. */
  limit(rotation: Quat): Quat {
    return this.flexed(clamp(this.flexionOf(rotation), this.range[0], this.range[1]));
  }

  anglesOf(rotation: Quat): JointAngles {
    return { flexion: this.flexionOf(rotation) };
  }

  rotationOf({ flexion = 0 }: JointAngles): Quat {
    return this.flexed(flexion);
  }

  /** The name of the limit that a rotation is at or past, if there is one. */
  binding(rotation: Quat, within: number): string | undefined {
    const angle = this.flexionOf(rotation);
    if (angle < this.range[0] + within) return 'extension';
    return angle > this.range[1] - within ? 'flexion' : undefined;
  }
}

import { checkDirection, checkNumber, mustBe } from './check.ts';
import type { Vec3 } from './vec3.ts';
import * as vec from './vec3.ts';

/** A rotation, as a unit quaternion. It blends along the shortest arc. */
export class Quat {
  static readonly IDENTITY: Quat = new Quat(0, 0, 0, 1);

  // Only declared: a field that starts as undefined makes the engine box each number that is later put in it.
  declare readonly x: number;
  declare readonly y: number;
  declare readonly z: number;
  declare readonly w: number;

  constructor(x: number, y: number, z: number, w: number) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
  }

  /** The rotation about a vector by its length in radians. */
  static fromRotationVector(vector: Vec3): Quat {
    const angle = vec.length(vector);
    const factor = angle > 0 ? Math.sin(angle / 2) / angle : 0;
    return new Quat(vector[0] * factor, vector[1] * factor, vector[2] * factor, Math.cos(angle / 2));
  }

  /** The rotation that takes the X, Y and Z axes to three orthogonal unit vectors. */
  static fromAxes(x: Vec3, y: Vec3, z: Vec3): Quat {
    // Each candidate is the quaternion times one of its own components; the largest has the least rounding.
    const [xx, yy, zz] = [x[0], y[1], z[2]];
    let scaled: Quat;
    if (xx + yy + zz > 0) scaled = new Quat(y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + xx + yy + zz);
    else if (xx > yy && xx > zz) scaled = new Quat(1 + xx - yy - zz, y[0] + x[1], z[0] + x[2], y[2] - z[1]);
    else if (yy > zz) scaled = new Quat(y[0] + x[1], 1 - xx + yy - zz, z[1] + y[2], z[0] - x[2]);
    else scaled = new Quat(z[0] + x[2], z[1] + y[2], 1 - xx - yy + zz, x[1] - y[0]);
    return (scaled.w < 0 ? scaled.negated() : scaled).normalized();
  }

  /** The least rotation that takes one direction to another. */
  static between(from: Vec3, to: Vec3): Quat {
    const a = vec.normalize(from);
    const b = vec.normalize(to);
    const halfway = vec.add(a, b);
    if (vec.length(halfway) < 1e-8) return new Quat(...vec.perpendicular(a), 0);
    const middle = vec.normalize(halfway);
    const axis = vec.cross(a, middle);
    return new Quat(axis[0], axis[1], axis[2], vec.dot(a, middle));
  }

  /** `other` first, then this. */
  times(other: Quat): Quat {
    const { x, y, z, w } = this;
    return new Quat(
      w * other.x + x * other.w + y * other.z - z * other.y,
      w * other.y - x * other.z + y * other.w + z * other.x,
      w * other.z + x * other.y - y * other.x + z * other.w,
      w * other.w - x * other.x - y * other.y - z * other.z,
    );
  }

  inverse(): Quat {
    return new Quat(-this.x, -this.y, -this.z, this.w);
  }

  /** The other quaternion of the same rotation. */
  negated(): Quat {
    return new Quat(-this.x, -this.y, -this.z, -this.w);
  }

  normalized(): Quat {
    const { x, y, z, w } = this;
    const size = Math.sqrt(x * x + y * y + z * z + w * w);
    return new Quat(x / size, y / size, z / size, w / size);
  }

  rotate(vector: Vec3): Vec3 {
    const { x, y, z, w } = this;
    // Twice the cross product of the axis and the vector.
    const tx = (y * vector[2] - z * vector[1]) * 2;
    const ty = (z * vector[0] - x * vector[2]) * 2;
    const tz = (x * vector[1] - y * vector[0]) * 2;
    return [
      vector[0] + tx * w + (y * tz - z * ty),
      vector[1] + ty * w + (z * tx - x * tz),
      vector[2] + tz * w + (x * ty - y * tx),
    ];
  }

  /** The axis times the angle, the short way round. */
  toRotationVector(): Vec3 {
    const { x, y, z, w } = this.w < 0 ? this.negated() : this;
    const sine = vec.length([x, y, z]);
    return vec.scale([x, y, z], sine > 0 ? (2 * Math.atan2(sine, w)) / sine : 0);
  }

  slerp(other: Quat, amount: number): Quat {
    if (amount === 1) return other;
    const turn = other.times(this.inverse()).toRotationVector();
    return Quat.fromRotationVector(vec.scale(turn, amount)).times(this);
  }

  toJSON(): [x: number, y: number, z: number, w: number] {
    return [this.x, this.y, this.z, this.w];
  }
}

/** A rotation from its quaternion components, which are normalised. */
export function quat(x: number, y: number, z: number, w: number): Quat {
  for (const component of [x, y, z, w]) checkNumber('quat: each of x, y, z and w', component);
  if (x === 0 && y === 0 && z === 0 && w === 0) throw mustBe('quat: one component', 'other than 0', [x, y, z, w]);
  return new Quat(x, y, z, w).normalized();
}

/** The rotation about `axis` by `angle` radians, anticlockwise as seen from the axis's tip. */
export function axisAngle(axis: Vec3, angle: number): Quat {
  return turnAbout(vec.normalize(checkDirection('the axis', axis)), checkNumber('the angle', angle));
}

/** The same about a unit vector. It checks nothing, for inner loops. */
export function turnAbout(axis: Vec3, angle: number): Quat {
  const sine = Math.sin(angle / 2);
  return new Quat(axis[0] * sine, axis[1] * sine, axis[2] * sine, Math.cos(angle / 2));
}

/** A rotation, given as a `quat` or as its four components. */
export type QuatLike = Quat | readonly [number, number, number, number];

export function checkQuat(what: string, value: unknown): Quat {
  if (value instanceof Quat && Number.isFinite(value.x + value.y + value.z + value.w)) return value;
  if (Array.isArray(value) && value.length === 4) return quat(value[0], value[1], value[2], value[3]);
  const received = value instanceof Quat ? value.toJSON() : value;
  throw mustBe(what, 'a rotation, such as quat(x, y, z, w) or axisAngle(axis, angle)', received);
}

// The spring toy of the TBAG paper: three balls hang between two posts. Only Newton's law is stated; the solver finds
// that it is a system of differential equations. A hand pulls a ball aside through one more spring, and lets go.
import {
  add,
  ambient,
  Constraint,
  cylinder,
  derivative,
  equal,
  film,
  group,
  lift,
  mul,
  plane,
  type Signal,
  signal,
  sphere,
  sub,
  sun,
  tex,
  tube,
  type Vec3,
  variable,
} from 'kinora';

const [STIFFNESS, REST_LENGTH, DRAG, HEIGHT] = [55, 0.75, 0.45, 2.6];

/** Something whose velocity is the rate of its position. */
class Moving extends Constraint {
  readonly position;
  readonly velocity = variable([0, 0, 0]);

  constructor(start: Vec3) {
    super();
    this.position = variable(start);
    this.include(equal(this.velocity, derivative(this.position)));
  }
}

/** It inherits that, and adds f = m a. */
class Particle extends Moving {
  readonly force = variable([0, 0, 0]);

  constructor(start: Vec3, mass: number) {
    super(start);
    const weightAndDrag = sub([0, -9.81 * mass, 0], mul(DRAG, this.velocity));
    this.include(equal(mul(mass, derivative(this.velocity)), add(this.force, weightAndDrag)));
  }
}

const springForce = lift((end: Vec3, other: Vec3): Vec3 => {
  const [x, y, z] = other.map((value, i) => value - end[i]);
  const pull = STIFFNESS * (1 - REST_LENGTH / Math.hypot(x, y, z));
  return [pull * x, pull * y, pull * z];
});

function coil(from: Signal<Vec3>, to: Signal<Vec3>) {
  const point = (s: number, t: number): Vec3 => {
    const [a, b] = [from.at(t), to.at(t)];
    const [x, y, z] = b.map((value, i) => value - a[i]);
    const [level, length] = [Math.hypot(x, z), Math.hypot(x, y, z)];
    const side = [-z / level, 0, x / level];
    const up = [(-x * y) / level / length, level / length, (-z * y) / level / length];
    const [radius, angle] = [0.085 * Math.min(1, Math.max(0, 12 * Math.min(s, 1 - s) - 1.5)), 28 * Math.PI * s];
    const along = (i: number) =>
      a[i] + s * (b[i] - a[i]) + radius * (side[i] * Math.cos(angle) + up[i] * Math.sin(angle));
    return [along(0), along(1), along(2)];
  };
  return tube(point, { radius: 0.014, steps: [280, 8] }).color('#c9d1dc');
}

export default film({ duration: 12 }, (stage) => {
  const balls = [-1.1, 0, 1.1].map((x) => new Particle([x, HEIGHT, 0], 1));
  const post = variable([2.2, HEIGHT, 0]);
  const ends = [signal([-2.2, HEIGHT, 0]), ...balls.map(({ position }) => position), post];
  const [hand, grip] = [variable([0, 1.5, 0]), variable(0)];

  stage.assert(balls);
  for (const [i, { position, force }] of balls.entries()) {
    const springs = add(springForce(position, ends[i]), springForce(position, ends[i + 2]));
    stage.assert(equal(force, i === 1 ? add(springs, mul(grip, sub(hand, position))) : springs));
    stage.add(sphere({ radius: 0.2 }).move(position).color(['#ff6b57', '#ffc94d', '#4db8ff'][i]));
  }

  stage.add(ends.slice(1).map((end, i) => coil(ends[i], end)));
  for (const top of [ends[0], post]) {
    const foot = top.map(([x, , z]) => [x, 0, z]);
    const base = cylinder({ radius: 0.35, height: 0.12 }).move(foot);
    stage.add(
      group(cylinder({ from: foot, to: top, radius: 0.06 }), sphere({ radius: 0.1 }).move(top), base).color('#8a97a8'),
    );
  }
  stage.add(
    sphere({ radius: 0.07 })
      .move(hand)
      .opacity(grip.map((k) => k / 200))
      .color('white'),
  );
  stage.add(plane({ size: 600 }).color('#2c3644'), sun({ from: [-2, 6, 3], shadows: true }), ambient());
  stage.add(tex`\mathbf f = m\,\dot{\mathbf v}`.pin('top-left'));
  stage.camera({ at: [2.2, 3.4, 7], lookAt: [0, 1.35, 0], fov: 32 });

  stage.at(3).play(grip.to(200, { lasts: 0.5 }), hand.to([-0.2, 0.7, 1.6], { lasts: 1.5 }));
  stage.at(5).play(grip.set(0));
  stage.at(8.5).play(post.to([2.6, HEIGHT, -1.4], { lasts: 1 }));
});

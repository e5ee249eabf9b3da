// The spring toy of the TBAG paper: three balls hang between two posts. Only Newton's law is stated; the solver finds
// that it is a system of differential equations. A hand pulls a ball aside through one more spring, and lets go.
// On a page, any ball can be grabbed and thrown in the same way, and the posts slide over the ground.
import {
  add,
  ambient,
  Constraint,
  cylinder,
  derivative,
  equal,
  film,
  group,
  length,
  lift,
  mul,
  plane,
  type Signal,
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

const handForce = lift((isHeld: boolean, hand: Vec3, position: Vec3, velocity: Vec3): Vec3 => {
  const [x, y, z] = hand.map((value, i) => (isHeld ? 600 * (value - position[i]) - 30 * velocity[i] : 0));
  return [x, y, z];
});

function coil(from: Signal<Vec3>, to: Signal<Vec3>) {
  const point = (s: number, t: number): Vec3 => {
    const [a, b] = [from.at(t), to.at(t)];
    const [x, y, z] = b.map((value, i) => value - a[i]);
    const [level, span] = [Math.hypot(x, z), Math.hypot(x, y, z)];
    const side = [-z / level, 0, x / level];
    const up = [(-x * y) / level / span, level / span, (-z * y) / level / span];
    const [radius, angle] = [0.085 * Math.min(1, Math.max(0, 12 * Math.min(s, 1 - s) - 1.5)), 28 * Math.PI * s];
    const along = (i: number) =>
      a[i] + s * (b[i] - a[i]) + radius * (side[i] * Math.cos(angle) + up[i] * Math.sin(angle));
    return [along(0), along(1), along(2)];
  };
  return tube(point, { radius: 0.014, steps: [280, 8] }).color('#c9d1dc');
}

export default film({ duration: 12 }, (stage) => {
  const balls = [-1.1, 0, 1.1].map((x) => new Particle([x, HEIGHT, 0], 1));
  const posts = [-2.2, 2.2].map((x) => variable([x, HEIGHT, 0]));
  const ends = [posts[0], ...balls.map(({ position }) => position), posts[1]];
  const [hand, grip] = [variable([0, 1.5, 0]), variable(0)];

  stage.assert(balls);
  for (const [i, { position, velocity, force }] of balls.entries()) {
    const springs = add(springForce(position, ends[i]), springForce(position, ends[i + 2]));
    const ball = sphere({ radius: 0.2 }).color(['#ff6b57', '#ffc94d', '#4db8ff'][i]);
    const { held, target } = stage.drag(stage.add(ball.move(position).named(`ball ${i + 1}`)), { moves: false });
    const pulls = add(springs, handForce(held, target, position, velocity));
    stage.assert(equal(force, i === 1 ? add(pulls, mul(grip, sub(hand, position))) : pulls));
  }

  stage.watch('speed', length(balls[1].velocity));
  stage.add(ends.slice(1).map((end, i) => coil(ends[i], end).pickable(false)));
  for (const top of posts) {
    const foot = top.map(([x, , z]) => [x, 0, z]);
    const base = cylinder({ radius: 0.35, height: 0.12 }).move(foot);
    const post = group(cylinder({ from: foot, to: top, radius: 0.06 }), sphere({ radius: 0.1 }).move(top), base);
    stage.drag(stage.add(post.color('#8a97a8')), { moves: top, plane: [0, 1, 0] });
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
  stage.at(8.5).play(posts[1].to([2.6, HEIGHT, -1.4], { lasts: 1 }));
});

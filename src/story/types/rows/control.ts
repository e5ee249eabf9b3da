// Joint chains, constraints, and values for `kinora sample`.
import { equal } from '../../../constraints/constraint.ts';
import { lookAt } from '../../../constraints/look-at.ts';
import { STRENGTHS } from '../../../constraints/relations/relation.ts';
import { mustBe } from '../../../math/check.ts';
import type { Vec2, Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import { jointChain } from '../../../scene/motion/joint-chain.ts';
import { group, type Node } from '../../../scene/node.ts';
import { cylinder, sphere } from '../../../scene/shapes/solids.ts';
import { translation } from '../../../time/operators/transforms.ts';
import { signal } from '../../../time/signal.ts';
import { controller, drawn } from '../define.ts';
import { DEGREES, fixed, live, oneOf, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType, Options } from '../row.ts';

const family = 'Joints and constraints';
const STRENGTH: Labels = {
  strength: oneOf(STRENGTHS.join(' '), 'What gives way in a conflict. A `set` or a valuator is strong.'),
};
/** Of a link, for the mean length of all. */
const THICKNESS = 0.07;

function chainOf(options: Options): Node {
  const { position, target, angles } = options;
  const { links, axes, limits, radius } = options as {
    links?: Vec3[];
    axes?: Vec3[];
    limits?: Vec2[];
    radius?: number;
  };
  const all = links ?? [];
  for (const [name, list] of Object.entries({ axes, limits })) {
    if (list && list.length !== all.length) throw mustBe(name, `a list of ${all.length}, one for each link`, list);
  }
  const chain = jointChain(
    all.map((link, i) => ({ link, axis: axes?.[i], limits: limits?.[i] })),
    { base: translation(position) },
  );
  const turns = signal<number[] | number>(angles).map((list) =>
    Array.isArray(list) && list.length > 0 ? list : all.map(() => 0),
  );
  const posture = target ? chain.reach(target) : chain.pose(turns);
  const size = radius ?? (THICKNESS * all.reduce((sum, link) => sum + vec.length(link), 0)) / all.length;
  const limb = (to: Vec3): Node =>
    group(sphere({ radius: 1.6 * size }), vec.length(to) > 0 ? cylinder({ from: vec.ZERO, to, radius: size }) : []);
  return group(
    posture.dress(...all.map(limb)),
    sphere({ radius: 1.2 * size })
      .move(posture.position)
      .named('tip'),
  );
}

export const CONTROL: readonly ObjectType[] = [
  drawn({
    name: 'CHAIN',
    aliases: ['JOINTCHAIN'],
    family,
    help: 'Links joined by hinges, like an arm. It takes the angles that it is given, or reaches for a target.',
    labels: {
      links: fixed('vectors', 'From each joint to the next, while all angles are 0.', REQUIRED),
      axes: fixed('vectors', 'What each joint turns about: [0, 0, 1] unless given.'),
      limits: fixed('lists', 'The least and the most angle of each.', DEGREES),
      angles: live('reals', 'One for each joint.', { ...DEGREES, initial: [] }),
      target: live('place', 'What its tip reaches for.', { initial: [0, 0, 0], ifUsed: true }),
      radius: fixed('real', 'Of its links.'),
      position: live('place', 'Where its first joint is.', { initial: [0, 0, 0] }),
      tip: live('vector', 'Where its far end is.', { readOnly: true, read: (chain) => chain.part('tip').position }),
    },
    make: chainOf,
  }),
  controller({
    name: 'CONSTRAINT',
    aliases: ['EQUAL'],
    family,
    help: 'Keeps two values equal, by changing whichever labels in them are free, such as `left b.position right a.position + [2, 0, 0]`. A body leads and the rest follows; among bodies, the first on the left follows.',
    labels: {
      left: live('quantity', 'One side.', { ...REQUIRED, relates: true }),
      right: live('quantity', 'The other.', { ...REQUIRED, relates: true }),
      ...STRENGTH,
    },
    make: ({ left, right }) => equal(left, right),
  }),
  controller({
    name: 'AIM',
    family,
    help: 'Keeps an object turned towards a target.',
    labels: {
      object: fixed('object', 'What is turned.', { ...REQUIRED, role: 'node' }),
      target: live('place', 'What it faces.', { ...REQUIRED, initial: [0, 0, 0] }),
      forward: fixed('vector', 'Its own axis that points there.'),
      ...STRENGTH,
    },
    make({ target, forward }, { variableOf }) {
      return lookAt({
        rotation: variableOf('object', 'rotation') as never,
        from: variableOf('object', 'position') as never,
        to: target,
        forward,
      });
    },
  }),
  controller({
    name: 'WATCH',
    family,
    renews: false,
    verbs: {},
    help: 'Reports a value in `kinora sample`, under its own name.',
    labels: { value: live('quantity', 'Such as ball.velocity.', { ...REQUIRED, initial: 0 }) },
    make({ value }, { stage, name }) {
      stage.watch(name, value);
      return undefined;
    },
  }),
];

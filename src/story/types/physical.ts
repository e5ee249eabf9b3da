// What bodies have in common, and how a solid becomes one when its script has physics.

import { checkNonNegative } from '../../math/check.ts';
import { capture, kick, release } from '../../physics/handover.ts';
import { force, massPoint, obstacle, rigid } from '../../physics/index.ts';
import { spin, velocity } from '../../physics/measures.ts';
import type { Node } from '../../scene/node.ts';
import { drawn, parted, type TypeOptions } from './define.ts';
import { fixed, live, REQUIRED, TIMING } from './labels.ts';
import type { Labels, Making, ObjectType, Options, Verb } from './row.ts';

const STARTS = { starts: 'physics' } as const;

export const SURFACE: Labels = {
  friction: fixed('real', 'How much it grips what it touches: 0.5 unless given.'),
  bounce: fixed('real', 'The share of its speed that it keeps in a bounce, from 0 to 1.'),
};

export const BODY: Labels = {
  mass: live('real', 'In kilograms: 1 unless given.', { check: checkNonNegative }),
  velocity: live('vector', 'In metres a second.', { ...STARTS, read: velocity }),
  force: live('vector', 'A push in newtons, until another is set. Those of one time add up.', {
    ...STARTS,
    initial: [0, 0, 0],
    ifUsed: true,
    adds: true,
  }),
  ...SURFACE,
};

export const BODY_VERBS: Readonly<Record<string, Verb>> = {
  jumps: {
    help: 'Gives it a sudden blow.',
    labels: { impulse: fixed('vector', 'In newton seconds.', REQUIRED) },
    play: (body, { impulse }) => kick(body, impulse),
    ...STARTS,
  },
  stops: {
    help: 'Takes it from physics, back to where the script last put it.',
    labels: TIMING,
    play: (body, { lasts = 0, ease }) => capture(body, { lasts, ease }),
    ...STARTS,
  },
  drops: {
    help: 'Leaves it to physics, with the speed that it has. A cloth loses its pins.',
    labels: {},
    play: (body) => release(body),
    ...STARTS,
  },
};

/** Makes a body, and adds the force that its own label asks for. */
export function pushed(
  { force: push, ...options }: Options,
  { stage, timeOf }: Making,
  make: (options: Options) => Node,
): Node {
  const body = make(options);
  if (push) stage.at(Math.max(stage.now, timeOf('force'))).add(force(push, { on: body }));
  return body;
}

export const SOLID: Labels = {
  ...BODY,
  spin: live('vector', 'Its axis of turning, times degrees a second.', { ...STARTS, degrees: true, read: spin }),
  fixed: fixed('boolean', 'Whether it is an obstacle, which bodies run into and no force moves.'),
  ghost: fixed('boolean', 'Whether physics leaves it out altogether.'),
};

/** A shape with a mass, which is a rigid body in a script that has physics. */
export function solid(
  { labels, make, ...row }: TypeOptions,
  { isFixedByDefault = false, isBall = false } = {},
): ObjectType {
  return drawn({
    family: 'Solids',
    ...row,
    roles: ['body'],
    labels: { ...labels, ...SOLID },
    verbs: BODY_VERBS,
    async make(options, making): Promise<Node> {
      const [{ fixed: isFixed = isFixedByDefault, ghost, ...body }, own] = parted(options, SOLID);
      const { mass = 1, friction, bounce } = body;
      const isFree = making.isBody && !ghost && !isFixed;
      // With nothing to touch, a ball moves as a mass point does, which is followed to full precision.
      if (isBall && isFree && making.isAlone && making.timeOf('spin') === Infinity) {
        return pushed(body, making, (rest) => massPoint({ ...rest, radius: own.radius ?? 1 }));
      }
      const shape = await make(own, making);
      if (!making.isBody || ghost) return shape.properties({ mass });
      if (isFixed) return obstacle(shape, { friction, bounce }).properties({ mass });
      return pushed(body, making, (rest) => rigid(shape, rest));
    },
  });
}

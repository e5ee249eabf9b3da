import { KinoraError } from '../../../math/error.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import { METHOD_NAMES } from '../../../morph/method.ts';
import { pairsFrom, timingFrom } from '../../../morph/words.ts';
import type { Node } from '../../../scene/node.ts';
import { drawn } from '../define.ts';
import { fixed, live, oneOf, REQUIRED } from '../labels.ts';
import type { ObjectType, Options } from '../row.ts';

const family = 'Morphs';
const SHAPE = { holds: 'shapes', role: 'node' } as const;

async function morphOf(given: Options): Promise<Node> {
  const { from, to, targets, amount = 0, weights, pairs = [], timing = [], landmarks = [], ...rest } = given;
  if (!to === !targets)
    throw new KinoraError('A MORPH needs either TO or TARGETS.', {
      remedy: 'Give one object as TO, or several as TARGETS.',
    });
  const { morph } = await import('../../../morph/node.ts');
  const [all, points]: [readonly Node[], readonly Vec3[]] = [targets ?? [to], landmarks];
  const sides = all.length + 1;
  const marks = Array.from({ length: Math.ceil(points.length / sides) }, (_, i) =>
    points.slice(i * sides, (i + 1) * sides),
  );
  const options = { ...rest, pairs: pairsFrom(pairs), timing: timingFrom(timing), landmarks: marks };
  return to ? morph(from, all[0], amount, options) : morph(from, all, weights ?? all.map(() => 0), options);
}

export const MORPHS: readonly ObjectType[] = [
  drawn({
    name: 'MORPH',
    family,
    help: 'What lies between two objects, which are not themselves shown.',
    labels: {
      from: fixed('object', 'What it is at first.', { ...SHAPE, ...REQUIRED, aliases: ['source'] }),
      to: fixed('object', 'What it becomes.', { ...SHAPE, aliases: ['target'] }),
      amount: live('real', 'How far it has got, from 0 to 1.'),
      targets: fixed('objects', 'In place of TO, several that it can take after at once.', SHAPE),
      weights: live('reals', 'How much it takes after each of TARGETS.'),
      pairs: fixed('strings', 'Which part goes to which, such as ["arm=wing", "head=beak"].'),
      timing: fixed('strings', 'The amounts between which a part changes, such as ["head=0..0.4"].'),
      method: oneOf(METHOD_NAMES.join(' '), 'Forces one way of matching surfaces.'),
      spare: oneOf('split grow', 'What parts with no partner do.'),
      rigid: fixed('boolean', 'Keeps meshes with the same connectivity as rigid as possible.'),
      landmarks: fixed('vectors', 'Points that must meet: one on the source, then one on the target, and so on.'),
      explain: fixed('boolean', 'Reports which part goes to which, and how.'),
    },
    make: morphOf,
  }),
  drawn({
    name: 'BLENDED',
    family,
    help: 'A UNION, an INTERSECTION or a DIFFERENCE with its joins rounded.',
    labels: {
      solid: fixed('object', 'The combination.', { ...SHAPE, ...REQUIRED }),
      radius: live('real', 'How far from each join the rounding reaches.'),
    },
    make: async ({ solid, ...options }) => (await import('../../../morph/blended.ts')).blended(solid, options),
  }),
];

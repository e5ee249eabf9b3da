import { bend, lattice, taper, twist } from '../../../morph/deform/nodes.ts';
import { morphPictures } from '../../../morph/picture/node.ts';
import { image } from '../../../scene/assets.ts';
import { drawn } from '../define.ts';
import { DEGREES, fixed, formula, live, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType } from '../row.ts';

const family = 'Morphs';

const SHAPE: Labels = { shape: fixed('object', 'What is deformed.', { ...REQUIRED, holds: 'shapes', role: 'node' }) };
const SPINE: Labels = {
  ...SHAPE,
  axis: live('vector', 'The direction from the end that stays still: up, unless given.'),
  range: live('pair', 'The coordinates along the axis between which it changes: all of it, unless given.'),
};
const ANGLE = live('real', 'How far the free end turns.', { ...DEGREES, initial: 0 });

export const DEFORMERS: readonly ObjectType[] = [
  drawn({
    name: 'BEND',
    family,
    help: 'A shape, bent into an arc.',
    labels: { ...SPINE, angle: ANGLE, toward: live('vector', 'The side that it bends to.') },
    make: ({ shape, angle, ...options }) => bend(shape, { angle, ...options }),
  }),
  drawn({
    name: 'TWIST',
    family,
    help: 'A shape, twisted about its middle line.',
    labels: { ...SPINE, angle: ANGLE },
    make: ({ shape, angle, ...options }) => twist(shape, { angle, ...options }),
  }),
  drawn({
    name: 'TAPER',
    family,
    help: 'A shape that narrows or widens along its middle line.',
    labels: { ...SPINE, factor: live('real', "What the free end's width is multiplied by.", { initial: 1 }) },
    make: ({ shape, factor, ...options }) => taper(shape, { factor, ...options }),
  }),
  drawn({
    name: 'LATTICE',
    family,
    help: 'A shape that follows the points of a lattice around it.',
    labels: {
      ...SHAPE,
      counts: fixed('size', 'Its points along each axis: 3 unless given.'),
      places: formula('vector', 'x y z', 'Where the point that rests at x, y, z goes.'),
      amount: live('real', 'Multiplies how far each point moves: 1 unless given.'),
    },
    make: ({ shape, places, ...options }) => {
      const place: (x: number, y: number, z: number, t: number) => [number, number, number] = places;
      return lattice(shape, { ...options, move: (point, t) => place(...point, t) });
    },
  }),
  drawn({
    name: 'PICTURE_MORPH',
    family,
    help: 'One picture that is warped and dissolved into another.',
    labels: {
      from: fixed('file', 'The first picture.', REQUIRED),
      to: fixed('file', 'The second.', REQUIRED),
      amount: live('real', 'From 0, the first, to 1.', { initial: 0 }),
      landmarks: fixed(
        'grid',
        'For each feature, [[x, y], [x, y]]: where it is in each, in fractions from the top left.',
      ),
      height: live('real', '1 unless given.'),
    },
    make: async ({ from, to, amount, ...options }) =>
      morphPictures(await image(from), await image(to), amount, options),
  }),
];

// Verbs that place an object relative to itself, to another, or to a part of another.
import { KinoraError } from '../../math/error.ts';
import * as vec from '../../math/vec3.ts';
import { Handle } from '../../scene/handle.ts';
import { type Placement, placement, type Reference } from '../../scene/placement.ts';
import { mul, sub } from '../../time/operators/arithmetic.ts';
import { DEGREES, fixed, PRIORITY, REQUIRED, TIMING } from './labels.ts';
import type { Labels, Verb } from './row.ts';

const PART = fixed('string', 'A named part of that object, in its place.');
const KEEPS = fixed('boolean', 'Whether it goes on doing so as the other moves.');
const BEARING: Labels = {
  longitude: fixed('real', 'From the front, [0, 0, 1], towards x.', DEGREES),
  latitude: fixed('real', 'Up from the level.', DEGREES),
};

function referenceOf(whole: unknown, part: string | undefined): Reference | undefined {
  if (part === undefined) return whole as Reference | undefined;
  if (whole instanceof Handle) return whole.part(part);
  throw new KinoraError("'part' needs an object that has parts.", { remedy: 'Name that object in the same sentence.' });
}

const verb = (help: string, labels: Labels, places: Verb['places']): Verb => ({
  help,
  labels: { ...labels, ...TIMING, ...PRIORITY },
  does: 'place',
  places,
});

export const PLACING: Readonly<Record<string, Verb>> = {
  moves: verb(
    'Shifts it from where it is, or to a place, without turning it.',
    {
      by: fixed('vector', 'How far.'),
      to: fixed('place', 'An object or a point to go to.'),
      along: fixed('place', "The object, or itself, whose axes count. Unless given, the world's do."),
      part: PART,
    },
    {
      changes: () => ['position'],
      to: (own, { by = vec.ZERO, to, along, part }) =>
        own
          .translate(to ? sub(placement(to).position, own.position) : vec.ZERO, { in: vec.ZERO })
          .translate(by, { in: referenceOf(along, part) ?? vec.ZERO }),
    },
  ),
  turns: verb(
    'Turns it about its own axis, or swings it about that of something else. A body is then held until it `drops`.',
    {
      angle: fixed('real', 'How far.', { ...REQUIRED, ...DEGREES, aliases: ['by'] }),
      axis: fixed('vector', '[0, 1, 0] unless given.'),
      about: fixed('place', 'The object or the point that it swings about.'),
      part: PART,
    },
    {
      isGradual: true,
      changes: (values) => (values.has('about') ? ['position', 'rotation'] : ['rotation']),
      to: (own, { angle, axis = vec.Y, about, part }, progress) =>
        own.rotate(axis, mul(progress, angle as number), { about: referenceOf(about, part) }),
    },
  ),
  faces: verb(
    'Turns its front to a target, or to a bearing from how it stands.',
    { target: fixed('place', 'An object or a point.'), part: PART, ...BEARING, keeps: KEEPS },
    {
      changes: () => ['rotation'],
      to: (own, { target, part, longitude, latitude }) =>
        own.face((referenceOf(target, part) as never) ?? { longitude, latitude }),
    },
  ),
  orients: verb(
    "Gives it a bearing in the world's axes, or in an object's, whatever it had.",
    {
      ...BEARING,
      roll: fixed('real', 'About its front.', DEGREES),
      like: fixed('place', 'The object whose axes count.'),
      part: PART,
      keeps: KEEPS,
    },
    {
      changes: () => ['rotation'],
      to: (own, { like, part, longitude, latitude, roll }) =>
        own.orient({ longitude, latitude, roll }, { in: referenceOf(like, part) ?? vec.ZERO }),
    },
  ),
  goes: verb(
    'Takes it to an object or a point, turned as that is; or to a distance from it, facing back.',
    {
      to: fixed('place', 'Where.', REQUIRED),
      part: PART,
      offset: fixed('vector', "From there, in that object's axes."),
      distance: fixed('real', 'How far out, at the bearing.'),
      ...BEARING,
      keeps: KEEPS,
    },
    {
      changes: () => ['position', 'rotation'],
      to(_, { to, part, offset = vec.ZERO, distance, longitude, latitude }): Placement {
        const there = placement(referenceOf(to, part)).translate(offset);
        return (distance ?? longitude ?? latitude) === undefined
          ? there
          : there.around({ distance, longitude, latitude });
      },
    },
  ),
};

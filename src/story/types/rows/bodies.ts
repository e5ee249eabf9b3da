import { cloth, flock, floor, massPoint, particles, soft } from '../../../physics/index.ts';
import { group, type Node } from '../../../scene/node.ts';
import { box } from '../../../scene/shapes/flats.ts';
import { drawn, type TypeOptions } from '../define.ts';
import { DEGREES, fixed, live, oneOf } from '../labels.ts';
import { BODY, BODY_VERBS, pushed, SURFACE, solid } from '../physical.ts';
import type { ObjectType } from '../row.ts';

const PHYSICAL = { family: 'Bodies', starts: 'physics' } as const;
const MATERIAL = { holds: 'shapes', role: 'node' } as const;
const SHAPES = fixed('objects', 'What it is made of. Unless given, a cube.', { ...MATERIAL, aliases: ['shapes'] });
const SEED = fixed('real', 'Another whole number gives another pattern.');

const body = (row: TypeOptions): ObjectType => drawn({ ...PHYSICAL, roles: ['body'], verbs: BODY_VERBS, ...row });
const shapeOf = (shapes: never[] | undefined): Node => (shapes ? group(shapes) : box());

export const BODIES: readonly ObjectType[] = [
  body({
    name: 'MASSPOINT',
    help: 'A point with mass, drawn as a ball.',
    labels: {
      radius: live('real', 'Unless given, it suits the scene.'),
      fixed: fixed('boolean', 'Whether no force moves it, as for an anchor.', { as: 'scripted' }),
      ...BODY,
    },
    make: (options, making) => pushed(options, making, massPoint),
  }),
  solid({
    name: 'RIGID',
    aliases: ['RIGIDBODY'],
    ...PHYSICAL,
    help: 'Shapes that move as one rigid body.',
    labels: { shape: SHAPES },
    make: ({ shape }) => shapeOf(shape),
  }),
  body({
    name: 'SOFT',
    aliases: ['SOFTBODY'],
    help: 'A body that wobbles like jelly.',
    labels: {
      shape: SHAPES,
      stiffness: live('real', "Young's modulus, in pascals. Unless given, it suits its weight."),
      damping: live('real', 'How soon its wobbling dies away: 1 unless given.'),
      ...BODY,
      velocity: fixed('vector', 'As it comes on, in metres a second.'),
    },
    make: ({ shape, ...options }, making) => pushed(options, making, (rest) => soft(shapeOf(shape), rest)),
  }),
  body({
    name: 'CLOTH',
    help: 'A sheet that hangs, flaps and drapes.',
    labels: {
      size: fixed('size', 'One side, or two: 2 unless given.'),
      level: fixed('boolean', 'Whether it starts level, in place of upright.'),
      pinned: oneOf('none top left top-corners corners edges', 'Where it is held.'),
      stiffness: live('real', 'In newtons a metre.'),
      wind: live('vector', 'The velocity of the air.'),
      mass: BODY.mass,
      ...SURFACE,
    },
    make: cloth,
  }),
  drawn({
    name: 'FLOOR',
    roles: ['contact', 'ground'],
    family: 'Bodies',
    help: 'Level ground without end, on which bodies land.',
    labels: { size: fixed('real', 'How wide it is drawn. Unless given, it lies under the whole scene.'), ...SURFACE },
    make: floor,
  }),
  drawn({
    name: 'PARTICLES',
    roles: ['contact'],
    ...PHYSICAL,
    help: 'A fountain of sparks, drops or dust.',
    labels: {
      rate: live('real', 'How many a second: 1000 unless given.'),
      burst: fixed('real', 'How many at once, as it comes on.'),
      life: fixed('real', 'How long each lasts: 2 unless given.'),
      velocity: live('vector', 'At their birth: 5 metres a second upwards unless given.'),
      spread: live('real', 'The greatest angle off that velocity.', DEGREES),
      variation: live('real', 'How much their speeds differ, from 0 to 1.'),
      radius: live('real', 'Of the ball in which they are born.'),
      size: fixed('real', 'Of each, in pixels.'),
      colors: fixed('strings', 'Those that each goes through.', { aliases: ['colours'] }),
      shape: fixed('object', 'What each is drawn as, in place of a dot.', MATERIAL),
      seed: SEED,
      ...SURFACE,
    },
    make: particles,
  }),
  drawn({
    name: 'FLOCK',
    family: 'Bodies',
    starts: 'motion',
    help: 'Birds or fish that keep together.',
    labels: {
      count: fixed('real', '200 unless given.'),
      radius: live('real', 'About how far they roam: 5 unless given.'),
      speed: live('real', 'How fast they fly.'),
      sight: live('real', 'How far each sees.'),
      separation: live('real', 'How much they keep apart: 1 unless given.'),
      alignment: live('real', 'How much they fly alike.'),
      cohesion: live('real', 'How much they stay together.'),
      goal: live('place', 'What they follow.'),
      avoid: live('place', 'What they flee.'),
      shape: fixed('object', 'What each is drawn as, flying along its x axis.', MATERIAL),
      seed: SEED,
    },
    make: flock,
  }),
];

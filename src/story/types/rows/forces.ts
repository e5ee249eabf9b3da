import * as physics from '../../../physics/index.ts';
import { controller, drawn } from '../define.ts';
import { fixed, formula, live, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType } from '../row.ts';

const FORCE = { family: 'Forces', starts: 'physics' } as const;
const ON: Labels = { on: fixed('objects', 'The bodies that it acts on. Unless given, all.', { role: 'body' }) };

const DAMPING = live('real', 'Newtons for each metre a second at which its ends part.');
const LENGTH = live('real', 'Unless given, the distance between its ends as it comes on.');
const TIES: Labels = {
  first_tie: fixed('place', 'The object or the point at one end.', { ...REQUIRED, aliases: ['from'] }),
  second_tie: fixed('place', 'That at the other end.', { ...REQUIRED, aliases: ['to'] }),
  radius: live('real', 'How thick it is drawn. Unless given, it suits the scene.'),
};

function link(name: string, help: string, labels: Labels, make: typeof physics.spring): ObjectType {
  return drawn({
    name,
    ...FORCE,
    help,
    renews: true,
    labels: { ...TIES, ...labels },
    make: ({ first_tie, second_tie, ...options }) => make(first_tie, second_tie, options),
  });
}

const JOINED: Labels = {
  body: fixed('object', 'The solid that it holds.', { ...REQUIRED, role: 'body' }),
  to: fixed('object', 'What that is joined to. Unless given, the world.', { role: 'body' }),
  pivot: fixed('vector', 'Where the joint is.', { as: 'at' }),
};

const alongAxis = (unit: string, isAngle: boolean): Labels => ({
  axis: fixed('vector', 'Its direction.'),
  limits: fixed('pair', `How far it can go each way, in ${unit}.`, { degrees: isAngle }),
  motor: live('real', `Drives it at this many ${unit} a second.`, { degrees: isAngle }),
});

function joint(name: string, help: string, labels: Labels, make: typeof physics.hinge): ObjectType {
  return controller({
    name,
    ...FORCE,
    family: 'Joints and constraints',
    roles: ['contact'],
    help,
    labels: { ...JOINED, ...labels },
    make: ({ body, ...options }) => make(body, options),
  });
}

export const FORCES: readonly ObjectType[] = [
  controller({
    name: 'GRAVITY',
    ...FORCE,
    help: 'Pulls all bodies alike.',
    labels: {
      acceleration: live('quantity', 'A vector, or a real that pulls down: [0, -9.81, 0] unless given.', {
        aliases: ['strength'],
      }),
      ...ON,
    },
    make: physics.gravity,
  }),
  link(
    'SPRING',
    'Pulls its ends together with strength × (distance − length).',
    {
      length: LENGTH,
      strength: live('real', 'Newtons for each metre of stretch: 50 unless given.', {
        as: 'stiffness',
        aliases: ['stiffness'],
      }),
      damping: DAMPING,
      slack: fixed('boolean', 'Whether it only pulls, like an elastic cord.'),
    },
    physics.spring,
  ),
  link(
    'DAMPER',
    'Resists the parting and the closing of its ends.',
    { damping: { ...DAMPING, aliases: ['strength'] } },
    physics.damper,
  ),
  link('ROD', 'Keeps its ends at one distance.', { length: LENGTH }, physics.rod),
  controller({
    name: 'FORCE',
    ...FORCE,
    help: 'A push that is the same everywhere.',
    labels: {
      force: live('vector', 'In newtons. Those of one time add up.', { ...REQUIRED, initial: [0, 0, 0], adds: true }),
      ...ON,
    },
    make: ({ force, on }) => physics.force(force, { on }),
  }),
  controller({
    name: 'FIELD',
    ...FORCE,
    help: 'A force that depends on where a body is and how it moves.',
    labels: {
      formula: formula('vector', 'x y z vx vy vz mass', 'The force in newtons.', { aliases: ['force'] }),
      ...ON,
    },
    make({ formula: given, on }) {
      const f: (...values: number[]) => never = given;
      return physics.field(({ position, velocity, mass }, t) => f(...position, ...velocity, mass, t), { on });
    },
  }),
  controller({
    name: 'DRAG',
    ...FORCE,
    help: 'The resistance of the air.',
    labels: {
      linear: live('real', 'Newtons for each metre a second: 0.1 unless given.'),
      quadratic: live('real', 'Newtons for the square of the speed.'),
      wind: live('vector', 'The velocity of the air.'),
      ...ON,
    },
    make: physics.drag,
  }),
  controller({
    name: 'ATTRACTION',
    ...FORCE,
    help: 'The pull of each body on each other.',
    labels: {
      strength: live('real', "The constant G: Newton's unless given. A negative one repels."),
      softening: live('real', 'Within this distance the pull stops growing.'),
      ...ON,
    },
    make: physics.attraction,
  }),
  controller({
    name: 'CLOCK',
    family: 'Forces',
    help: 'How physics keeps time, for the whole script.',
    labels: {
      speed: fixed('real', 'Simulated seconds for each of the film.'),
      step: fixed('real', 'In simulated seconds.'),
    },
    make: physics.clock,
  }),
  joint('HINGE', 'Lets a solid only turn about an axis.', alongAxis('degrees', true), physics.hinge),
  joint('SLIDE', 'Lets a solid only slide along an axis.', alongAxis('metres', false), physics.slide),
  joint('BALLJOINT', 'Lets a solid only turn about a point.', {}, physics.ballJoint),
  joint('WELD', 'Holds a solid fast.', {}, physics.weld),
];

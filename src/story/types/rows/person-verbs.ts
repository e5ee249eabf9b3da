// What a PERSON can be told to do. Each verb is a method of the person's handle.
import type { Angles, PersonHandle } from '../../../human/index.ts';
import { KinoraError } from '../../../math/error.ts';
import { Handle } from '../../../scene/handle.ts';
import type { Placed } from '../../../scene/placed.ts';
import { type Animation, pause } from '../../../time/animation.ts';
import { signal } from '../../../time/signal.ts';
import { DEGREES, fixed, live, oneOf, REQUIRED, TIMING } from '../labels.ts';
import type { Label, Labels, Options, Verb } from '../row.ts';

/** The verbs of a person, also of one who is part of a GROUP. The checker has seen to it that it is one. */
export function personOf(handle: Handle): PersonHandle {
  const { placed, timeline } = handle;
  return (placed.spec.content.handle?.(placed) ?? handle).retimed(timeline, timeline) as PersonHandle;
}

/** A point, which may move, or an object. */
export const aim = (help: string, more: Partial<Label> = {}): Label => live('place', help, { isWhole: true, ...more });

const lasts = (help: string): Labels => ({ LASTS: { ...TIMING.LASTS, help } });
const PACE = lasts('How long it takes. Unless given, as long as it would take a person; 0 is at once.');
const EASED: Labels = { ...TIMING, ...lasts('How long it takes: 1 unless given.') };
const FACING: Labels = {
  facing: aim('What they face at the end.'),
  heading: fixed('real', 'In place of facing, how far to the left of how they first stood.', {
    ...DEGREES,
    as: 'facing',
  }),
};
const HAND = oneOf('right left', 'Which hand: the right unless given.');
const LIMB: Labels = { hand: HAND, foot: oneOf('right left', 'A foot, in place of a hand.') };
export const RESTRAINT = oneOf(
  'free waist shoulder',
  'What is held still. Someone free leans, then steps, then squats.',
);
const HOW: Labels = {
  point: fixed('vector', 'The point of an object to go to, in its own axes. Unless given, its middle.', { as: 'at' }),
  orientation: live('quaternion', "The hand's rotation, from how it hangs."),
  swivel: live('real', 'How far the elbow is held out.', DEGREES),
  straight: fixed('boolean', 'Whether it goes along a straight line.'),
  restraint: RESTRAINT,
  ...TIMING,
  ...lasts('How long it takes: 1, or as long as the steps that it needs.'),
};
export const EFFECTOR = oneOf('fingertip grip wrist ankle heel toe', 'The point of the hand or the foot that counts.');

const JOINTS = ['waist', 'chest', 'neck', 'head'].concat(
  ['right', 'left'].flatMap((side) =>
    'Clavicle Shoulder Elbow Wrist Hip Knee Ankle Toe'.split(' ').map((joint) => side + joint),
  ),
);
const MOTIONS = {
  flexion: 'Forward, or closing the joint; below 0, extension.',
  abduction: 'Of a shoulder or a hip: out to the side.',
  twist: 'About the bone: inward, or for the spine to the left.',
  bend: 'Of the spine: to the left.',
  elevation: 'Of a clavicle: up.',
  protraction: 'Of a clavicle: forward.',
  deviation: 'Of a wrist: towards the thumb.',
  inversion: 'Of an ankle: the sole turned in.',
};
const angleLabels = (kind: typeof fixed): Labels => ({
  joint: oneOf(JOINTS.join(' '), 'Which joint.', REQUIRED),
  ...Object.fromEntries(Object.entries(MOTIONS).map(([name, help]) => [name, kind('real', help, DEGREES)])),
});

/** The stances that each person has been taught. */
const learned = new WeakMap<Placed, Map<string, Angles>>();

function learn({ placed }: PersonHandle, { stance, joint, ...angles }: Options): Animation {
  const stances = learned.get(placed) ?? new Map<string, Angles>();
  learned.set(placed, stances.set(stance, { ...stances.get(stance), [joint]: angles }));
  return pause(0);
}

function pose(person: PersonHandle, { stance, stances, ...timing }: Options): Animation {
  const names: string[] = [stance ?? [], stances ?? []].flat();
  return person.pose(
    names.map((name) => learned.get(person.placed)?.get(name) ?? name),
    timing,
  );
}

function face(person: PersonHandle, { facing, ...pace }: Options): Animation {
  if (facing !== undefined) return person.turnTo(facing, pace);
  throw new KinoraError('faces needs a target or a heading.', {
    remedy: 'Write faces target door; or faces heading 90;',
  });
}

function bend(person: PersonHandle, { joint, lasts: time, ease, ...angles }: Options): Animation {
  const courses = Object.entries(angles).map(([name, angle]) => [name, signal<number>(angle)] as const);
  const anglesAt = (t: number): Angles => ({
    [joint]: Object.fromEntries(courses.map(([name, angle]) => [name, angle.at(t)])),
  });
  return person.bend(anglesAt, { lasts: time, ease });
}

const verb = (help: string, labels: Labels, play: (person: PersonHandle, options: Options) => Animation): Verb => ({
  help,
  labels,
  play: (subject, options) => play(personOf(subject), options),
});

const THING = { ...REQUIRED, role: 'node' };

export const PERSON_VERBS: Readonly<Record<string, Verb>> = {
  walks: verb(
    'Walks to a point of the floor, or up to an object.',
    { target: aim('Where to.', REQUIRED), via: fixed('vectors', 'Points to pass through.'), ...FACING, ...PACE },
    (person, { target, ...options }) => person.walkTo(target, options),
  ),
  faces: verb(
    'Steps round on the spot.',
    { target: { ...FACING.facing, as: 'facing' }, heading: FACING.heading, ...PACE },
    face,
  ),
  sits: verb(
    'Sits down, after walking to the seat if one is given.',
    {
      on: aim('A seat, or the point of one.'),
      height: fixed('real', 'With no seat, how high to sit.'),
      ...FACING,
      ...PACE,
    },
    (person, options) => person.sit(options),
  ),
  stands: verb('Stands up, out of a seat, a squat or a stance.', PACE, (person, options) => person.stand(options)),
  reaches: verb(
    'Puts a hand, a foot, or what the hand carries, on a target.',
    { target: aim('What to touch.', REQUIRED), ...LIMB, effector: EFFECTOR, ...HOW },
    (person, { target, ...options }) => person.reach(target, options),
  ),
  holds: verb(
    'Keeps hold of something that moves by itself, or of another person, until they release it.',
    {
      object: aim('What to hold.', { ...REQUIRED, aliases: ['target'] }),
      part: fixed('string', 'A part of it, such as "leftHand".'),
      ...LIMB,
      ...HOW,
    },
    (person, { object, part, ...options }) => {
      const whole: unknown = object;
      return person.hold(part && whole instanceof Handle ? whole.part(part) : object, options);
    },
  ),
  grasps: verb(
    'Picks an object up. It follows the hand.',
    {
      object: fixed('object', 'What to pick up.', { ...THING, aliases: ['target'] }),
      hand: oneOf('right left both', HAND.help),
      level: fixed('boolean', 'Whether it stays level, as it does unless told, or turns with the hand.'),
      ...HOW,
    },
    (person, { object, ...options }) => person.grasp(object, options),
  ),
  releases: verb(
    'Lets go, and lowers the hands.',
    { hand: oneOf('both right left', 'Which hand: both unless given.'), ...EASED },
    (person, options) => person.release(options),
  ),
  rests: verb(
    'Lets one limb, or else every part, go back to rest.',
    { ...LIMB, hand: { ...HAND, help: 'Only this hand.' }, ...EASED },
    (person, options) => person.rest(options),
  ),
  swivels: verb(
    'Swings an elbow or a knee, with the hand or the foot fixed.',
    { angle: live('real', 'How far outward.', { ...REQUIRED, ...DEGREES }), ...LIMB, ...EASED },
    (person, { angle, ...options }) => person.swivel(angle, options),
  ),
  bends: verb('Sets the angles of a joint, as far as its limits allow.', { ...angleLabels(live), ...EASED }, bend),
  learns: verb(
    'Adds the angles of one joint to a stance of their own.',
    { stance: fixed('string', 'Its name.', REQUIRED), ...angleLabels(fixed) },
    learn,
  ),
  poses: verb(
    'Takes a stance: attention, arms-out, arms-forward, arms-up, wave, bow, squat, kneel, or one that they learned.',
    {
      stance: fixed('string', 'Its name.'),
      stances: fixed('strings', 'Several, to pass through along a spline.'),
      ...TIMING,
      ...lasts('How long it takes: 1 for each stance unless given.'),
    },
    pose,
  ),
  looks: verb(
    'Turns the head to a target, and follows it.',
    {
      target: aim('What to look at. Without one, they look ahead.'),
      ...TIMING,
      ...lasts('How long it takes: 0.6 unless given.'),
    },
    (person, { target, ...timing }) => person.lookAt(target ?? 'ahead', timing),
  ),
  performs: {
    ...verb(
      'Acts out motion capture, fitted to their size.',
      {
        file: fixed('file', 'A BVH file.', REQUIRED),
        from: fixed('real', 'The second of it to start at.'),
        until: fixed('real', 'The second to stop at.', { as: 'to' }),
        ...lasts('Stretches or squeezes it to this length.'),
      },
      (person, { file, ...options }) => person.perform(file, options),
    ),
    load: async (options, speaking) => {
      const { motionClip } = await import('../../../human/index.ts');
      return { ...options, file: (await speaking(() => motionClip(options.file))) as never };
    },
  },
  ignores: verb(
    'Leaves objects, such as their own seat, out of their collisions.',
    { objects: fixed('objects', 'What they may touch.', THING) },
    (person, { objects }) => {
      person.ignore(...(objects as Handle[]));
      return pause(0);
    },
  ),
};

// People, and what shows their reach and their sight. The toolkit itself loads with the first of them.
import type * as Human from '../../../human/index.ts';
import { KinoraError } from '../../../math/error.ts';
import type { Node } from '../../../scene/node.ts';
import { controller, drawn } from '../define.ts';
import { COLOR, ENTRANCES, fixed, LOOK, live, oneOf, REQUIRED, SWITCHES } from '../labels.ts';
import type { Label, Labels, ObjectType, Options } from '../row.ts';
import { aim, EFFECTOR, PERSON_VERBS, personOf, RESTRAINT } from './person-verbs.ts';

const family = 'People';
const toolkit = (): Promise<typeof Human> => import('../../../human/index.ts');

const paint = (what: string): Label => ({ ...COLOR, aliases: [], fixed: true, help: `The colour of their ${what}.` });
const pointOf = (part: string, help: string): Label =>
  live('vector', help, { readOnly: true, read: (person) => person.part(part).position });

const SIZE: Labels = {
  sex: oneOf('female male', 'Unless given, the likelier at their size.'),
  percentile: fixed('real', 'From 0 to 100: 50 unless given.'),
  measure: fixed('string', 'What the percentile ranks by, under its ANSUR name: "stature" unless given.'),
  stature: fixed('real', 'Their height.'),
  known: fixed(
    'strings',
    'The names of measures or segments, such as ["sittingheight", "forearm"]. The rest are predicted.',
  ),
  sizes: fixed('reals', 'The size of each that is known.'),
  percentiles: fixed('reals', 'In place of sizes, the percentile of each.'),
  survey: fixed('file', 'A CSV file of people to take sizes from, in place of the built-in population.'),
  where: fixed('string', 'Selects the people that percentiles are taken from, as in "age < 30".'),
  individual: fixed('text', 'The id of one person in the survey.'),
  suit: oneOf('coverall winter space', 'It adds bulk, and narrows the limits of the joints.'),
};
const SEGMENTS = ['upperArm', 'forearm', 'hand', 'thigh', 'shank', 'foot', 'trunk', 'shoulders'];

/** `measures` and `segments`, as `bodySize` takes them. */
function knownSizes({ stature, known, sizes, percentiles }: Options): Pick<Human.SizeOptions, 'measures' | 'segments'> {
  const names: string[] = known ?? [];
  const amounts: unknown[] =
    sizes ?? (percentiles as number[] | undefined)?.map((percentile) => ({ percentile })) ?? [];
  if (amounts.length !== names.length)
    throw new KinoraError(`known names ${names.length}, but there are sizes for ${amounts.length}.`, {
      remedy: 'Give sizes or percentiles, with one number for each name.',
    });
  const all = [
    ...names.map((name, i) => [name, amounts[i]] as const),
    ...(stature === undefined ? [] : [['stature', stature] as const]),
  ];
  const among = (isSegment: boolean): object =>
    Object.fromEntries(all.filter(([name]) => SEGMENTS.includes(name) === isSegment));
  return { measures: among(false), segments: among(true) };
}

async function personFrom(options: Options): Promise<Node> {
  const { stature: _stature, known: _known, sizes: _sizes, percentiles: _percentiles, ...rest } = options;
  const { survey: file, where, skin, hair, trousers, shoes, ...plain } = rest;
  const { ansur, person, survey } = await toolkit();
  if (plain.individual !== undefined && file === undefined)
    throw new KinoraError('individual needs a survey to be found in.', { remedy: 'Set survey to a CSV file.' });
  const everyone = file === undefined ? ansur : await survey(file);
  const population = where === undefined ? everyone : everyone.where(where);
  return person({ ...plain, ...knownSizes(options), population, colors: { skin, hair, trousers, shoes } });
}

const PERSON = drawn({
  name: 'PERSON',
  aliases: ['HUMAN'],
  family,
  help: 'A jointed figure of any size, who starts at their position facing [0, 0, 1]. Its color is that of their top or suit.',
  roles: ['person'],
  labels: {
    ...SIZE,
    look: oneOf('smooth polygons stick', 'How they are drawn.'),
    posture: oneOf('standing sitting', 'How they start.'),
    seat: fixed('real', 'For someone who starts seated, the height of the seat.'),
    restraint: RESTRAINT,
    highlight: fixed('boolean', 'Whether parts that collide are painted red, and each collision is told.'),
    tolerance: fixed('real', 'How far they may sink into something without colliding: 0.01 unless given.'),
    ...Object.fromEntries(['skin', 'hair', 'trousers', 'shoes'].map((what) => [what, paint(what)])),
    right_fingertip: pointOf('rightFingertip', 'Where that is.'),
    left_fingertip: pointOf('leftFingertip', 'Where that is.'),
    eyes: pointOf('eyes', 'The point between them.'),
    miss: live('real', 'How far the limb that is furthest from its target falls short.', {
      readOnly: true,
      read: (person) => personOf(person).misses.map((misses) => Math.max(0, ...misses.map(({ miss }) => miss))),
    }),
    collision: live('real', 'The depth of their deepest collision.', {
      readOnly: true,
      read: (person) => personOf(person).collisions.map(([deepest]) => deepest?.depth ?? 0),
    }),
  },
  verbs: PERSON_VERBS,
  make: personFrom,
});

/** A person goes places on foot, and not by the verbs that slide and turn a thing. */
const { moves: _moves, turns: _turns, orients: _orients, goes: _goes, ...ON_FOOT } = PERSON.verbs;

const WHOSE = fixed('object', 'Whose it is.', { ...REQUIRED, role: 'person', aliases: ['of'] });
const SHOWING = {
  family,
  roles: ['node'],
  renews: false,
  verbs: { appears: ENTRANCES.appears, disappears: ENTRANCES.disappears },
};
const colored = (node: Node, color: unknown): Node => (color === undefined ? node : node.color(color as never));

export const PEOPLE: readonly ObjectType[] = [
  { ...PERSON, verbs: ON_FOOT },
  controller({
    name: 'ENVELOPE',
    ...SHOWING,
    help: 'The surface of all that a limb can touch from where a person sits or stands.',
    labels: {
      person: WHOSE,
      limb: oneOf('rightArm leftArm rightLeg leftLeg', 'Which limb.'),
      effector: EFFECTOR,
      restraint: oneOf('shoulder waist', 'What is held still.'),
      color: LOOK.color,
    },
    make: async ({ person, color, ...options }) => colored((await toolkit()).reachEnvelope(person, options), color),
  }),
  controller({
    name: 'SIGHTLINE',
    ...SHOWING,
    help: "A line from a person's eyes to a target: green if they can see it, and red if not.",
    labels: { person: WHOSE, target: aim('What they should see.', { ...REQUIRED, fixed: true }) },
    make: async ({ person, target }) => (await toolkit()).sightLine(person, target),
  }),
  controller({
    name: 'EYES',
    family,
    help: 'A camera that shows what a person sees.',
    labels: {
      person: WHOSE,
      fov: fixed('real', 'The angle from the bottom of the picture to the top: 70 unless given.'),
    },
    verbs: { appears: { ...SWITCHES.appears, help: 'Cuts to it.' } },
    make: ({ person, fov }, { stage }) => stage.camera(personOf(person).view({ fov })),
  }),
];

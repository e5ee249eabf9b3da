import { model } from '../../../formats/index.ts';
import { KinoraError } from '../../../math/error.ts';
import { fadeIn, fadeOut } from '../../../scene/entrances.ts';
import type { Handle } from '../../../scene/handle.ts';
import { type Animatable, animatablesOf } from '../../../scene/handle-targets.ts';
import { type Animation, checkTiming, sequence } from '../../../time/animation.ts';
import { checked, signal } from '../../../time/signal.ts';
import { handleCalled } from '../../staging/addresses.ts';
import { controller } from '../define.ts';
import { fixed, LOOK, live, oneOf, PRIORITY, REQUIRED, TIMING } from '../labels.ts';
import { solid } from '../physical.ts';
import type { Making, ObjectType, Options, Verb } from '../row.ts';
import { PERSON_VERBS } from './person-verbs.ts';

const family = 'Models';
const CHANGEABLE = 'position x y z rotation scale color opacity roughness metalness glow'.split(' ');

/** A part is on stage for as long as its model is, so it is only hidden and shown. */
const PART_VERBS: Readonly<Record<string, Verb>> = {
  disappears: {
    help: 'Hides it; with LASTS, it fades out.',
    labels: { ...TIMING, ...PRIORITY },
    play: (part, { lasts = 0, ease }) => sequence(fadeOut(part, { lasts, ease }), part.set({ visible: false })),
  },
  appears: {
    help: 'Shows it again; with LASTS, it fades in.',
    labels: { ...TIMING, ...PRIORITY },
    play: (part, { lasts = 0, ease }) => sequence(part.set({ visible: true }), fadeIn(part, { lasts, ease })),
  },
};

const GUEST_REACH: Verb = {
  ...PERSON_VERBS.reaches,
  help: 'For a guest who is a person: as for a PERSON.',
  play(guest, options): Animation {
    if (guest.placed.spec.content.kind !== 'person') throw new KinoraError(`The ${guest.placed.title} is no person.`);
    return PERSON_VERBS.reaches.play?.(guest, options) as Animation;
  },
};

/** Like all that another object holds, a part is placed within that. */
function takenOver(part: Handle, first: Options, making: Making): Handle {
  // Samples list it under the script's name as well as the file's.
  const { production, prefix } = making.stage.current;
  if (!production.named.has(prefix + making.name)) production.named.set(prefix + making.name, part.placed);
  const animatables = animatablesOf(part.placed);
  for (const [option, value] of Object.entries(first)) {
    const { key, check, written } = animatables.get(option) as Animatable;
    const move = { ...checkTiming('set', { lasts: 0 }), target: checked(option, value, check) };
    making.stage.play(part.placed.overrides.animate(key, signal(written), move));
  }
  return part;
}

export const MODELS: readonly ObjectType[] = [
  solid({
    name: 'MODEL',
    family,
    help: "Something from another program's file. PART names its parts.",
    labels: {
      file: fixed('file', 'A glTF, GLB, OBJ, STL, PLY, STEP, IGES, BVH or RIB file.', REQUIRED),
      clip: fixed('string', 'The animation that it plays: the first unless given, and none for "".'),
      speed: live('real', 'How fast the clip plays.', { initial: 1, ifUsed: true }),
      moment: live('real', 'In place of speed, the second of the clip to show.', {
        as: 'time',
        initial: 0,
        ifUsed: true,
      }),
      repeats: fixed('boolean', 'Whether the clip loops, as it does unless told.', { as: 'loop' }),
      up: oneOf('y z', 'The axis of the file that is stood upright.'),
      lights: fixed('boolean', "Whether the file's own lights shine, as they do unless told."),
    },
    make: ({ file, clip, ...options }) => model(file, { ...options, clip: clip === '' ? false : clip }),
  }),
  controller({
    name: 'PART',
    family,
    help: 'A named part of a MODEL. Its position and rotation are within the part above it.',
    roles: ['node'],
    renews: false,
    labels: {
      model: fixed('object', 'What it is part of.', { ...REQUIRED, role: 'node', aliases: ['of'] }),
      name: fixed('string', "Its name or path in the file. Unless given, the object's own name."),
      ...Object.fromEntries(CHANGEABLE.map((label) => [label, LOOK[label]])),
    },
    verbs: PART_VERBS,
    make: ({ model: whole, name, ...first }, making) =>
      takenOver((whole as Handle).part(name ?? making.name), first, making),
  }),
  controller({
    name: 'GUEST',
    family,
    help: 'An object of a film that the script runs, such as one in TypeScript, so that the script can change it.',
    roles: ['node', 'guest'],
    renews: false,
    labels: {
      name: fixed(
        'string',
        'Its path in samples, with or without the name of the run. One with no name is called by its kind and number, such as "sphere 2". Unless given, the object\'s own name.',
      ),
      ...Object.fromEntries(CHANGEABLE.map((label) => [label, LOOK[label]])),
    },
    verbs: { ...PART_VERBS, reaches: GUEST_REACH },
    make: ({ name, ...first }, making) => takenOver(handleCalled(name ?? making.name, making.stage), first, making),
  }),
];

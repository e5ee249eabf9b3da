// Short ways to write labels, and the labels and verbs that many types share.
import { checkNonNegative } from '../../math/check.ts';
import { checkColor } from '../../math/css-color.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { write } from '../../scene/entrances.ts';
import { checkFraction } from '../../scene/look.ts';
import { Node } from '../../scene/node.ts';
import { stageOf } from '../../scene/stage.ts';
import { Animation } from '../../time/animation.ts';
import type { Label, Labels, LabelType, Verb } from './row.ts';

type More = Omit<Label, 'type' | 'help'>;

/** A label that may change at any time. */
export const live = (type: LabelType, help: string, more: More = {}): Label => ({ type, help, ...more });

/** A label that keeps the value that it has as the object comes on. */
export const fixed = (type: LabelType, help: string, more: More = {}): Label => ({ type, help, fixed: true, ...more });

export const oneOf = (choices: string, help: string, more: More = {}): Label =>
  fixed('string', help, { choices: choices.split(' '), ...more });

export const formula = (type: LabelType, names: string, help: string, more: More = {}): Label =>
  live(type, help, { of: names.split(' '), required: true, ...more });

export const REQUIRED = { required: true } as const;
export const DEGREES = { degrees: true } as const;
export const PLACES_ON_SCREEN = 'top-left top top-right left center right bottom-left bottom bottom-right';

export const PRIORITY: Labels = {
  PRIORITY: fixed('real', 'Of messages that set one thing at one time, the highest wins: 0 unless given.'),
};

export const TIMING: Labels = {
  LASTS: fixed('real', 'How long the change takes. Without it, it is at once.', {
    as: 'lasts',
    check: checkNonNegative,
  }),
  ease: oneOf('in-out linear in out smooth back elastic bounce', 'How it gathers and loses speed.'),
};

export const POSITION: Labels = {
  position: live('place', 'Where it is.'),
  x: live('real', 'The first coordinate of its position.', { axis: 0 }),
  y: live('real', 'The second, which points up.', { axis: 1 }),
  z: live('real', 'The third.', { axis: 2 }),
};

export const COLOR = live('string', 'A colour such as "tomato" or "#ff6347".', {
  aliases: ['colour'],
  check: checkColor,
});

/** Those of everything that is drawn. */
export const LOOK: Labels = {
  ...POSITION,
  rotation: live('quaternion', 'How it is turned, such as TURN([0, 1, 0], 45).', { aliases: ['orientation'] }),
  scale: live('size', 'How much it is enlarged: one factor, or a vector of three.'),
  color: COLOR,
  opacity: live('real', 'From 0, unseen, to 1.', { check: checkFraction }),
  roughness: live('real', 'From 0, polished, to 1, matt.'),
  metalness: live('real', 'From 0 to 1, a metal.'),
  transmission: live('real', 'From 0 to 1, clear glass.'),
  ior: live('real', "The glass's index of refraction: 1.5 unless given."),
  glow: live('string', 'The colour that it gives off.', { as: 'emissive', check: checkColor }),
  width: live('real', 'Of its lines, in pixels.'),
  dash: oneOf('solid dashed dotted dot-dash', 'The pattern of its lines.'),
  style: oneOf('shaded flat wire points', 'How its surfaces are drawn.'),
  edges: fixed('boolean', 'Whether the edges of its faces are drawn.'),
  shadows: fixed('boolean', 'Whether it casts and takes shadows.'),
  pickable: fixed('boolean', 'With FALSE, a pointer goes through it.'),
  texture: fixed('file', 'A picture to wrap around it.'),
  shaders: fixed('objects', 'Its surface, displacement and volume SHADERs.', { role: 'shader', aliases: ['shader'] }),
  pin: oneOf(PLACES_ON_SCREEN, 'Fixes it to the screen, where one unit is a tenth of the height.'),
};

export const setVerb = (labels: Labels): Verb => ({
  help: 'Gives labels new values, at once or over the time that it LASTS.',
  labels: { ...labels, ...TIMING, ...PRIORITY },
  does: 'set',
});

const FADE = { ...TIMING, ...PRIORITY };

/** For what is simply on or off. */
export const SWITCHES: Readonly<Record<string, Verb>> = {
  appears: { help: 'Brings it on stage.', labels: PRIORITY, does: 'appear' },
  disappears: { help: 'Takes it off stage.', labels: PRIORITY, does: 'disappear' },
};

export const ENTRANCES: Readonly<Record<string, Verb>> = {
  appears: { help: 'Brings it on stage; with LASTS, it fades in.', labels: FADE, does: 'appear' },
  disappears: { help: 'Takes it off stage; with LASTS, it fades out.', labels: FADE, does: 'disappear' },
  unfolds: {
    help: 'Brings it on by drawing its lines or letters from start to end.',
    labels: { ...FADE, LASTS: { ...TIMING.LASTS, help: 'How long that takes.', required: true } },
    does: 'appear',
    play: (subject, { lasts, ease }) => write(subject, { lasts, ease }),
  },
  spawns: {
    help: 'Adds one more like it, as it was made, which stays. One that only handlers spawn is not on stage itself.',
    labels: { position: fixed('vector', 'Where.', REQUIRED) },
    play: ({ placed }, { position }) =>
      new Animation(0, (timeline, start) => {
        const offset = vec.sub(position, mat.origin(placed.writtenMatrix(placed.since)));
        const twin = stageOf(timeline).place(new Node(placed.spec.content).with(placed.spec).move(offset), start);
        placed.run.production.desk.pointers.inherit(twin, placed);
      }),
  },
};

/** Those of `SCRIPT name …;`. */
export const SCRIPT_LABELS: Labels = {
  LASTS: fixed('real', 'Its span. Unless given, it ends with its last cue, movement or subscript.', { as: 'lasts' }),
  background: fixed('string', 'The colour behind everything.', { check: checkColor }),
  size: fixed('pair', 'The picture in pixels: [1920, 1080] unless given.'),
  fps: fixed('real', 'Frames a second: 30 unless given.'),
  shutter: fixed('real', 'The share of each frame over which final quality blurs what moves, such as 0.5.'),
  up: oneOf('y z', 'The axis that points up.'),
};

/** Those of `RUN "name" …;`. */
export const RUN_LABELS: Labels = {
  LASTS: fixed('real', 'Stretches or squeezes the subscript to this length.'),
  name: fixed('string', 'What its runs are called in samples. Unless given, its own name.'),
  PRIORITY: fixed('real', 'Is added to the priority of each of its messages.'),
};

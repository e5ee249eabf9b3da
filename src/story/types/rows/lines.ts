import { exposures } from '../../../scene/composition/exposures.ts';
import { arrow } from '../../../scene/shapes/arrow.ts';
import { curve, tube } from '../../../scene/shapes/curves.ts';
import { line, points } from '../../../scene/shapes/lines.ts';
import { trail } from '../../../scene/shapes/trail.ts';
import { label, tex, text } from '../../../scene/text/text.ts';
import { drawn } from '../define.ts';
import { fixed, formula, live, oneOf, PLACES_ON_SCREEN, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType } from '../row.ts';

const CLOSED = fixed('boolean', 'Whether its ends are joined.');
const PATH: Labels = {
  formula: formula('vector', 's', 'Its point for each s.'),
  range: live('pair', 'The range of s: [0, 1] unless given.'),
  closed: CLOSED,
};
const WORDS = live('text', 'What it says. Mathematics goes between $ signs.', { ...REQUIRED, aliases: ['words'] });
const FONT: Labels = {
  bold: fixed('boolean', 'Whether it is bold.'),
  italic: fixed('boolean', 'Whether it slants.'),
  font: fixed('file', 'A TTF or OTF file.'),
  align: oneOf('left center right', 'How its lines are lined up.'),
};
const LETTERS: Labels = {
  size: live('real', 'The height of its letters.'),
  depth: live('real', 'Makes its letters solid, and this thick.'),
  anchor: oneOf(PLACES_ON_SCREEN, 'Which part of it is at its position.'),
  face_camera: fixed('boolean', 'Whether it always turns to the camera.', { as: 'faceCamera' }),
};

export const LINES: readonly ObjectType[] = [
  drawn({
    name: 'LINE',
    family: 'Lines',
    help: 'Straight lines through some points.',
    labels: {
      points: live('vectors', 'Such as [[0, 0, 0], ball.position].', { ...REQUIRED, initial: [] }),
      closed: CLOSED,
    },
    make: ({ points: through, ...options }) => line(through, options),
  }),
  drawn({
    name: 'POINTS',
    family: 'Lines',
    help: 'Dots.',
    labels: {
      points: live('vectors', 'Where they are.', { ...REQUIRED, initial: [] }),
      size: fixed('real', 'In pixels.'),
    },
    make: ({ points: at, ...options }) => points(at, options),
  }),
  drawn({
    name: 'ARROW',
    family: 'Lines',
    help: 'An arrow.',
    labels: { from: live('place', 'Its tail.'), to: live('place', 'Its tip.'), radius: live('real', 'Of its shaft.') },
    make: arrow,
  }),
  drawn({
    name: 'CURVE',
    family: 'Lines',
    help: 'A line that a formula shapes.',
    labels: PATH,
    make: ({ formula: f, ...options }) => curve(f, options),
  }),
  drawn({
    name: 'TUBE',
    family: 'Lines',
    help: 'A round tube along a formula.',
    labels: { ...PATH, radius: live('real', 'Of the tube.') },
    make: ({ formula: f, ...options }) => tube(f, options),
  }),
  drawn({
    name: 'TRAIL',
    family: 'Lines',
    help: 'The path that something has taken.',
    labels: {
      follows: live('place', 'What leaves it.', { ...REQUIRED, initial: [0, 0, 0] }),
      memory: fixed('real', 'For how long each part stays. Unless given, for ever.', { as: 'lasts' }),
      fade: fixed('boolean', 'Whether older parts are fainter.'),
    },
    make: ({ follows, ...options }) => trail(follows, options),
  }),
  drawn({
    name: 'EXPOSURES',
    family: 'Lines',
    help: 'Earlier pictures of an object, as a strobe gives.',
    labels: {
      follows: fixed('object', 'What is pictured.', { ...REQUIRED, role: 'node' }),
      every: fixed('real', 'The time between pictures: 0.25 unless given.'),
      keep: fixed('real', 'How many remain.'),
    },
    make: ({ follows, ...options }) => exposures(follows, options),
  }),
  drawn({
    name: 'TEXT',
    family: 'Text',
    help: 'Words in the scene or, with `pin`, on the screen.',
    labels: { text: WORDS, ...LETTERS, ...FONT, wrap: fixed('real', 'The width at which its lines break.') },
    make: ({ text: words, ...options }) => text(words, options),
  }),
  drawn({
    name: 'FORMULA',
    aliases: ['TEX'],
    family: 'Text',
    help: 'Mathematics, written in TeX.',
    labels: { text: live('text', 'Such as "E = mc^2".', { ...REQUIRED, aliases: ['tex'] }), ...LETTERS },
    make: ({ text: source, ...options }) => tex(source, options),
  }),
  drawn({
    name: 'LABEL',
    family: 'Text',
    help: 'Words beside an object or a position, at a fixed size on the screen.',
    labels: {
      text: WORDS,
      follows: fixed('object', 'What it names.', { as: 'at', role: 'node' }),
      side: oneOf(PLACES_ON_SCREEN, 'On which side it stands.'),
      size: live('real', 'In pixels.'),
      ...FONT,
    },
    make: ({ text: words, ...options }) => label(words, options),
  }),
];

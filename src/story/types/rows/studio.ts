// Cameras, lights and sound.
import { environment } from '../../../formats/environment/environment.ts';
import { orbit } from '../../../scene/camera.ts';
import { ambient, lamp, spot, sun } from '../../../scene/lights.ts';
import type { Node } from '../../../scene/node.ts';
import { listener } from '../../../scene/sound/listener.ts';
import { narration, sound, tone } from '../../../scene/sound/sounds.ts';
import { controller } from '../define.ts';
import { COLOR, DEGREES, ENTRANCES, fixed, live, oneOf, POSITION, REQUIRED, SWITCHES } from '../labels.ts';
import type { Labels, ObjectType, Options } from '../row.ts';

const AT: Labels = { ...POSITION, position: { ...POSITION.position, as: 'at' } };
const TARGET = live('place', 'What it points at.', { as: 'lookAt', aliases: ['look_at'] });
const GLOW: Labels = { color: COLOR, intensity: live('real', 'How bright it is.') };
const SHADOWS: Labels = { ...GLOW, shadows: fixed('boolean', 'Whether it casts shadows: TRUE unless given.') };
const BULB = live('real', 'The diameter of the ball that shines, which softens its shadows in final quality.');
const FADING = { appears: ENTRANCES.appears, disappears: ENTRANCES.disappears };

const light = (
  name: string,
  help: string,
  labels: Labels,
  make: (options: Options) => Node | Promise<Node>,
): ObjectType =>
  controller({ name, family: 'Cameras and lights', help, labels, roles: ['node'], verbs: FADING, renews: false, make });

const VOLUME = live('real', 'How loud it is, up to 1.', { as: 'amplitude', aliases: ['amplitude'] });
const RECORDING: Labels = {
  file: fixed('file', 'A sound file.', REQUIRED),
  volume: VOLUME,
  pitch: live('real', '2 plays it twice as fast.'),
  repeats: fixed('boolean', 'Whether it starts again at its end.', { as: 'loop', starts: 'motion' }),
  skip: fixed('real', 'Seconds to leave out at its start.', { as: 'from' }),
};
const SOUNDING = { family: 'Sound', roles: ['node'], verbs: FADING };
const placed = (node: Node, position: unknown): Node => (position ? node.move(position as never) : node);

export const STUDIO: readonly ObjectType[] = [
  controller({
    name: 'CAMERA',
    family: 'Cameras and lights',
    help: 'Where the film is seen from. With none, the whole of it is kept in view.',
    labels: {
      ...AT,
      target: TARGET,
      fov: live('real', 'The angle from the bottom of the picture to the top: 35 unless given.'),
      roll: live('real', 'Turns the picture clockwise.', DEGREES),
      up: live('vector', 'The direction that is up in the picture.'),
      height: live('real', 'Leaves out perspective, and shows this much from bottom to top.'),
      eyes: live('real', 'The distance between the eyes, for stereo.'),
      aperture: live('real', 'The diameter of its lens, which blurs what is out of focus in final quality.'),
      focus: live('real', 'The distance that is sharp: that of its target unless given.'),
      orbit: fixed('real', 'Circles the scene once in this time, in place of a position.', { starts: 'motion' }),
      elevation: fixed('real', 'How far above level it circles.', DEGREES),
      distance: fixed('real', 'How far away it circles.'),
    },
    verbs: { appears: { ...SWITCHES.appears, help: 'Cuts to it.' } },
    make: ({ orbit: period, elevation, distance, ...options }, { stage }) =>
      stage.camera(period === undefined ? options : orbit({ period, elevation, distance, ...options })),
  }),
  light(
    'SUN',
    'Light from far away.',
    {
      from: live('vector', 'The direction that it comes from.'),
      size: live('real', 'The angle across it, which softens its shadows in final quality.', DEGREES),
      ...SHADOWS,
    },
    sun,
  ),
  light('LAMP', 'Light from a point.', { ...AT, size: BULB, ...SHADOWS }, lamp),
  light(
    'SPOT',
    'A cone of light.',
    {
      ...AT,
      target: TARGET,
      angle: live('real', 'From its middle to its edge.', DEGREES),
      penumbra: live('real', 'How soft its edge is, from 0 to 1.'),
      size: BULB,
      ...SHADOWS,
    },
    spot,
  ),
  light('AMBIENT', 'Even light from all sides.', GLOW, ambient),
  light(
    'ENVIRONMENT',
    'Light from a panorama all around.',
    {
      file: fixed('file', 'An .hdr file, or any other picture.', REQUIRED),
      turn: live('real', 'Turns it about the axis that points up.', DEGREES),
      backdrop: fixed('boolean', 'Whether it is seen in place of the background.'),
      ...GLOW,
    },
    ({ file, ...options }) => environment(file, options),
  ),
  controller({
    name: 'TONE',
    ...SOUNDING,
    help: 'A note, for as long as it is on.',
    starts: 'motion',
    labels: {
      frequency: live('real', 'In hertz: 440 unless given.'),
      volume: VOLUME,
      wave: oneOf('sine triangle square sawtooth', 'Its timbre.'),
      ...POSITION,
    },
    make: ({ position, ...options }) => placed(tone(options), position),
  }),
  controller({
    name: 'SOUND',
    ...SOUNDING,
    help: 'A recording that is heard from a place. It starts each time that it appears.',
    labels: { ...RECORDING, ...POSITION },
    make: async ({ file, position, ...options }) => placed(await sound(file, options), position),
  }),
  controller({
    name: 'NARRATION',
    ...SOUNDING,
    help: 'A recording that is heard as it is, such as a voice or music.',
    labels: RECORDING,
    make: ({ file, ...options }) => narration(file, options),
  }),
  controller({
    name: 'LISTENER',
    family: 'Sound',
    help: 'Who hears the film, in place of the camera.',
    labels: {
      on: fixed('object', 'What it goes along with.', { role: 'node' }),
      near: live('real', 'Up to this distance, sounds are at their full volume.'),
      speed_of_sound: live('real', '343 unless given.', { as: 'speedOfSound' }),
      ...POSITION,
    },
    make: ({ position, ...options }) => placed(listener(options), position),
  }),
];

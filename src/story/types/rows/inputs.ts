// Sliders, buttons, keys, picks, manipulators and drawing.
import { degrees } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { KeyEvent, KeyPresses } from '../../../scene/input/keys.ts';
import type { PickEvent, Picks } from '../../../scene/input/pointer.ts';
import type { Sketch } from '../../../scene/input/sketch.ts';
import { stageOf } from '../../../scene/stage.ts';
import { Animation } from '../../../time/animation.ts';
import { mul } from '../../../time/operators/arithmetic.ts';
import { type Signal, signal } from '../../../time/signal.ts';
import { Inbox, input, QUEUED } from '../input.ts';
import { COLOR, fixed, live, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType } from '../row.ts';

const NAME: Labels = { name: fixed('string', 'What the page and `--set` call it. Unless given, its own name.') };
const PLANE: Labels = {
  plane: fixed('vector', 'The normal of its plane: [0, 0, 1] unless given.'),
  through: fixed('vector', 'A point of that plane: the origin unless given.'),
};

const firstOf = <T>(value: T): T => signal(value).at(0);

type Picking = { readonly events: Picks; readonly inbox: Inbox<PickEvent> };
const ofPick =
  <T>(part: (pick: PickEvent) => T | undefined, otherwise: T) =>
  ({ inbox }: Picking): Signal<T> =>
    inbox.current.map((pick) => (pick && part(pick)) ?? otherwise);

const lengthOf = (stroke: readonly Vec3[]): number =>
  stroke.slice(1).reduce((sum, point, i) => sum + vec.distance(stroke[i], point), 0);
const areaOf = (stroke: readonly Vec3[]): number =>
  vec.length(
    stroke.reduce((sum, point, i) => vec.add(sum, vec.cross(point, stroke[(i + 1) % stroke.length])), vec.ZERO),
  ) / 2;
const summed =
  (measure: (stroke: readonly Vec3[]) => number) =>
  ({ strokes }: Sketch): Signal<number> =>
    strokes.map((all) => all.reduce((sum, stroke) => sum + measure(stroke), 0));

export const INPUTS: readonly ObjectType[] = [
  input({
    name: 'SLIDER',
    help: 'A number that people set. Sentences and constraints move it too.',
    labels: {
      value: live('real', 'Where it stands.', { initial: 0 }),
      min: fixed('real', 'Its least value.'),
      max: fixed('real', 'Its greatest.'),
      step: fixed('real', 'What its thumb moves by.'),
      ...NAME,
    },
    open: ({ value, name, ...range }, making) =>
      making.follow('value', making.stage.slider(name ?? making.name, firstOf(value), range)),
    events: { changed: (slider) => slider.changed },
  }),
  input({
    name: 'BUTTON',
    help: 'A button beside the film.',
    labels: NAME,
    open: ({ name }, making) => making.stage.button(name ?? making.name),
    readings: { count: ['real', 'How often it has been pressed.', ({ count }) => count] },
    events: { pressed: (button) => button },
  }),
  input({
    name: 'TEXTFIELD',
    help: 'Text that people type.',
    labels: { text: live('string', 'What it holds.', { initial: '' }), ...NAME },
    open: ({ text, name }, making) => making.follow('text', making.stage.field(name ?? making.name, firstOf(text))),
    events: { entered: (field) => field.entered, changed: (field) => field.changed },
  }),
  input({
    name: 'SHARED',
    help: 'A real that all films with one of this name have in common.',
    labels: { value: live('real', 'What it is.', { initial: 0 }), ...NAME },
    open: ({ value, name }, making) =>
      making.follow('value', making.stage.shared(name ?? making.name.replace(/.*\//, ''), firstOf<number>(value))),
    events: { changed: (shared) => shared.changed },
  }),
  input<{ readonly events: KeyPresses; readonly inbox: Inbox<KeyEvent> }>({
    name: 'KEYS',
    aliases: ['KEYBOARD'],
    help: 'Some keys, or all.',
    labels: { keys: fixed('strings', 'Such as ["a", "F2", "ArrowUp"]. Unless given, all.') },
    open({ keys }, making) {
      const events = making.stage.key(...((keys as string[] | undefined) ?? []));
      return { events, inbox: new Inbox(events, making) };
    },
    readings: {
      key: ['string', 'The one that was pressed last.', ({ inbox }) => inbox.current.map((event) => event?.key ?? '')],
      down: ['boolean', 'Whether one is held.', ({ events }) => events.down],
      count: ['real', 'How many presses there have been.', ({ events }) => events.count],
      ...QUEUED.readings,
    },
    verbs: QUEUED.verbs,
    events: { pressed: ({ events }) => events, released: ({ events }) => events.released },
  }),
  input({
    name: 'POINTER',
    help: 'The mouse, pen or finger, as it points at a plane.',
    labels: PLANE,
    open: (options, { stage }) => stage.pointer(options),
    readings: {
      point: ['vector', 'Where it points.', ({ position }) => position],
      down: ['boolean', 'Whether it is pressed.', ({ down }) => down],
    },
    events: { pressed: ({ pressed }) => pressed, released: ({ released }) => released },
  }),
  input<Picking>({
    name: 'PICK',
    help: 'The presses on an object, which lights up under the pointer.',
    labels: { object: fixed('object', 'Unless given, any that is pickable.', { role: 'node' }) },
    open({ object }, making) {
      const events = making.stage.pick(object);
      return { events, inbox: new Inbox(events, making) };
    },
    readings: {
      point: ['vector', 'Where it was pressed last.', ofPick(({ point }) => point, vec.ZERO)],
      name: ['string', 'The name of what was pressed.', ofPick(({ name }) => name, '')],
      instance: ['real', 'Which of its copies, counting from 0; or -1.', ofPick(({ instance }) => instance, -1)],
      face: ['real', 'Which triangle.', ofPick(({ face }) => face, -1)],
      segment: ['real', 'Which piece of a line.', ofPick(({ segment }) => segment, -1)],
      character: ['real', 'Which character of a text.', ofPick(({ character }) => character, -1)],
      over: ['boolean', 'Whether a pointer is over it.', ({ events }) => events.over.map((pick) => pick !== undefined)],
      count: ['real', 'How many presses there have been.', ({ events }) => events.count],
      ...QUEUED.readings,
    },
    verbs: QUEUED.verbs,
    events: { pressed: ({ events }) => events },
  }),
  input({
    name: 'MANIPULATOR',
    aliases: ['HANDLE'],
    help: 'Lets a pointer drag an object. Constraints take the rest along, and a body goes on a spring.',
    labels: {
      object: fixed('object', 'What is dragged.', { ...REQUIRED, role: 'node' }),
      plane: fixed('vector', 'The normal of the plane that it moves in. Unless given, it faces the camera.'),
      line: fixed('vector', 'Or the direction that it moves along.'),
      axis: fixed('vector', 'Or the axis that it turns about.'),
      about: fixed('vector', "A point of that axis: the object's position unless given."),
      moves: live('quantity', 'What it changes in place of the object, such as height.value; in degrees for an axis.', {
        relates: true,
      }),
      min: fixed('size', 'The least that this, or the position, may be.'),
      max: fixed('size', 'The most.'),
    },
    open({ object, moves, min, max, ...way }, { stage, variableOf, isBound }) {
      const unit = <T>(value: T): T =>
        way.axis && value !== undefined
          ? ((typeof value === 'number' ? degrees(value) : mul(value as never, degrees(1))) as T)
          : value;
      const own = !moves && !way.axis && isBound('object') ? variableOf('object', 'position') : undefined;
      return stage.drag(object, { ...way, moves: (own as never) ?? unit(moves), min: unit(min), max: unit(max) });
    },
    readings: {
      held: ['boolean', 'Whether it is being dragged.', ({ held }) => held],
      target: ['vector', 'Where the pointer would have the object.', ({ target }) => target],
    },
    events: { grabbed: ({ grabbed }) => grabbed, dropped: ({ dropped }) => dropped },
  }),
  input<Sketch>({
    name: 'SKETCH',
    help: 'Lets a pointer draw on a plane. The other button, or shift, erases.',
    labels: {
      ...PLANE,
      color: { ...COLOR, initial: 'white', ifUsed: true },
      width: live('real', 'Of its lines, in pixels.', { initial: 3.5, ifUsed: true }),
      erasing: live('boolean', 'Whether any press erases.', { initial: false }),
    },
    open: (options, { stage }) => stage.sketch(options),
    readings: {
      count: ['real', 'How many strokes there are.', summed(() => 1)],
      length: ['real', 'Of all of them.', summed(lengthOf)],
      area: ['real', 'That which they enclose, if each is closed by a straight line.', summed(areaOf)],
    },
    verbs: { clears: { help: 'Wipes it.', labels: {}, play: (sketch) => sketch.clear() } },
    events: { drawn: ({ drawn }) => drawn },
  }),
  input({
    name: 'PRESENTER',
    help: 'Whoever shows the film as a page.',
    open: () => undefined,
    verbs: {
      pauses: {
        help: 'The page waits here until they go on. A video does not.',
        labels: {},
        play: () => new Animation(0, (timeline, start) => stageOf(timeline).at(start).pause()),
      },
    },
  }),
];

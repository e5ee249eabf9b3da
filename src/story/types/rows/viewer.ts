// Inputs as sentences: what the cyberscript of a recording is made of.
import { mustBe } from '../../../math/check.ts';
import { type Hit, KEY, POINTER } from '../../../scene/input/input.ts';
import { stageOf } from '../../../scene/stage.ts';
import { Animation } from '../../../time/animation.ts';
import { input } from '../input.ts';
import { fixed, oneOf, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType, Options, Verb } from '../row.ts';

/** What comes before the ids of the nodes of the film that it watches. */
type Prefix = string;

const CONTROL: Labels = { control: fixed('string', 'Its name.', REQUIRED) };

function parsed(what: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw mustBe(what, 'JSON', text);
  }
}

function gives(
  help: string,
  labels: Labels,
  inputOf: (options: Options, prefix: Prefix) => readonly [target: string, value: unknown],
): Omit<Verb, 'play'> & { play(prefix: Prefix, options: Options): Animation } {
  const who = { source: fixed('string', 'Who does it.'), number: fixed('real', 'Its place among what they do.') };
  return {
    help,
    labels: { ...labels, ...who },
    play: (prefix, options) =>
      new Animation(0, (timeline, start) => {
        const [target, value] = inputOf(options, prefix);
        stageOf(timeline).at(start).input(target, value, { source: options.source, sequence: options.number });
      }),
  };
}

function pointing({ phase, from, along, facing, secondary, screen, ...over }: Options, prefix: Prefix): unknown {
  const { node, name, point, instance, face, segment, character } = over as Partial<Hit>;
  const isOver = node !== undefined || name !== undefined;
  const hit = isOver ? { node: prefix + (node ?? ''), name, point, instance, face, segment, character } : undefined;
  return {
    phase,
    ray: from && along && [...(from as number[]), ...(along as number[])],
    hit,
    facing,
    secondary,
    screen,
  };
}

export const VIEWER: ObjectType = input<Prefix>({
  name: 'VIEWER',
  help: 'Gives inputs, as someone at the page would: to this script, or to a film that it plays.',
  labels: {
    film: fixed('file', 'The film that it plays.'),
    until: fixed('real', 'How long that runs for. Unless given, to its end.'),
    settings: fixed('string', "The film's parameters, as JSON."),
  },
  async open({ film, until, settings }, { stage }): Promise<Prefix> {
    if (!film) return '';
    const [{ now }, { spaces }] = [stage, stage.current.production];
    const before = new Set(spaces.flatMap(({ guests }) => guests));
    await stage.run(film, { to: until, params: settings && (parsed('settings', settings) as never) });
    stage.at(now);
    return (
      spaces.flatMap(({ guests }) => guests).find((run) => !before.has(run) && run.parent === stage.current)?.timeline
        .id ?? ''
    );
  },
  verbs: {
    slides: gives(
      'Moves a slider.',
      {
        ...CONTROL,
        to: fixed('real', 'Its value.', REQUIRED),
        holding: fixed('boolean', 'Whether its thumb stays held.'),
      },
      ({ control, to, holding }) => [control, holding ? { hold: to } : to],
    ),
    presses: gives('Presses a button.', CONTROL, ({ control }) => [control, true]),
    types: gives(
      'Types in a field.',
      {
        ...CONTROL,
        text: fixed('string', 'All that it then holds.', REQUIRED),
        enter: fixed('boolean', 'Whether that is entered.'),
      },
      ({ control, text, enter }) => [control, enter ? { enter: text } : text],
    ),
    shares: gives(
      'Sets a shared variable.',
      { ...CONTROL, to: fixed('string', 'Its value, as JSON.', REQUIRED) },
      ({ control, to }) => [control, parsed('to', to)],
    ),
    strikes: gives(
      'Presses a key, or lets it go.',
      {
        key: fixed('string', 'Such as "a" or "F2".', REQUIRED),
        down: fixed('boolean', 'Whether it goes down.', REQUIRED),
      },
      ({ key, down }) => [KEY, { key, down }],
    ),
    points: gives(
      'Moves a pointer.',
      {
        phase: oneOf('down up leave', 'Unless given, it only moves.'),
        from: fixed('vector', 'Where its ray starts.'),
        along: fixed('vector', 'The direction of its ray.'),
        facing: fixed('vector', 'The way that the camera looks.'),
        secondary: fixed('boolean', 'Whether it is the other button.'),
        screen: fixed('pair', 'Fractions of the picture from its top left.'),
        name: fixed('string', 'The name of what it is over.'),
        node: fixed('string', 'Or the id of that.'),
        point: fixed('vector', 'Where on it.'),
        instance: fixed('real', 'Which of its copies.'),
        face: fixed('real', 'Which triangle.'),
        segment: fixed('real', 'Which piece of a line.'),
        character: fixed('real', 'Which character.'),
      },
      (options, prefix) => [POINTER, pointing(options, prefix)],
    ),
  },
});

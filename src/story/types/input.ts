// What the rows of inputs have in common.
import type { Content } from '../../scene/content.ts';
import type { Handle } from '../../scene/handle.ts';
import type { Events, Queue } from '../../scene/input/events.ts';
import { group } from '../../scene/node.ts';
import { Animation } from '../../time/animation.ts';
import { Log } from '../../time/log.ts';
import { lift, type Signal } from '../../time/signal.ts';
import { controller } from './define.ts';
import type { Happening, Label, Labels, LabelType, Making, ObjectType, Options, Verb } from './row.ts';

/** A label that can only be read. */
type Reading<S> = readonly [type: LabelType, help: string, read: (state: S) => Signal<unknown>];

/** `S` is what the stage gives for it. */
interface InputRow<S> {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly help: string;
  readonly labels?: Labels;
  readonly readings?: Readonly<Record<string, Reading<NoInfer<S>>>>;
  /** The first is the one that its bare name stands for. */
  readonly events?: Readonly<Record<string, (state: NoInfer<S>) => Happening>>;
  readonly verbs?: Readonly<
    Record<string, Omit<Verb, 'play'> & { play(state: NoInfer<S>, options: Options): Animation }>
  >;
  open(options: Options, making: Making): S | Promise<S>;
}

function mapValues<A, B>(all: Readonly<Record<string, A>>, f: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, f(value)]));
}

/** A row whose object draws nothing, and stands for something that people work. */
export function input<S>({
  labels = {},
  readings = {},
  events,
  verbs = {},
  open,
  help,
  ...row
}: InputRow<S>): ObjectType {
  const states = new WeakMap<Content, S>();
  const stateOf = ({ placed }: Handle): S => states.get(placed.spec.content) as S;
  const read = mapValues(
    readings,
    ([type, text, of]): Label => ({ type, help: text, readOnly: true, read: (it) => of(stateOf(it)) }),
  );
  const [first, ...others] = Object.keys(events ?? {});
  const said = first
    ? ` \`AT name:\` runs when it is ${first}${others.map((it) => `; \`AT name.${it}:\` is another event`).join('')}.`
    : '';
  return controller({
    ...row,
    help: help + said,
    family: 'Input',
    roles: ['input'],
    renews: false,
    labels: { ...labels, ...read },
    events: events && mapValues(events, (of) => (handle: Handle) => of(stateOf(handle))),
    verbs: mapValues(
      verbs,
      (verb): Verb => ({ ...verb, play: (handle, options) => verb.play(stateOf(handle), options) }),
    ),
    async make(options, making) {
      const node = group();
      states.set(node.spec.content, await open(options, making));
      return node;
    },
  });
}

/** Events as a script reads them: the latest, or the one that it has taken from their queue since. */
export class Inbox<T> {
  readonly current: Signal<T | undefined>;
  readonly waiting: Signal<number>;
  readonly #queue: Queue<T>;
  readonly #count: Signal<number>;
  readonly #taken: Log<{ readonly event?: T; readonly total: number; readonly after: number }>;

  constructor(events: Events<T>, { stage }: Making) {
    const taken = new Log<{ event?: T; total: number; after: number }>(stage.current.timeline, { total: 0, after: -1 });
    [this.#queue, this.#count, this.#taken] = [events.queue(), events.count, taken];
    const choose = (last: T | undefined, count: number, own: { event?: T; after: number }): T | undefined =>
      own.after === count ? own.event : last;
    this.current = lift(choose)(events.last, events.count, taken);
    this.waiting = lift((count: number, { total }: { total: number }) => count - total)(events.count, taken);
  }

  take(): Animation {
    return new Animation(0, (_, start) => {
      const event = this.#queue.take();
      if (event)
        this.#taken.write(start, { event, total: this.#taken.at(start).total + 1, after: this.#count.at(start) });
    });
  }
}

type Queued = { readonly inbox: Pick<Inbox<unknown>, 'waiting' | 'take'> };

/** The reading and the verb of a row that has an `Inbox`. */
export const QUEUED = {
  readings: { waiting: ['real', 'How many events are in its queue.', ({ inbox }: Queued) => inbox.waiting] },
  verbs: {
    takes: {
      help: 'In a handler, takes the oldest event from its queue. Its labels then tell of that one.',
      labels: {},
      play: ({ inbox }: Queued): Animation => inbox.take(),
    },
  },
} as const;

import { addTimes } from '../../time/timeline.ts';
import { type Command, type Message, realOf } from './performance.ts';
import { Term, Thing, thingsIn } from './values.ts';

/** How much longer a script goes on when something with no end of its own is still running. */
const OPEN_END = 10;

/** What a script has set going, and when each would end by itself. */
class Activities {
  readonly #off = new Set<Thing>();
  readonly #endless = new Set<Thing>();
  readonly #timedLabels = new Map<Thing, Set<string>>();
  readonly #couplings = new Map<Thing, { readonly object: Thing; end: number }[]>();

  note({ subject, verb, values, course, time }: Message): void {
    if (verb.does === 'appear') this.#off.delete(subject);
    if (verb.does === 'disappear') this.#off.add(subject);
    for (const thing of thingsIn([subject, ...values.values()])) if (thing.type.starts) this.#endless.add(thing);
    if (verb.starts || [...values.keys()].some((name) => verb.labels[name].starts)) this.#endless.add(subject);
    const object = values.get('OBJECT');
    if (verb.does === 'set') {
      const timed = this.#timedLabels.get(subject) ?? new Set();
      this.#timedLabels.set(subject, timed);
      for (const [name, value] of values) timed[value instanceof Term && value.isTimed ? 'add' : 'delete'](name);
    } else if (course && object instanceof Thing) {
      const couplings = this.#couplings.get(subject) ?? [];
      this.#couplings.set(subject, couplings);
      couplings.push({ object, end: course.lasts === Infinity ? Infinity : addTimes(time, course.lasts) });
    } else if (verb.does === 'decouple') {
      const left = this.#couplings.get(subject)?.filter((coupling) => object && coupling.object !== object);
      this.#couplings.set(subject, left ?? []);
    }
  }

  span(lastCue: number): number {
    const couplings = [...this.#couplings.values()].flat();
    const end = couplings.reduce((last, each) => (each.end < Infinity ? Math.max(last, each.end) : last), lastCue);
    const running = [
      ...this.#endless,
      ...[...this.#timedLabels].flatMap(([thing, labels]) => (labels.size > 0 ? thing : [])),
      ...couplings.flatMap((each) => (each.end === Infinity ? each.object : [])),
    ];
    return running.some((thing) => !this.#off.has(thing)) ? addTimes(end, OPEN_END) : end;
  }
}

/** The length of a script that does not state one. */
export function spanOf(commands: readonly Command[]): number {
  const activities = new Activities();
  let lastCue = 0;
  for (const command of commands) {
    lastCue = Math.max(
      lastCue,
      addTimes(command.time, command.kind === 'run' ? command.lasts : realOf(command, 'LASTS')),
    );
    if (command.kind === 'message') activities.note(command);
  }
  return activities.span(lastCue);
}

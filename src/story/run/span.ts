import { addTimes } from '../../time/timeline.ts';
import { lookUp } from '../types/row.ts';
import { type Command, type Message, realOf } from './performance.ts';
import { Term, Thing, thingsIn } from './values.ts';

/** How much longer a script goes on when something with no end of its own is still running. */
const OPEN_END = 10;

/** A valuator's hold on an object, with the labels that it still has. */
interface Hold {
  readonly object: Thing;
  readonly end: number;
  readonly priority: number;
  labels: string[];
}

/** What a script has set going, and when each would end by itself. */
class Activities {
  readonly #off = new Set<Thing>();
  readonly #endless = new Set<Thing>();
  readonly #timedLabels = new Map<Thing, Set<string>>();
  readonly #couplings = new Map<Thing, Hold[]>();
  readonly #byObject = new Map<Thing, Hold[]>();

  /** Takes labels of an object from the valuators whose priority `yields`. */
  #take(object: Thing, labels: readonly string[], yields: (priority: number) => boolean): void {
    for (const coupling of this.#byObject.get(object) ?? []) {
      if (yields(coupling.priority)) coupling.labels = coupling.labels.filter((label) => !labels.includes(label));
    }
    this.#byObject.set(object, this.#byObject.get(object)?.filter((coupling) => coupling.labels.length > 0) ?? []);
  }

  note(message: Message): void {
    const { subject, verb, values, course, time } = message;
    const priority = realOf(message, 'PRIORITY');
    if (verb.does === 'appear') this.#off.delete(subject);
    if (verb.does === 'disappear') this.#off.add(subject);
    for (const thing of thingsIn([subject, ...values.values()])) if (thing.type.starts) this.#endless.add(thing);
    if (verb.starts || [...values.keys()].some((name) => lookUp(verb.labels, name)?.starts)) this.#endless.add(subject);
    const object = values.get('OBJECT');
    if (verb.does === 'set') {
      this.#take(subject, [...values.keys()], (held) => held < priority);
      const timed = this.#timedLabels.get(subject) ?? new Set();
      this.#timedLabels.set(subject, timed);
      for (const [name, value] of values) timed[value instanceof Term && value.isTimed ? 'add' : 'delete'](name);
    } else if (course && object instanceof Thing) {
      const couplings = this.#couplings.get(subject) ?? [];
      this.#couplings.set(subject, couplings);
      const labels = course.labels.map((label) => lookUp(object.type.labels, label)?.name ?? label);
      const hold = {
        object,
        labels,
        priority,
        end: course.lasts === Infinity ? Infinity : addTimes(time, course.lasts),
      };
      if (!labels.some((label) => lookUp(object.type.labels, label)?.adds))
        this.#take(object, labels, (held) => held <= priority);
      for (const label of labels) this.#timedLabels.get(object)?.delete(label);
      this.#byObject.get(object)?.push(hold);
      couplings.push(hold);
    } else if (verb.does === 'decouple') {
      const left = this.#couplings.get(subject)?.filter((coupling) => object && coupling.object !== object);
      this.#couplings.set(subject, left ?? []);
    }
  }

  span(lastCue: number): number {
    const couplings = [...this.#couplings.values()].flat().filter(({ labels }) => labels.length > 0);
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

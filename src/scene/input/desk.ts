// Where the inputs of one take come in, and are passed to whatever listens for them.
import { asKinoraError, KinoraError, type Problem } from '../../math/error.ts';
import type { Site } from '../../math/site.ts';
import { suggest } from '../../math/suggest.ts';
import { setTimelineBeingBuilt, timelineBeingBuilt } from '../../time/building.ts';
import type { Score } from '../../time/score.ts';
import type { Track } from '../../time/track.ts';
import type { Placed } from '../placed.ts';
import type { Run } from '../run.ts';
import type { Control } from './control.ts';
import { type Input, KEY, type KeyValue, POINTER, type PointerValue } from './input.ts';
import { Pointers } from './pointers.ts';

/** One use of a control by one film. */
export interface Receiver {
  readonly run: Run;
  /** Throws if the value does not fit. */
  check(value: unknown): void;
  receive(value: unknown, source: string): void;
  /** What it shows, at a time of its film. */
  read(t: number): unknown;
}

export interface KeyListener {
  /** Those that it listens for. Unless given, all. */
  readonly keys?: readonly string[];
  hear(value: KeyValue, source: string): void;
}

/** Something that went wrong with one input. */
export interface Fault extends Problem {
  /** Its place among the take's inputs. */
  readonly index: number;
  /** Whether the film has nothing that takes it. */
  readonly isMisfit: boolean;
}

/** An input as a part of an id, with none of the marks that ids are cut at. */
function tagOf({ source, sequence }: Input): string {
  return `${source.replace(/^@/, '').replace(/[^\w-]/g, (mark) => `%${mark.charCodeAt(0)}%`)} ${sequence}`;
}

export class Desk {
  readonly controls: Map<string, { readonly control: Control; readonly receivers: Receiver[] }> = new Map();
  readonly sliders: Track<number>[] = [];
  /** The variables that films know by name. */
  readonly shared: Map<string, Track<unknown>> = new Map();
  readonly keyListeners: KeyListener[] = [];
  readonly pointers: Pointers;
  /** The inputs that the film gives itself, and the moments at which its page waits, each in its film's time. */
  readonly scripted: { readonly run: Run; readonly site: Site; readonly input: Input }[] = [];
  readonly pauses: { readonly run: Run; readonly time: number }[] = [];
  hasHandlers = false;
  /** How many inputs there have been up to the last that a handler saw. Its own variables cannot be taken back. */
  irrevocable = 0;
  faults: Fault[] = [];
  readonly #score: Score;
  /** While a handler runs, the films whose `now` has been set to its time. */
  #handling: Set<Run> | undefined;

  /** `named` holds the take's nodes by their paths. */
  constructor(score: Score, named: ReadonlyMap<string, Placed>) {
    this.#score = score;
    this.pointers = new Pointers(score, named);
  }

  /** Films that ask for one name share one control. */
  offer(control: Control, receiver: Receiver): void {
    const known = this.controls.get(control.name) ?? { control, receivers: [] };
    if (known.control.kind !== control.kind || control.name.startsWith('@')) {
      const reason = control.name.startsWith('@') ? 'starts with @' : `is that of a ${known.control.kind}`;
      throw new KinoraError(`${control.kind}: the name "${control.name}" ${reason}.`, { remedy: 'Give it another.' });
    }
    this.controls.set(control.name, known);
    known.receivers.push(receiver);
    this.#score.isInteractive = true;
  }

  /** The time of the input that is being applied, in a film's own. */
  timeIn(run: Run): number {
    return run.timeline.fromTake(this.#score.journal.current?.time ?? 0);
  }

  /** Whether a handler is running. If so, a film's `now` starts at the time of the event. */
  isWriting(run: Run): boolean {
    if (this.#handling && !this.#handling.has(run)) run.now = this.timeIn(run);
    return this.#handling?.add(run) !== undefined;
  }

  /** Runs a user's handler. What it throws is kept, and so is what it did until then. */
  handle(run: Run, site: Site, handler: () => unknown): void {
    const [outer, handling] = [timelineBeingBuilt(), this.#handling];
    this.irrevocable = this.#score.journal.entries.length;
    this.#handling = new Set();
    setTimelineBeingBuilt(run.timeline);
    try {
      const result = handler();
      if (!(result instanceof Promise)) return;
      result.catch(() => undefined);
      throw new KinoraError('A handler cannot be async.', {
        remedy: 'Await what it needs in the build function.',
        at: site,
      });
    } catch (thrown) {
      this.blame(asKinoraError(thrown, site));
    } finally {
      this.#handling = handling;
      setTimelineBeingBuilt(outer);
    }
  }

  /** Keeps an error of the last input. */
  blame(thrown: unknown, isMisfit = false): void {
    const { message, remedy, location } = asKinoraError(thrown);
    const index = this.#score.journal.entries.length - 1;
    this.faults.push({ message, remedy, location: isMisfit ? undefined : location, index, isMisfit });
  }

  /** Applies an input that comes after all others. */
  apply(input: Input): void {
    const { journal, beforeInput } = this.#score;
    for (const prepare of beforeInput.splice(0)) {
      try {
        prepare();
      } catch {
        // It fails again when it is read, and is then reported with its time.
      }
    }
    journal.write(tagOf(input), input.time, () => {
      let deliver: (() => void) | undefined;
      try {
        deliver = this.#deliveryOf(input);
        deliver();
      } catch (thrown) {
        this.blame(thrown, !deliver);
      }
    });
  }

  /** Forgets all but the first `count` inputs. */
  truncate(count: number): void {
    this.#score.journal.truncate(count);
    while ((this.faults.at(-1)?.index ?? -1) >= count) this.faults.pop();
  }

  /** Throws if nothing takes it. */
  #deliveryOf({ target, value, source }: Input): () => void {
    if (target === POINTER) return this.pointers.deliveryOf(value as PointerValue, source);
    if (target === KEY) {
      if (this.keyListeners.length === 0) throw new KinoraError('The film listens for no keys.');
      return () => {
        for (const listener of [...this.keyListeners]) listener.hear(value as KeyValue, source);
      };
    }
    const receivers = this.controls.get(target)?.receivers;
    if (!receivers) {
      const remedy = this.controls.size > 0 ? suggest(target, this.controls.keys()) : undefined;
      throw new KinoraError(`The film has no slider, button or field "${target}".`, { remedy });
    }
    for (const receiver of receivers) receiver.check(value);
    return () => {
      for (const receiver of [...receivers]) receiver.receive(value, source);
    };
  }
}

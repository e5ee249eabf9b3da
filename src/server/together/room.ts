// Those who have one film open: their inputs, their clock and their pointers.
import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';
import { countWhile } from '../../math/scalar.ts';
import type { SharedValue } from '../../scene/input/controls.ts';
import type { Input } from '../../scene/input/input.ts';
import { LIMITS } from '../../scene/limits.ts';
import { type Role, VIEWERS_REFUSAL } from '../../studio/shared/protocol.ts';
import { type Clock, instant, isRunning, STOPPED, timeAt } from '../../studio/together/clock.ts';
import {
  authorOf,
  type FromRoom,
  idsOf,
  type Links,
  type Presence,
  type Report,
  type ToRoom,
  unpackInput,
} from '../../studio/together/messages.ts';
import { Pace } from '../../studio/together/pace.ts';
import { Ledger } from './ledger.ts';

/** Milliseconds between broadcasts, which gather what all have done, so that 50 people cost 50 messages and not 2,450. */
const NEWS_GAP = 20;
/** Milliseconds for which someone who is cut off keeps hold of things. */
const GRACE = 4000;
/** The source of what other films do to shared variables. Among inputs of one time, it comes last. */
const OTHER_FILMS = '~';
const FULL = 'This session can hold no more input. Start the take afresh.';

/** One page, which keeps its place while it is cut off. */
export interface Seat {
  readonly source: string;
  readonly pass: string;
  readonly role: Role;
  readonly number: number;
  name: string;
  serial: number;
  uses: readonly string[];
  socket?: WebSocket;
  leaving?: NodeJS.Timeout;
  /** Gives it back what the room let go of while it was away, since its own inputs say when it really did. */
  regain?: () => void;
}

export const send = (socket: WebSocket | undefined, message: FromRoom): void => socket?.send(JSON.stringify(message));

export class Room {
  readonly #epoch = randomUUID();
  readonly #seats = new Map<string, Seat>();
  readonly #present = new Set<Seat>();
  readonly #ledger = new Ledger();
  readonly #presences = new Map<string, Presence>();
  /** For each shared variable, the inputs that other films have given it, in order of time. */
  readonly #brought = new Map<string, Input[]>();
  readonly #paces = { news: new Pace(NEWS_GAP), people: new Pace(5 * NEWS_GAP) };
  #clock = STOPPED;

  /** Throws if another has that source. */
  seat(socket: WebSocket, role: Role, { source, pass, name }: ToRoom & { type: 'hello' }, links: Links): Seat {
    const taken = new Set([...this.#present].map(({ number }) => number));
    const number = [...Array(taken.size + 1).keys()].find((it) => !taken.has(it)) as number;
    const seat = this.#seats.get(source) ?? { source, pass, role, number, name, serial: 0, uses: [] };
    if (seat.pass !== pass || seat.role !== role) throw new TypeError('That source is taken.');
    clearTimeout(seat.leaving);
    seat.socket?.terminate();
    seat.regain?.();
    this.#tellNews();
    this.#seats.set(source, Object.assign(seat, { socket, name, regain: undefined }));
    this.#present.add(seat);
    const { serial } = seat;
    send(socket, {
      type: 'welcome',
      epoch: this.#epoch,
      serial,
      inputs: this.#ledger.inputs,
      clock: this.#clock,
      links,
    });
    this.#tellOfPeople();
    return seat;
  }

  leave(seat: Seat, socket: WebSocket): void {
    if (seat.socket !== socket) return;
    seat.socket = undefined;
    this.#present.delete(seat);
    this.#tellOfPeople();
    if (seat.serial === 0) this.#seats.delete(seat.source);
    const letGo = (): void => {
      seat.regain = this.#ledger.letGo(seat.source, this.#time);
      this.#tellNews();
    };
    if (seat.serial > 0) seat.leaving = setTimeout(letGo, GRACE).unref();
  }

  /** Takes in a report, or throws. Says whether it was let change anything: a viewer may only point. */
  hear(seat: Seat, { serial = 0, give = [], drop = [], clock, values, point, draft, name }: Report): boolean {
    if (seat.role === 'viewer' && (serial > 0 || clock || values || draft)) {
      send(seat.socket, { type: 'refused', message: VIEWERS_REFUSAL });
      return false;
    }
    if (give.some(([, source]) => authorOf(source) !== seat.source)) throw new TypeError("That input is another's.");
    if (serial > seat.serial) {
      seat.serial = serial;
      const fits = give.map((packed) => this.#ledger.give(unpackInput(packed)));
      this.#ledger.drop(idsOf(drop));
      if (fits.includes(false)) send(seat.socket, { type: 'refused', message: FULL });
    }
    if (clock) this.#steer(seat, clock);
    if (name !== undefined) {
      seat.name = name;
      this.#tellOfPeople();
    }
    if (point !== undefined || draft !== undefined) {
      const fresh = { ...(point !== undefined && { point }), ...(draft !== undefined && { draft }) };
      this.#presences.set(seat.source, { ...this.#presences.get(seat.source), ...fresh });
    }
    this.#tellNews();
    return true;
  }

  /** Whether the film has this shared variable, as far as those who are here have said. */
  uses(name: string): boolean {
    return [...this.#present].some(({ uses }) => uses.includes(name));
  }

  /** Gives the film another's value of a shared variable, at the time that it shows, in place of any later ones. */
  bring(name: string, value: SharedValue): void {
    const [time, brought] = [this.#time, this.#brought.get(name) ?? []];
    this.#ledger.drop(brought.splice(countWhile(brought.length, (i) => brought[i].time < time)));
    brought.push(this.#ledger.make({ time, source: OTHER_FILMS, target: name, value }));
    this.#brought.set(name, brought);
    this.#tellNews();
  }

  close(): void {
    for (const pace of Object.values(this.#paces)) pace.stop();
    for (const { leaving } of this.#seats.values()) clearTimeout(leaving);
  }

  get #time(): number {
    return Math.min(timeAt(this.#clock, instant()), LIMITS.seconds);
  }

  /** Someone who thinks that the film stands still must not set it back, since that would end a drag which has begun. */
  #steer({ source, socket }: Seat, { starts, ...clock }: Clock & { starts: boolean }): void {
    const now = instant();
    if (starts && isRunning(this.#clock, now) && (clock.rate === 0 || timeAt(clock, now) <= timeAt(this.#clock, now))) {
      send(socket, { type: 'clock', clock: this.#clock, by: source });
      return;
    }
    this.#clock = clock;
    this.#tell({ type: 'clock', clock, by: source });
  }

  #tell(message: FromRoom): void {
    const bytes = Buffer.from(JSON.stringify(message));
    for (const { socket } of this.#present) socket?.send(bytes, { binary: false });
  }

  #tellNews(): void {
    this.#paces.news.run(() => {
      const presences = [...this.#presences];
      const news = { ...this.#ledger.takeChanges(), ...(presences.length > 0 && { presences }) };
      this.#presences.clear();
      if (Object.keys(news).length > 0) this.#tell({ type: 'news', ...news });
    });
  }

  #tellOfPeople(): void {
    this.#paces.people.run(() => {
      const people = [...this.#present].map(({ source, name, role, number }) => ({ source, name, role, seat: number }));
      this.#tell({ type: 'people', people });
    });
  }
}

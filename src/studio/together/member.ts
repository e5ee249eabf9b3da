import { Emitter } from '../../player/emitter.ts';
import type { InputId } from '../../player/session/messages.ts';
import { type Input, idOfInput } from '../../scene/input/input.ts';
import { type Clock, isRunning, SAME_TIME, STOPPED, timeAt } from './clock.ts';
import { Line } from './line.ts';
import {
  authorOf,
  type FromRoom,
  idsOf,
  type Links,
  type Person,
  type Presence,
  type Report,
  SERVERS_SEQUENCE,
  unpackInput,
} from './messages.ts';
import { Outbox } from './outbox.ts';
import { Pace } from './pace.ts';

/** Milliseconds between reports. */
const REPORT_GAP = 35;

type Said = Pick<Report, 'point' | 'draft' | 'values' | 'uses' | 'name' | 'clock'>;

export interface MemberOptions {
  readonly source: string;
  readonly name: string;
  readonly dial: () => WebSocket;
  /** The inputs that the page has at present. */
  readonly inputs: () => readonly Input[];
}

export interface MemberEvents {
  /** What the page must do to have the room's inputs. */
  readonly inputs: { readonly give: readonly Input[]; readonly drop: readonly InputId[] };
  /** The room's clock is not as this page last set it. */
  readonly clock: undefined;
  readonly people: readonly Person[];
  readonly presence: readonly [source: string, Presence];
  readonly welcome: Links;
  readonly lost: undefined;
  readonly refused: string;
}

/** One page's place in a room. What it does while the line is down is sent when that is up again. */
export class Member extends Emitter<MemberEvents> {
  readonly source: string;
  readonly #inputs: MemberOptions['inputs'];
  readonly #line: Line;
  readonly #pace = new Pace(REPORT_GAP);
  #outbox = new Outbox();
  #unsaid: Said = {};
  /** What must be said again on each connection. */
  #standing: Pick<Said, 'uses'> & { readonly name: string };
  #clock = STOPPED;
  /** How many of its own settings of the clock are yet to be answered. Until they are, others' are out of date. */
  #unanswered = 0;
  #epoch: string | undefined;
  #isOnline = false;

  constructor({ source, name, dial, inputs }: MemberOptions) {
    super();
    [this.source, this.#inputs, this.#standing] = [source, inputs, { name }];
    const pass = crypto.getRandomValues(new Uint32Array(4)).join('');
    this.#line = new Line(dial);
    this.#line.on('open', () => this.#line.send({ type: 'hello', source, pass, name: this.#standing.name }));
    this.#line.on('message', (message) => this.#hear(message));
    this.#line.on('close', () => {
      this.#isOnline = false;
      this.emit('lost', undefined);
    });
  }

  /** The room's time, as near as this page can tell. */
  get time(): number {
    return timeAt(this.#clock, this.#line.now);
  }

  get isRunning(): boolean {
    return isRunning(this.#clock, this.#line.now);
  }

  /** Whether an input was made on this page. */
  made({ source, sequence }: InputId): boolean {
    return authorOf(source) === this.source && sequence < SERVERS_SEQUENCE;
  }

  /** Tells the room of inputs that this page has made, and of any that it has dropped. */
  change(give: readonly Input[], drop: readonly InputId[] = []): void {
    this.#outbox.add(give, drop);
    this.say({});
  }

  /** Sets everyone's clock, from now. */
  steer(setting: Omit<Clock, 'at'>): void {
    const stays = Math.abs(setting.time - this.time) < SAME_TIME;
    const starts = !this.isRunning && stays && (this.#unsaid.clock?.starts ?? true);
    this.#clock = { ...setting, at: this.#line.now };
    this.say({ clock: { ...this.#clock, starts } });
  }

  say(said: Said): void {
    this.#unsaid = { ...this.#unsaid, ...said };
    this.#standing = { name: said.name ?? this.#standing.name, uses: said.uses ?? this.#standing.uses };
    this.#pace.run(() => this.#report());
  }

  close(): void {
    this.#pace.stop();
    this.#line.close();
  }

  #report(): void {
    if (!this.#isOnline || (!this.#outbox.hasUnsent && Object.keys(this.#unsaid).length === 0)) return;
    this.#line.send({ type: 'report', ...this.#outbox.next(), ...this.#unsaid });
    if (this.#unsaid.clock) this.#unanswered++;
    this.#unsaid = {};
    if (this.#outbox.hasUnsent) this.say({});
  }

  #hear(message: FromRoom): void {
    if (message.type === 'welcome') this.#join(message);
    else if (message.type === 'pong') this.#outbox.acknowledge(message.serial);
    else if (message.type === 'people') this.emit('people', message.people);
    else if (message.type === 'refused') this.emit('refused', message.message);
    else if (message.type === 'clock') {
      if (message.by === this.source) this.#unanswered--;
      if (this.#unanswered > 0 || this.#unsaid.clock) return;
      const isOwn = message.clock.at === this.#clock.at && message.clock.time === this.#clock.time;
      this.#clock = message.clock;
      if (!isOwn) this.emit('clock', undefined);
    } else {
      const give = (message.give ?? []).map(unpackInput).filter((input) => !this.made(input));
      if (give.length > 0 || message.drop) this.emit('inputs', { give, drop: idsOf(message.drop ?? []) });
      for (const presence of message.presences ?? []) if (presence[0] !== this.source) this.emit('presence', presence);
    }
  }

  #join({ epoch, serial, inputs, clock, links }: FromRoom & { type: 'welcome' }): void {
    const had = this.#inputs();
    if (epoch !== (this.#epoch ?? epoch)) {
      // A new server has none of what this page gave the old one.
      this.#outbox = new Outbox();
      this.#outbox.add(
        had.filter((input) => this.made(input)),
        [],
      );
      this.#line.alignment.restart();
    }
    const wanted = this.#outbox.resume(serial, inputs.map(unpackInput));
    const drop = had.filter((input) => !wanted.delete(idOfInput(input)));
    const { clock: _outOfDate, ...unsaid } = this.#unsaid;
    [this.#epoch, this.#clock, this.#unanswered, this.#unsaid, this.#isOnline] = [epoch, clock, 0, unsaid, true];
    this.emit('inputs', { give: [...wanted.values()], drop });
    this.emit('clock', undefined);
    this.emit('welcome', links);
    this.say({ uses: this.#standing.uses });
  }
}

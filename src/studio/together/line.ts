import { Emitter } from '../../player/emitter.ts';
import { Alignment, instant } from './clock.ts';
import type { FromRoom, ToRoom } from './messages.ts';

/** In milliseconds. The first pings come quickly, to align the clock. */
const [RETRY, FIRST_PINGS, LATER_PINGS] = [500, 200, 2000];
const QUICK_PINGS = 8;
/** Seconds without a word after a ping, at which a connection is taken for dead. */
const PATIENCE = 15;

export interface LineEvents {
  readonly open: undefined;
  readonly message: FromRoom;
  readonly close: undefined;
}

/** A socket to a room, which is opened again whenever it drops, and which keeps the server's time. */
export class Line extends Emitter<LineEvents> {
  readonly alignment: Alignment = new Alignment();
  readonly #dial: () => WebSocket;
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waitingSince: number | undefined;

  constructor(dial: () => WebSocket) {
    super();
    this.#dial = dial;
    this.#connect();
  }

  /** The server's instant. */
  get now(): number {
    return this.alignment.serverAt(instant());
  }

  /** It is lost if the line is down. */
  send(message: ToRoom): void {
    if (this.#socket?.readyState === 1) this.#socket.send(JSON.stringify(message));
  }

  close(): void {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#waitingSince] = [undefined, undefined];
    this.emit('close', undefined);
  }

  #connect(): void {
    const socket = this.#dial();
    this.#socket = socket;
    socket.onopen = () => {
      this.#ping(0);
      this.emit('open', undefined);
    };
    socket.onmessage = ({ data }) => {
      const message: FromRoom = JSON.parse(data);
      this.#waitingSince = undefined;
      if (message.type === 'pong') this.alignment.note(message.sent, message.now, instant());
      this.emit('message', message);
    };
    // A close always follows.
    socket.onerror = () => undefined;
    socket.onclose = () => this.#retry();
  }

  #retry(): void {
    this.close();
    this.#timer = setTimeout(() => this.#connect(), RETRY);
  }

  #ping(count: number): void {
    this.#waitingSince ??= instant();
    if (instant() - this.#waitingSince > PATIENCE) {
      this.#retry();
      return;
    }
    this.send({ type: 'ping', sent: Number(instant().toFixed(4)) });
    this.#timer = setTimeout(() => this.#ping(count + 1), count < QUICK_PINGS ? FIRST_PINGS : LATER_PINGS);
  }
}

import { KinoraError } from '../../math/error.ts';
import type { ToPage, ToServer } from '../shared/protocol.ts';

type WithoutId<Message> = Message extends unknown ? Omit<Message, 'id'> : never;

export interface SocketListeners {
  readonly message: (message: ToPage) => void;
  readonly update: (update: Uint8Array) => void;
  readonly close: () => void;
}

/** Milliseconds between tries. */
const RETRY = 500;

/** Why a request had no answer. */
export class Offline extends KinoraError {
  constructor() {
    super('The studio has lost its server.', { remedy: 'Start kinora studio again, and this page will carry on.' });
  }
}

/** Opens one of the server's sockets, for the film that the page's address names if it names one. */
export function socketAt(path: string): WebSocket {
  const [url, film] = [new URL(path, document.baseURI), new URLSearchParams(location.search).get('film')];
  if (film) url.searchParams.set('film', film);
  return new WebSocket(url.href.replace(/^http/, 'ws'));
}

/** The page's line to the server, which it keeps trying to open. */
export class Socket {
  readonly #listeners: SocketListeners;
  readonly #waiting = new Map<number, { done(): void; fail(error: Error): void }>();
  #socket: WebSocket | undefined;
  #count = 0;

  constructor(listeners: SocketListeners) {
    this.#listeners = listeners;
  }

  connect(): void {
    const socket = socketAt('socket');
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      this.#socket = socket;
    };
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => {
      this.#socket = undefined;
      this.#listeners.close();
      for (const { fail } of this.#waiting.values()) fail(new Offline());
      this.#waiting.clear();
      setTimeout(() => this.connect(), RETRY);
    };
  }

  /** It is dropped if the line is down. */
  send(update: Uint8Array): void {
    this.#socket?.send(update as Uint8Array<ArrayBuffer>);
  }

  request(request: WithoutId<ToServer>): Promise<void> {
    const id = ++this.#count;
    return new Promise((done, fail) => {
      if (!this.#socket) throw new Offline();
      this.#waiting.set(id, { done, fail });
      this.#socket.send(JSON.stringify({ ...request, id }));
    });
  }

  #hear(data: string | ArrayBuffer): void {
    if (typeof data !== 'string') {
      this.#listeners.update(new Uint8Array(data));
      return;
    }
    const message: ToPage = JSON.parse(data);
    if (message.type !== 'done') {
      this.#listeners.message(message);
      return;
    }
    const { id, problem } = message;
    if (problem) this.#waiting.get(id)?.fail(new KinoraError(problem.message, { remedy: problem.remedy }));
    else this.#waiting.get(id)?.done();
    this.#waiting.delete(id);
  }
}

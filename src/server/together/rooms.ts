// A room for each film that is open, and the variables that they share.
import type { WebSocket } from 'ws';
import type { SharedValue } from '../../scene/input/controls.ts';
import type { Role } from '../../studio/shared/protocol.ts';
import { instant } from '../../studio/together/clock.ts';
import { type Links, type Report, ROOM_LIMITS } from '../../studio/together/messages.ts';
import { dismiss, guard } from './guard.ts';
import { readMessage } from './read-message.ts';
import { Room, type Seat, send } from './room.ts';

const TRY_LATER = 1013;

export class Rooms {
  readonly #rooms = new Map<string, Room>();
  readonly #sockets = new Set<WebSocket>();
  /** Each variable's latest value, and the rooms that have had it. */
  readonly #variables = new Map<string, { readonly value: SharedValue; readonly knownTo: Set<Room> }>();

  /** Takes a page that the gate has let in. */
  join(socket: WebSocket, film: string, role: Role, links: Links): void {
    const room = this.#rooms.get(film) ?? new Room();
    let seat: Seat | undefined;
    this.#rooms.set(film, room);
    this.#sockets.add(socket);
    socket.on('close', () => {
      this.#sockets.delete(socket);
      if (seat) room.leave(seat, socket);
    });
    guard(socket, (data, isBinary) => {
      const message = readMessage(isBinary ? '' : data.toString());
      if (message.type === 'ping')
        send(socket, { ...message, type: 'pong', now: instant(), serial: seat?.serial ?? 0 });
      else if (message.type === 'hello' && !seat) seat = room.seat(socket, role, message, links);
      else if (message.type !== 'report' || !seat) throw new TypeError('A page says hello once, and first.');
      else if (room.hear(seat, message)) this.#share(room, seat, message);
    });
    if (role !== 'owner' && this.#sockets.size > ROOM_LIMITS.people) dismiss(socket, 'The session is full.', TRY_LATER);
  }

  close(): void {
    for (const socket of this.#sockets) socket.terminate();
    for (const room of this.#rooms.values()) room.close();
  }

  #share(from: Room, seat: Seat, { values, uses }: Report): void {
    if (!values && !uses) return;
    seat.uses = uses ?? seat.uses;
    for (const [name, value] of values ?? []) {
      const fits = this.#variables.has(name) || this.#variables.size < ROOM_LIMITS.variables;
      if (fits) this.#variables.set(name, { value, knownTo: new Set([from]) });
    }
    for (const [name, { value, knownTo }] of this.#variables) {
      for (const room of this.#rooms.values()) {
        if (knownTo.has(room) || !room.uses(name)) continue;
        knownTo.add(room);
        room.bring(name, value);
      }
    }
  }
}

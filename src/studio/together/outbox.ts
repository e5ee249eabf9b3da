import type { InputId } from '../../player/session/messages.ts';
import { type Input, idOfInput } from '../../scene/input/input.ts';
import { type Changes, packInput, ROOM_LIMITS, spansOf } from './messages.ts';

type Deed = { readonly give: Input } | { readonly drop: InputId };

/** The most that the id of a dropped input can take, in characters. */
const ID_SIZE = 50;
/** A character takes up to three bytes, and the last input may be the largest. */
const REPORT_SIZE = ROOM_LIMITS.message / 3 - 2 * ROOM_LIMITS.value;

/** The inputs that a page has given and dropped, kept in order until its room says that it has them. */
export class Outbox {
  #deeds: Deed[] = [];
  /** How many of all its deeds the room has, and how many have been sent. */
  #taken = 0;
  #sent = 0;

  get hasUnsent(): boolean {
    return this.#sent < this.#taken + this.#deeds.length;
  }

  add(give: readonly Input[], drop: readonly InputId[]): void {
    for (const input of give) this.#deeds.push({ give: input });
    for (const id of drop) this.#deeds.push({ drop: id });
  }

  /** As much of what is unsent as one report holds. */
  next(): Changes & { readonly serial?: number } {
    const [give, drop]: [Input[], InputId[]] = [[], []];
    for (let size = 0; this.hasUnsent && size < REPORT_SIZE; ) {
      const deed = this.#deeds[this.#sent++ - this.#taken];
      if ('give' in deed) give.push(deed.give);
      else drop.push(deed.drop);
      size += 'give' in deed ? JSON.stringify(deed.give).length : ID_SIZE;
    }
    return {
      ...(give.length + drop.length > 0 && { serial: this.#sent }),
      ...(give.length > 0 && { give: give.map(packInput) }),
      ...(drop.length > 0 && { drop: spansOf(drop) }),
    };
  }

  acknowledge(serial: number): void {
    if (serial <= this.#taken) return;
    this.#deeds = this.#deeds.slice(serial - this.#taken);
    this.#taken = serial;
  }

  /** After a lost connection, all that the room lacks is to be sent again. Gives its inputs as they will then be. */
  resume(serial: number, rooms: readonly Input[]): Map<string, Input> {
    this.acknowledge(serial);
    this.#sent = this.#taken;
    const inputs = new Map(rooms.map((input) => [idOfInput(input), input]));
    for (const deed of this.#deeds) {
      if ('give' in deed) inputs.set(idOfInput(deed.give), deed.give);
      else inputs.delete(idOfInput(deed.drop));
    }
    return inputs;
  }
}

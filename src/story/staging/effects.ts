// Settles between messages that want the same thing: what is left has an effect.
import type { Problem } from '../../math/error.ts';
import { OPERATIONS, type Operation } from '../run/operations.ts';
import type { Message } from '../run/performance.ts';
import { operate, type Thing, type Value } from '../run/values.ts';
import { type Label, lookUp, type Named } from '../types/row.ts';
import type { Event } from './scenes.ts';

/** A valuator's hold on one label of an object. */
export interface Coupling {
  readonly valuator: Thing;
  readonly thing: Thing;
  readonly label: Named<Label>;
  readonly priority: number;
  /** Which of its course's signals it follows. */
  readonly index: number;
  isHeld: boolean;
}

export type Effect = { readonly event: Event; readonly message: Message; readonly thing: Thing } & (
  | { readonly kind: 'set'; readonly label: Named<Label>; readonly value: Value }
  | { readonly kind: 'couple' | 'decouple'; readonly label: Named<Label>; readonly coupling: Coupling }
  | { readonly kind: 'place'; readonly label: Named<Label> }
  | { readonly kind: 'appear' | 'disappear' | 'act'; readonly label?: undefined }
);

export type EffectOf<K extends Effect['kind']> = Effect & { readonly kind: K };

/** Who last decided one thing about an object. */
interface Claim {
  readonly when: number;
  readonly priority: number;
  readonly coupling?: Coupling;
  readonly sum?: Value;
}

const PLUS = OPERATIONS.infix.get('+') as Operation;

/** `position` is three things, so that each coordinate can have a valuator of its own. */
export function slotsOf(label: Named<Label>): readonly string[] {
  return label.name === 'position' ? ['x', 'y', 'z'] : [label.name];
}

/** Hears events in order of time, and gathers their effects. */
export class Referee {
  readonly effects: Effect[] = [];
  readonly warnings: Problem[] = [];
  readonly #claims = new Map<Thing, Map<string, Claim>>();
  readonly #couplings = new Map<Thing, { coupling: Coupling; message: Message }[]>();

  #claimsOn(thing: Thing): Map<string, Claim> {
    const claims = this.#claims.get(thing) ?? new Map<string, Claim>();
    this.#claims.set(thing, claims);
    return claims;
  }

  /** Gives whether the claim wins. A valuator gives way to a `set` that outranks it, and to a valuator of its rank. */
  #claim(thing: Thing, slots: readonly string[], claim: Claim, message: Message): boolean {
    const claims = this.#claimsOn(thing);
    const earlier = slots.flatMap((slot) => claims.get(slot) ?? []);
    for (const { when, priority, coupling } of earlier) {
      if (coupling?.isHeld && (claim.coupling ? priority > claim.priority : priority >= claim.priority)) {
        this.warnings.push({
          message: `This does not change the ${coupling.label.name} of '${thing.name}', which '${coupling.valuator.name}' is coupled to.`,
          remedy: `Write ${coupling.valuator.name} decouple; before it, or give it a higher PRIORITY.`,
          location: message.at,
        });
        return false;
      }
      if (!coupling && when === claim.when && priority > claim.priority) return false;
    }
    for (const { coupling } of earlier)
      if (coupling && slotsOf(coupling.label).length <= slots.length) coupling.isHeld = false;
    for (const slot of slots) claims.set(slot, claim);
    return true;
  }

  #set(event: Event, message: Message): void {
    const { subject: thing, values } = message;
    const { when, priority } = event;
    for (const [name, given] of values) {
      const label = lookUp(thing.type.labels, name);
      if (!label) continue;
      let value = given;
      if (label.adds) {
        const earlier = this.#claimsOn(thing).get(name);
        if (earlier?.when === when && earlier.sum !== undefined) value = operate(PLUS, [earlier.sum, given]);
        this.#claimsOn(thing).set(name, { when, priority, sum: value });
      } else if (!this.#claim(thing, slotsOf(label), { when, priority }, message)) continue;
      this.effects.push({ kind: 'set', event, message, thing, label, value });
    }
  }

  #place(event: Event, message: Message): void {
    const { subject: thing, verb, values } = message;
    const { labels } = thing.type;
    const changed = verb.places?.changes(values) ?? [];
    // A camera or a spot has a target in place of a rotation, which goes along when it moves.
    const names = 'rotation' in labels ? changed : [...changed.filter((name) => name === 'position'), 'target'];
    for (const name of names) {
      const label = lookUp(labels, name);
      if (label && this.#claim(thing, slotsOf(label), event, message))
        this.effects.push({ kind: 'place', event, message, thing, label });
    }
  }

  #couple(event: Event, message: Message): void {
    const { subject: valuator, values, course } = message;
    const { when, priority } = event;
    const thing = values.get('OBJECT') as Thing;
    const held = this.#couplings.get(valuator) ?? [];
    this.#couplings.set(valuator, held);
    for (const [index, name] of (course?.labels ?? []).entries()) {
      const label = lookUp(thing.type.labels, name) as Named<Label>;
      const coupling = { valuator, thing, label, priority, index, isHeld: true };
      if (!label.adds && !this.#claim(thing, slotsOf(label), { when, priority, coupling }, message)) continue;
      held.push({ coupling, message });
      this.effects.push({ kind: 'couple', event, message, thing, label, coupling });
    }
  }

  #decouple(event: Event, valuator: Thing, object?: Value): void {
    const held = this.#couplings.get(valuator) ?? [];
    for (const { coupling, message } of held) {
      const { thing, label, isHeld } = coupling;
      if (!isHeld || (object && object !== thing)) continue;
      coupling.isHeld = false;
      this.effects.push({ kind: 'decouple', event, message, thing, label, coupling });
    }
    this.#couplings.set(
      valuator,
      held.filter(({ coupling }) => coupling.isHeld),
    );
  }

  hear(event: Event): void {
    const { command: message, ends, when, priority } = event;
    for (const valuator of ends?.performance.things ?? []) if (!valuator.type.make) this.#decouple(event, valuator);
    if (message.kind !== 'message') return;
    const { subject: thing, verb, values } = message;
    if (verb.does === 'set') this.#set(event, message);
    else if (verb.does === 'place') this.#place(event, message);
    else if (verb.does === 'couple') this.#couple(event, message);
    else if (verb.does === 'decouple') this.#decouple(event, thing, values.get('OBJECT'));
    else if (!verb.does || this.#claim(thing, ['on stage'], { when, priority }, message)) {
      this.effects.push({ kind: verb.does ?? 'act', event, message, thing });
    }
  }
}

/** The effects of messages that come in order of time, in the same order. */
export function settle(events: readonly Event[]): { effects: Effect[]; warnings: Problem[] } {
  const referee = new Referee();
  for (const event of events) referee.hear(event);
  return referee;
}

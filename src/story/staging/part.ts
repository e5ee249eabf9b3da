// What the scripts have in store for one object: when it is on, and what it is made with.
import { hasReached } from '../../time/timeline.ts';
import { realOf } from '../run/performance.ts';
import { type Thing, thingsIn } from '../run/values.ts';
import { isFixed, type Label } from '../types/row.ts';
import { type Effect, type EffectOf, slotsOf } from './effects.ts';

/** In the master script's time. */
export interface Stay {
  readonly from: number;
  until: number;
}

export class Part {
  readonly thing: Thing;
  readonly effects: Effect[] = [];
  /** When a message first names it. */
  firstNamed: number | undefined;
  isToldToAppear = false;
  /** Whether a handler brings it on, or spawns it. It is then made even if it is on at no time. */
  isSummoned = false;
  /** The labels that handlers set. */
  readonly liveLabels: Set<string> = new Set();
  /** Whether a force, a tie or a message asks it to be a body. */
  isPushed = false;
  /** Whether a constraint names it. */
  isBound = false;
  /** When it leaves at the latest. */
  end = Infinity;
  /** What it is built into, and how. */
  holder: { readonly part: Part; readonly holds: Label['holds'] } | undefined;

  constructor(thing: Thing) {
    this.thing = thing;
  }

  /** The times for which it is on. */
  spells(): Stay[] {
    const { renews } = this.thing.type;
    const spells: Stay[] = [];
    const begin = (from: number): void => {
      const last = spells.at(-1);
      if (last && last.until > from && (!renews || last.from === from)) last.until = Infinity;
      else {
        if (last) last.until = Math.min(last.until, from);
        spells.push({ from, until: Infinity });
      }
    };
    if (this.thing.handle) begin(0);
    else if (!this.isToldToAppear && this.firstNamed !== undefined) begin(this.firstNamed);
    for (const effect of this.effects) {
      const { when, scene, time } = effect.event;
      const last = spells.at(-1);
      const isOn = last?.until === Infinity;
      if (effect.kind === 'appear' || (renews && isOn && effect.kind === 'set' && isFixed(effect.label))) begin(when);
      if (last && isOn && effect.kind === 'disappear')
        last.until = scene.toMaster(time + realOf(effect.message, 'LASTS'));
    }
    if (spells.length === 0 && this.isSummoned) return [{ from: 0, until: 0 }];
    return spells.map(({ from, until }) => ({ from, until: Math.min(until, this.end) }));
  }

  /** The `set`s that it is made with, if it is first on from `first` and is made for a stay that starts at `from`. */
  settings(first: number, from: number): Map<string, EffectOf<'set'>> {
    const settings = new Map<string, EffectOf<'set'>>();
    const moving = new Set<string>();
    for (const effect of this.effects) {
      const { label, event, message } = effect;
      if (!label) continue;
      if (effect.kind === 'set' && isFixed(label)) {
        if (hasReached(from, event.when) || !settings.has(label.name)) settings.set(label.name, effect);
        continue;
      }
      const isAtOnce =
        effect.kind === 'set' && realOf(message, 'LASTS') === 0 && label.axis === undefined && !label.adds;
      const readsItself = effect.kind === 'set' && thingsIn(effect.value).has(this.thing);
      const slots = slotsOf(label);
      if (isAtOnce && !readsItself && hasReached(first, event.when) && !slots.some((slot) => moving.has(slot)))
        settings.set(label.name, effect);
      else for (const slot of slots) moving.add(slot);
    }
    return settings;
  }
}

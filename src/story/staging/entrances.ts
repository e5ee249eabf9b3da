// Writes the cues by which an object that is made once is hidden, shown and faded.
import { fadeIn, fadeOut } from '../../scene/entrances.ts';
import { Handle } from '../../scene/handle.ts';
import type { Timing } from '../../time/animation.ts';
import { realOf } from '../run/performance.ts';
import type { Actor } from './actor.ts';
import type { Effect } from './effects.ts';
import { speak } from './scenes.ts';

const isFade = ({ kind, message }: Effect): boolean =>
  (kind === 'appear' || kind === 'disappear') && !message.verb.play && realOf(message, 'LASTS') > 0;

/** Hides it between the times for which it is on. */
export function hideBetweenSpells({ part, home: scene, presences }: Actor): void {
  const [presence] = presences;
  if (!(presence?.made instanceof Handle) || (part.thing.type.renews && !part.holder)) return;
  const handle = presence.made;
  const show = (when: number, visible: boolean): void =>
    speak({ scene, time: scene.fromMaster(when), at: part.thing.at }, (stage) => stage.play(handle.set({ visible })));
  let shownUntil = presence.from;
  const spells = part.spells();
  for (const { from, until } of spells) {
    if (from > shownUntil) {
      show(shownUntil, false);
      show(from, true);
    }
    shownUntil = until;
  }
  if (shownUntil < presence.until || (part.thing.handle && shownUntil < Infinity)) show(shownUntil, false);
}

/** An object that ever fades does so at each entrance and exit, if only at once, so that each starts from the last. */
export class Fades {
  readonly #fading = new Map<Actor, boolean>();

  play(actor: Actor, effect: Effect): void {
    const { kind, message, event } = effect;
    const fades = this.#fading.get(actor) ?? actor.part.effects.some(isFade);
    this.#fading.set(actor, fades);
    const handle = fades ? actor.handleAt(event.when) : undefined;
    if (!(handle instanceof Handle)) return;
    const timing = {
      lasts: isFade(effect) ? realOf(message, 'LASTS') : 0,
      ease: message.values.get('ease') as Timing['ease'],
    };
    event.scene.stage.play((kind === 'appear' ? fadeIn : fadeOut)(handle, timing));
  }
}

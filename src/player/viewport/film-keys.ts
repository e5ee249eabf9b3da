import { KEY } from '../../scene/input/input.ts';
import type { Playback } from '../session/playback.ts';

/** Gives a film the keys that it listens to. */
export function connectKeys(from: HTMLElement, playback: Playback, isOn: () => boolean): void {
  /** The name that each held key was pressed with, by its place on the keyboard. */
  const held = new Map<string, string>();
  const letGo = (code: string): void => {
    const key = held.get(code);
    if (key !== undefined) playback.send(KEY, { key, down: false });
    held.delete(code);
  };
  const press = (event: KeyboardEvent): void => {
    const { key, code, ctrlKey, metaKey } = event;
    const target = event.target as HTMLElement;
    const keys = playback.session.info?.wants.keys ?? [];
    // Tab must still lead out of a film that takes all keys.
    const isWanted = keys === 'all' ? key !== 'Tab' : keys.includes([...key].length === 1 ? key.toLowerCase() : key);
    const isControls =
      target.matches('input[type=text]') || (target.matches('.controls *') && /^(Arrow|Enter| )/.test(key));
    if (!isWanted || isControls || !isOn() || (ctrlKey && key !== 'Control') || (metaKey && key !== 'Meta')) return;
    event.preventDefault();
    if (held.has(code)) return;
    held.set(code, key);
    playback.send(KEY, { key, down: true });
    playback.stir();
  };
  from.addEventListener('keydown', press, { capture: true });
  from.addEventListener('keyup', ({ code }) => letGo(code));
  from.addEventListener('focusout', () => [...held.keys()].forEach(letGo));
}

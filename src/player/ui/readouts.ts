// The values that a film watches, as numbers.
import type { Playback } from '../session/playback.ts';
import { numberText } from './control-panel.ts';
import { make, say } from './dom.ts';

/** In milliseconds: any faster, and the digits could not be read. */
const INTERVAL = 120;
const MOST_SHOWN = 12;

function textOf(value: unknown): string | undefined {
  if (typeof value === 'number')
    return numberText(
      value,
      Math.abs(value) < 1e-9 || (Math.abs(value) < 1 && Math.abs(value) >= 1e-4) ? 0.5 : Math.abs(value) / 10,
    );
  if (typeof value === 'string' || typeof value === 'boolean') return String(value).slice(0, 40);
  return Array.isArray(value) && value.length <= 4 && value.every(Number.isFinite)
    ? value.map(textOf).join(', ')
    : undefined;
}

/** An element that follows a playback. It stays empty for a film that watches nothing. */
export function readouts(playback: Playback): HTMLElement {
  const list = make('dl', { class: 'readouts', part: 'readouts' });
  const cells = new Map<string, HTMLElement>();
  let [isWaiting, isStale, watchesNothing] = [false, false, false];
  const show = (name: string, text: string | undefined): void => {
    if (!cells.has(name) && text !== undefined && cells.size < MOST_SHOWN) {
      cells.set(name, make('dd'));
      list.append(make('div', {}, make('dt', {}, name), cells.get(name) as HTMLElement));
    }
    const cell = cells.get(name);
    if (cell) say(cell, text ?? '');
  };
  const refresh = async (): Promise<void> => {
    isStale = true;
    if (isWaiting || watchesNothing) return;
    [isWaiting, isStale] = [true, false];
    // What the film throws is told when its picture is drawn.
    const { values } = await playback.session.sample(playback.time).catch(() => ({ values: {} }));
    for (const [name, value] of Object.entries(values)) show(name, textOf(value));
    watchesNothing = Object.keys(values).length === 0 && cells.size === 0;
    setTimeout(() => {
      isWaiting = false;
      if (isStale) void refresh();
    }, INTERVAL);
  };
  playback.on('moment', refresh);
  return list;
}

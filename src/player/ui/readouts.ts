// The values that a film watches, as numbers.
import type { Playback } from '../session/playback.ts';
import { numberText } from './control-panel.ts';
import { make, say } from './dom.ts';

/** In milliseconds: any faster, and the digits could not be read. */
const INTERVAL = 120;
const MOST_SHOWN = 12;

/** Four digits or so. Rounding error about zero is shown as zero. */
function digitsOf(value: number, isCount: boolean): string {
  const size = Math.abs(value);
  if (isCount && size < 1e7) return numberText(value, 1, 1);
  return numberText(value, size < 1e-9 || (size >= 1e-4 && size < 10) ? 1 : size / 3);
}

function textOf(value: unknown, isCount = false): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? digitsOf(value, isCount) : String(value);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value).slice(0, 60);
  const isVector = Array.isArray(value) && value.length <= 4 && value.every(Number.isFinite);
  return isVector ? value.map((part) => textOf(part)).join(', ') : undefined;
}

/** An element that follows a playback. It stays empty for a film that watches nothing. */
export function readouts(playback: Playback): HTMLElement {
  const list = make('dl', { class: 'readouts', part: 'readouts' });
  const cells = new Map<string, HTMLElement>();
  /** Those that have ever been other than a whole number. */
  const measures = new Set<string>();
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
    for (const [name, value] of Object.entries(values)) {
      if (!Number.isInteger(value)) measures.add(name);
      show(name, textOf(value, !measures.has(name)));
    }
    watchesNothing = Object.keys(values).length === 0 && cells.size === 0;
    setTimeout(() => {
      isWaiting = false;
      if (isStale) void refresh();
    }, INTERVAL);
  };
  playback.on('moment', refresh);
  // A handler may start to watch something.
  playback.session.on('input', () => {
    watchesNothing = false;
  });
  return list;
}

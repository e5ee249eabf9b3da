import { checkString, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { Log } from '../../time/log.ts';
import type { Signal } from '../../time/signal.ts';
import type { Run } from '../run.ts';
import { Events } from './events.ts';

/** A key going down or coming up. */
export interface KeyEvent {
  /** As a browser names it: `a`, `F2`, `ArrowUp`, or a space. */
  readonly key: string;
  /** Who pressed it. */
  readonly source: string;
}

const NAMED = [
  ...Array.from({ length: 24 }, (_, i) => `F${i + 1}`),
  ...['Up', 'Down', 'Left', 'Right'].map((way) => `Arrow${way}`),
  ...'Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Shift Control Alt Meta Space'.split(' '),
];

/** The browser's name for a key, whatever its letter case. */
function checkKey(given: unknown): string {
  const name = checkString('key: each name', given);
  if (name === '') throw mustBe('key: each name', 'that of a key, such as a, F2 or ArrowUp', name);
  if ([...name].length === 1) return name.toLowerCase();
  const known = NAMED.find((it) =>
    [it, it.replace('Arrow', '')].some((way) => way.toLowerCase() === name.toLowerCase()),
  );
  if (!known) throw new KinoraError(`key: there is no key "${name}".`, { remedy: suggest(name, NAMED) });
  return known === 'Space' ? ' ' : known;
}

/** The presses of some keys. One that is held counts once. */
export class KeyPresses extends Events<KeyEvent> {
  /** Whether any of them is held. */
  readonly down: Signal<boolean>;
  readonly released: Events<KeyEvent>;

  /** @internal */
  constructor(run: Run, names: readonly string[]) {
    super(run);
    const { desk, score } = run.production;
    const keys = names.length > 0 ? names.map(checkKey) : undefined;
    const held = new Log<readonly string[]>(run.timeline, []);
    this.down = held.map(({ length }) => length > 0);
    this.released = new Events(run);
    score.isInteractive = true;
    desk.keyListeners.push({
      keys,
      hear: ({ key, down }, source) => {
        // Shift may change a letter's case while it is held.
        const name = [...key].length === 1 ? key.toLowerCase() : key;
        const [now, id] = [desk.timeIn(run), `${name} ${source}`];
        const before = held.at(now);
        if ((keys && !keys.includes(name)) || before.includes(id) === down) return;
        held.write(now, down ? [...before, id] : before.filter((other) => other !== id));
        if (run.isPlaying(score.journal.current?.time ?? 0)) (down ? this : this.released).emit({ key, source });
      },
    });
  }
}

// Settings whose default is worked out from the others or from the scene, so that a handle can animate from it.
import { surroundingsOf } from '../measure.ts';
import type { Placed } from '../placed.ts';
import type { Setting, Settings } from '../settings.ts';

/** What a setting that was left out comes to, for a node on stage at its own time `t`. */
type WorkOut<T> = (placed: Placed, t: number) => T;

export interface OpenSetting<T> extends Setting<T> {
  readonly workOut?: WorkOut<T>;
}

export type Defaults<V> = { readonly [K in keyof V]?: WorkOut<V[K]> };

export function withDefaults<V>(settings: Settings<V>, defaults: Defaults<V>): Settings<V> {
  const entries = Object.entries<Setting<unknown>>(settings).map(([name, setting]) => [
    name,
    { ...setting, workOut: defaults[name as keyof V] },
  ]);
  return Object.fromEntries(entries);
}

/** The value of one setting. `placed.values` would also read the one that is being worked out. */
export function settingOf<T>(placed: Placed, name: string, t: number): T {
  const settings = placed.spec.content.settings as Record<string, Setting<T>>;
  return (placed.override<T>(`setting ${name}`, t) ?? settings[name].signal?.at(t)) as T;
}

/** What `pen.sceneSize` is for a node. */
export function sceneSizeAround(placed: Placed, t: number): number | undefined {
  for (let node: Placed | undefined = placed; node; node = node.parent) if (node.spec.pin) return undefined;
  const { timeline } = placed.run;
  return surroundingsOf(placed.space, timeline.convert(t, timeline.score.root)).sceneSize();
}

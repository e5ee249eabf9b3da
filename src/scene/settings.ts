// The arguments of a shape, a light or a camera that can vary, and that a handle can animate by name.
import { checkOptions } from '../math/check.ts';
import { nearest, suggest } from '../math/suggest.ts';
import { type Check, checked, Lifted, type Signal } from '../time/signal.ts';

export interface Setting<T> {
  readonly check: Check<T>;
  /** Absent where the option was left out and has no fixed default. */
  readonly signal?: Signal<T>;
}

export type Settings<V> = { readonly [K in keyof V]-?: Setting<V[K]> };

/** For each setting, its check, and its default unless `undefined` is one of its values. */
export type SettingRules<V> = {
  readonly [K in keyof V]-?: readonly [check: Check<V[K]>, fallback?: unknown];
};

/** Options that other libraries give their shapes, and the methods that do their work here. */
const METHODS = new Map([
  ['color', 'color'],
  ['opacity', 'opacity'],
  ['material', 'material'],
  ['scale', 'scale'],
  ['position', 'move'],
  ['center', 'move'],
  ['at', 'move'],
  ['rotation', 'rotate'],
  ['name', 'named'],
]);

function remedyFor(name: string, known: readonly string[]): string {
  const method = nearest(name, known) === undefined ? METHODS.get(name) : undefined;
  return method ? `${suggest(name, known)} On a node, use the method .${method}(…).` : suggest(name, known);
}

/**
 * Reads a call's options as settings. `fixed` names its other options, which cannot vary; any further one is refused.
 * A default of `REQUIRED` makes a setting compulsory.
 */
export function readSettings<V>(
  caller: string,
  options: object,
  rules: SettingRules<V>,
  fixed: readonly string[] = [],
): Settings<V> {
  const given = checkOptions(caller, options as Record<string, unknown>, [...Object.keys(rules), ...fixed], remedyFor);
  const settings: Record<string, Setting<unknown>> = {};
  for (const [name, [check, fallback]] of Object.entries<readonly [Check<unknown>, unknown?]>(rules)) {
    const value = given[name] ?? fallback;
    if (value === undefined) settings[name] = { check };
    else
      settings[name] = { check, signal: checked(`${caller}: ${name}`, value === REQUIRED ? undefined : value, check) };
  }
  return settings as Settings<V>;
}

export const REQUIRED: unique symbol = Symbol('required');

/** The values of settings as one signal. */
export function settingsSignal<V>(settings: Settings<V>): Signal<V> {
  const given = Object.entries<Setting<unknown>>(settings).flatMap(([name, { signal }]) =>
    signal ? [{ name, signal }] : [],
  );
  return new Lifted(
    (...values: unknown[]) => Object.fromEntries(given.map(({ name }, i) => [name, values[i]])) as V,
    given.map(({ signal }) => signal),
  );
}

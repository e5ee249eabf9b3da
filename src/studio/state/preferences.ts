// What the user prefers, which the browser remembers.
import { computed, type Signal, signal } from '@preact/signals';

const KEY = 'kinora-studio';
const VERSION = 1;

function stored(): Record<string, unknown> | undefined {
  try {
    const all = JSON.parse(localStorage.getItem(KEY) ?? `{ "version": ${VERSION} }`);
    return all.version === VERSION ? all : undefined;
  } catch {
    return undefined;
  }
}

/** A signal that keeps its value from one visit to the next. What a later version has stored is left alone. */
export function preference<T>(name: string, usual: T, choices?: readonly unknown[]): Signal<T> {
  const known = stored()?.[name];
  const value = signal((choices?.includes(known) ?? typeof known === typeof usual) ? (known as T) : usual);
  value.subscribe((chosen) => {
    const all = stored();
    if (all && (name in all || chosen !== usual)) localStorage.setItem(KEY, JSON.stringify({ ...all, [name]: chosen }));
  });
  return value;
}

/** The metres in each unit of length. Scripts always speak in metres. */
export const UNITS = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };
export const unit = preference<keyof typeof UNITS>('unit', 'm', Object.keys(UNITS));

/** A length in the user's unit. */
export const spellLength = (metres: number): string =>
  `${Number((metres / UNITS[unit.value]).toPrecision(3))} ${unit.value}`;

export const theme = preference<'system' | 'light' | 'dark'>('theme', 'system', ['light', 'dark']);

const darkness = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(darkness.matches);
darkness.addEventListener('change', () => {
  systemIsDark.value = darkness.matches;
});
export const isDark = computed(() => (theme.value === 'system' ? systemIsDark.value : theme.value === 'dark'));

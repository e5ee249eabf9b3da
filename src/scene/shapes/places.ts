import { type Place, pointOf } from '../camera.ts';

/** The same options, with handles among the named ones read as their positions. What is not options stays as it is. */
export function withPoints<T extends object>(options: T, names: readonly (keyof T)[]): T {
  if (options?.constructor !== Object) return options;
  return { ...options, ...Object.fromEntries(names.map((name) => [name, pointOf(options[name] as Place)])) };
}

// Results are reused for as long as what they came from is the same, so that geometry keeps its identity.
import { declaresMoreThan } from './arity.ts';
import { evaluation } from './evaluation.ts';

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** Whether two pieces of plain data hold the same values. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (isList(a) && isList(b)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !isSame(a[i], b[i])) return false;
    return true;
  }
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || a.constructor !== b.constructor) return false;
  const keys = Object.keys(a) as (keyof typeof a)[];
  // An object with no fields of its own, such as a Map, may still hold something.
  return keys.length > 0 && keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

/** `make`, called again only when its arguments differ in value from the last ones. */
export function reuseLast<A extends unknown[], T>(make: (...inputs: A) => T): (...inputs: A) => T {
  let last: { readonly inputs: A; readonly result: T } | undefined;
  return (...inputs) => {
    if (!last || !isSame(inputs, last.inputs)) last = { inputs, result: make(...inputs) };
    return last.result;
  };
}

/**
 * Wraps work that calls a user's function `f` for each element, with `arity` arguments before `t`. The work is done
 * again for another `t` only if `f` declares a further parameter or read a signal; and a result equal to the last
 * one is replaced by it.
 */
export function perElement<A extends unknown[], T>(
  f: unknown,
  arity: number,
  work: (t: number, ...inputs: A) => T,
): (t: number, ...inputs: A) => T {
  const takesTime = typeof f === 'function' && declaresMoreThan(f as () => unknown, arity);
  let last: { t: number; context: number; inputs: A; varies: boolean; result: T } | undefined;
  return (t, ...inputs) => {
    const { context, reads } = evaluation;
    if (last && (!last.varies || (last.t === t && last.context === context)) && isSame(inputs, last.inputs)) {
      return last.result;
    }
    const fresh = work(t, ...inputs);
    const result = last && isSame(fresh, last.result) ? last.result : fresh;
    last = { t, context, inputs, varies: takesTime || evaluation.reads !== reads, result };
    return result;
  };
}

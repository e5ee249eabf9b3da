import { KinoraError } from '../../math/error.ts';
import type { Blend, Method, MethodName, Part, Wishes } from '../method.ts';
import { flawOf } from '../surfaces/health.ts';
import { METHODS } from './table.ts';

export interface Choice {
  readonly method: MethodName;
  readonly blend: Blend;
  readonly note?: string;
}

/** Methods that a forced one leaves in charge of parts that are not of its kind. */
const KINDS: Partial<Record<MethodName, readonly Part['kind'][]>> = {
  outlines: ['outline'],
  lines: ['lines', 'points'],
};

/** The forced method, or else the best that applies. */
export function choose(parts: readonly Part[], wishes: Wishes): Choice {
  const { method: forced } = wishes;
  const attempt = (method: Method): Blend | string => method.prepare(parts, wishes);
  const isOwnBusiness = (name: MethodName): boolean => parts.every(({ kind }) => KINDS[name]?.includes(kind));
  const isExempt =
    forced &&
    !KINDS[forced] &&
    forced !== 'scale' &&
    (isOwnBusiness('lines') || (wishes.share < 1 && isOwnBusiness('outlines')));
  const wanted = isExempt ? undefined : METHODS.find(({ name }) => name === forced);
  const outcome = wanted && attempt(wanted);
  if (wanted && typeof outcome === 'function') return { method: wanted.name, blend: outcome };
  for (const method of METHODS) {
    const blend = method === wanted ? '' : attempt(method);
    if (typeof blend === 'string') continue;
    if (!wanted) return { method: method.name, blend, note: method.name === 'field' ? flawOf(parts) : undefined };
    const names = parts.map(({ name }) => `"${name}"`).join(' to ');
    throw new KinoraError(`the method "${forced}" cannot take ${names}: ${outcome}.`, {
      remedy: `Use "${method.name}", which is what it chooses if no method is given.`,
    });
  }
  throw new KinoraError('no method applies.');
}

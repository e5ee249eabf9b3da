import type { Part } from '../method.ts';

export function flawOf(_parts: readonly Part[]): string | undefined {
  return undefined;
}

export function isBetterFused(_parts: readonly Part[]): 'closed' | 'rough' | undefined {
  return undefined;
}

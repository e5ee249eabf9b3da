import type { Method } from '../method.ts';
import { SCALE } from './scale.ts';

/** The best first. The last applies to anything. */
export const METHODS: readonly Method[] = [SCALE];

import { GEOMETRY } from './geometry.ts';
import type { Intrinsic } from './invocation.ts';
import { NUMBERS } from './numbers.ts';
import { QUESTIONS } from './questions.ts';
import { spline } from './spline.ts';

/** The built-in functions that write their own code. The rest are in the prelude. */
export const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map(
  Object.entries({ ...NUMBERS, ...GEOMETRY, ...QUESTIONS, spline }),
);

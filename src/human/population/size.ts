import { type Body, bodyOf } from '../skeleton/body.ts';
import { type SuitName, type SuitOptions, suitOf } from '../skeleton/suit.ts';
import { ANSUR } from './ansur.generated.ts';
import { ansurUnit, MEASURES, measuresFrom, type Sex } from './measures.ts';

/** How to size a figure. */
export interface SizeOptions {
  readonly sex?: Sex;
  readonly suit?: SuitName | SuitOptions;
}

/** A body of the given size. */
export function bodySize({ sex = 'male', suit }: SizeOptions = {}): Body {
  const mean = ANSUR[sex].mean.split(' ').map((text, i) => Number(text) * ansurUnit(MEASURES[i]));
  return bodyOf(sex, measuresFrom(mean), suit === undefined ? undefined : suitOf(suit));
}

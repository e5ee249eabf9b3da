import { checkChoice, checkNumber } from '../math/check.ts';

type EaseFunction = (progress: number) => number;

const OVERSHOOT = 1.70158;

/** Four falling arcs, each a quarter as high as the one before. */
function bounce(x: number): number {
  const arc = (middle: number, depth: number): number => 1 - depth + (2.75 * x - middle) ** 2;
  if (x < 1 / 2.75) return arc(0, 1);
  if (x < 2 / 2.75) return arc(1.5, 1 / 4);
  return x < 2.5 / 2.75 ? arc(2.25, 1 / 16) : arc(2.625, 1 / 64);
}

const EASES = {
  linear: (x: number): number => x,
  in: (x: number): number => x * x,
  out: (x: number): number => x * (2 - x),
  'in-out': (x: number): number => x * x * (3 - 2 * x),
  smooth: (x: number): number => x * x * x * (10 + x * (6 * x - 15)),
  back: (x: number): number => 1 + (x - 1) ** 2 * (OVERSHOOT + (OVERSHOOT + 1) * (x - 1)),
  elastic: (x: number): number => 1 - (1 - x) * 2 ** (-8 * x) * Math.cos(6.5 * Math.PI * x),
  bounce,
} as const;

/** How an animation's progress, from 0 to 1, follows its time, from 0 to 1. */
export type Ease = keyof typeof EASES | EaseFunction;

export function checkEase(what: string, ease: unknown): EaseFunction {
  if (typeof ease === 'function') return (progress) => checkNumber(`${what}'s result`, ease(progress));
  return EASES[checkChoice(what, ease, Object.keys(EASES) as (keyof typeof EASES)[])];
}

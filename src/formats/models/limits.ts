import { KinoraError } from '../../math/error.ts';

/** Far above real use; past them, a file is refused before it takes all the memory or time. */
export const MODEL_LIMITS = {
  'levels of parts within parts': 400,
  parts: 500_000,
  'corners in one face': 100_000,
  'copies of one mesh': 10_000_000,
  'triangles, counting each copy': 500_000_000,
  'bytes once it is unpacked': 2_000_000_000,
} as const;

export function checkLimit(what: keyof typeof MODEL_LIMITS, count: number, file: string): void {
  if (count <= MODEL_LIMITS[what]) return;
  const [most, found] = [MODEL_LIMITS[what], count].map((number) => number.toLocaleString('en'));
  throw new KinoraError(`A model may have ${most} ${what} at most, but this one has ${found}.`, {
    remedy: 'Split it or simplify it. If it is a small one, the file is damaged.',
    at: { file },
  });
}

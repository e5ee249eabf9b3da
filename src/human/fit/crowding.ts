// A study of reach alone would pass someone whose head is in the roof. This looks at a sample, so that it can say so.
import { Population } from '../population/population.ts';
import { accommodation, type Fit, type FitOptions } from './fit.ts';
import { causesOf, percent } from './summary.ts';

const SAMPLE = 100;

/** In words, how many of those who are accommodated collide with the workplace as they reach. Nothing if none do. */
export function crowdingOf(population: Population, fit: Fit, options: FitOptions): string | undefined {
  if (!options.workplace || options.clear) return undefined;
  const failed = new Set(fit.failures.map(({ person }) => person));
  const passed = population.people
    .filter((person) => !failed.has(person))
    .sort((a, b) => a.measures.stature - b.measures.stature);
  const size = Math.min(SAMPLE, passed.length);
  if (size === 0) return undefined;
  // Evenly by stature, from the shortest to the tallest.
  const sample = Array.from(
    { length: size },
    (_, i) => passed[Math.round((i * (passed.length - 1)) / (size - 1 || 1))],
  );
  const checked = accommodation(new Population(population.name, sample), { ...options, clear: true });
  const [commonest] = causesOf(checked);
  if (!commonest) return undefined;
  const share =
    size < passed.length ? `About ${Math.round(100 * (1 - checked.accommodated))}%` : percent(1 - checked.accommodated);
  return `${share} of those who are accommodated collide with the workplace, most often at ${commonest.target}: ${commonest.why}.`;
}

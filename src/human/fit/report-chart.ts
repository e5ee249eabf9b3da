import { tickStep, ticks } from 'd3-array';
import type { Individual } from '../population/conditions.ts';
import { LENGTH_UNITS, type LengthUnit } from '../population/units.ts';

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP] = [920, 250, 48, 42, 10];
const BINS = 40;

/** An SVG histogram of stature, with those who fail at the foot of each bar. */
export function statureChart(
  people: readonly Individual[],
  failing: ReadonlySet<Individual>,
  unit: LengthUnit,
): string {
  const statures = people.map(({ measures }) => measures.stature / LENGTH_UNITS[unit]);
  const margin = 0.03 / LENGTH_UNITS[unit];
  const least = statures.reduce((a, b) => Math.min(a, b)) - margin;
  const most = statures.reduce((a, b) => Math.max(a, b)) + margin;
  const step = tickStep(least, most, BINS);
  const start = step * Math.floor(least / step);
  const bins = Array.from({ length: Math.ceil((most - start) / step) }, () => ({ all: 0, failed: 0 }));
  for (const [i, stature] of statures.entries()) {
    const bin = bins[Math.floor((stature - start) / step + 1e-9)];
    bin.all++;
    if (failing.has(people[i])) bin.failed++;
  }
  const tallest = Math.max(...bins.map(({ all }) => all));
  const width = (WIDTH - LEFT - 16) / bins.length;
  const x = (stature: number): number => LEFT + ((stature - start) / step) * width;
  const y = (number: number): number => HEIGHT - BOTTOM - (number / tallest) * (HEIGHT - BOTTOM - TOP);
  const bar = (i: number, from: number, to: number, kind: string): string =>
    `<rect class="${kind}" x="${(LEFT + i * width + 1).toFixed(1)}" y="${y(to).toFixed(1)}" width="${(width - 2).toFixed(1)}" height="${(y(from) - y(to)).toFixed(1)}"/>`;
  const text = (left: number, top: number, anchor: string, words: string | number): string =>
    `<text x="${left.toFixed(1)}" y="${top.toFixed(1)}" text-anchor="${anchor}">${words}</text>`;
  const rules = ticks(0, tallest, 4)
    .filter(Number.isInteger)
    .map((n) => `<path d="M${LEFT} ${y(n).toFixed(1)}H${WIDTH - 16}"/>${text(LEFT - 8, y(n) + 4, 'end', n)}`);
  return [
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="People by stature, and how many of them fail">`,
    ...rules,
    ...bins.map(({ all, failed }, i) => bar(i, 0, failed, 'bad') + bar(i, failed, all, 'good')),
    ...ticks(least, most, 8).map((stature) => text(x(stature), HEIGHT - BOTTOM + 18, 'middle', stature)),
    text((LEFT + WIDTH) / 2, HEIGHT - 4, 'middle', `stature (${unit})`),
    '</svg>',
  ].join('\n');
}

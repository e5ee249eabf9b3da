import { appendFileSync } from 'node:fs';
import { join } from 'node:path';

/** Emptied at the start of a run. */
export const SCRATCH = join('out', 'bench');
export const RESULTS_FILE = join(SCRATCH, 'results.jsonl');

export interface Target {
  readonly atMost?: number;
  readonly atLeast?: number;
}

export interface Result extends Target {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly met?: boolean;
}

export function scratchFile(name: string): string {
  return join(SCRATCH, name);
}

const spell = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

/** Prints and records a figure, and whether it meets its target if it has one. */
export function report(name: string, value: number, unit: string, { atMost, atLeast }: Target = {}): void {
  const limits = [atLeast !== undefined && `at least ${atLeast}`, atMost !== undefined && `at most ${atMost}`];
  const target = limits.filter(Boolean).join(', ');
  const met = target ? value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity) : undefined;
  const verdict = target && `${target}: ${met ? 'met' : 'MISSED'}`;
  console.log(`  ${name.padEnd(62)} ${spell(value).padStart(8)} ${unit.padEnd(8)} ${verdict}`.trimEnd());
  appendFileSync(RESULTS_FILE, `${JSON.stringify({ name, value, unit, atMost, atLeast, met } satisfies Result)}\n`);
}

/** Says what was left out, and why. */
export function note(text: string): void {
  console.log(`  (${text})`);
}

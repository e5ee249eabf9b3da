// Errors and warnings as people read them: where, what, the line itself, and what to do.
import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../formats/text-file.ts';
import { withoutPasswords } from '../jobs/procedures/words.ts';
import { asKinoraError, type Problem } from '../math/error.ts';
import { formatLocation, type SourceLocation } from '../math/site.ts';
import { shownPath } from '../output/paths.ts';
import { say, showStatus, tinted } from './terminal.ts';

const LARGEST_QUOTED_FILE = 64 << 20;
const LONGEST_QUOTE = 120;

/** Text from a file must not be able to steer the terminal. */
export const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

function lineOf(file: string, line: number): string | undefined {
  try {
    if (statSync(file).size > LARGEST_QUOTED_FILE) return undefined;
    return decodeText(readFileSync(file), file).split('\n', line)[line - 1];
  } catch {
    return undefined;
  }
}

function quote({ file, line, column }: SourceLocation): string[] {
  const whole = line === undefined ? undefined : lineOf(file, line);
  if (whole === undefined) return [];
  const start = Math.max(0, Math.min((column ?? 1) - LONGEST_QUOTE / 2, whole.length - LONGEST_QUOTE));
  const text = harmless(whole.slice(start, start + LONGEST_QUOTE));
  const margin = (label: string): string => tinted('dim', `  ${label.padStart(String(line).length)} |`);
  const quoted = `${margin(String(line))} ${text}`;
  if (column === undefined) return [quoted];
  const indent = text.slice(0, column - 1 - start).replace(/[^\t]/gu, ' ');
  return [quoted, `${margin('')} ${indent}${tinted('green', '^')}`];
}

function format(label: string, { message, remedy, location }: Problem): string {
  const place = location && `${formatLocation({ ...location, file: shownPath(location.file) })}:`;
  const heading = [...(place ? [tinted('bold', place)] : []), label, harmless(withoutPasswords(message))].join(' ');
  return [heading, ...(location ? quote(location) : []), ...(remedy ? [`  ${harmless(remedy)}`] : [])].join('\n');
}

export function reportWarning(warning: Problem): void {
  say(format(tinted('yellow', 'warning:'), warning));
}

export function reportError(thrown: unknown, { verbose }: { verbose?: boolean }): void {
  const error = asKinoraError(thrown);
  showStatus('');
  // A checker that finds several mistakes throws the first, with the rest attached.
  const { others = [] } = error as { others?: readonly Problem[] };
  for (const each of [error, ...others]) say(format(tinted('red', 'error:'), each));
  if (!verbose) return;
  let origin: Error = error;
  while (origin.cause instanceof Error) origin = origin.cause;
  say(`\n${origin.stack}`);
}

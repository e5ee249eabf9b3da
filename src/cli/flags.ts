// Flags that several commands share, and readers of their text. Whether a value is in range is checked by the jobs.
import { type Command, InvalidArgumentError } from 'commander';
import type { Moment } from '../jobs/options.ts';
import type { Size } from '../scene/frame.ts';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function numberOr(text: string, expected: string): number {
  if (NUMBER.test(text.trim())) return Number(text);
  throw new InvalidArgumentError(`Give ${expected}.`);
}

export const parseNumber = (text: string): number => numberOr(text, 'a number');

export const parseSeconds = (text: string): number => numberOr(text.replace(/(?<=\d)s$/, ''), 'seconds, such as 1.5');

export function parseMoment(text: string): Moment {
  if (text.trim().toLowerCase() === 'end') return 'end';
  return numberOr(text.replace(/(?<=\d)s$/, ''), 'seconds, such as 1.5, or "end"');
}

export function parseSize(text: string): Size {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text.trim()) ?? [];
  if (width === undefined) throw new InvalidArgumentError('Give a width and a height in pixels, such as 1280x720.');
  return [Number(width), Number(height)];
}

function parseRate(text: string): number {
  const expected = 'frames a second, such as 60, 29.97 or 30000/1001';
  const [frames, ...seconds] = text.split('/');
  return numberOr(frames, expected) / (seconds.length > 0 ? numberOr(seconds.join('/'), expected) : 1);
}

export function parseSetting(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give a name and a value, such as count=500.');
  return { ...earlier, [name.trim()]: value };
}

/** The flags that say how a film is opened. */
export interface FilmFlags {
  readonly set?: Record<string, string>;
  readonly input?: string | URL;
  readonly size?: Size;
  readonly fps?: number;
}

export function takeSizeAndRate(command: Command): Command {
  return command
    .option('--input <take.json>', 'give it the inputs of a recorded take')
    .option('--size <WxH>', "pixels, such as 1280x720 (default: the film's, or 1920x1080)", parseSize)
    .option('--fps <rate>', "frames a second (default: the film's, or 30)", parseRate);
}

/** A command that takes a film and the `FilmFlags`. */
export function takeFilm(command: Command): Command {
  const opened = command
    .argument('<film>', "the film's file")
    .option('--set <name=value>', "set one of the film's parameters; may be repeated", parseSetting);
  return takeSizeAndRate(opened);
}

/** Text for the end of a command's help, from pairs of a command line and what it does. */
export function examples(...rows: readonly (readonly [string, string])[]): string {
  return `\nExamples:\n${rows.map(([line, meaning]) => `  # ${meaning}\n  kinora ${line}`).join('\n')}`;
}

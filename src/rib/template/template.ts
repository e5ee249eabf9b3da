// Reads a template: RIB text with Morphit's codes in it.
import { findFile, folderOf } from '../../formats/find-file.ts';
import { decodeText } from '../../formats/text-file.ts';
import { describe, KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Host } from '../../scene/host.ts';
import { spelled } from '../limits.ts';
import { blendCode, type NumberCode, PLAIN_CODES } from './codes.ts';

export const TEMPLATE_LIMITS = { nesting: 100, lines: 10_000_000, characters: 400_000_000, frames: 1_000_000 } as const;

export type TemplateLine = { readonly origin: SourceLocation } & (
  | { readonly pieces: readonly (string | NumberCode)[] }
  /** A `%M`, with the file that it names. */
  | { readonly target: Template }
);

/** Its includes are already in it. */
export interface Template {
  readonly lines: readonly TemplateLine[];
  readonly characters: number;
}

const NUMBER = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const ENDS = new RegExp(`^[ \\t]*(${NUMBER})[ \\t]*:[ \\t]*(${NUMBER})`);
const ALL_CODES =
  'The codes are %F %R %S %T %U %V %W %X %Y, %Ja:b %Ka:b, %Ifile and %Mfile. For a percent sign, write %%.';

/** A line up to its `%I` or `%M`, if it has one. */
interface Scanned {
  readonly pieces: (string | NumberCode)[];
  readonly file?: { readonly code: string; readonly name: string; readonly at: SourceLocation };
  /** A string may run over several lines. */
  readonly endsInString: boolean;
}

/** `-%S` must not come out as `--3`. */
const negated =
  (code: NumberCode): NumberCode =>
  (frame) =>
    `-${code(frame)}`.replace(/^--|^-(?=0$)/, '');

function numberCodeAt(rest: string): { code: NumberCode; length: number } | undefined {
  const [letter] = rest;
  if (Object.hasOwn(PLAIN_CODES, letter)) return { code: PLAIN_CODES[letter], length: 1 };
  const ends = letter === 'J' || letter === 'K' ? ENDS.exec(rest.slice(1)) : null;
  if (!ends || !Number.isFinite(Number(ends[2]) - Number(ends[1]))) return undefined;
  return { code: blendCode(Number(ends[1]), Number(ends[2]), letter === 'J'), length: 1 + ends[0].length };
}

function badCode(letter: string, at: SourceLocation): KinoraError {
  if (letter === 'J' || letter === 'K') {
    const remedy = `Write it as %${letter}0:360, with a colon between them.`;
    return new KinoraError(`%${letter} needs its first and last values.`, { remedy, at });
  }
  if (letter === 'I' || letter === 'M')
    return new KinoraError(`%${letter} cannot stand inside a string.`, { remedy: ALL_CODES, at });
  const meant = /[fi-kmr-y]/.test(letter) ? `Did you mean %${letter.toUpperCase()}? ` : '';
  return new KinoraError(`${describe(`%${letter}`.trim())} is not a code.`, { remedy: meant + ALL_CODES, at });
}

function scan(text: string, origin: SourceLocation, startsInString: boolean): Scanned {
  const pieces: Scanned['pieces'] = [];
  let [inString, inComment, taken] = [startsInString, false, 0];
  const marks = /[%"#\\]/g;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const { 0: character, index } = mark;
    if (character === '"' && !inComment) inString = !inString;
    else if (character === '#' && !inString) inComment = true;
    else if (character === '\\' && inString && text[index + 1] !== '%') marks.lastIndex++;
    if (character !== '%') continue;

    const [letter, before, at] = [text[index + 1] ?? '', text.slice(taken, index), { ...origin, column: index + 1 }];
    const found = numberCodeAt(text.slice(index + 1, index + 200));
    const isRequest = !inString && !inComment;
    if (letter === '%') pieces.push(`${before}%`);
    else if (found && isRequest && before.endsWith('-')) pieces.push(before.slice(0, -1), negated(found.code));
    else if (found) pieces.push(before, found.code);
    else if (isRequest && (letter === 'I' || letter === 'M')) {
      const name = text.slice(index + 2).trim();
      return { pieces: [...pieces, before], file: { code: letter, name, at }, endsInString: false };
    }
    // A comment may say anything, and a string may hold a pattern such as %04d.
    else if (inComment || (inString && !/[A-Z]/.test(letter))) continue;
    else throw badCode(letter, at);
    taken = index + 1 + (found?.length ?? 1);
    marks.lastIndex = taken;
  }
  return { pieces: [...pieces, text.slice(taken)], endsInString: inString };
}

const isBlank = (line: TemplateLine): boolean =>
  'pieces' in line && line.pieces.every((piece) => typeof piece === 'string' && !piece.trim());

class Reader {
  readonly #host: Host;
  readonly #done = new Map<string, Template>();
  /** The files that are being read, the outermost first. */
  readonly #open: string[] = [];

  constructor(host: Host) {
    this.#host = host;
  }

  async read(path: string): Promise<Template> {
    const file = this.#host.locate(path);
    const known = this.#done.get(file);
    if (known) return known;
    const text = decodeText(await this.#host.read(path), file);
    this.#open.push(path);
    const lines: TemplateLine[] = [];
    let [characters, inString] = [text.length, false];
    for (const [index, line] of text.replace(/\n$/, '').split('\n').entries()) {
      const origin = { file, line: index + 1 };
      const { pieces, file: named, endsInString } = scan(line, origin, inString);
      inString = endsInString;
      if (!named || pieces.some((piece) => typeof piece !== 'string' || piece.trim())) lines.push({ pieces, origin });
      if (!named) continue;
      const other = await this.#readNamed(named);
      characters += other.characters;
      if (characters > TEMPLATE_LIMITS.characters || lines.length + other.lines.length > TEMPLATE_LIMITS.lines) {
        const most = `${spelled(TEMPLATE_LIMITS.lines)} lines and ${TEMPLATE_LIMITS.characters / 1e6} MB`;
        const remedy = 'Use ReadArchive for what is large and has no codes.';
        throw new KinoraError(`With what it includes, a template may have ${most} at most.`, { remedy, at: named.at });
      }
      if (named.code === 'M') lines.push({ target: other, origin: named.at });
      else for (const included of other.lines) lines.push(included);
    }
    this.#open.pop();
    this.#done.set(file, { lines, characters });
    return { lines, characters };
  }

  async #readNamed({ code, name, at }: NonNullable<Scanned['file']>): Promise<Template> {
    const [host, open] = [this.#host, this.#open];
    const refuse = (message: string, remedy?: string): KinoraError => new KinoraError(message, { remedy, at });
    if (name === '') throw refuse(`%${code} names no file.`, `Write it as %${code}part.rib.`);
    const bare = name.replace(/^"(.*)"$/, '$1');
    const folders = open.map(folderOf).reverse();
    const path = (await findFile(host, bare, folders)) ?? (await findFile(host, `${bare}.rib`, folders));
    if (path === undefined)
      throw refuse(
        `There is no file ${describe(bare)}.`,
        'Put it beside this one. Its name runs to the end of the line.',
      );
    const titles = [...open, path].map((each) => host.locate(each));
    const first = titles.indexOf(host.locate(path));
    if (first < open.length)
      throw refuse(
        `${titles[first]} includes itself: ${titles.slice(first).join(' → ')}.`,
        'Remove one of those codes.',
      );
    if (open.length >= TEMPLATE_LIMITS.nesting)
      throw refuse(`Includes may be ${TEMPLATE_LIMITS.nesting} deep at most.`);
    return this.read(path).catch((thrown) => {
      throw thrown instanceof KinoraError && !thrown.location ? refuse(thrown.message, thrown.remedy) : thrown;
    });
  }
}

/** Reads a template and all the files that it names. Every mistake in a code shows here. */
export async function readTemplate(host: Host, path: string): Promise<Template> {
  const template = await new Reader(host).read(path);
  if (!template.lines.every(isBlank)) return template;
  const at = { file: host.locate(path), line: 1 };
  throw new KinoraError('The template is empty.', { remedy: 'Put the requests of one frame in it.', at });
}

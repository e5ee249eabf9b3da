// Finds the files of a numbered series.
import { KinoraError } from '../../math/error.ts';
import type { Host } from '../../scene/host.ts';

export interface NumberedFile {
  readonly path: string;
  readonly number: number;
}

const WILDCARD = /\*+|#+|%\d*d/;
const TABLE_FILE = /\.(?:csv|tsv|txt|dat|json|npy)$/i;
/** A dash before it is more often a hyphen than a minus. */
const LAST_NUMBER = /(\d+(?:\.\d+)?(?:e[-+]\d+)?)\D*$/i;
const MOST_FILES = 100_000;

const literally = (text: string): string => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');

/** For each name in a folder, the part that holds its number, if the name belongs to the series. */
function matcherOf(pattern: string): (name: string) => string | undefined {
  if (pattern === '') return (name) => (TABLE_FILE.test(name) ? name.replace(TABLE_FILE, '') : undefined);
  const expression = new RegExp(`^${pattern.split(WILDCARD).map(literally).join('(.*)')}$`, 'i');
  return (name) => expression.exec(name)?.slice(1).join(' ');
}

/** `pattern` is a folder, or a path with `*`, `###` or `%03d` in its last part. They come in the order of their numbers. */
export async function numberedFiles(host: Host, pattern: string): Promise<NumberedFile[]> {
  const path = WILDCARD.test(pattern) || pattern.endsWith('/') ? pattern : `${pattern}/`;
  const cut = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  const [folder, match] = [path.slice(0, cut), matcherOf(path.slice(cut))];
  const names = (await host.list(folder || '.')).filter((name) => !name.startsWith('.'));
  const files = names.flatMap((name) => {
    const digits = LAST_NUMBER.exec(match(name) ?? '')?.[1];
    return digits === undefined ? [] : [{ path: folder + name, number: Number(digits) }];
  });
  if (files.length === 0 || files.length > MOST_FILES) {
    const some =
      names.length > 0 ? `holds ${names.slice(0, 8).join(', ')}${names.length > 8 ? ', …' : ''}` : 'is empty';
    throw new KinoraError(`${files.length || 'No'} numbered files match "${pattern}".`, {
      remedy:
        files.length > 0
          ? `A series may have ${MOST_FILES} at most.`
          : `Put * where the number goes. The folder ${some}.`,
    });
  }
  files.sort((a, b) => a.number - b.number);
  const twin = files.findIndex((file, i) => file.number === files[i - 1]?.number);
  if (twin < 0) return files;
  throw new KinoraError(`${files[twin - 1].path} and ${files[twin].path} have the same number.`, {
    remedy: 'Narrow the pattern to one series, or give a list of the files.',
  });
}

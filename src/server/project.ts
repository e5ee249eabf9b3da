// From what was named on the command line to the files that the studio works on.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { decodeText } from '../formats/text-file.ts';
import { checkFilmKind } from '../jobs/film-kinds.ts';
import { OUTPUT_FORMATS } from '../jobs/output-formats.ts';
import { KinoraError } from '../math/error.ts';
import { shownPath, suggestNeighbour } from '../output/paths.ts';
import { spell } from '../story/editing/words.ts';
import { isStory } from '../story/files.ts';
import { LARGEST_DOCUMENT, type Project } from '../studio/shared/protocol.ts';
import { Folder } from './folder.ts';

const UNTITLED = 'untitled.story';

/** The script beside a film that runs it, or the first name for one that is free. */
function scriptFor(folder: Folder, film: string): string {
  const stem = film.replace(/(\.rib)?\.[^.]*$/i, '');
  for (let count = 0; ; count++) {
    const path = `${stem}${count === 0 ? '' : `-edits${count === 1 ? '' : count}`}.story`;
    const bytes = folder.read(path, LARGEST_DOCUMENT);
    const text = bytes ? decodeText(bytes, path) : '';
    if (text.trim() === '' || text.includes(spell(film))) return path;
  }
}

/** A script need not exist yet. With no film, or with a folder, it is one called untitled. */
export function projectOf(named: string = '.'): { folder: Folder; project: Project } {
  const given = resolve(named);
  const path = statSync(given, { throwIfNoEntry: false })?.isDirectory() ? join(given, UNTITLED) : given;
  checkFilmKind(path);
  const needed = isStory(path) ? dirname(path) : path;
  if (!existsSync(needed)) {
    throw new KinoraError(`Cannot open ${shownPath(needed)}: it does not exist.`, { remedy: suggestNeighbour(needed) });
  }
  const file = existsSync(path) ? realpathSync.native(path) : path;
  const [folder, film] = [new Folder(dirname(file)), basename(file)];
  folder.resolve(film);
  const script = isStory(film) ? film : scriptFor(folder, film);
  const formats = OUTPUT_FORMATS.map(({ extension, numbered, takes }) => ({
    ending: (numbered ? '%04d' : '') + extension,
    takes,
  }));
  return { folder, project: { folder: basename(folder.root), film, script, formats } };
}

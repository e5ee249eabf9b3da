// Files that the user brings into the film's folder.
import { MODEL_EXTENSIONS } from '../../formats/models/kinds.ts';
import * as box from '../../math/bounds.ts';
import { KinoraError } from '../../math/error.ts';
import { spell } from '../../story/editing/words.ts';
import { stemOf } from '../../story/files.ts';
import { pickFiles } from '../parts/pick-files.ts';
import { upload } from '../state/answers.ts';
import { documents } from '../state/documents.ts';
import { complain, inform } from '../state/notices.ts';
import { spellLength } from '../state/preferences.ts';
import { inspection, selectedKey } from '../state/selection.ts';
import { heightOf } from '../view/lens.ts';
import { frameSelection, mainLens, mainPane } from '../view/views.ts';
import { addType } from './adding.ts';

/** The type of object that shows a file, by its ending. */
const TYPES: readonly (readonly [type: string, endings: readonly string[]])[] = [
  ['MODEL', [...MODEL_EXTENSIONS, '.rib']],
  ['MOLECULE', ['.xyz']],
  ['NARRATION', ['.wav', '.mp3', '.ogg', '.flac', '.m4a']],
];
const MOST_FILES = 1000;
/** A model that is this many times larger or smaller than the view cannot be made out in it. */
const OUT_OF_SCALE = 20;

/** A file, and its path within what was dropped. */
type Brought = readonly [path: string, file: File];

const typeOf = (path: string): string | undefined =>
  TYPES.find(([, endings]) => endings.some((ending) => path.toLowerCase().endsWith(ending)))?.[0];

/** A model finds its other files by their names, so they get a new folder, where none of those is taken. */
function homeOf(paths: readonly string[]): string {
  const model = paths.find((path) => typeOf(path) === 'MODEL');
  if (!model || paths.every(typeOf)) return '';
  const taken = new Set(documents.files.value.map((path) => path.split('/')[0].toLowerCase()));
  let name = stemOf(model);
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stemOf(model)}-${count}`;
  return `${name}/`;
}

/** Looks at the model that was just selected, if it turns out to be in other units than the scene. */
function findModel(): void {
  const [key, height] = [selectedKey.value, heightOf(mainLens.value)];
  const stop = inspection.subscribe((found) => {
    if (selectedKey.peek() === key && !found) return;
    queueMicrotask(() => stop());
    const across = found?.bounds && found.key === key ? box.diagonal(found.bounds) : height;
    if (!(across > 0) || Math.max(across / height, height / across) < OUT_OF_SCALE) return;
    frameSelection();
    inform(`${key} is ${spellLength(across)} across.`, 'If its file has other units, change its scale.');
  });
}

/** Copies files into the folder, all of them before any is put on stage, since a model may need the others. */
async function bringIn(files: readonly Brought[]): Promise<void> {
  const home = homeOf(files.map(([path]) => path));
  const paths: string[] = [];
  for (const [path, file] of files) paths.push(await upload(home + path, file));
  const shown = paths.filter(typeOf);
  for (const path of shown) addType(typeOf(path) as string, { file: spell(path) }, stemOf(path));
  if (typeOf(shown.at(-1) ?? '') === 'MODEL' && mainPane.lens.value) findModel();
  if (shown.length === 0 && paths.length > 0)
    inform(`Copied ${paths.join(', ')} into the film's folder.`, 'A label that takes a file now offers it.');
}

export function chooseFiles(): void {
  pickFiles({ multiple: true }, (files) => bringIn(files.map((file) => [file.name, file])).catch(complain));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, all] = [folder.createReader(), [] as FileSystemEntry[]];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (more.length === 0) return all.filter(({ name }) => !name.startsWith('.'));
    all.push(...more);
  }
}

/** All the files of a drop. Of a single folder, it is the contents that count. */
async function filesOf({ items, files }: DataTransfer): Promise<Brought[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.every(({ isFile }) => isFile)) return [...files].map((file) => [file.name, file]);
  const skipped = entries.length === 1 ? entries[0].fullPath.length + 1 : 1;
  const found: Brought[] = [];
  for (const entry of entries) {
    if (entries.length > MOST_FILES)
      throw new KinoraError(`That is over ${MOST_FILES} files.`, { remedy: "Copy them into the film's folder." });
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)));
    else {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      found.push([entry.fullPath.slice(skipped), file]);
    }
  }
  return found;
}

/** Lets files and folders be dropped anywhere on the page. */
export function acceptDrops(): void {
  const follow = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop') filesOf(event.dataTransfer).then(bringIn).catch(complain);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, true);
}

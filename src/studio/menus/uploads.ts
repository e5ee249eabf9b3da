// Files that the user brings into the film's folder.
import { MODEL_EXTENSIONS } from '../../formats/models/kinds.ts';
import { spell } from '../../story/editing/words.ts';
import { stemOf } from '../../story/files.ts';
import { request } from '../state/answers.ts';
import { complain, inform } from '../state/notices.ts';
import { addType } from './adding.ts';

/** The type of object that shows a file, by its ending. */
const TYPES: readonly (readonly [type: string, endings: readonly string[]])[] = [
  ['MODEL', [...MODEL_EXTENSIONS, '.rib']],
  ['MOLECULE', ['.xyz']],
  ['NARRATION', ['.wav', '.mp3', '.ogg', '.flac', '.m4a']],
];

/** Saves a new file beside the film, and gives the path that it got. */
export async function upload(path: string, body: Blob): Promise<string> {
  return (await (await request('file', { path }, { method: 'POST', body })).json()).path;
}

/** Copies files into the folder, all of them before any is put on stage, since a model may need the others. */
export async function bringIn(files: readonly File[]): Promise<void> {
  try {
    const paths: string[] = [];
    for (const file of files) paths.push(await upload(file.name, file));
    const shown = paths.flatMap((path) => {
      const [type] = TYPES.find(([, endings]) => endings.some((ending) => path.toLowerCase().endsWith(ending))) ?? [];
      return type ? { path, type } : [];
    });
    for (const { path, type } of shown) addType(type, { file: spell(path) }, stemOf(path));
    if (shown.length === 0)
      inform(`Copied ${paths.join(', ')} into the film's folder.`, 'A label that takes a file now offers it.');
  } catch (thrown) {
    complain(thrown);
  }
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => bringIn([...(input.files ?? [])]);
  input.click();
}

/** Lets files be dropped anywhere on the page. */
export function acceptDrops(): void {
  const carriesFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  const follow = (event: DragEvent): void => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop') void bringIn([...(event.dataTransfer?.files ?? [])]);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, true);
}

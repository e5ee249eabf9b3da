// Merges files of frames into one.
import { decodeText, startsWith } from '../../formats/text-file.ts';
import { KinoraError } from '../../math/error.ts';
import { parseRib } from '../syntax/parse.ts';
import type { RibRequest, RibValue } from '../syntax/request.ts';
import { quoted } from '../write/text.ts';
import { blocksOf, type Line, linesOf, nestingOf, type Statement, statementsOf } from './lines.ts';

/** These outlive their frame, so a file of several frames need give them only once. */
const DEFINITIONS = ['declare', 'objectbegin', 'macrobegin', 'archivebegin'];

function spell(value: RibValue): string {
  if (typeof value === 'object') return `[${Array.from<number | string>(value).map(spell).join(' ')}]`;
  return typeof value === 'string' ? quoted(value) : String(value);
}

/** A text file keeps its layout and comments. A binary or gzipped one is spelled out. */
export function linesOfFile(bytes: Uint8Array, file: string): Line[] {
  const requests = [...parseRib(bytes, file)];
  const isText = !startsWith(bytes, '\x1f\x8b') && requests.every(({ line }) => line > 0);
  const spelled = ({ name, values }: RibRequest): string => [name, ...values.map(spell)].join(' ');
  if (!isText) return requests.map((request) => ({ text: spelled(request), origin: { file } }));
  const texts = decodeText(bytes, file).replace(/\n$/, '').split('\n');
  return texts.map((text, i) => ({ text, origin: { file, line: i + 1 } }));
}

function checkWhole(blocks: readonly Statement[][], file: string): void {
  for (const block of blocks) {
    const depth = block.reduce((sum, statement) => sum + nestingOf(statement), 0);
    if (depth === 0) continue;
    const message = depth > 0 ? 'The file ends before this block is closed.' : 'This closes a block that is not open.';
    throw new KinoraError(message, { remedy: 'Match each Begin with its End.', at: block[0].lines[0].origin });
  }
  if (blocks.some(isPicture)) return;
  const remedy = 'A frame has WorldBegin and WorldEnd. To use bare objects in one, write ReadArchive.';
  throw new KinoraError('There is no frame in this file.', { remedy, at: { file } });
}

const isPicture = (block: readonly Statement[]): boolean => block.some(({ name }) => name === 'worldbegin');

/** Writes the frames of one file after another, numbered from 1, each with the options that it had in its own file. */
export class FrameJoiner {
  #frames = 0;

  get frames(): number {
    return this.#frames;
  }

  static readonly HEADER = '##RenderMan RIB-Structure 1.1\n##Creator Kinora\nversion 3.03\n';

  /** The lines to write for the next file. */
  add(lines: readonly Line[], file: string): Line[] {
    const statements = statementsOf(lines.filter(({ text }) => !/^##(RenderMan|Frames)\b/.test(text)));
    const blocks = [...blocksOf(statements.filter(({ name }) => name !== 'version'))];
    checkWhole(blocks, file);
    const [last, isSingle] = [blocks.findLastIndex(isPicture), blocks.filter(isPicture).length === 1];
    const made = (text: string): Line[] => [{ text, origin: { file } }];
    const written: Line[][] = [];
    const options: Statement[] = [];
    for (const [i, block] of blocks.slice(0, last + 1).entries()) {
      if (isPicture(block)) {
        const inner = block[0].name === 'framebegin' ? block.slice(1, -1) : block;
        const rest = i === last ? blocks.slice(last + 1).flat() : [];
        written.push(made(`FrameBegin ${++this.#frames}`), linesOf([...options, ...inner, ...rest]), made('FrameEnd'));
      } else if (!isSingle && DEFINITIONS.includes(block[0].name)) written.push(linesOf(block));
      else if (block[0].name !== 'framebegin') options.push(...block);
    }
    return written.flat();
  }
}

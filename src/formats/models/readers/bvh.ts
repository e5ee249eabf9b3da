// Biovision motion capture: a tree of joints, then a line of numbers for each frame.
import { KinoraError, problem } from '../../../math/error.ts';
import { axisAngle, Quat } from '../../../math/quat.ts';
import { degrees } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import { decodeText, locationAt } from '../../text-file.ts';
import type { Channel, ModelData } from '../data.ts';
import type { ModelFile } from '../kinds.ts';
import { checkLimit } from '../limits.ts';
import { type Joint, skeletonOf } from './skeleton.ts';

const AXES = [vec.X, vec.Y, vec.Z];

/** One number of each frame. */
interface Column {
  readonly index: number;
  readonly axis: number;
  readonly turns: boolean;
}

class Words {
  readonly text: string;
  readonly file: string;
  readonly #pattern = /[{}:]|[^\s{}:]+/g;
  #start = 0;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
  }

  get offset(): number {
    return this.#pattern.lastIndex;
  }

  error(message: string, offset = this.#start): KinoraError {
    const remedy = 'Mend that line, or export the file again.';
    return new KinoraError(message, { remedy, at: locationAt(this.text, offset, this.file) });
  }

  /** `expected` completes "Expected …". */
  next<T>(expected: string, read: (word: string) => T | undefined): T {
    const match = this.#pattern.exec(this.text);
    if (!match) throw this.error(`The file is cut short: expected ${expected}.`, this.text.trimEnd().length);
    this.#start = match.index;
    const value = read(match[0]);
    if (value === undefined) throw this.error(`Expected ${expected}, but found "${match[0].slice(0, 40)}".`);
    return value;
  }

  keyword(...words: readonly string[]): string {
    const expected = words.map((word) => `"${word}"`).join(' or ');
    return this.next(expected, (found) => words.find((word) => word.toLowerCase() === found.toLowerCase()));
  }

  number(what = 'a number', isValid: (value: number) => boolean = Number.isFinite): number {
    return this.next(what, (word) => (isValid(numberIn(word)) ? numberIn(word) : undefined));
  }

  /** The rest of the line before any brace, since names hold spaces and colons. */
  name(): string {
    const rest = /[^\n{]*/y;
    rest.lastIndex = this.offset;
    const name = rest.exec(this.text)?.[0] ?? '';
    this.#pattern.lastIndex += name.length;
    return name.trim();
  }
}

const numberIn = (word: string): number => Number(word.replace(',', '.'));
const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

function readHierarchy(words: Words): { joints: (Joint & { columns: Column[] })[]; width: number } {
  const joints: (Joint & { columns: Column[] })[] = [];
  let width = 0;
  const readColumn = (word: string): Column | undefined => {
    const [, axis, kind] = /^([xyz])(position|rotation)$/.exec(word.toLowerCase()) ?? [];
    return axis ? { index: width++, axis: 'xyz'.indexOf(axis), turns: kind === 'rotation' } : undefined;
  };
  const readJoint = (parent: number, isEnd: boolean, depth: number): void => {
    checkLimit('levels of parts within parts', depth, words.file);
    checkLimit('parts', joints.length, words.file);
    const name = words.name();
    words.keyword('{');
    words.keyword('OFFSET');
    const offset: Vec3 = [words.number(), words.number(), words.number()];
    const columns: Column[] = [];
    const index = joints.push({ name: isEnd ? undefined : name, parent, offset, columns }) - 1;
    for (;;) {
      const word = words.keyword('CHANNELS', 'JOINT', 'End', '}');
      if (word === '}') return;
      if (word !== 'CHANNELS') readJoint(index, word === 'End', depth + 1);
      else
        for (let left = words.number('a count', isCount); left > 0; left--)
          columns.push(words.next('a channel such as Xrotation', readColumn));
    }
  };
  words.keyword('HIERARCHY');
  words.keyword('ROOT');
  do readJoint(-1, false, 1);
  while (words.keyword('ROOT', 'MOTION') === 'ROOT');
  return { joints, width };
}

/** The lines that follow, as many as `frames`, and whether there are more. */
function readFrames(words: Words, frames: number, width: number): { numbers: Float64Array; hasMore: boolean } {
  const { text, offset } = words;
  const lines = /\S[^\n]*/g;
  lines.lastIndex = offset;
  // Each number takes two characters at least.
  const numbers = new Float64Array(Math.min(frames * width, text.length - offset));
  for (let frame = 0; frame < frames && width > 0; frame++) {
    const line = lines.exec(text);
    if (!line)
      throw words.error(`The file is cut short: it has ${frame} of its ${frames} frames.`, text.trimEnd().length);
    const fields = line[0].trimEnd().split(/\s+/);
    if (fields.length !== width)
      throw words.error(`This frame has ${fields.length} numbers for ${width} channels.`, line.index);
    for (const [i, field] of fields.entries()) {
      numbers[frame * width + i] = numberIn(field);
      if (Number.isFinite(numbers[frame * width + i])) continue;
      throw words.error(`Expected a number, but found "${field.slice(0, 40)}".`, line.index + line[0].indexOf(field));
    }
  }
  return { numbers, hasMore: /\d/.test(lines.exec(text)?.[0] ?? '') };
}

/** A joint's positions, which stand in for its offset, and its rotations, the first listed outermost. */
function channelsOf(
  joint: Joint & { columns: readonly Column[] },
  part: number,
  times: Float64Array,
  numbers: Float64Array,
): Channel[] {
  const width = numbers.length / times.length;
  const channel = (
    property: Channel['property'],
    size: number,
    valueIn: (row: number) => ArrayLike<number>,
  ): Channel => {
    const values = new Float64Array(size * times.length);
    for (let frame = 0; frame < times.length; frame++) values.set(valueIn(frame * width), size * frame);
    return { part, property, interpolation: 'linear', times, values };
  };
  const [turns, slides] = [true, false].map((turning) => joint.columns.filter((column) => column.turns === turning));
  const positionIn = (row: number): number[] => {
    const position = [...joint.offset];
    for (const { axis, index } of slides) position[axis] = numbers[row + index];
    return position;
  };
  const rotationIn = (row: number): number[] =>
    turns
      .reduce(
        (all, { axis, index }) => all.times(axisAngle(AXES[axis], degrees(numbers[row + index] % 720))),
        Quat.IDENTITY,
      )
      .toJSON();
  return [
    ...(slides.length > 0 ? [channel('position', 3, positionIn)] : []),
    ...(turns.length > 0 ? [channel('rotation', 4, rotationIn)] : []),
  ];
}

export function readBvh({ bytes, file }: ModelFile): ModelData {
  const words = new Words(decodeText(bytes, file), file);
  const { joints, width } = readHierarchy(words);
  for (const word of ['Frames', ':']) words.keyword(word);
  const frames = words.number('a count of frames', isCount);
  for (const word of ['Frame', 'Time', ':']) words.keyword(word);
  const step = words.number('a time above 0', (value) => Number.isFinite(value) && (value > 0 || frames <= 1));
  const { numbers, hasMore } = readFrames(words, frames, width);
  const warnings = hasMore
    ? [problem(`There are more frames than the ${frames} declared; the rest are left out.`, { at: { file } })]
    : [];
  const parts = skeletonOf(joints);
  if (numbers.length === 0) return { parts, clips: [], warnings };
  const times = Float64Array.from({ length: frames }, (_, frame) => frame * step);
  const channels = joints.flatMap((joint, i) => channelsOf(joint, i + 1, times, numbers));
  return { parts, clips: [{ name: 'motion', duration: times[frames - 1], channels }], warnings };
}

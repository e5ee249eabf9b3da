// A recording is a take's inputs as JSON, one to a line.
import { checkString, mustBe } from '../../math/check.ts';
import { asKinoraError, KinoraError } from '../../math/error.ts';
import { checkSeconds } from '../limits.ts';
import { checkInput, INPUT_LIMITS } from './check-input.ts';
import { compareInputs, type Input } from './input.ts';

const FORMAT = 'kinora-take';
const VERSION = 1;

export interface RecordedTake {
  /** The name of the film's file, for messages. */
  readonly film?: string;
  /** Seconds for which it ran. */
  readonly duration?: number;
  /** What was given to the film's `param`s. */
  readonly params?: Readonly<Record<string, unknown>>;
  readonly inputs: readonly Input[];
}

/** The text of a take's file. */
export function writeRecording({ film, duration, params, inputs }: RecordedTake): string {
  const head = JSON.stringify({ format: FORMAT, version: VERSION, film, duration, params }).slice(0, -1);
  const lines = inputs
    .toSorted(compareInputs)
    .map(({ time, source, sequence, target, value }) => JSON.stringify({ time, source, sequence, target, value }));
  return `${head},"inputs":[\n${lines.join(',\n')}\n]}\n`;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function parse(text: string, file: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch (thrown) {
    const offset = Number(/position (\d+)/.exec(String(thrown))?.[1] ?? Number.NaN);
    throw new KinoraError(`This recording is not whole JSON: ${(thrown as Error).message.replace(/\s+/g, ' ')}`, {
      remedy: 'Mend it there, or save the take again from its page.',
      at: { file, line: Number.isNaN(offset) ? undefined : lineAt(text, offset) },
    });
  }
}

/** Reads a take's file. `file` is what messages call it. */
export function readRecording(given: string, file: string): RecordedTake {
  const text = given.replace(/^\uFEFF/, '');
  const { format, version, film, duration, params, inputs } = parse(text, file);
  if (format !== FORMAT) {
    const remedy = `A page's Save take button writes one. It starts {"format":"${FORMAT}","version":${VERSION},…`;
    throw new KinoraError('This is not a recording of a take.', { remedy, at: { file } });
  }
  if (typeof version === 'number' && version > VERSION) {
    const message = `This recording is of version ${version}, and this Kinora reads up to version ${VERSION}.`;
    throw new KinoraError(message, { remedy: 'Update Kinora.', at: { file } });
  }
  let index = -1;
  try {
    if (version !== VERSION) throw mustBe('Its version', String(VERSION), version);
    if (!Array.isArray(inputs) || inputs.length > INPUT_LIMITS.inputs) {
      throw mustBe('Its "inputs"', `a list of at most ${INPUT_LIMITS.inputs.toLocaleString('en')}`, inputs);
    }
    if (typeof (params ?? {}) !== 'object' || Array.isArray(params)) throw mustBe('Its "params"', 'an object', params);
    return {
      film: film === undefined ? undefined : checkString('Its "film"', film),
      duration: duration === undefined ? undefined : checkSeconds('Its "duration"', duration),
      params: (params ?? undefined) as RecordedTake['params'],
      inputs: inputs.map((input) => checkInput(`Input ${++index + 1}`, input)),
    };
  } catch (thrown) {
    const starts = [...text.matchAll(/"sequence"\s*:/g)];
    const isLocated = index >= 0 && starts.length === (inputs as unknown[]).length;
    const { message, remedy } = asKinoraError(thrown);
    throw new KinoraError(message, {
      remedy,
      at: { file, line: isLocated ? lineAt(text, starts[index].index) : undefined },
    });
  }
}

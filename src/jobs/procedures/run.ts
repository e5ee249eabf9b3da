// Runs a procedure. What a command is, and how it is started, is the caller's business.
import { basename, dirname } from 'node:path';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { UsageError } from '../usage.ts';
import type { Procedure, Step } from './procedure.ts';
import { filledIn } from './words.ts';

const MOST_RUNS = 10_000;

type Values = ReadonlyMap<string, string>;

/** What became of a step: the highest code of its runs, or null if it was skipped. */
export interface StepResult {
  /** After those of the steps that called it, joined by `/`. */
  readonly name: string;
  readonly code: number | null;
}

/** Whoever runs a procedure. */
export interface Operator {
  /** Runs a command for a step, and gives its completion code. */
  execute(words: readonly string[], step: string): Promise<number>;
  /** How many runs of a sweep over a command may go on together. */
  atOnce(words: readonly string[]): number;
  onStep(result: StepResult): void;
  readonly signal?: AbortSignal;
}

/** Arguments are `name=value`, or values alone for the other parameters in their order. */
export function valuesFor({ file, parameters }: Procedure, args: readonly string[]): Values {
  const [values, unnamed] = [new Map<string, string>(), [] as string[]];
  for (const arg of args) {
    const [, name, value] = /^([\p{L}\p{N}_-]+)=(.*)$/su.exec(arg) ?? [];
    if (name === undefined) unnamed.push(arg);
    else if (parameters.has(name)) values.set(name, value);
    else
      throw new UsageError(`${basename(file)} has no parameter "${name}".`, {
        remedy: suggest(name, parameters.keys()),
      });
  }
  for (const [name, fallback] of parameters) {
    if (values.has(name)) continue;
    if (unnamed.length > 0) values.set(name, unnamed.shift() as string);
    else if (fallback === undefined)
      throw new UsageError(`${basename(file)} needs "${name}".`, { remedy: `Add ${name}=… to the command.` });
  }
  if (unnamed.length === 0) return values;
  const remedy = parameters.size > 0 ? `It takes: ${[...parameters.keys()].join(', ')}.` : 'It takes none.';
  throw new UsageError(`${basename(file)} has no parameter left for "${unnamed[0]}".`, { remedy });
}

function combinationsOf({ sweep, at }: Step, values: Values): Values[] {
  let all: Values[] = [new Map()];
  for (const [name, written] of sweep) {
    const list =
      typeof written === 'string'
        ? filledIn(written, values)
            .split(',')
            .map((it) => it.trim())
        : written.map((it) => filledIn(it, values));
    if (all.length * list.length > MOST_RUNS)
      throw new KinoraError(`A sweep may have ${MOST_RUNS} runs at most.`, { remedy: 'Split it.', at });
    all = all.flatMap((others) => list.map((value) => new Map([...others, [name, value]])));
  }
  return all;
}

/** The runs of a sweep must not write over each other. */
function checkOutputs({ name, at, sweep }: Step, commands: readonly (readonly string[])[]): void {
  const outputs = commands.map((words) => {
    const place = words.findIndex((word) => /^(-o|--output)/.test(word));
    return place < 0
      ? words[0] === 'render'
        ? words[1]
        : undefined
      : /^(-o|--output)$/.test(words[place])
        ? words[place + 1]
        : words[place];
  });
  if (outputs.includes(undefined) || new Set(outputs).size === outputs.length) return;
  const example = Array.from(sweep.keys(), (key) => `\${${key}}`).join('-');
  throw new KinoraError(`Two runs of the step "${name}" would write the same file.`, {
    remedy: `Name it by the values, such as: -o film-${example}.mp4`,
    at,
  });
}

/** Commands that take `--set`. */
const takesSet = ([command, part]: readonly string[]): boolean =>
  ['render', 'sample', 'check'].includes(command) || (command === 'story' && part === 'flatten');

async function runStep(step: Step, values: Values, name: string, operator: Operator): Promise<number> {
  const { action } = step;
  const runs = combinationsOf(step, values).map((swept) => ({ swept, all: new Map([...values, ...swept]) }));
  let code = 0;
  if ('procedure' in action) {
    for (const { all } of runs) {
      const given = new Map(Array.from(action.values, ([key, text]) => [key, filledIn(text, all)]));
      code = Math.max(code, await runProcedure(action.procedure, given, operator, `${name}/`));
    }
    return code;
  }
  const commands = runs.map(({ swept, all }) => {
    // What the command names outside its output's name, it has its own use for.
    const isUsed = (key: string): boolean =>
      action.words.some(
        (word, i) =>
          word.includes(`\${${key}}`) &&
          !/^(-o|--output)/.test(`${action.words[i - 1]}`) &&
          !/^(-o|--output)/.test(word),
      );
    const settings = takesSet(action.words) ? [...swept].filter(([key]) => !isUsed(key)) : [];
    return [
      ...action.words.map((word) => filledIn(word, all)),
      ...settings.flatMap((pair) => ['--set', pair.join('=')]),
    ];
  });
  checkOutputs(step, commands);
  const pending = commands.values();
  const lane = async (): Promise<void> => {
    for (const words of pending) {
      if (operator.signal?.aborted) return;
      const ended = await operator.execute(words, name);
      code = Math.max(code, ended);
    }
  };
  await Promise.all(Array.from({ length: operator.atOnce(action.words) }, lane));
  return code;
}

/** Gives the highest code of the steps that are not optional. Once that is not 0, only steps with a condition run. */
export async function runProcedure(
  procedure: Procedure,
  given: Values,
  operator: Operator,
  within = '',
): Promise<number> {
  const values = new Map([['here', dirname(procedure.file)]]);
  for (const [name, fallback = ''] of procedure.parameters)
    values.set(name, given.get(name) ?? filledIn(fallback, values));
  const codes = new Map<string, number>();
  let highest = 0;
  for (const step of procedure.steps) {
    const name = within + step.name;
    const code = (step.condition?.(codes) ?? highest === 0) ? await runStep(step, values, name, operator) : null;
    operator.signal?.throwIfAborted();
    operator.onStep({ name, code });
    if (code === null) continue;
    codes.set(step.name, code);
    if (!step.isOptional) highest = Math.max(highest, code);
  }
  return highest;
}

// Unrolls a script and, below it, each subscript that it runs.

import type { CurveFile } from '../../formats/curves/curve-file.ts';
import { KinoraError } from '../../math/error.ts';
import { checkSeconds, LIMITS } from '../../scene/limits.ts';
import { pinned, problemsOf, StoryError } from '../errors.ts';
import { bindingFaults, type Library, type OtherFilm } from '../library.ts';
import { grouped, STORY_LIMITS } from '../limits.ts';
import { keyOf } from '../syntax/tree.ts';
import { lookUp } from '../types/row.ts';
import type { Program } from '../unit.ts';
import { setCourse } from './course.ts';
import { type Call, type Message, Performance } from './performance.ts';
import { spanOf } from './span.ts';
import { type Arguments, type Request, type Tally, unroll } from './unroll.ts';
import type { Value } from './values.ts';

/** How long another kind of film lasts with these arguments. */
export type Measure = (film: OtherFilm, given: ReadonlyMap<string, Value>) => Promise<number>;

export class Performer {
  readonly #library: Library;
  readonly #measure: Measure;
  readonly #tally: Tally = { steps: 0, messages: 0, runs: 0, errors: new Map() };

  constructor(library: Library, measure: Measure) {
    this.#library = library;
    this.#measure = measure;
  }

  /** Those of the sentences that it had to leave out. */
  get errors(): KinoraError[] {
    return [...this.#tally.errors.values()];
  }

  async perform(program: Program, argument: Arguments, caller?: Performance): Promise<Performance> {
    const performance = new Performance(program, caller);
    const counts = new Map<string, number>();
    for (const command of unroll(performance, argument, this.#tally)) {
      try {
        if (command.kind === 'request') performance.commands.push(await this.#call(command, performance, counts));
        else {
          const hasWork =
            command.verb.course ||
            [...command.values.keys()].some((name) => lookUp(command.verb.labels, name)?.type === 'file');
          if (hasWork) await this.#prepare(command, program);
          performance.commands.push(command);
        }
      } catch (thrown) {
        throw thrown instanceof StoryError ? thrown : new StoryError(problemsOf(thrown, command.at));
      }
    }
    for (const { kind, name } of performance.handlers.length > 0 ? program.checked.files : []) {
      if (kind !== 'curve') continue;
      performance.curves.set(name, await this.#library.curve(await this.#library.find(kind, program.unit, name)));
    }
    performance.span = performance.statedSpan ?? spanOf(performance.commands);
    try {
      checkSeconds("The script's span", performance.span);
    } catch (thrown) {
      throw pinned(thrown, performance.commands[performance.commands.length - 1].at);
    }
    return performance;
  }

  /** Finds the files that a message names, and the course of a coupling. */
  async #prepare(message: Message, { unit }: Program): Promise<void> {
    const { verb, values } = message;
    const curves = new Map<string, CurveFile<unknown>>();
    for (const [name, value] of values) {
      if (lookUp(verb.labels, name)?.type !== 'file') continue;
      const path = await this.#library.find(verb.course ? 'curve' : 'file', unit, value as string);
      values.set(name, path);
      if (verb.course) curves.set(path, await this.#library.curve(path));
    }
    setCourse(message, curves);
  }

  async #call(request: Request, caller: Performance, counts: Map<string, number>): Promise<Call> {
    const { time, at, values, given, statement } = request;
    const remedy = 'If a script runs itself, put that RUN in an IF that at last is false.';
    if (caller.depth >= LIMITS.runDepth) {
      throw new KinoraError(`Subscripts run subscripts more than ${LIMITS.runDepth} deep, which is the limit.`, {
        remedy,
        at,
      });
    }
    if (++this.#tally.runs > STORY_LIMITS.runs) {
      throw new KinoraError(`The scripts go past the limit of ${grouped(STORY_LIMITS.runs)} runs.`, { remedy, at });
    }
    const { unit, checked } = caller.program;
    const subscript = await this.#library.subscript(unit, request.script);
    const name = (values.get('name') as string | undefined) ?? subscript.name;
    const count = (counts.get(keyOf(name)) ?? 0) + 1;
    counts.set(keyOf(name), count);
    const call = { kind: 'run', time, at, values, given, name, count } as const;
    const lasts = values.get('LASTS') as number | undefined;
    if ('film' in subscript) {
      const length = lasts ?? subscript.film.options.duration ?? (await this.#measure(subscript, given));
      return { ...call, callee: subscript, lasts: length };
    }
    // A name that is worked out leads to a script that no one has checked yet.
    const faults = bindingFaults(statement, checked, subscript).map((fault) => ({
      ...fault,
      location: unit.locate(fault),
    }));
    const problems = [...faults, ...(await this.#library.link())];
    if (problems.length > 0) throw new StoryError(problems);
    const byKey = new Map([...given].map(([word, value]) => [keyOf(word), value]));
    const callee = await this.perform(subscript, (word, _, unset) => byKey.get(keyOf(word)) ?? unset, caller);
    // What takes no time has nothing to stretch, and simply stays for as long as it is told to.
    if (callee.span === 0) callee.span = lasts ?? 0;
    return { ...call, callee, lasts: lasts ?? callee.span };
  }
}

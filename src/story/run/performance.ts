// What one run of a script does, once its loops and conditions are unrolled: a queue of timed commands.
import type { CurveFile } from '../../formats/curves/curve-file.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { OtherFilm } from '../library.ts';
import type { Moment } from '../syntax/tree.ts';
import type { Course, Named, Verb } from '../types/row.ts';
import type { Program } from '../unit.ts';
import type { Term, Thing, Value } from './values.ts';

interface Timed {
  /** In its script's own time. */
  readonly time: number;
  readonly at: SourceLocation;
  /** By the name of each label in the table. Files are paths from the host. */
  readonly values: Map<string, Value>;
}

export interface Message extends Timed {
  readonly kind: 'message';
  readonly subject: Thing;
  readonly verb: Named<Verb>;
  /** Where the value of a label is written. */
  locate(label: string): SourceLocation;
  course?: Course;
}

export interface Call extends Timed {
  readonly kind: 'run';
  /** What samples call its runs, and which of them this is, from 1. */
  readonly name: string;
  readonly count: number;
  /** By the names that are written. */
  readonly given: ReadonlyMap<string, Value>;
  readonly callee: Performance | OtherFilm;
  /** In the caller's time. */
  readonly lasts: number;
}

/** An event, as a handler's sentences meet it. */
export interface Occasion {
  readonly time: number;
  read(term: Term): Value;
  send(message: Message): void;
}

/** `AT event:` and its sentences, which are carried out anew at each. */
export interface Handler {
  readonly subject: Thing;
  readonly event: string;
  readonly moment: Moment;
  /** The variables that it names, by their keys, as they are before any event. */
  readonly variables: ReadonlyMap<string, Value>;
  react(occasion: Occasion): void;
}

export type Command = Message | Call;

export class Performance {
  readonly program: Program;
  readonly caller: Performance | undefined;
  readonly depth: number;
  /** Those that it declares, and was not given. */
  readonly things: Thing[] = [];
  /** In order of time. */
  readonly commands: Command[] = [];
  readonly handlers: Handler[] = [];
  /** The curve files that it names in quotes, by those names, since a handler cannot wait for one. */
  readonly curves: Map<string, CurveFile<unknown>> = new Map();
  /** Its length as `SCRIPT name LASTS n` states it. */
  statedSpan: number | undefined;
  span = 0;

  constructor(program: Program, caller?: Performance) {
    this.program = program;
    this.caller = caller;
    this.depth = caller ? caller.depth + 1 : 0;
  }
}

export function realOf({ values }: Pick<Timed, 'values'>, label: 'LASTS' | 'PRIORITY'): number {
  return (values.get(label) as number | undefined) ?? 0;
}

import type { Problem } from '../math/error.ts';
import { countWhile } from '../math/scalar.ts';
import type { SourceLocation } from '../math/site.ts';
import type { CheckedScript } from './check/script.ts';
import type { Fault, Span } from './syntax/tree.ts';
import type { ObjectType } from './types/row.ts';

/** One file of scripts. */
export class Unit {
  /** Relative to the host. */
  readonly path: string;
  /** Its own script, then the subscripts that are written in it. */
  scripts: readonly CheckedScript[] = [];
  /** The paths of the files that it names with USE. */
  readonly uses: string[] = [];
  /** The types that those hold. */
  types: readonly ObjectType[] = [];
  readonly faults: Fault[] = [];
  readonly #file: string;
  readonly #lineStarts: number[];

  /** `file` is what messages call it. */
  constructor(path: string, file: string, text: string) {
    this.path = path;
    this.#file = file;
    this.#lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  }

  locate({ from }: Pick<Span, 'from'>): Required<SourceLocation> {
    const starts = this.#lineStarts;
    const line = countWhile(starts.length, (i) => starts[i] <= from);
    return { file: this.#file, line, column: from - starts[line - 1] + 1 };
  }

  /** Its faults, from the top. */
  get problems(): Problem[] {
    const sorted = this.faults.toSorted((a, b) => a.from - b.from);
    return sorted.map((fault) => ({ message: fault.message, remedy: fault.remedy, location: this.locate(fault) }));
  }
}

/** A script, and the file that it is in. */
export interface Program {
  readonly unit: Unit;
  readonly checked: CheckedScript;
}

// The memory that shaders run in. It holds nothing but their inputs, and their code can reach nothing else.
import { FREE_MEMORY } from '../layout.ts';
import type { Program } from '../program.ts';

/** See compile/shader.ts. */
type Run = (block: number, from: number, to: number, records: number, positions: number) => void;

/** Answers a program's question, for the group of four at an offset. */
export type Answerer = (question: number, group: number, record: number) => void;

const PAGE = 65536;
/** Past this, all that has been handed out is taken back before the next batch. */
const MOST_KEPT = 16 * 2 ** 20;

export class Machine {
  readonly #memory = new WebAssembly.Memory({ initial: 2 });
  readonly #runs = new WeakMap<Program, Run>();
  #free = FREE_MEMORY;
  #kept = new WeakMap<object, unknown>();
  /** Any allocation may replace these. */
  floats: Float32Array = new Float32Array(this.#memory.buffer);
  integers: Int32Array = new Int32Array(this.#memory.buffer);
  answerer: Answerer = () => undefined;

  /** Cleared memory, which lasts as long as what `keep` holds. */
  allocate(bytes: number): number {
    const address = this.#free;
    this.#free += bytes;
    if (this.#free > this.floats.byteLength) {
      this.#memory.grow(Math.ceil(this.#free / PAGE));
      [this.floats, this.integers] = [new Float32Array(this.#memory.buffer), new Int32Array(this.#memory.buffer)];
    }
    this.integers.fill(0, address / 4, this.#free / 4);
    return address;
  }

  /** Something that holds addresses. It is made again once they have been taken back. */
  keep<T>(owner: object, make: () => T): T {
    if (this.#free > MOST_KEPT) [this.#free, this.#kept] = [FREE_MEMORY, new WeakMap()];
    if (!this.#kept.has(owner)) this.#kept.set(owner, make());
    return this.#kept.get(owner) as T;
  }

  runOf(program: Program): Run {
    let run = this.#runs.get(program);
    if (!run) {
      const ask: Answerer = (question, group, record) => this.answerer(question, group, record);
      run = new WebAssembly.Instance(program.module, { env: { memory: this.#memory, ask } }).exports.run as Run;
      this.#runs.set(program, run);
    }
    return run;
  }
}

const machines: Machine[] = [];
let depth = 0;

/** A ray may hit a shaded surface while the shader that sent it is waiting, so each depth has a machine. */
export function withMachine<T>(work: (machine: Machine) => T): T {
  machines[depth] ??= new Machine();
  try {
    return work(machines[depth++]);
  } finally {
    depth--;
  }
}

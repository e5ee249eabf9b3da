/** A stamp that no epoch passes. */
export const FOR_EVER = Infinity;

/** The registers of a tape at one time. Numbers are kept apart from other values, so that none is boxed. */
export class Bank {
  numbers: Float64Array = new Float64Array(0);
  /** 1 where the value is in `numbers`, and 0 where it is in `others`. */
  isNumber: Uint8Array = new Uint8Array(0);
  /** A register holds if its stamp is no less than the epoch. */
  stamps: Float64Array = new Float64Array(0);
  stack: Int32Array = new Int32Array(0);
  size = 0;
  epoch = 0;
  time = Number.NaN;
  context = -1;
  readonly #others: unknown[] = [];

  get(register: number): unknown {
    return this.isNumber[register] ? this.numbers[register] : this.#others[register];
  }

  set(register: number, value: unknown): void {
    this.isNumber[register] = Number(typeof value === 'number');
    if (typeof value === 'number') this.numbers[register] = value;
    else this.#others[register] = value;
  }

  /** Adds a register. */
  push(value: unknown, stamp: number): void {
    if (this.size === this.stamps.length) this.#grow(2 * this.size + 8);
    this.#others.push(undefined);
    this.set(this.size, value);
    this.stamps[this.size++] = stamp;
  }

  #grow(room: number): void {
    const [numbers, isNumber, stamps] = [new Float64Array(room), new Uint8Array(room), new Float64Array(room)];
    numbers.set(this.numbers);
    isNumber.set(this.isNumber);
    stamps.set(this.stamps);
    [this.numbers, this.isNumber, this.stamps, this.stack] = [numbers, isNumber, stamps, new Int32Array(room)];
  }
}

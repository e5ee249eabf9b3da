const [FROM, TO, LENGTH, IS_BREAK, IS_HELD, HEADER] = [0, 1, 2, 3, 4, 5];

const MOST_TERMS = 7;

/**
 * A solution over one step. With `x` the share of the step gone and `r` the rest, each number is
 * `y + x (a + r (b + x (c + r (d + …))))`. So the first term is the whole change, and the others bend the way there.
 */
export class Span {
  readonly size: number;
  /** All that it holds. */
  readonly numbers: Float64Array;

  constructor(size: number, numbers: Float64Array = new Float64Array(HEADER + (1 + MOST_TERMS) * size)) {
    this.size = size;
    this.numbers = numbers;
  }

  get from(): number {
    return this.numbers[FROM];
  }

  /** An event may cut it short of its length. */
  get to(): number {
    return this.numbers[TO];
  }

  /** Whether the solution may jump or bend at its end. */
  get endsInBreak(): boolean {
    return this.numbers[IS_BREAK] === 1;
  }

  /** Term by term, each for all the numbers. */
  get terms(): Float64Array {
    return this.numbers.subarray(HEADER + this.size);
  }

  /** Begins as a state that stands still. */
  begin(from: number, length: number, y: Float64Array): void {
    const { numbers } = this;
    numbers.fill(0).set(y, HEADER);
    numbers[FROM] = from;
    numbers[LENGTH] = length;
  }

  finish(to: number, isBreak: boolean): void {
    this.numbers[TO] = to;
    this.numbers[IS_BREAK] = Number(isBreak);
  }

  /** Makes it a straight line to `end`. */
  straighten(end: Float64Array): void {
    const terms = this.terms.fill(0);
    for (let i = 0; i < this.size; i++) terms[i] = end[i] - this.numbers[HEADER + i];
  }

  read(t: number, out: Float64Array): Float64Array {
    const { numbers, size } = this;
    const x = Math.max(0, (t - numbers[FROM]) / numbers[LENGTH]);
    for (let i = 0; i < size; i++) {
      let sum = 0;
      for (let term = MOST_TERMS; term > 0; term--)
        sum = (sum + numbers[HEADER + term * size + i]) * (term % 2 ? x : 1 - x);
      out[i] = numbers[HEADER + i] + sum;
    }
    return out;
  }

  /** Whether it does not follow the system's rate: it has stopped, or rests against an event's limit. */
  get isHeld(): boolean {
    return this.numbers[IS_HELD] === 1;
  }

  hold(): void {
    this.numbers[IS_HELD] = 1;
  }

  copy(): Span {
    return new Span(this.size, this.numbers.slice());
  }
}

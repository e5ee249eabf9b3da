import type { RibValue } from './syntax/request.ts';

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

/** A 96-bit hash, by which geometry that a file repeats is made once. */
export class Digest {
  #a = 0x243f6a88;
  #b = 0x13198a2e;
  #c = 0x03707344;

  #mix(word: number): void {
    const a = Math.imul(this.#a ^ word, 0x9e3779b1);
    const b = Math.imul(this.#b + word, 0x85ebca6b);
    const c = Math.imul(this.#c ^ a, 0xc2b2ae35);
    this.#a = (a ^ (a >>> 15)) + this.#b;
    this.#b = b ^ (b >>> 13) ^ this.#c;
    this.#c = c ^ (c >>> 16);
  }

  #mixNumber(value: number): void {
    number[0] = value;
    this.#mix(halves[0]);
    this.#mix(halves[1]);
  }

  add(value: RibValue | readonly number[]): this {
    if (typeof value === 'number') {
      this.#mixNumber(value);
      return this;
    }
    this.#mix(value.length);
    if (typeof value === 'string') for (let i = 0; i < value.length; i++) this.#mix(value.charCodeAt(i));
    else if (value instanceof Float64Array) {
      for (let i = 0; i < value.length; i++) this.#mixNumber(value[i]);
    } else for (const each of value) this.add(each);
    return this;
  }

  toString(): string {
    const [a, b, c] = [this.#a, this.#b, this.#c];
    return String.fromCharCode(a & 0xffff, a >>> 16, b & 0xffff, b >>> 16, c & 0xffff, c >>> 16);
  }
}

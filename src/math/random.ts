/** Scrambles 32 bits so that each input bit affects every output bit. */
function scramble(bits: number): number {
  let x = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}

const GOLDEN_RATIO_BITS = 0x9e3779b9;

/** The `index`th number, from 0 up to 1, of the sequence that `seed` names. It keeps no state. */
export function randomAt(seed: number, index: number): number {
  return scramble(scramble(seed + GOLDEN_RATIO_BITS) + Math.imul(index + 1, GOLDEN_RATIO_BITS)) / 2 ** 32;
}

/**
 * A source of numbers from 0 up to 1 that is the same in every run and on every worker, as `Math.random` is not.
 * Draw from it while the film is built, not inside a function of time.
 */
export function random(seed = 0): () => number {
  let index = 0;
  return () => randomAt(seed, index++);
}

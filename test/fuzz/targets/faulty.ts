// A parser with each kind of fault, to try the harness on.
import { KinoraError } from '../../../src/math/error.ts';
import type { Target } from '../target.ts';

const FAULTS: Record<string, () => unknown> = {
  crash: () => JSON.parse('null').length,
  slip: () => Promise.reject(new KinoraError(`a.txt has ${{}}.`)),
  nameless: () => Promise.reject(new KinoraError('It is wrong.')),
  glut: () => new Promise((done) => setTimeout(done, 500_000, new Uint8Array(2e8).fill(1))),
  hang() {
    for (;;);
  },
  sound: () => undefined,
};

const faulty: Target = {
  file: 'a.txt',
  seeds: Object.keys(FAULTS),
  read: async ({ bytes }) => void (await FAULTS[Buffer.from(bytes).toString()]()),
};

export const TARGETS = { faulty: async () => faulty };

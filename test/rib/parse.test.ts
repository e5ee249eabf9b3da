import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parseRib } from 'kinora/rib';
import { expect, test } from 'vitest';
import { KinoraError } from '../../src/math/error.ts';

const plain = (source: string | Uint8Array) =>
  [...parseRib(source)].map(({ name, values }) => [
    name,
    ...values.map((it) => (typeof it === 'object' ? [...it] : it)),
  ]);
const ascii = (text: string) => [...Buffer.from(text, 'latin1')];

test('reads numbers, strings, arrays and comments', () => {
  expect(plain('#x\nSphere 1 -.5 +2. 3e2#y\n"a\\"b\\\\\\101\\n#"[1 2]["p""q"][]End')).toEqual([
    ['Sphere', 1, -0.5, 2, 300, 'a"b\\A\n#', [1, 2], ['p', 'q'], []],
    ['End'],
  ]);
});

test('reads a number as JavaScript does', () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-30, max: 1e30, noNaN: true }), fc.integer({ min: 1, max: 20 }), (x, digits) => {
      const text = x.toPrecision(digits);
      expect(Math.abs((plain(`A ${text}`)[0][1] as number) / Number(text) - 1)).toBeLessThan(1e-15);
    }),
    { seed: 1 },
  );
});

test.each([
  ['CRLF', (text: string) => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['CR', (text: string) => Buffer.from(text.replaceAll('\n', '\r'))],
  ['a byte-order mark', (text: string) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Latin-1', (text: string) => Buffer.from(text, 'latin1')],
  ['gzip', (text: string) => gzipSync(text)],
])('reads a file with %s like a clean one, lines too', (_, save) => {
  const text = '# café\nA "café" [1\n2]\n\nB 3\n';
  expect(plain(save(text))).toEqual(plain(text));
  expect([...parseRib(save(text))].map(({ line }) => line)).toEqual([2, 5]);
});

test('loses nothing where tokens straddle its window', () => {
  const rows = Array.from({ length: 1500 }, (_, i) => ['Row', i + 0.25, 'x'.repeat(i % 700), [i, -i - 1]] as const);
  const text = rows.map(([name, a, b, c]) => `${name} ${a} "${b}" [${c.join(' ')}] # ${b}`).join('\n');
  expect(JSON.stringify(plain(text))).toBe(JSON.stringify(rows));
  expect(JSON.stringify(plain(gzipSync(text)))).toBe(JSON.stringify(rows));
});

test('reads each binary token, mixed with text', () => {
  const bytes = [
    ...[0xcc, 7, 0x96, ...ascii('Sphere'), 0xcd, 3, 0xa0, 2, ...ascii('Cs'), 0xa6, 7],
    ...[0x80, 5, 0x80, 0xff, 0x81, 1, 0x68, 0x85, 1, 0x80, 0x8a, 0xff, 0xc0, 0],
    ...[0xa4, 0x3f, 0xc0, 0, 0, 0xa5, 0x40, 4, 0, 0, 0, 0, 0, 0, 0xcf, 3],
    ...[0xc8, 2, 0x3f, 0x80, 0, 0, 0xc0, 0, 0, 0, ...ascii('[1'), 0x80, 2, ...ascii('] End')],
  ];
  expect(plain(Uint8Array.from(bytes))).toEqual([
    ['Sphere', 5, -1, 360, 1.5, -0.25, 1.5, 2.5, 'Cs', [1, -2], [1, 2]],
    ['End'],
  ]);
});

test.each([
  ['A\nB [1 2', /ends inside this array/, 2],
  ['A\n\nB "x', /ends inside this string/, 3],
  ['A [1 2\nB 3', /not closed before "B"/, 1],
  ['A\nB 1,5', /"1,5" is not a finite number/, 2],
  ['A 1e999', /not a finite number/, 1],
  ['A [1 "x"]', /mixes/, 1],
  ['A\n]', /does not belong/, 2],
  ['1 2 3', /does not start with a request/, 1],
])('refuses %j at its line', (text, message, line) => {
  expect(() => plain(text)).toThrow(message);
  expect(() => plain(text)).toThrow(expect.objectContaining({ location: expect.objectContaining({ line }) }));
});

test('refuses a count that the file cannot hold, at its byte', () => {
  expect(() => plain(Uint8Array.of(...ascii('Points '), 0xcb, 1, 0, 0, 0, 9))).toThrow(/byte 7: .*67,108,864 bytes/);
  expect(() => plain(Uint8Array.of(...ascii('Points '), 0xcb, 255, 255, 255, 255))).toThrow(/byte 7: .*limit/);
  expect(() => plain(gzipSync('A 1 2 3\n'.repeat(100)).subarray(0, 24))).toThrow(/cut short/);
});

test('any bytes give requests or a located error', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40 }), (tail) => {
      try {
        plain(Uint8Array.of(...ascii('Ab '), ...tail));
      } catch (thrown) {
        expect(thrown).toBeInstanceOf(KinoraError);
        expect((thrown as KinoraError).location?.file).toBe('RIB');
      }
    }),
    { seed: 2, numRuns: 500 },
  );
});

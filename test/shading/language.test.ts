import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KinoraError } from '../../src/math/error.ts';
import { compileShader } from '../../src/shading/compile/shader.ts';
import { LIBRARY_NAMES, libraryNames } from '../../src/shading/library/names.ts';
import { libraryProgram } from '../../src/shading/load.ts';
import { bound, compile, lightOf, misfit, run, shade } from './support.ts';

const ROW = Array.from({ length: 11 }, (_, x) => [x, 0]);
/** `Ci`'s red for x from 0 to 10, so that lanes go different ways. */
const along = (body: string, before = '') =>
  shade(`${before}\nsurface t() { float x = xcomp(P), i, j; ${body} }`, { points: ROW }).map(([red]) => red);
const each = (truth: (x: number) => number) => ROW.map(([x]) => truth(x));

test.each<[string, number | number[]]>([
  ['Ci = 1 + 2 * 3 - 4 / 8 - -one;', 7.5],
  ['Ci = 2 * vector(1, 2, 3) . vector(1, 1, one) + 1;', 13],
  ['Ci = vector(1, 0, 0) ^ vector(0, one, 0) * 2 + 1;', [1, 1, 3]],
  ['float a, b; a = b = 2; a *= 3; b /= 4; a -= one; Ci = (a, b, 1e-1 + .5 + 2.);', [5, 0.5, 2.6]],
  ['point p = P; p = (p[1], p[2], p[0]); Ci = p;', [1, 5, 0.5]],
  ['Ci = (P == point(0.5, 1, 5), Cs != Cs, !(one > 1) && "a" != "b" || 0 > 1);', [1, 0, 1]],
  ['float a = 1; { float a = 2; Ci = a; } Ci += a + (float) 1;', 4],
  ['color k[3] = {1, (1, 2, 3)}; k[2] = k[one] * 2; float z[2] = 4; Ci = k[2] + z[1];', [6, 8, 10]],
  ['float twice(float x) { extern float one; return 2 * x * one; } Ci = twice(twice(3));', 12],
  [
    'float f(float x) { return 1; } float f(point p) { return 2; } color f(color c) { return 3; } Ci = f(0) + f(P) * f(Cs);',
    7,
  ],
  ['float g() { return 1; } color g() { return 2; } color c = g(); float x = g(); Ci = c + x;', 3],
  [
    'void swap(output float a, b) { float c = a; a = b; b = c; } float k[2] = {1, 2}; swap(k[0], k[one]); Ci = (k[0], k[1], 0);',
    [2, 1, 0],
  ],
  [
    'float sum(float k[]) { float i, all = 0; for (i = 0; i < arraylength(k); i += 1) all += k[i]; return all; } float k[] = {1, 2, 4}; Ci = sum(k);',
    7,
  ],
  ['float abs(float x) { return abs(x) + 1; } Ci = abs(-one);', 2],
  ['Ci = (s, t, u + v) + E + dPdtime + time;', [0.25, 0.25, 0.5]],
])('%s', (body, wanted) => {
  expect(misfit(run(body), wanted)).toBeUndefined();
});

describe('points that go different ways', () => {
  test.each<[string, (x: number) => number, string?]>([
    [
      'if (x < 3) Ci = 1; else if (x < 6) { if (x == 4) Ci = 2; } else Ci = 3;',
      (x) => (x < 3 ? 1 : x === 4 ? 2 : x < 6 ? 0 : 3),
    ],
    ['if (x > 4) x = 0; else x += 1; Ci = x;', (x) => (x > 4 ? 0 : x + 1)],
    ['for (i = 0; i < x; i += 1) Ci += i;', (x) => (x * Math.max(0, x - 1)) / 2],
    ['while (i < 99) { i += 1; if (i > x) break; if (mod(i, 2) == 0) continue; Ci += 1; }', (x) => Math.ceil(x / 2)],
    ['for (i = 0; i < 4; i += 1) for (j = 0; j < 4; j += 1) { if (4 * i + j == x) break 2; Ci += 1; }', (x) => x],
    [
      'for (i = 0; i < 3; i += 1) { for (j = 0; j < 5; j += 1) { if (j == x) continue 2; Ci += 1; } Ci += 10; }',
      (x) => 3 * (x < 5 ? x : 15),
    ],
    [
      'Ci = root(x);',
      (x) => Math.ceil(Math.sqrt(x)),
      'float root(float x) { float i; for (i = 0;; i += 1) if (i * i >= x) return i; return -1; }',
    ],
    ['if (x > 5) return; Ci = 1;', (x) => Number(x <= 5)],
    ['j = x > 2 ? (i = 5) : 1; if (x > 7 || (i += 1) < 0) j = 0; Ci = i + j;', (x) => (x > 7 ? 5 : x > 2 ? 11 : 2)],
    [
      'float k[4] = {3, 1, 4, 1}; k[x - 2] += 10; Ci = k[1] + k[x];',
      (x) => (x === 3 ? 11 : 1) + (x === 0 ? 13 : x === 1 ? 1 : x === 2 ? 4 : x >= 5 ? 11 : 1),
    ],
    ['Ci = old(x);', (x) => x + 1, 'old(float y) { y += 1; return y; }'],
  ])('%s', (body, truth, before) => {
    expect(along(body, before)).toEqual(each(truth));
  });

  test('any program of sums, branches and loops gives what it would a point at a time', () => {
    const name = fc.constantFrom('x', 'i', 'j');
    const term = fc.oneof(name, fc.integer({ min: 0, max: 6 }).map(String));
    const condition = fc.tuple(term, fc.constantFrom('<', '==', '>='), term).map((it) => it.join(' '));
    const assignment = fc.tuple(name, fc.constantFrom('=', '+=', '-='), term).map((it) => `${it.join(' ')};`);
    const statement = (depth: number, isInLoop: boolean): fc.Arbitrary<string> => {
      const simple = isInLoop ? fc.oneof(assignment, assignment, fc.constantFrom('break;', 'continue;')) : assignment;
      if (depth === 0) return simple;
      const block = (inner: boolean) =>
        fc.array(statement(depth - 1, inner), { maxLength: 3 }).map((it) => `{ ${it.join(' ')} }`);
      return fc.oneof(
        simple,
        fc.tuple(condition, block(isInLoop), block(isInLoop)).map(([it, yes, no]) => `if (${it}) ${yes} else ${no}`),
        fc.tuple(condition, block(true)).map(([it, body]) => `for (float n = 0; n < 3 && ${it}; n += 1) ${body}`),
      );
    };
    const property = fc.property(fc.array(statement(3, false), { minLength: 2, maxLength: 4 }), (statements) => {
      const body = statements.join(' ');
      const truth = new Function('x', `let i = 0, j = 0; ${body.replaceAll('float', 'let')} return x + 3 * i + 7 * j;`);
      expect(misfit(along(`${body} Ci = x + 3 * i + 7 * j;`), each(truth as never), 1e-5)).toBeUndefined();
    });
    fc.assert(property, { seed: 7, numRuns: 80 });
  });
});

test('the preprocessor follows C', () => {
  const header = {
    file: 'a.h',
    text: '#pragma once\n#define TWICE(x) \\\n ((x) * 2) /* over\n lines */\nfloat five() { return 5; }',
  };
  const text = `#include "a.h"\n#include <a.h>
    #define JOIN(a, b) a##b
    #define NAME(a) #a
    #define N 2
    #define five five
    #if defined(N) && N * 2 > 3 && !defined OTHER
    #  ifdef OTHER
         it's not even tokens @
    #  elif N % 2
    #    error odd
    #  else
    #    define PICKED 1
    #  endif
    #endif
    #undef N
    surface t(float a = TWICE(TWICE(1 + PICKED)), JOIN(b, 2) = JOIN(1, 5); string c = NAME(x + y)) { Ci = five() * N; } // end`;
  const code = compileShader({ file: 't.sl', text, includes: new Map([['a.h', header]]) });
  expect(['a', 'b2'].map((name) => code.parameters.get(name)?.usual)).toEqual([[8], [15]]);
  expect([...code.strings]).toEqual(['x + y']);
});

test('parameters take what is given, points in shader space, and defaults may use each other', () => {
  const text = 'surface t(float a = 1, b = a * 2; point p = 0; varying float heat = 9) { Ci = (b, xcomp(p), heat); }';
  const shader = {
    values: { a: [4], p: [1, 0, 0] },
    spaces: { shader: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1] },
  };
  expect(shade(text, { shader })[0].slice(0, 3)).toEqual([8, 3, 9]);
  expect(shade(text, { variables: { heat: Float32Array.of(0, 4, 8) } })[0].slice(0, 3)).toEqual([2, 0, 3]);
});

test('illuminate gives L from the light, within its cone, and illuminance can ask about another point', () => {
  const lights = [lightOf('light l() { illuminate(point(0, 1, 3), vector(0, 0, 1), radians(20)) Cl = 1 / (L.L); }')];
  expect(misfit(run('illuminance(P) Ci = L * Cl;', { lights }), [-0.5 / 4.25, 0, -2 / 4.25])).toBeUndefined();
  expect(run('illuminance(P) Ci = 1;', { lights, points: [[1, 1]] })).toEqual([0, 0, 0]);
  expect(
    misfit(run('illuminance(point(0, 1, 7)) Ci = Cl; Ci += 16 * diffuse(N) * 0;', { lights }), 1 / 16),
  ).toBeUndefined();
});

test('rays are traced together, may depend on what others saw, and cross the interior', () => {
  const counts: number[] = [];
  const trace = (rays: Float32Array, count: number) => {
    counts.push(count);
    return Float32Array.from({ length: 4 * count }, (_, i) => (i % 4 === 3 ? 2 : rays[8 * (i >> 2) + 4 + (i % 4)]));
  };
  const text = 'surface t() { vector first = trace(P, vector(0, 3, -4)); Ci = trace(P, -first); }';
  const programs = { interior: bound('volume v() { Ci /= length(I); }') };
  for (const found of shade(text, { points: ROW, trace, programs }))
    expect(misfit(found, [0, -0.3, 0.4])).toBeUndefined();
  expect(counts).toEqual([11, 11]);
});

test('each of several rays comes with what it counts for', () => {
  const weights: number[] = [];
  const trace = (rays: Float32Array, count: number) => {
    weights.push(...Array.from({ length: count }, (_, i) => rays[8 * i + 7]));
    return new Float32Array(4 * count).fill(2);
  };
  const found = run('Ci = 0.125 + color(0.25, 0, 0) * trace(P, N) + 0.5 * trace(P, I);', { trace });
  expect(weights).toEqual([0.25, 0.5]);
  expect(found).toEqual([1.625, 1.125, 1.125]);
});

test('ambient() takes a panorama as paint does, by the side that it faces', () => {
  const [width, height] = [256, 128];
  // Only the upper half is bright, so paint gets (1 + cos) / 2 of it, by its angle from the map's Y.
  const pixels = new Float32Array(3 * width * height).fill(2, 0, 1.5 * width * height);
  const map = { width, height, pixels, mean: [1, 1, 1] } as const;
  for (const angle of [0, 0.5, -1.2]) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const axes = [1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1];
    const sky = { kind: 'ambient', radiance: [Math.PI, 0, 0], environment: { map, axes, backdrop: false } } as const;
    expect(misfit(run('Ci = ambient();', { lights: [sky] }), [1 - sin, 0, 0], 0.01)).toBeUndefined();
  }
});

test('NaN and infinity stay in their own point, as numbers', () => {
  expect(along('Ci = x == 3 ? 0 / (x - 3) : x == 5 ? log(-x) : x;')).toEqual(each((x) => (x === 3 || x === 5 ? 0 : x)));
  expect(along('Ci = 1 / (x - 3);').every(Number.isFinite)).toBe(true);
});

function failure(work: () => unknown) {
  try {
    work();
  } catch (thrown) {
    if (!(thrown instanceof KinoraError)) throw thrown;
    return `${thrown.location?.line}:${thrown.location?.column} ${thrown.message} ${thrown.remedy ?? ''}`;
  }
  return 'no error';
}

test.each([
  ['  float a = 1\n  Ci = a;', '2:14 Expected ";"'],
  ['  Ci = Cz;', '2:8 There is no variable "Cz"'],
  ['  Ci = difuse(N);', '2:8 There is no function "difuse". Did you mean "diffuse"?'],
  ['  flaot a;', '2:3 There is no type "flaot". Did you mean "float"?'],
  ['  float a = P;', '2:13 The value for "a" must be a float, not a point.'],
  ['  Ci = "red" * 2;', '2:14 "*" cannot be used between a string and a float.'],
  ['  Ci = specular(N, I);', '2:8 specular() cannot take a normal, a vector. It takes (normal, vector, float).'],
  ['  Ci = sin(1, 2);', '2:8 sin() cannot take'],
  ['  uniform float a = s;', '2:17 "a" is uniform'],
  ['  float a[2]; a[2] = 1;', '2:15 The index 2 is outside an array of 2 floats.'],
  ['  float a[99999];', '2:9 The length of the array'],
  ['  float f(float x) { return f(x); } Ci = f(1);', '2:29 f() calls itself'],
  ['  float f(float x) { return y; }', '2:29 There is no variable "y"'],
  ['  break;', '2:3 This "break" is not inside a loop.'],
  ['  1 = 2;', '2:3 Only a variable'],
  ['  solar() Cl = 1;', '2:3 solar cannot be used in a surface shader.'],
  ['  Ci = color "cmyk" (1, 1, 1);', '2:14 There is no colour space'],
  ['  Ci = (1, 2);', '2:8 There are 2 values here'],
  ['  /* open', '2:3 This comment never ends.'],
  ['  string a = "open;', '2:14 This string never ends.'],
  ['  if (s > 0) {', '1:13 This "{" is never closed.'],
  ['#define F(a) a + z\n  Ci = F(1);', '3:8 There is no variable "z"'],
  ['#include "absent.h"', '2:10 The file "absent.h" cannot be found.'],
  ['#if 1', '2:2 This #if has no #endif.'],
  [`Ci = ${'('.repeat(999)}1${')'.repeat(999)};`, 'may be 200 deep at most'],
  [`${Array.from({ length: 30 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join('')}M30`, 'tokens at most'],
  [
    `float f0() { return s * t; }${Array.from({ length: 30 }, (_, i) => `float f${i + 1}() { return f${i}() + f${i}(); }`).join('')} Ci = f30();`,
    'too large',
  ],
])('a mistake is told with its line and column: %#', (body, message) => {
  expect(failure(() => compile(`surface t() {\n${body}\n}`))).toContain(message);
});

test('a loop that never ends is stopped and named, and the next shader runs', () => {
  expect(failure(() => along('\n  while (x != 4.5) x += 1;'))).toMatch(/^3:3 The surface shader "t" was stopped/);
  const trace = (_: Float32Array, count: number) => new Float32Array(4 * count);
  expect(failure(() => run('while (one > 0) Ci += trace(P, N);', { trace }))).toContain('traces more than 1024 rays');
  expect(failure(() => run('string a = "a"; while (one > 0) a = concat(a, a);'))).toContain('too much text');
  expect(run('Ci = 1;')).toEqual([1, 1, 1]);
});

test('compiled code imports nothing but its memory and one function', () => {
  const { module } = compile('surface t() { Ci = texture("a.tx") * trace(P, N) * diffuse(N); }');
  expect(WebAssembly.Module.imports(module).map(({ name }) => name)).toEqual(['ask', 'memory']);
});

test("each of Kinora's own shaders compiles, and is of the kind that it is listed under", () => {
  for (const kind of Object.keys(LIBRARY_NAMES) as (keyof typeof LIBRARY_NAMES)[])
    for (const name of libraryNames(kind)) expect(libraryProgram(name)).toMatchObject({ name, kind });
});

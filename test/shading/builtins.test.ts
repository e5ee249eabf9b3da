// Each built-in function, against its definition in section 15 of the RenderMan Interface 3.2.
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import { INTRINSICS } from '../../src/shading/builtins/intrinsics.ts';
import { preludeRoutines } from '../../src/shading/builtins/prelude.ts';
import { bound, lightOf, misfit, run, type Setting, shade, sun } from './support.ts';

const { PI, SQRT1_2, sqrt } = Math;
const tested = new Set<string>();
const note = (source: string) => {
  for (const [, name] of source.matchAll(/(\w+)\(/g)) tested.add(name);
};

type Case = readonly [source: string, wanted: number | readonly number[], tolerance?: number];

/** A source with no semicolon is an expression. */
function cases(title: string, all: readonly Case[], setting?: Setting) {
  for (const [source] of all) note(source);
  describe(title, () => {
    test.each(all)('%s', (source, wanted, tolerance) => {
      expect(
        misfit(run(source.includes(';') ? source : `Ci = ${source};`, setting), wanted, tolerance),
      ).toBeUndefined();
    });
  });
}

const OF_FLOATS: [name: string, truth: (...all: number[]) => number, ...ranges: [number, number][]][] = [
  ['radians', (x) => (x * PI) / 180, [-720, 720]],
  ['degrees', (x) => (x * 180) / PI, [-7, 7]],
  ['sin', Math.sin, [-1000, 1000]],
  ['cos', Math.cos, [-1000, 1000]],
  ['tan', Math.tan, [-1.375, 1.375]],
  ['asin', Math.asin, [-1, 1]],
  ['acos', Math.acos, [-1, 1]],
  ['atan', Math.atan, [-50, 50]],
  ['atan', (y, x) => Math.atan2(y + 0, x + 0), [-9, 9], [-9, 9]],
  ['pow', Math.pow, [0, 9], [0.25, 5]],
  ['exp', Math.exp, [-20, 20]],
  ['sqrt', sqrt, [0, 1e6]],
  ['inversesqrt', (x) => 1 / sqrt(x), [0.01, 100]],
  ['log', Math.log, [0.01, 1e6]],
  ['log', (x, base) => Math.log(x) / Math.log(base), [0.01, 100], [2, 10]],
  ['mod', (a, b) => a - b * Math.floor(a / b), [-9, 9], [1, 4]],
  ['abs', Math.abs, [-9, 9]],
  ['sign', Math.sign, [-2, 2]],
  ['min', Math.min, [-9, 9], [-9, 9]],
  ['max', Math.max, [-9, 9], [-9, 9]],
  ['floor', Math.floor, [-9, 9]],
  ['ceil', Math.ceil, [-9, 9]],
  ['round', (x) => Math.sign(x) * Math.round(Math.abs(x)), [-9, 9]],
  ['step', (edge, x) => (x < edge ? 0 : 1), [-1, 1], [-1, 1]],
];

test.each(OF_FLOATS)('%s agrees with its definition across its range', (name, truth, ...ranges) => {
  const [x, y = x] = ranges.map(([low, high]) =>
    fc.integer({ min: Math.ceil(64 * low), max: 64 * high }).map((it) => it / 64),
  );
  const points = fc.sample(fc.tuple(x, y), { numRuns: 128, seed: 1 });
  const found = shade(`surface t() { Ci = ${name}(${['xcomp(P)', 'ycomp(P)'].slice(0, ranges.length)}); }`, { points });
  const wanted = points.map((point) => truth(...point.slice(0, ranges.length)));
  expect(
    misfit(
      found.map(([red]) => red),
      wanted,
      4e-6,
    ),
  ).toBeUndefined();
});
for (const [name] of OF_FLOATS) tested.add(name);

cases('mathematics', [
  ['PI', PI],
  ['(pow(-2 * one, 3), pow(0 * one, 0), pow(0 * one, 3))', [-8, 1, 0]],
  ['(min(3, one, 2), max(one, 5, 2), sqrt(-one))', [1, 5, 0]],
  ['min(color(1, 5, 3), color(4, 2, 6))', [1, 2, 3]],
  ['clamp(point(-1, 0.5, 3), 0, one)', [0, 0.5, 1]],
  ['mix(color(0, 1, 2), color(4, 5, 10), 0.25 * one)', [1, 2, 4]],
  ['(smoothstep(1, 3, 0), smoothstep(1, 3, 1.5 * one), smoothstep(1, 3, 3))', [0, 5 / 32, 1]],
  ['(smoothstep(1, 1, 0.9), smoothstep(1, 1, one), step(1, one))', [0, 1, 1]],
  ['(spline(0, 9, 1, 2, 4, 7), spline(0.5 * one, 9, 1, 2, 4, 7), spline(1, 9, 1, 2, 4, 7))', [1, 2, 4]],
  ['spline(0.5 * one, 0, 1, 4, 9)', (-0 + 9 * 1 + 9 * 4 - 9) / 16],
  ['spline("b-spline", 0 * one, 6, 12, 24, 99)', (6 + 4 * 12 + 24) / 6],
  ['spline("bezier", 0.75 * one, 0, 0, 0, 8, 16, 32, 64)', (8 + 3 * 16 + 3 * 32 + 64) / 8],
  ['spline("hermite", 0.5 * one, 1, 4, 3, -4)', 2 + (4 + 4) / 8],
  ['spline("linear", 0.25 * one, 99, 2, 6, 7, 99)', 4],
  ['string basis = "linear"; color k[4] = {9, (0, 1, 2), (2, 3, 8), 9}; Ci = spline(basis, 0.5, k);', [1, 2, 5]],
]);

cases('derivatives, where x = 2u and y = 4v', [
  ['Du(P)', [2, 0, 0], 1e-3],
  ['Dv(P)', [0, 4, 0], 1e-3],
  ['(Du(s * s), Dv(s * t), Du(t))', [0.5, 0.25, 0], 1e-2],
  ['Dv(color(t, 2 * t, s))', [1, 2, 0], 1e-3],
  ['Deriv(3 * xcomp(P), s)', 6, 1e-3],
  ['(du * length(dPdu), dv * length(dPdv), sqrt(area(P))) * 100', 1, 0.03],
  ['normalize(calculatenormal(P))', [0, 0, -1], 1e-4],
  ['normalize(calculatenormal(P + N * xcomp(P)))', [-SQRT1_2, 0, -SQRT1_2], 1e-3],
  ['(filterstep(0.5, xcomp(P)), filterstep(0.52, xcomp(P)), filterstep(0.5025, xcomp(P)))', [0.5, 0, 0.25], 0.02],
  ['(filterstep(1, 0, 4 * one), filterstep(0.505, xcomp(P), "width", 2), 0)', [0.75, 0.25, 0], 0.02],
]);

const SHADER = mat.multiply(mat.translation([1, 0, 0]), mat.scaling([2, 1, 1]));
cases(
  'geometry',
  [
    ['(xcomp(P), ycomp(P), zcomp(P))', [0.5, 1, 5]],
    ['point p = 0; setxcomp(p, 1); setycomp(p, 2); setzcomp(p, 3); Ci = p;', [1, 2, 3]],
    ['(length(vector(3, 4, 12) * one), distance(P, P + (3, 0, 4)), depth(P))', [13, 5, 0.4]],
    ['normalize(vector(3, 0, 4) * one)', [0.6, 0, 0.8]],
    ['normalize(vector 0 * one)', 0],
    [
      'point a = 0, b = (2, 0, 0); Ci = (ptlined(a, b, (1, 3, 0)), ptlined(a, b, (5, 4, 0)), ptlined(a, b, (-1, 0, 0)));',
      [3, 5, 1],
    ],
    ['rotate(point(2, 0, 7), PI / 2 * one, point(1, 0, 0), point(1, 0, 3))', [1, 1, 7]],
    ['faceforward(vector(1, 2, 3), I)', [1, 2, 3]],
    ['faceforward(vector(1, 2, 3), I, I)', [-1, -2, -3]],
    ['reflect(vector(1, -1, 0), vector(0, one, 0))', [1, 1, 0]],
    ['refract(vector(0.6, -0.8, 0), vector(0, one, 0), 0.5)', [0.3, -sqrt(0.91), 0]],
    ['refract(vector(0.8, -0.6, 0), vector(0, one, 0), 1.5)', 0],
    // Head on, glass reflects 4%. At Brewster's angle, it reflects half of ((n² - 1) / (n² + 1))².
    [
      'float r, k, b; fresnel(-N, N, 1 / 1.5, r, k); fresnel(vector(1.5, 0, 1), N, 1 / 1.5, b, k); Ci = (r, b, k);',
      [0.04, 0.0739645, 0.9260355],
    ],
    [
      'float r, k; vector R, T; fresnel(vector(0.6, 0, 0.8), N, 0.5, r, k, R, T); Ci = (R[2], T[0], r + k);',
      [-0.8, 0.3, 1],
    ],
    ['transform("shader", P)', [-0.25, 1, 5]],
    ['transform("shader", "world", point(1, 1, 1))', [3, 1, 1]],
    ['vtransform("shader", vector(1, 1, 1))', [0.5, 1, 1]],
    ['ntransform("shader", normal(1, 1, 1))', [2, 1, 1]],
    ['point "shader" (1, 2, 3) + vector "shader" (1, 0, 0) + normal "shader" (1, 0, 0)', [5.5, 2, 3]],
    ['string space = "shader"; Ci = transform(space, P); space = "camera"; Ci += transform(space, P);', [0.25, 2, 10]],
    ['transform("NDC", point(1, 0.5, 5)) * (1, 1, 0)', [1, 0, 0]],
    ['transform("raster", point(0, -0.5, 10)) * (1, 1, 0)', [100, 75, 0]],
    ['transform("screen", point(-1, 0.25, 5)) * (1, 1, 0)', [-2, 0.5, 0]],
    ['transform("raster", "current", transform("raster", P))', [0.5, 1, 5], 1e-5],
    ['transform(matrix "shader" 1, P)', [-0.25, 1, 5]],
    ['transform("shader", translate(matrix 1, vector(0, 1, 0)), point 0)', [1, 1, 0]],
    ['ntransform(scale(matrix 1, point(2, 4, one)), normal 1)', [0.5, 0.25, 1]],
    ['vtransform(rotate(matrix 1, PI / 2 * one, vector(0, 0, 2)), vector(1, 0, 0))', [0, 1, 0]],
    ['transform(scale(translate(matrix 1, vector(1, 0, 0)), point 2), point(1, 1, 1))', [3, 2, 2]],
    ['determinant(matrix(2, 0, 1, 3, 1, 1, 0, 2, 0, 3, 1, one, 4, 1, 2, 0))', -31 - 1],
    [
      'matrix m = (2, 0, 1, 3, 1, 1, 0, 2, 0, 3, 1, one, 4, 1, 2, 0), k = m * (1 / m); Ci = (comp(k, 2, 2), comp(k, 3, 0), comp(m, 2, 1));',
      [1, 0, 3],
    ],
    ['matrix m = 1; setcomp(m, 3, one, 7); Ci = transform(m, point 0);', [0, 7, 0]],
    ['float a[5]; Ci = arraylength(a);', 5],
  ],
  { shader: { spaces: { shader: SHADER } } },
);

cases('colour', [
  ['color c = Cs; setcomp(c, one, 9); Ci = (comp(c, 0), comp(c, 1), ncomps);', [0.2, 9, 3]],
  ['ctransform("hsv", Cs)', [7 / 12, 2 / 3, 0.6]],
  ['ctransform("hsl", Cs)', [7 / 12, 0.5, 0.4]],
  ['ctransform("YIQ", color(one, 0, 0))', [0.299, 0.596, 0.211]],
  ['ctransform("xyY", color one)', [0.3127, 0.329, 1], 1e-4],
  ['ctransform("XYZ", color one)', [0.95046, 1, 1.08906], 1e-4],
  ['color "hsv" (1 / 3, 0.5, one) + color "hsl" (2 / 3, 1, 0.25)', [0.5, 1, 1]],
  ...['hsv', 'hsl', 'xyz', 'xyY', 'YIQ'].map(
    (it): Case => [`ctransform("${it}", "rgb", ctransform("${it}", Cs))`, [0.2, 0.4, 0.6], 1e-5],
  ),
]);

cases('strings', [
  ['concat("a", "b", "c") == "abc"', 1],
  [
    'format("%f %.1f %s %c|%03d", one, 2.25 + 0.1, "x", color(1, 2, 3), 7) == "1.000000 2.3 x 1.000000 2.000000 3.000000|007"',
    1,
  ],
  ['(match("^a.c$", "abc"), match("b+[0-9]*z", "abbz"), match("^b", "abc"))', [1, 1, 0]],
  ['match("a*a*a*a*a*a*a*a*a*a*a*a*b|c$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa")', 0],
]);

test('printf writes its first lines to standard error', () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  shade('surface t() { printf("x is %.2f\\n", xcomp(P)); }', { points: Array.from({ length: 99 }, (_, i) => [i, 0]) });
  expect(printed.mock.calls.slice(0, 2)).toEqual([['x is 0.00'], ['x is 1.00']]);
  expect(printed).toHaveBeenCalledTimes(16);
  printed.mockRestore();
});
note('printf( noise( pnoise( cellnoise( random(');

describe('noise', () => {
  const points = Array.from({ length: 128 }, (_, i) => [i * 1.618 - 99, i * 0.414]);
  const over = (body: string) => shade(`surface t() { float x = xcomp(P), y = ycomp(P); ${body} }`, { points });
  const reds = (expression: string) => over(`Ci = float ${expression};`).map(([red]) => red);
  const mean = (all: number[]) => all.reduce((sum, it) => sum + it) / all.length;

  test.each(['x', 'x, y', 'P + 0.3', 'P + 0.3, x + y'])('of %s is smooth, from 0 to 1, and 0.5 on average', (place) => {
    const values = reds(`noise(${place})`);
    expect(Math.min(...values)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...values)).toBeLessThanOrEqual(1);
    expect(mean(values)).toBeCloseTo(0.5, 1);
    expect(sqrt(mean(values.map((it) => (it - 0.5) ** 2)))).toBeGreaterThan(0.08);
    expect(misfit(reds(`noise(0.001 + ${place})`), values, 0.005)).toBeUndefined();
  });

  test('is 0.5 at whole coordinates, and differs by channel', () => {
    expect(misfit(reds('noise(floor(P))'), 0.5)).toBeUndefined();
    expect(over('Ci = noise(P + 0.3);').every(([r, g, b]) => r !== g && g !== b)).toBe(true);
    expect(over('Ci = Cs * noise(P + 0.3) / Cs;').every(([r, g]) => Math.abs(r - g) < 1e-6)).toBe(true);
  });

  test.each([
    ['x, 3', 'x + 3, 3'],
    ['x, y, 3, 5', 'x - 6, y + 5, 3, 5'],
    ['P, point(2, 3, 4)', 'P + (2, -3, 8), point(2, 3, 4)'],
    ['P, y, point 2, 7', 'P + 2, y + 7, point 2, 7'],
  ])('pnoise(%s) repeats', (here, there) => {
    expect(misfit(reds(`pnoise(${there})`), reds(`pnoise(${here})`), 1e-4)).toBeUndefined();
    expect(new Set(reds(`pnoise(${here})`)).size).toBeGreaterThan(100);
  });

  test('cellnoise is constant in a cell, and random differs at each call; both are even from 0 to 1', () => {
    expect(reds('cellnoise(floor(P) + 0.9)')).toEqual(reds('cellnoise(P)'));
    for (const call of ['cellnoise(x, i)', 'cellnoise(P, i)', 'random()']) {
      const shares = over(
        `float i, r; for (i = 0; i < 100; i += 1) { r = ${call}; Ci += (r < 0.1, r > 0.5, r < 0 || r >= 1) / 100; }`,
      );
      expect(
        misfit(
          [0, 1, 2].map((k) => mean(shares.map((it) => it[k]))),
          [0.1, 0.5, 0],
          0.015,
        ),
      ).toBeUndefined();
    }
  });
});

const TILTED = [0.6, 0, -0.8] as const;
cases(
  'light',
  [
    ['ambient()', [0.1, 0.2, 0.3]],
    ['diffuse(N)', [0.8, 0.4, 0]],
    ['specular(N, vector(0, 0, -1), 0.5)', [1, 0.5, 0].map((it) => it * sqrt(0.9) ** 16), 1e-5],
    ['specularstd(N, vector(0, 0, -1), 0.5)', [0.9, 0.45, 0], 1e-5],
    ['specularbrdf(vector(0.6, 0, -0.8), N, vector(0, 0, -1), 1)', 0.9 ** 4, 1e-5],
    ['phong(N, vector(0, 0, -1), 3)', [0.512, 0.256, 0], 1e-5],
    ['illuminance(P) Ci += Cl;', [1, 0.5, 7]],
    ['illuminance(P, N, 0.6) Ci += Cl; illuminance(P, N, 0.7) Ci += 2 * normalize(L);', [1.2, 0, -1.6]],
    ['trace(P, N)', [0.1, 0.2, 0.3]],
    ['(raylevel(), isshadowray(), 0)', 0],
  ],
  {
    lights: [
      sun(TILTED, [1, 0.5, 0]),
      sun([0, 0, 1], [0, 0, 7]),
      { kind: 'ambient', radiance: [0.1 * PI, 0.2 * PI, 0.3 * PI] },
    ],
  },
);

cases(
  'shadows',
  [
    ['shadow("map", P)', 0.75],
    ['visibility(P, E) + transmission(P, E)', 0.5],
    ['diffuse(N)', [0.75, 0.25, 1]],
  ],
  {
    lights: [
      lightOf(
        'light l() { solar(vector(0, 0, 1), 0) { float dark = shadow("map", Ps, "blur", 1); Cl = (dark, 1 - dark, 1); } }',
        {},
        true,
      ),
    ],
    visibility: () => new Float32Array(128).fill(0.25),
  },
);

// The top row is red and green, and the bottom row blue and a see-through grey.
const picture = {
  width: 2,
  height: 2,
  pixels: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 51, 51, 51, 102),
};
cases(
  'maps',
  [
    ['texture("a.tx")', [1, 0, 0]],
    ['texture("a.tx", 0.75, 0.25) + texture("a.tx", 1.25, -0.25)', [0, 1, 1]],
    ['texture("a.tx", 0.5, 0.25)', [0.5, 0.5, 0]],
    [
      '(texture("a.tx"[3], 0.75, 0.75), float texture("a.tx", 0.75, 0.75), texture("a.tx"[4], s, t, "fill", 7))',
      [0.4, 0.2, 7],
    ],
    ['texture("a.tx", 0, 0, 1, 0, 1, 1, 0, 1)', 0.3, 0.005],
    ['texture("a.tx", 0.25, 0.25, "blur", 1)', 0.3, 0.005],
    ['texture("a.tx", 900 * s, 900 * t)', 0.3, 0.005],
    ['texture("absent.tx")', 0],
    ['environment("a.tx", vector(0, 1, 1)) + 2 * environment("a.tx", vector(0, 1, -1))', [1, 0, 2]],
    ['environment("a.tx", vector(0, -1, 1))', [0, 1, 0]],
    ['bump("a.tx", N, dPdu, dPdv)', 0],
    [
      'float size[2], k; Ci = (textureinfo("a.tx", "resolution", size), size[1], textureinfo("b.tx", "channels", k));',
      [1, 2, 0],
    ],
  ],
  { shader: { textures: new Map([['a.tx', picture]]) } },
);

cases(
  'messages',
  [
    ['float x = 5; Ci = (surface("one", x), x, surface("other", x));', [1, 1, 0]],
    ['color c = 5; float found = surface("one", c); Ci = c + found;', 5],
    ['float x; displacement("hump", x); Ci = x;', 2.5],
    ['float a, b, c; atmosphere("k", a); incident("k", b); opposite("k", c); Ci = (a, b, c);', [1, 2, 3]],
    ['illuminance(P) { color c = 0; lightsource("glow", c); Ci += c; }', [0.5, 1, 5]],
    [
      'illuminance("uv", P) Ci += (1, 0, 0); illuminance("-uv", P) Ci += (0, 1, 0); illuminance("x", P) Ci += 9;',
      [1, 1, 0],
    ],
    ['(comp(diffuse(N), 0), comp(specular(N, N, 1), 0), 0)', [1, 3, 0]],
    [
      'float sides, rate; string name; attribute("Sides", sides); attribute("ShadingRate", rate); attribute("identifier:name", name); Ci = (sides, rate, name == "ball");',
      [2, 1, 1],
    ],
    [
      'float format[3], clipping[2]; option("Format", format); option("Clipping", clipping); Ci = (format[0], format[1], clipping[1]);',
      [200, 100, 11],
    ],
    [
      'string name, type; rendererinfo("renderer", name); rayinfo("type", type); Ci = name == "Kinora" && type == "camera";',
      1,
    ],
    ['(shadername() == "test", shadername("atmosphere") == "air", shadername("nothing") == "")', 1],
  ],
  {
    variables: { 'displacement:hump': Float32Array.of(1, 3, 5) },
    programs: Object.fromEntries(
      ['atmosphere', 'exterior', 'interior'].map((it, i) => [it, bound(`volume air(float k = ${i + 1}) {}`)]),
    ),
    lights: [
      sun([0, 0, -1]),
      lightOf(`light l(string __category = "a, uv"; output varying color glow = 0; output float __nondiffuse = 1) {
        float k; surface("one", k); glow = color Ps; solar(vector(0, 0, 1), 0) Cl = 2 * k; }`),
    ],
  },
);

test('every built-in function has been tried above', () => {
  const all = [...INTRINSICS.keys(), ...preludeRoutines().keys()].filter((name) => !name.startsWith('__'));
  expect(all.filter((name) => !tested.has(name))).toEqual([]);
});

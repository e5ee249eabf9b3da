import { load } from 'kinora/node';
import { expect, it } from 'vitest';
import type { TraceOptions } from '../../src/render/trace/tracer.ts';
import type { Frame } from '../../src/scene/frame.ts';
import { folderWith } from '../support/folder.ts';
import { difference, pixelAt } from '../support/pictures.ts';
import { mean, trace, tracer } from './tracing.ts';

const world = (surface: string) => `Format 48 48 1
  Projection "perspective" "fov" 40
  Translate 0 0 5
  WorldBegin
  LightSource "ambientlight" 1 "intensity" 0.2
  LightSource "shadowdistant" 2 "from" [1 2 -2] "to" [0 0 0] "shadowname" "map"
  Color [0 1 0]
  Surface "constant"
  Polygon "P" [-90 -90 -9  90 -90 -9  90 -9 -9  -90 -9 -9]
  Color [0.9 0.4 0.2]
  Surface "matte"
  Polygon "P" [-9 -1 -3  9 -1 -3  9 -1 9  -9 -1 9]
  Surface "${surface}"
  Sphere 1 -1 1 360
  WorldEnd`;

const FILES = {
  'own.sl': `surface own(float Ka = 1, Kd = 0.5, Ks = 0.5, roughness = 0.1) {
    normal Nf = faceforward(normalize(N), I);
    Ci = Cs * (Ka * ambient() + Kd * diffuse(Nf)) + Ks * specular(Nf, -normalize(I), roughness);
  }`,
  'looking.sl': 'surface looking() { Ci = trace(P, vector "world" (0, -1, -0.01)); }',
  'hall.sl':
    'surface hall() { float i; Ci = 0.1; for (i = 0; i < 8; i += 1) Ci += 0.1 * trace(P, I) + 0.02 * trace(P, -I); }',
  'poison.sl': 'surface poison() { Ci = (s - s) / (t - t) + sqrt(-1 - s); }',
  'black.sl': 'surface black() { Ci = 0 * s * t; }',
  'endless.sl': 'surface endless() { float i = 0; while (i >= 0) i += s; Ci = i; }',
  ...Object.fromEntries(
    ['plastic', 'own', 'looking', 'hall', 'poison', 'endless', 'black', 'matte', 'glass'].map((name) => [
      `${name}.rib`,
      world(name),
    ]),
  ),
};
const frameOf = async (name: string) => (await load(folderWith(FILES).path(`${name}.rib`))).at(0);

it('shades plastic from source as the built-in one, with indirect light or none', async () => {
  const [builtIn, compiled] = [await frameOf('plastic'), await frameOf('own')];
  expect(compiled.views[0].shading).toBeDefined();
  const apart = (bounces: number) =>
    difference(trace(builtIn, { bounces, samples: 16 }).pixels, trace(compiled, { bounces, samples: 16 }).pixels);
  expect(apart(0).most).toBeLessThanOrEqual(1);
  expect(apart(2).mean).toBeLessThan(0.3);
});

it.each(['own', 'glass'])('gives the same pixels of %s in any tile, though the batches differ', async (name) => {
  const frame = await frameOf(name);
  const whole = trace(frame, { samples: 8 }).pixels;
  expect(tracer.drawRgba([frame], { samples: 8, rows: [30, 41] })).toEqual(whole.subarray(4 * 48 * 30, 4 * 48 * 41));
});

it('answers trace() with what is there, and ends a hall of mirrors', async () => {
  const [red, green] = pixelAt(trace(await frameOf('looking'), { samples: 1, bounces: 0 }), 24, 31);
  expect(red / green).toBeCloseTo(0.9 / 0.4, 0);
  expect(pixelAt(trace(await frameOf('hall'), { samples: 1, size: [6, 6] }), 3, 3)[0]).toBeGreaterThan(0);
});

it("keeps a shader's NaN to its own pixels", async () => {
  const [poisoned, plain] = [
    trace(await frameOf('poison'), { samples: 8 }),
    trace(await frameOf('black'), { samples: 8 }),
  ];
  expect(difference(poisoned.pixels, plain.pixels).most).toBe(0);
});

it('names a shader that never ends, and then draws again', async () => {
  const frame = await frameOf('endless');
  expect(() => trace(frame, { samples: 1 })).toThrow(/endless/);
  expect(pixelAt(trace(await frameOf('matte'), { samples: 1 }), 24, 24)[0]).toBeGreaterThan(0);
});

/** A camera at the origin that looks along Z at a square two units wide. Light is written as it is. */
async function flatWorld(body: string, files: Record<string, string> = {}) {
  const text = `Format 16 16 1 Projection "orthographic" Exposure 1 2.2 WorldBegin ${body} WorldEnd`;
  return (await load(folderWith({ ...files, 'flat.rib': text }).path('flat.rib'))).at(0);
}
const wallAt = (z: number, reach = 50) =>
  `Polygon "P" [${[-1, 1].flatMap((y) => [-y * reach, y * reach, z, y * reach, y * reach, z]).join(' ')}]`;
const SUN = 'Attribute "light" "shadows" "on" LightSource "distantlight" 1';
/** The mean light over some columns. */
function lightIn(frame: Frame, columns: number[], options: TraceOptions, channel = 0) {
  const { pixels } = trace(frame, { denoise: false, ...options });
  const rows = Array.from({ length: 16 }, (_, y) => y);
  return mean(rows.flatMap((y) => columns.map((x) => (pixels[4 * (16 * y + x) + channel] / 255) ** 2.2)));
}

it.each(['matte', 'own'])("casts a shader's opacity on %s as a coloured shadow, and tells it so", async (name) => {
  const own = 'surface own() { Ci = diffuse(faceforward(normalize(N), I)); }';
  const gel = 'surface gel() { Oi = isshadowray() == 0 ? 1 : xcomp(P) < 0 ? color(0, 0.5, 1) : 1; }';
  const frame = await flatWorld(`${SUN} Surface "${name}" ${wallAt(1)} Surface "gel" ${wallAt(-1)}`, {
    'gel.sl': gel,
    'own.sl': own,
  });
  const [left, right] = [2, 13].map((x) => [0, 1, 2].map((k) => lightIn(frame, [x], { samples: 1, bounces: 0 }, k)));
  for (const [k, wanted] of [1, 0.5, 0].entries()) expect(left[k]).toBeCloseTo(wanted, 1);
  expect(right).toEqual([0, 0, 0]);
});

it('counts the levels of rays, and leaves out those that are too faint to see', async () => {
  const files = {
    'level.sl': 'surface level() { Ci = raylevel() < 3 ? trace(P, -I) : raylevel() / 4; }',
    'fork.sl': 'surface fork() { Ci = 0.1 + 0.5 * trace(P, -I) + 0.02 * trace(P, -I); }',
  };
  const between = async (name: string) =>
    lightIn(await flatWorld(`Surface "${name}" ${wallAt(1)} ${wallAt(-1)}`, files), [8], { samples: 1, bounces: 0 });
  expect(await between('level')).toBeCloseTo(0.75, 2);
  expect(Math.abs((await between('fork')) - 0.1 / (1 - 0.52))).toBeLessThan(0.01);
});

it('shadows the light in a volume', async () => {
  const beam = 'volume beam() { Ci = 0; illuminance(P - vector(0, 0, 1)) Ci += 0.5 * Cl; }';
  const roof = 'Polygon "P" [0 3 -9  9 3 -9  9 3 9  0 3 9]';
  const world = `${SUN} "from" [0 1 0] "to" [0 0 0] Surface "matte" ${roof} Atmosphere "beam" ${wallAt(2)}`;
  const frame = await flatWorld(world, { 'beam.sl': beam });
  expect(lightIn(frame, [2], { samples: 1, bounces: 0 })).toBeCloseTo(0.5, 1);
  expect(lightIn(frame, [13], { samples: 1, bounces: 0 })).toBe(0);
});

it.each(['matte', 'own'])('%s takes bounced light by Kd, even from a wall that casts no shadow', async (name) => {
  const own = 'surface own(float Ka = 1, Kd = 1) { Ci = Cs * (Ka * ambient() + Kd * diffuse(faceforward(N, I))); }';
  const glow = `Attribute "render" "casts_shadows" "none" Surface "constant" Color [0.8 0.8 0.8] ${wallAt(-0.1)}`;
  const frame = await flatWorld(`Surface "${name}" "Ka" 0 "Kd" 0.5 ${wallAt(0.1)} ${glow}`, { 'own.sl': own });
  expect(lightIn(frame, [7, 8], { samples: 4, bounces: 1 })).toBeCloseTo(0.4, 2);
});

it('denoises the soft shadows that fall on a shader as it does those on a built-in surface', async () => {
  const own = 'surface own() { Ci = Cs * diffuse(faceforward(N, I)); }';
  const edge = 'Polygon "P" [0 -50 -20  50 -50 -20  50 50 -20  0 50 -20]';
  const [builtIn, compiled] = await Promise.all(
    ['matte', 'own'].map(async (name) => {
      const frame = await flatWorld(`${SUN} Surface "matte" ${edge} Surface "${name}" ${wallAt(1)}`, { 'own.sl': own });
      return trace(frame, { samples: 4, bounces: 1 }).pixels;
    }),
  );
  expect(new Set(builtIn).size).toBeGreaterThan(12);
  expect(difference(builtIn, compiled).most).toBeLessThanOrEqual(1);
});

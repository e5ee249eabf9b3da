import { load } from 'kinora/node';
import { expect, it } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { difference, pixelAt } from '../support/pictures.ts';
import { trace, tracer } from './tracing.ts';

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
    ['plastic', 'own', 'looking', 'hall', 'poison', 'endless', 'black', 'matte'].map((name) => [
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

it('gives the same pixels in any tile, though the batches differ', async () => {
  const frame = await frameOf('own');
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

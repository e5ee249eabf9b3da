// Shaders from files to pixels: RIB, TypeScript, STORYBOARD and the command line.
import { load, render } from 'kinora/node';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import type { Mesh } from '../../src/geometry/geometry.ts';
import * as mat from '../../src/math/mat4.ts';
import { open, pictureOf, ribFile, world } from '../rib/support.ts';
import { folderWith } from '../support/folder.ts';
import { difference, pixelAt } from '../support/pictures.ts';

const PLASTIC = `surface mine(float Ka = 1, Kd = .5, Ks = .5, roughness = .1; color specularcolor = 1) {
  normal Nf = faceforward(normalize(N), I);
  Oi = Os;
  Ci = Os * (Cs * (Ka * ambient() + Kd * diffuse(Nf)) + specularcolor * Ks * specular(Nf, -normalize(I), roughness));
}`;
const SQUARE = 'Patch "bilinear" "P" [-1 -1 0 1 -1 0 -1 1 0 1 1 0]';
const BALL = 'Sphere 1 -1 1 360';

const drawn = (text: string, files: Record<string, string | Uint8Array>, options = {}) =>
  pictureOf(ribFile(text, files), options);
/** The colours at some points of a `world`, given in its own units. */
async function colors(
  body: string,
  files: Record<string, string | Uint8Array>,
  places = [[0.025, 0.025]],
  options = {},
) {
  const picture = await drawn(world(body), files, options);
  return places.map(([x, y]) => pixelAt(picture, Math.floor(40 + 20 * x), Math.floor(40 - 20 * y)).slice(0, 3));
}

const stillLife = (surface: string, lights = ['pointlight', 'spotlight', 'distantlight'], atmosphere = '') => `
  Format 320 200 1 Projection "perspective" "fov" 35 Scale 2 2 2 Translate 0 0 7 Rotate -25 1 0 0 WorldBegin ${atmosphere}
  LightSource "ambientlight" 1 "intensity" 0.1
  LightSource "${lights[0]}" 2 "from" [3 2 -3] "intensity" 40 "lightcolor" [1 .8 .6]
  LightSource "${lights[1]}" 3 "from" [-2 4 -1] "to" [-1 0 0] "intensity" 50 "coneangle" 0.5
  Attribute "light" "shadows" "on" LightSource "${lights[2]}" 4 "from" [-1 2 -1] "to" [0 0 0] "intensity" 0.5
  Surface "${surface}" "roughness" 0.08 "specularcolor" [1 1 .5]
  Color [.3 .5 .9] Polygon "P" [-9 -1 -9 9 -1 -9 9 -1 9 -9 -1 9]
  Color [.9 .2 .1] ${BALL} Translate -2.2 0 0 Illuminate 2 0 Scale -1 1 1 Torus .7 .25 0 360 270
  WorldEnd`;

describe('beside the built-in shaders', () => {
  test.each(['standard', 'draft'])('plastic in the shading language is within 1 of 255, in %s', async (quality) => {
    const [wanted, found] = [
      await drawn(stillLife('plastic'), {}, { quality }),
      await drawn(stillLife('mine'), { 'mine.sl': PLASTIC }, { quality }),
    ];
    expect(new Set(wanted.pixels).size).toBeGreaterThan(200);
    expect(difference(found.pixels, wanted.pixels).most).toBeLessThanOrEqual(1);
  });

  test('lights and fog in the shading language give the same picture', async () => {
    const head = '(float intensity = 1, coneangle = 0; color lightcolor = 1; point from = 0, to = 0)';
    const files = {
      'p.sl': `light p${head} { illuminate(from) Cl = intensity * lightcolor / L.L; }`,
      'd.sl': `light d${head} { solar(to - from, 0) Cl = intensity * lightcolor; }`,
      's.sl': `light s${head} { vector A = normalize(to - from); illuminate(from, A, coneangle) { float c = L.A / length(L);
        Cl = intensity * lightcolor * c * c / L.L * smoothstep(cos(coneangle), cos(coneangle - radians(5)), c); } }`,
      'mist.sl':
        'volume mist(float distance = 1; color background = 0) { Ci = mix(Ci, background, 1 - exp(-length(I) / distance)); }',
    };
    const air = (name: string) => `Atmosphere "${name}" "distance" 40 "background" [.5 .5 .6]`;
    const wanted = await drawn(stillLife('plastic', undefined, air('fog')), {});
    const { most, mean } = difference(
      (await drawn(stillLife('plastic', ['p', 's', 'd'], air('mist')), files)).pixels,
      wanted.pixels,
    );
    expect(most).toBeLessThanOrEqual(6);
    expect(mean).toBeLessThan(0.1);
  });
});

describe('in a RIB file', () => {
  test('source and headers are found on the search path, however they were saved', async () => {
    const files = {
      'my shaders/Tint.SL':
        '\ufeff#include "Common.h"\r\n#include "../inc/more.h"\r\nsurface tint(color c = 0) { Ci = c * HALF; }\r\n',
      'my shaders/common.h': '#define HALF \\\r\n FIFTH * 2.5',
      'inc/more.h': '#define FIFTH 0.2',
    };
    const body = `Option "searchpath" "shader" ["@:.\\\\my shaders:&"] Surface "tint.slo" "color c" [0.4 0.8 1.2] ${SQUARE}`;
    expect(await colors(body, files)).toEqual([[51, 102, 153]]);
  });

  test('a file beside it replaces a standard shader', async () => {
    expect(await colors(`Surface "matte" ${SQUARE}`, { 'matte.sl': 'surface matte() { Ci = (0, 1, 0); }' })).toEqual([
      [0, 255, 0],
    ]);
  });

  test.each([
    ['shader', [0.2, 0, 0]],
    ['object', [0.1, 0, 0]],
    ['world', [0.4, 0, 0]],
    ['mine', [0.4, 0.6, 0]],
    ['camera', [0.4, 0, 10]],
  ])('"%s" space is where the file put it', async (space, wanted) => {
    const body = `TransformBegin Translate 0 -0.6 0 CoordinateSystem "mine" TransformEnd
      Translate 0.2 0 0 Surface "where" "string space" "${space}" Scale 2 2 2 ${SQUARE}`;
    const [found] = await colors(
      body,
      { 'where.sl': 'surface where(string space = "") { Ci = transform(space, P) / (1, 1, 20); }' },
      [[0.425, -0.025]],
    );
    const offset = space === 'object' ? 0.0125 : 0.025;
    const exact = [wanted[0] + offset, Math.max(0, wanted[1] - offset), wanted[2] / 20];
    for (const [k, it] of exact.entries()) expect(Math.abs(found[k] - 255 * it)).toBeLessThanOrEqual(1);
  });

  test.each([
    [`${SQUARE} "st" [0 0 .5 0 0 .5 .5 .5]`, '(u, s, t)', [0.7625, 0.38125, 0.13125]],
    [`${SQUARE} "varying float heat" [0 1 0 1] "uniform float k" 0.2`, '(heat, k, v)', [0.7625, 0.2, 0.2625]],
    [
      'Polygon "P" [-1 -1 0 1 -1 0 1 1 0 -1 1 0] "vertex float heat" [0 0 1 1]',
      '(heat, s, -t)',
      [0.2625, 0.525, 0.475],
    ],
    ['Rotate 90 1 0 0 Cylinder 1 -1 1 360', '(v, length(dPdu) / 10, length(dPdv) / 10)', [0.7375, 0.6283, 0.2]],
    [BALL, 'normalize(N) * (1, -1, -1)', [0.525, 0.475, 0.706]],
    [`ReverseOrientation ${BALL}`, 'normalize(N) * (-1, 1, 1)', [0.525, 0.475, 0.706]],
    [`Scale 1 -1 1 ${BALL}`, 'normalize(N) * (1, -1, -1)', [0.525, 0.475, 0.706]],
  ])('%s gives %s', async (shape, value, wanted) => {
    const files = {
      'show.sl': `surface show(varying float heat = 0; float k = 0) { Ci = color ${value}; }`.replace(
        'color normalize',
        'normalize',
      ),
    };
    const [found] = await colors(`Surface "show" ${shape}`, files, [[0.525, -0.475]]);
    for (const [k, it] of wanted.entries()) expect(Math.abs(found[k] - 255 * it)).toBeLessThanOrEqual(4);
  });

  test('a texture has its top at t = 0, and opacity lets what is behind show', async () => {
    const raw = { width: 1, height: 4, channels: 4 } as const;
    const png = await sharp(Uint8Array.of(255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 255, 51, 0, 0, 255, 51), { raw })
      .png()
      .toBuffer();
    const files = {
      'a.png': png,
      'decal.sl': 'surface decal(string map = "") { Oi = float texture(map[3]); Ci = Oi * texture(map); }',
    };
    const body = `Surface "decal" "string map" "a.tx" ${SQUARE} Translate 0 0 1 Surface "constant" Color [0 1 0] ${SQUARE}`;
    const [low, high] = await colors(body, files, [
      [0, -0.5],
      [0, 0.5],
    ]);
    expect(difference([...low, ...high], [255, 0, 0, 0, 204, 51]).most).toBeLessThanOrEqual(1);
  });

  test("a shader can put a texture's name together", async () => {
    const create = { width: 2, height: 2, channels: 3, background: '#00ff00' } as const;
    const files = {
      'leaf_03.png': await sharp({ create }).png().toBuffer(),
      'numbered.sl': `surface numbered(string stem = ""; float number = 0) {
        Ci = texture(concat(stem, format("_%02d", number), ".tx"));
      }`,
    };
    const body = `Surface "numbered" "string stem" "leaf" "float number" 3 ${SQUARE}`;
    expect(await colors(body, files)).toEqual([[0, 255, 0]]);
  });

  test('an imager sees every pixel, with its place and its coverage', async () => {
    const files = {
      'ramp.sl': 'imager ramp() { Ci += (1 - alpha) * color(xcomp(P) / 80, ycomp(P) / 80, 0); alpha = 1; }',
    };
    const picture = await drawn(world(`Surface "constant" Color [0 0 1] ${SQUARE}`, 'Imager "ramp"'), files);
    expect([pixelAt(picture, 40, 40), pixelAt(picture, 79, 3), pixelAt(picture, 7, 71)]).toEqual([
      [0, 0, 255, 255],
      [253, 11, 0, 255],
      [24, 228, 0, 255],
    ]);
  });

  test('NaN blackens only its own pixels, and a vertex that is sent there stays put', async () => {
    const files = {
      'bad.sl': 'surface bad() { Ci = s < 0.5 ? log(-1 - s) : 1; }',
      'worse.sl': 'displacement worse() { P += t < 0.5 ? log(-1 - t) : 0; N = calculatenormal(P); }',
    };
    const places = [
      [-0.025, -0.5],
      [0.025, -0.5],
      [0.025, 0.5],
    ];
    expect(await colors(`Surface "bad" Displacement "worse" ${SQUARE}`, files, places)).toEqual([
      [0, 0, 0],
      [255, 255, 255],
      [255, 255, 255],
    ]);
  });

  test('what does not fit a shader is warned of', async () => {
    const files = { 'mine.sl': PLASTIC, 'lost.sl': 'displacement lost() {\n  P = transform("wrold", P); }' };
    const { warnings } = await open(
      world(`Surface "mine" "float Kdd" 1 "Ks" [1 2] Displacement "lost" ${BALL}`),
      files,
    );
    expect(warnings.map(({ message, remedy }) => `${message} ${remedy}`)).toEqual([
      expect.stringMatching(/no parameter "Kdd".*Did you mean "Kd"/),
      expect.stringMatching(/takes a float for "Ks"/),
      expect.stringMatching(/no coordinate system "wrold"/),
    ]);
    expect(warnings[2].location).toMatchObject({ line: 2, column: 7 });
    await expect(open(world(`Displacement "mine" ${BALL}`), files)).rejects.toThrow('is a surface shader');
  });

  test('a shader can include only headers', async () => {
    const files = { 'notes.txt': 'private', 'nosy.sl': '#include "notes.txt"\nsurface nosy() {}' };
    await expect(open(world(`Surface "nosy" ${BALL}`), files)).rejects.toThrow('"notes.txt" cannot be found');
  });

  test('the pixels are the same for any number of workers', async () => {
    const text = stillLife('speckle').replace('Color [.9', 'Displacement "waterbump" Color [.9');
    const files = {
      'speckle.sl':
        'surface speckle(float roughness = 0; color specularcolor = 0) { Ci = color random() * diffuse(faceforward(normalize(N), I)); }',
    };
    expect(difference((await drawn(text, files, { workers: 2 })).pixels, (await drawn(text, files)).pixels).most).toBe(
      0,
    );
  });

  test('they are written out again in their own spaces', async () => {
    const body = `LightSource "ambientlight" 1 "intensity" 0.3 TransformBegin Translate 0.5 0 -3 LightSource "uberlight" 2 "width" 0.2 TransformEnd
      Rotate 30 0 1 0 Surface "wood" "ringscale" 4 Scale 2 2 2 ShadingRate 2 Displacement "dented" "Km" 3 Scale 0.7 0.7 0.7 ${BALL}`;
    const [file, copy] = [ribFile(world(body, 'Imager "vignette"')), folderWith().path('copy.rib')];
    await render(file, copy, { at: 0 });
    const [wanted, found] = [await pictureOf(file), await pictureOf(copy)];
    expect(new Set(wanted.pixels).size).toBeGreaterThan(80);
    expect(difference(found.pixels, wanted.pixels).mean).toBeLessThan(0.05);
  });

  test('the ray tracer runs them too, and follows their rays', async () => {
    const files = { 'mirror.sl': 'surface mirror() { Ci = 0.5 * trace(P, reflect(normalize(I), normalize(N))); }' };
    const body = `AttributeBegin Surface "constant" Color [0 0.8 0] Translate 4 0 0 Sphere 1.5 -1.5 1.5 360 AttributeEnd
      Surface "mirror" Rotate -45 0 1 0 ${SQUARE}`;
    const [found] = await colors(body, files, undefined, { quality: 'final' });
    expect(difference(found, [0, 102, 0]).most).toBeLessThanOrEqual(2);
  });
});

const SWELL = 'displacement swell(float by = 0) { P += normalize(N) * by * (1 + time); N = calculatenormal(P); }';
const highest = ({ geometry, matrix }: { geometry: unknown; matrix: readonly number[] }) =>
  (geometry as Mesh).positions.filter((_, i) => i % 3 === 1).reduce((most, y) => Math.max(most, y * matrix[5]), 0);

describe('in other films', () => {
  test('parameters are signals, and colours go through sRGB', async () => {
    const folder = folderWith({
      'swell.sl': SWELL,
      'flat.sl': 'surface flat(color tint = 0) { Ci = tint; }',
      'film.ts': `import { box, film, shader, variable } from 'kinora';
        export default film({ size: [64, 64] }, async (stage) => {
          const by = variable(0);
          stage.add(box({ size: [1, 2, 3] }).shader(await shader('flat.sl', { tint: 'tomato' }), await shader('swell.sl', { by })));
          stage.play(by.to(0.1, { lasts: 2, ease: 'linear' }));
        });`,
    });
    const take = await load(folder.path('film.ts'));
    for (const t of [0, 2, 1]) expect(highest(take.at(t).views[0].items[0])).toBeCloseTo(1 + 0.05 * t * (1 + t), 4);
    expect(pixelAt(await pictureOf(folder.path('film.ts')), 32, 32)).toEqual([255, 99, 71, 255]);
  });

  test("a script animates a shader's parameters as labels, and is told of one that is misspelt", async () => {
    const script = (
      label: string,
    ) => `VAR BOX b; SHADER s;\nAT 0: s set file "swell.sl" ${label} 0; b set size 2 shaders [s];
      AT 1: s set by 0.1 LASTS 2 ease "linear";`;
    const folder = folderWith({ 'swell.sl': SWELL, 'good.story': script('By'), 'bad.story': script('bye') });
    const take = await load(folder.path('good.story'), { size: [64, 64] });
    expect(highest(take.at(2).views[0].items[0])).toBeCloseTo(1.15, 4);
    await expect(load(folder.path('bad.story'))).rejects.toMatchObject({
      remedy: 'Did you mean "by"?',
      location: { line: 2 },
    });
  });

  test('a pattern holds still as a morph ends, though its target is turned', async () => {
    const folder = folderWith({
      'film.ts': `import { box, film, shader } from 'kinora';
        import { morph } from 'kinora/morph';
        export default film({ size: [64, 64] }, async (stage) => {
          stage.add(morph(box(), box({ size: 2 }).rotate([1, 0, 0], 1), (t) => t).shader(await shader('wood')).move([3, 0, 0]));
        });`,
    });
    const take = await load(folder.path('film.ts'));
    for (const t of [0, 0.5, 1]) {
      const [{ matrix, material }] = take.at(t).views[0].items;
      const space = mat.multiply(matrix, material.programs?.surface?.spaces?.shader ?? mat.IDENTITY);
      expect(difference(space, mat.translation([3, 0, 0])).most).toBeLessThan(1e-9);
    }
  });

  test('kinora check finds a mistake through a RIB file, and a loop that never ends', async () => {
    const folder = folderWith({
      'scene.rib': world(`Surface "typo" ${BALL}`),
      'typo.sl': 'surface typo() {\n  Ci = Cs * difuse(N);\n}',
      'stuck.sl': 'surface stuck() {\n  float i;\n  for (i = 0; i < 1; i -= 1) Ci += s;\n}',
    });
    const [typo, stuck] = await Promise.all([folder.kinora('check scene.rib'), folder.kinora('check stuck.sl')]);
    expect([typo.status, stuck.status]).toEqual([1, 1]);
    expect(typo.stderr).toMatch(/^typo\.sl:2:13: error: There is no function "difuse"[\s\S]*Ci = Cs \* difuse/);
    expect(stuck.stderr).toMatch(/^stuck\.sl:3:3: error: The surface shader "stuck" was stopped/);
  });
});

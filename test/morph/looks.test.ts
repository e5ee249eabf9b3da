import { describe, expect, it } from 'vitest';
import { model } from '../../src/formats/index.ts';
import * as K from '../../src/index.ts';
import { loadMorph } from '../../src/jobs/morph/film.ts';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { openFilm } from '../../src/jobs/open-film.ts';
import { morph } from '../../src/morph/index.ts';
import { RibWriter } from '../../src/rib/write/writer.ts';
import { folderWith } from '../support/folder.ts';
import { differenceOf } from './measures.ts';
import { between, shown } from './support.ts';

const orderFor = (path) => ({
  files: [path('a.rib'), path('b.rib')],
  stretches: [
    [0, 0],
    [0, 0],
  ],
  rules: {},
  frames: 3,
  fps: 1,
});

const SHADERS = {
  'tint.sl': 'surface tint(color hue = 0) { Ci = hue; Oi = 1; }',
  'bands.sl': 'surface bands() { Ci = mod(floor(6 * v), 2); Oi = 1; }',
  'swell.sl': 'displacement swell() { P += 0.4 * normalize(N); }',
};

/** Two balls, each with its own attributes. */
function balls(from, to) {
  const ball = (attributes) => `Color 1 0.2 0.1\n${attributes}\nSphere 1 -1 1 360\n`;
  const { root } = folderWith({ ...SHADERS, 'a.rib': ball(from), 'b.rib': ball(to) });
  return shown(async () => morph(await model('a.rib'), await model('b.rib'), K.time), root);
}

describe('looks do not switch half way', () => {
  it.each([
    ['Surface "tint" "color hue" [1 0 0]', 'Surface "tint" "color hue" [0 0 1]'],
    ['Surface "bands"', 'Surface "tint" "color hue" [0 0 1]'],
    ['Surface "plastic" Displacement "swell"', 'Surface "plastic"'],
  ])(
    '%s to %s',
    async (from, to) => {
      const { picture } = await balls(from, to);
      const step = (a, b) => differenceOf(picture(a), picture(b));
      expect(step(0, 1)).toBeGreaterThan(5);
      expect(step(0.499, 0.501)).toBeLessThan(0.5);
      expect(Math.max(step(0, 0.001), step(0.999, 1))).toBeLessThan(1);
    },
    60_000,
  );

  it('RIB frames go between standard surfaces as plastic', async () => {
    const scene = (surface) => `WorldBegin LightSource "distantlight" 1 Surface ${surface} Sphere 1 -1 1 360 WorldEnd`;
    const { path } = folderWith({ 'a.rib': scene('"matte" "Kd" 0.8'), 'b.rib': scene('"metal"') });
    const { take } = await openFilm((await loadMorph(orderFor(path), new NodeHost('.'))).film, {});
    const lines = [...new RibWriter().objects(take.at(1))];
    expect(lines.find((line) => line.includes('Surface'))).toMatch(/"plastic".*"Kd" \[0\.4\]/);
  });

  it('a painted surface on its way to an unlit one is as bright as a plain one', async () => {
    const points = [
      [0, 0, 0],
      [2, 0, 0],
      [0, 2, 0],
    ];
    const sheet = () =>
      K.mesh({
        points,
        faces: [[0, 1, 2]],
        uvs: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
      });
    const texture = { width: 1, height: 1, pixels: Uint8Array.of(255, 255, 255, 255) };
    const glowing = sheet().color('teal').material({ unlit: true });
    const painted = await between(sheet().color('gray').material({ texture }), glowing);
    const plain = await between(sheet().color('gray'), glowing);
    expect(painted.items(0.7)[0].geometry.colors).toBeDefined();
    expect(differenceOf(painted.picture(0.7), plain.picture(0.7))).toBeLessThan(0.05);
  });

  it('gaps open in a solid line', async () => {
    const line = () =>
      K.line([
        [0, 0, 0],
        [1, 0, 0],
      ]);
    const { items } = await between(line(), line().stroke({ dash: [6, 4] }));
    expect([0.25, 0.75].map((t) => items(t)[0].material.dash)).toEqual([
      [9, 1],
      [7, 3],
    ]);
  });
});

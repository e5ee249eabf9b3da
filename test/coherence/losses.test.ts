// An output carries what a film has, or says that it cannot.
import { WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { box, environment, film, line, shader, sphere, text, tone } from 'kinora';
import { load, render } from 'kinora/node';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/output/png.ts';
import { folderWith } from '../support/folder.ts';

const FILES = {
  'red.sl': 'surface red() { Ci = color(s, 0, 0); }',
  'sky.png': encodePng(Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255), { size: [2, 1], alpha: false }),
};
const glass = () => sphere().material({ transmission: 0.75, ior: 1.25 });
const dashed = () =>
  line([
    [0, 0, 0],
    [1, 1, 1],
  ]).stroke({ dash: 'dashed' });

async function exported(make, output, options = {}, camera = {}) {
  const folder = folderWith(FILES);
  const made = film({ duration: 0.2, fps: 10, size: [32, 32] }, async (stage) => {
    stage.camera(camera);
    stage.add(box(), await make(folder));
  });
  const { warnings } = await render(made, folder.path(output), { onWarning() {}, ...options });
  return { folder, warnings: warnings.map(({ message }) => message) };
}

test.for([
  [/pinned to the screen/, () => text('Hi').pin('top'), ['a.glb', 'a.stl'], ['a.rib', 'a.svg']],
  [/dashes/, dashed, ['a.glb', 'a.obj'], ['a.rib', 'a.svg']],
  [/shaders/, async ({ path }) => sphere().shader(await shader(path('red.sl'))), ['a.glb', 'a.obj'], ['a.rib']],
  [/glass/, glass, ['a.rib', 'a.obj'], ['a.glb']],
  [/environment/, ({ path }) => environment(path('sky.png')), ['a.glb', 'a.rib'], ['a.svg']],
  [/sound/, () => tone(), ['a.glb', 'a.rib', 'a.gif', 'a%d.png'], ['a.png', 'a.mp4']],
])('%s: a warning comes from just the outputs that leave it out', async ([what, make, losing, keeping]) => {
  for (const output of losing) {
    expect((await exported(make, output)).warnings, output).toEqual([expect.stringMatching(what)]);
  }
  for (const output of keeping) expect((await exported(make, output)).warnings, output).toEqual([]);
});

test('a way of drawing is not silently passed over', async () => {
  const { warnings } = await exported(() => sphere(), 'a.glb', { quality: 'final' });
  expect(warnings).toEqual(['--quality has no effect on a .glb file.']);
  const drawing = await exported(() => sphere(), 'a.png', { style: 'lines', shutter: 0.5 });
  expect(drawing.warnings).toEqual(['--shutter has no effect on a line drawing.']);
});

test('glass stays glass in a GLB', async () => {
  const { folder } = await exported(glass, 'a.glb');
  const document = await new WebIO().registerExtensions(ALL_EXTENSIONS).readBinary(folder.read('a.glb'));
  const [, material] = document.getRoot().listMaterials();
  expect(material.getAlpha()).toBe(1);
  expect(material.getExtension('KHR_materials_transmission').getTransmissionFactor()).toBe(0.75);
  expect(material.getExtension('KHR_materials_ior').getIOR()).toBe(1.25);
});

test('depth of field stays in a RIB file', async () => {
  const { folder } = await exported(() => sphere(), 'a.rib', {}, { at: [0, 0, 8], aperture: 0.25, focus: 6 });
  expect((await load(folder.path('a.rib'))).at(0).views[0].camera.lens).toEqual({ aperture: 0.25, focus: 6 });
});

import { gzipSync } from 'node:zlib';
import { sample } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { expandFrame } from '../../src/rib/template/expand.ts';
import { textOf } from '../../src/rib/template/lines.ts';
import { readTemplate } from '../../src/rib/template/template.ts';
import { near } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';
import { coverage, readPicture } from '../support/pictures.ts';

async function expanded(files, frame = {}, morph = async () => ['Between']) {
  const folder = folderWith(typeof files === 'string' ? { 't.rib': files } : files);
  const template = await readTemplate(new NodeHost(folder.root), 't.rib');
  return textOf(await expandFrame(template, { index: 1, count: 1, start: 1, ...frame }, morph)).trimEnd();
}

const world = (inner) => `Format 64 48 1\nProjection "perspective"\nTranslate 0 0 6\nWorldBegin\n${inner}\nWorldEnd\n`;
const named = (inner) =>
  world(`LightSource "ambientlight" 1\nAttributeBegin\nAttribute "identifier" "name" "it"\n${inner}\nAttributeEnd`);

describe('codes', () => {
  it.each([
    ['%F %R %S %T %U %V %W %X %Y', { index: 3, count: 9, start: -10 }, '003 003 -8 -40 -80 -0.5 -20 -4 -1.6'],
    ['%F', { index: 12345, count: 20000 }, '12345'],
    ['%U', { start: 36 }, '360'],
    ['%U', { start: 37 }, '10'],
    ['%U', { start: 108 }, '360'],
    ['[%K-2:2 %K0.1:0.3 %J0:7 %J0:-7]', { index: 2, count: 3 }, '[0 0.2 3 -3]'],
    ['%J0:49', { index: 2, count: 50 }, '1'],
    ['%K5:9 %J5.5:9', {}, '5 5'],
    ['%K1e-9:3e-9 %K123456.789:0', {}, '1e-9 123456.789'],
    ['-%S -%K0:1 -%F', { start: -3 }, '3 0 -001'],
    ['"a%F.tif" "100%% %04d" # 50% of %F, %Ino.rib', {}, '"a001.tif" "100% %04d" # 50% of 001, %Ino.rib'],
    ['"a \\" # b" %S', {}, '"a \\" # b" 1'],
  ])('%s', async (text, frame, expected) => expect(await expanded(text, frame)).toBe(expected));

  it('reads includes as people save them', async () => {
    const files = {
      't.rib': '\ufeffA\r\n  %IParts\\One.RIB  \r\nD',
      'parts/one.rib': 'B %S\r%Itwo\r',
      'parts/two.rib': 'C',
    };
    expect(await expanded(files)).toBe('A\nB 1\nC\nD');
  });

  it.each([
    [{ 't.rib': 'A\nRotate %Q' }, /"%Q" is not a code/, 't.rib', 2],
    [{ 't.rib': ' \n' }, /is empty/, 't.rib', 1],
    [{ 't.rib': '%K1 2' }, /first and last values/, 't.rib', 1],
    [{ 't.rib': '\n\n%Igone.rib' }, /no file "gone.rib"/, 't.rib', 3],
    [{ 't.rib': '%Ia.rib', 'a.rib': '\n%Mt.rib' }, /t.rib includes itself/, 'a.rib', 2],
    [{ 't.rib': '%Ma.rib\nColor [1 0 0]', 'a.rib': 'Disk 0 1 360' }, /No primitive follows/, 't.rib', 1],
    [{ 't.rib': '%Ma.rib\nDisk 0 1 360', 'a.rib': '' }, /holds no primitive/, 't.rib', 1],
    [{ 't.rib': '%Ma.rib\nDisk 0 1 360\nLightSource "a" 1', 'a.rib': 'Disk 0 1 9' }, /light/, 't.rib', 3],
  ])('refuses %j', async (files, message, file, line) => {
    const error = await failureOf(() => expanded(files));
    expect(error.message).toMatch(message);
    expect(error.location).toMatchObject({ file: expect.stringContaining(file), line });
  });

  it('refuses includes that multiply', async () => {
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`${i}.rib`, `%I${i + 1}.rib\n`.repeat(4)]));
    const error = await failureOf(() => expanded({ ...files, 't.rib': '%I0.rib', '30.rib': `# ${'x'.repeat(9000)}` }));
    expect(error.message).toMatch(/at most/);
  });
});

describe('%M', () => {
  const files = {
    't.rib':
      'AttributeBegin\nColor [1 0 0]\nAttributeEnd\nColor [0 1 0]\nAttributeBegin\n%Mb.rib\nDisk 0 1 360\nAttributeEnd\nCone 1 1 9',
    'b.rib': 'Translate 9 9 9\nWorldBegin\nLightSource "a" 1\nDisk 0 %S 360\nWorldEnd',
  };

  it('covers the rest of its block, with the sides as typed at both ends', async () => {
    const frames = await Promise.all([1, 2, 3].map((index) => expanded(files, { index, count: 3 })));
    const blocks = frames.map((text) => text.split('\n').slice(5).join('; '));
    expect(blocks).toEqual(['Disk 0 1 360', 'Between', 'Disk 0 3 360'].map((it) => `${it}; AttributeEnd; Cone 1 1 9`));
  });

  it('gives both sides the attributes in force', async () => {
    const text = await expanded(files, { index: 2, count: 5 }, async ({ target, amount }) => [
      `Seen ${amount} "${target.map((line) => line.text).join('; ')}"`,
    ]);
    expect(text).toContain('Seen 0.25 "WorldBegin; Color [0 1 0]; Disk 0 2 360; WorldEnd"');
  });

  it('writes frames that lie between, in shape and colour', async () => {
    const folder = folderWith({
      't.rib': named('Color [1 0 0]\nSurface "constant"\n%Mbig.rib\nSphere 1 -1 1 360'),
      'big.rib': 'Color [0 0 1]\nTranslate 2 0 0\nSphere 2 -2 2 360',
    });
    expect((await folder.kinora('rib expand 3 t')).status).toBe(0);
    const [{ objects }] = await sample(folder.path('t002.rib'));
    const radius = objects.it.bounds[1][1];
    expect(radius).toBeGreaterThan(1.35);
    expect(radius).toBeLessThan(1.55);
    expect(objects.it.bounds[1][0] - radius).toBeCloseTo(1, 1);
    expect(String(folder.read('t002.rib'))).toMatch(/Color \[(0\.\d+) 0 \1\]/);
  });
});

describe('the commands', () => {
  const files = { 'src/t.rib': named('Translate %X 0 0\nReadArchive "ball.rib"'), 'src/ball.rib': 'Sphere 1 -1 1 360' };

  it('expand into a folder, and join, with archives still in reach', async () => {
    const folder = folderWith(files);
    await folder.kinora('rib expand 3 src/t.rib -2 -o out');
    expect(folder.list('out')).toEqual(['t001.rib', 't002.rib', 't003.rib']);
    await folder.kinora('rib join out/t*.rib -o all.rib');
    const samples = await sample(folder.path('all.rib'), { at: [0, 1 / 30, 2 / 30] });
    expect(samples.map(({ objects }) => objects.it.position[0])).toEqual(near([-1, -0.5, 0]));
  });

  it('render a template, and report its faults in it', async () => {
    const folder = folderWith({ ...files, 'bad.rib': world('Sphere %S') });
    await folder.kinora('rib expand 2 src/t.rib -o f%d.png --workers 1');
    expect(coverage(await readPicture(folder.path('f1.png')))).toBeGreaterThan(0.01);
    const { status, stderr } = await folder.kinora('rib expand 2 bad.rib -o bad.gif');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^bad.rib:5:/)]);
  });

  it('write nothing after a mistake', async () => {
    const folder = folderWith({ 't.rib': world('%Mb.rib\nSphere 1 -1 1 360'), 'b.rib': '\nTorus 1' });
    const { status, stderr } = await folder.kinora('rib expand 4 t.rib -o out');
    expect([status, stderr, folder.list()]).toEqual([1, expect.stringMatching(/^b.rib:2:/), ['b.rib', 't.rib']]);
    expect((await folder.kinora('rib expand 0 t.rib')).status).toBe(2);
    expect((await folder.kinora('rib expand 1 t.rib -o t.rib')).status).toBe(2);
  });

  it("join files of any kind by their numbers, keeping each one's options to itself", async () => {
    const frame = (x) =>
      `FrameBegin 7\nWorldBegin\nAttribute "identifier" "name" "it"\nTranslate ${x} 0 0\nObjectInstance 1\nWorldEnd\nFrameEnd\n`;
    const folder = folderWith({
      'f10.rib': gzipSync(named('Translate 4 0 0\nSphere 1 -1 1 360')),
      'f2.rib': `Exposure 2 1\nObjectBegin 1\nSphere 1 -1 1 360 # kept\nObjectEnd\n${frame(2)}${frame(3)}`,
    });
    await folder.kinora('rib join f10.rib f2.rib -o all.rib');
    const samples = await sample(folder.path('all.rib'), { at: [0, 1 / 30, 2 / 30] });
    expect(samples.map(({ objects }) => objects.it.position[0])).toEqual([2, 3, 4]);
    const order = String(folder.read('all.rib')).match(/# kept|FrameBegin \d|Exposure/g);
    expect(order).toEqual(['# kept', 'FrameBegin 1', 'Exposure', 'FrameBegin 2', 'Exposure', 'FrameBegin 3']);
  });
});

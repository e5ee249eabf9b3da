import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { load } from 'kinora/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { pixelAt } from '../support/pictures.ts';
import { open, pictureOf, ribFile, world } from './support.ts';

const BALL = 'Sphere 1 -1 1 360';
const named = (name: string, body: string) =>
  `AttributeBegin Attribute "identifier" "name" "${name}" ${body} AttributeEnd`;
const rounded = (values: readonly number[]) => values.map((value) => Math.round(value * 1e6) / 1e6 + 0);

test('names nest, and stand where their first primitive does, in the coordinates of the file', async () => {
  const take = await open(
    world(named('arm', `Translate 1 2 3 ${named('hand', `Translate 1 0 0 ${BALL}`)} Scale 2 2 2 ${BALL}`)),
  );
  const { objects } = take.sample(0);
  expect(Object.keys(objects)).toEqual(['arm', 'arm/hand']);
  expect(objects['arm/hand'].position).toEqual([2, 2, 3]);
  expect(objects.arm.bounds.map(rounded)).toEqual([
    [-1, 0, 1],
    [3, 4, 5],
  ]);
});

test.each([
  ['Rotate 90 0 0 1 Translate 1 0 0', [0, 1, 0]],
  ['Translate 9 9 9 Transform [2 0 0 0 0 2 0 0 0 0 2 0 1 2 3 1] Translate 1 0 0', [3, 2, 3]],
  ['Skew 45 0 1 0 1 0 0 Translate 0 2 0', [2, 2, 0]],
  ['Translate 1 0 0 CoordinateSystem "a" Identity CoordSysTransform "a"', [1, 0, 0]],
  ['CoordSysTransform "camera"', [0, 0, -10]],
  ['TransformBegin Translate 1 0 0 TransformEnd translate 0 1 0', [0, 1, 0]],
  ['MacroBegin "m" Translate 1 0 0 MacroEnd MacroInstance "m" MacroInstance "m"', [2, 0, 0]],
  ['ObjectBegin 1 Translate 1 0 0 ObjectEnd ObjectInstance 1', [0, 0, 0]],
  ['ArchiveBegin "a" Translate 0 0 1 ArchiveEnd ReadArchive "a"', [0, 0, 1]],
  ['ReadArchive "Parts\\\\STEP.rib"', [4, 0, 0]],
  ['ReadArchive "parts\\new\\01\\back.rib"', [0, 5, 0]],
  ['Option "searchpath" "archive" "@:parts" ReadArchive "packed.rib.gz"', [4, 0, 0]],
  ['Procedural "DelayedReadArchive" ["parts/step.rib"] [0 1 0 1 0 1]', [0, 0, 0]],
])('%s leads to its place', async (moves, position) => {
  const others = {
    'parts/step.rib': 'Translate 4 0 0',
    'parts/new/01/back.rib': 'Translate 0 5 0',
    'parts/packed.rib.gz': gzipSync('ReadArchive "step.rib"'),
  };
  const take = await open(world(named('it', `${moves} ${BALL}`)), others);
  expect(rounded(take.sample(0).objects.it.position)).toEqual(position);
});

test('frames are a film, without the passes for maps, and a name is one node in all of them', async () => {
  const frame = (display: string, body: string) => `FrameBegin 1 Display ${display} ${world(body)} FrameEnd\n`;
  const take = await open(
    frame('"a.z" "zfile" "z"', named('pass', BALL)) +
      `${frame('"env.tif" "file" "rgb"', BALL)} MakeLatLongEnvironment "env.tif" "env.tx" "box" 1 1 ` +
      frame('"1.tif" "file" "rgb"', named('ball', BALL)) +
      frame('"2.tif" "file" "rgb"', `${named('ball', `Translate 1 0 0 ${BALL}`)} ${named('late', BALL)}`),
  );
  expect([take.duration, take.size]).toEqual([2 / 30, [80, 80]]);
  const [first, second] = [0, 1 / 30].map((t) => take.sample(t).objects);
  expect(Object.keys(first)).toEqual(['ball', 'late']);
  expect([first.ball.position[0], second.ball.position[0], first.late.visible, second.late.visible]).toEqual([
    0,
    1,
    false,
    true,
  ]);
});

test('numbered files are a film, whose rate can be set', async () => {
  const files = [1, 2, 10].map((n) => [`f${n}.rib`, world(named('ball', `Translate ${n} 0 0 ${BALL}`))]);
  const take = await load(join(folderWith(Object.fromEntries(files)).root, 'f%d.rib'), { params: { fps: 1 } });
  expect([0, 1, 2].map((t) => take.sample(t).objects.ball.position[0])).toEqual([1, 2, 10]);
});

test('motion blocks move and deform while the shutter is open', async () => {
  const body = `MotionBegin [0 1] Rotate 0 0 0 1 Rotate 360 0 0 1 MotionEnd Translate 1 0 0
    MotionBegin [0 1] Sphere 1 -1 1 360 Sphere 3 -3 3 360 MotionEnd`;
  const take = await open(world(named('ball', body), 'Shutter 0 0.5'));
  expect(take.sample(0.5 / 30).objects.ball.bounds.map(rounded)).toEqual([
    [-1.5, -0.5, -1.5],
    [1.5, 2.5, 1.5],
  ]);
});

test('as a node in another film it is not mirrored, and its parts can be recoloured', async () => {
  const film = `import { film } from 'kinora';
    import { rib } from 'kinora/rib';
    export default film({ size: [80, 80] }, async (stage) => {
      const scene = stage.add(await rib('scene.rib'));
      stage.camera({ at: [0, 0, 10], height: 4 });
      stage.play(scene.part('near').set({ color: 'blue' }));
    });`;
  const body = `Surface "constant" Color 0.4 0 0 Disk 0 2 360 ${named('near', 'Translate 1 0 -1 Disk 0 0.5 360')}`;
  const picture = await pictureOf(join(dirname(ribFile(world(body), { 'film.ts': film })), 'film.ts'));
  expect([20, 60].map((x) => pixelAt(picture, x, 40).slice(0, 3))).toEqual([
    [102, 0, 0],
    [0, 0, 255],
  ]);
});

test('what is not known warns once, at its line, and nothing is run or written', async () => {
  const body = `Sphre 1\nSphre 2\nSurface "velveteen" "Kd" 1\nSurface "velveteen"\nSurface "paintedplastic" "texturename" "no.tif"
    Procedural "RunProgram" ["touch ran" ""] [0 1 0 1 0 1]\nMakeTexture "a" "made.tx" "black" "black" "box" 1 1\n${BALL}`;
  const file = ribFile(world(body, 'Display "shown.tif" "file" "rgb"'));
  const { warnings } = await load(file);
  expect(warnings.map(({ location }) => location?.line)).toEqual([6, 8, 10, 11]);
  expect(warnings[0].remedy).toBe('Did you mean "Sphere"?');
  expect(readdirSync(dirname(file))).toEqual(['scene.rib']);
});

const doubling = Array.from(
  { length: 40 },
  (_, i) => `ObjectBegin ${i + 1} ObjectInstance ${i} ObjectInstance ${i} ObjectEnd`,
);

test.each([
  ['Sphere 1 -1 1', /thetamax is missing/],
  ['Sphere 1 -1 1 360 5', /more values/],
  ['Polygon "P" [0 0 0 1 0 0 1 1]', /not 3 for each point/],
  ['PointsPolygons [3] [0 1 3] "P" [0 0 0 1 0 0 1 1 0]', /index 3 is out of range/],
  ['PointsPolygons [2000000000] [0 1 2] "P" [0 0 0 1 0 0 1 1 0]', /must hold 2,000,000,000 numbers/],
  ['PatchMesh "bilinear" 1e9 "periodic" 1e9 "periodic" "P" [0 0 0]', /holds 3 numbers/],
  ['PatchMesh "bicubic" 5 "nonperiodic" 4 "nonperiodic" "P" [0 0 0]', /whole segments/],
  ['Curves "linear" [1e9] "nonperiodic" "P" [0 0 0]', /holds 3 numbers/],
  ['NuPatch 2 2 [0 1 0 1] 0 1 2 2 [0 0 1 1] 0 1 "P" []', /must not decrease/],
  ['Disk 0 1 360 "Cs" [1 0 0]', /"Cs" holds 3 numbers, but needs 12/],
  ['Blobby 1 [1001 4] [1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1] [""]', /out of range/],
  ['SubdivisionMesh "catmull-clark" [3] [0 1 2] ["hole"] [1 0] [1] [] "P" [0 0 0 1 0 0 1 1 0]', /out of range/],
  ['AttributeEnd', /no AttributeBegin/],
  ['AttributeBegin TransformBegin AttributeEnd', /TransformBegin at line 6 is still open/],
  [`MotionBegin [0 1] ${BALL} MotionEnd`, /2 times, but 1/],
  [`MotionBegin [0 1] ${BALL} Disk 0 1 360 MotionEnd`, /must be like/],
  ['ObjectInstance 4', /not been defined/],
  ['ReadArchive "absent.rib"', /no archive/],
  ['ReadArchive "./scene.rib"', /includes itself/],
  ['ArchiveBegin "a" ReadArchive "a" ArchiveEnd ReadArchive "a"', /includes itself/],
  [`ObjectBegin 0 ${BALL} ObjectEnd ${doubling.join(' ')} ObjectInstance 40`, /may repeat/],
  ['AttributeBegin '.repeat(500), /deep at most/],
])('bad request %# is refused at its line', async (body, message) => {
  await expect(open(world(body))).rejects.toMatchObject({
    message: expect.stringMatching(message),
    location: { file: expect.stringMatching(/scene\.rib$/), line: 6 },
  });
});

test('archives that double each other are refused long before they have been read', async () => {
  const archives = Array.from({ length: 40 }, (_, i) => [`${i + 1}.rib`, `ReadArchive "${i}.rib"\n`.repeat(2)]);
  await expect(open(world('ReadArchive "40.rib"'), { ...Object.fromEntries(archives), '0.rib': BALL })).rejects.toThrow(
    /may repeat/,
  );
});

test('a file that is cut short, or empty, says so', async () => {
  await expect(open(`\nWorldBegin\n${BALL}`)).rejects.toMatchObject({ message: /ends before/, location: { line: 2 } });
  await expect(open('')).rejects.toThrow(/nothing to show/);
});

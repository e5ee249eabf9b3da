import { expect, test } from 'vitest';
import type { Mesh } from '../../src/geometry/geometry.ts';
import { pixelAt } from '../support/pictures.ts';
import { measure, open, pictureOf, ribFile, world } from './support.ts';

const { PI, SQRT1_2: H, sqrt } = Math;
const near = (value: number, truth: number) => expect(Math.abs(value / truth - 1)).toBeLessThan(0.005);
const grid = (xs: number[], ys: number[]) => `"P" [${ys.flatMap((y) => xs.flatMap((x) => [x, y, 0])).join(' ')}]`;
const SQUARE = 'NuPatch 2 2 [0 0 1 1] 0 1 2 2 [0 0 1 1] 0 1 "P" [0 0 0 2 0 0 0 2 0 2 2 0]';
const weights = [1, H, 1, H, 1, H, 1, H, 1];
const weighted = (values: number[]) => values.map((value, i) => value * weights[i]).join(' ');
const CIRCLE = `TrimCurve [1] [3] [0 0 0 1 1 2 2 3 3 4 4 4] [0] [4] [9]
  [${weighted([0.75, 0.75, 0.5, 0.25, 0.25, 0.25, 0.5, 0.75, 0.75])}]
  [${weighted([0.5, 0.75, 0.75, 0.75, 0.5, 0.25, 0.25, 0.25, 0.5])}] [${weights.join(' ')}]`;
const CUBE = `[4 4 4 4 4 4] [0 2 3 1 4 5 7 6 0 1 5 4 2 6 7 3 0 4 6 2 1 3 7 5]`;
const CORNERS = '"P" [-1 -1 -1 1 -1 -1 -1 1 -1 1 1 -1 -1 -1 1 1 -1 1 -1 1 1 1 1 1]';

test.each([
  ['Sphere 1 -1 1 360', 4 * PI],
  ['Sphere [1.5 -0.5 1 270]', 0.75 * 2 * PI * 1.5 * 1.5],
  ['Cone 2 1 180', (PI * sqrt(5)) / 2],
  ['Cylinder 0.5 -1 1 -90', PI / 2],
  ['Disk 1 1.5 120', (PI * 2.25) / 3],
  ['Paraboloid 1 0 1 360', (PI / 6) * (5 ** 1.5 - 1)],
  ['Hyperboloid 1 -1 -1 1 1 1 360', 2 * PI * (sqrt(3) + Math.asinh(sqrt(2)) / sqrt(2))],
  ['Torus 1 0.25 0 180 90', (PI * PI) / 8],
  ['Polygon "P" [0 0 0 2 0 0 2 2 0 1 0.5 0 0 2 0]', 2.5],
  ['GeneralPolygon [4 3] "P" [0 0 0 0 2 0 0 2 2 0 0 2  0 .5 .5 0 1.5 .5 0 .5 1.5]', 3.5],
  [`PointsPolygons ${CUBE} ${CORNERS}`, 24],
  ['PointsGeneralPolygons [2 1] [3 3 3] [0 1 2 3 4 5 3 4 5] "P" [0 0 0 4 0 0 0 4 0 1 1 0 2 1 0 1 2 0]', 8],
  ['Patch "bilinear" "Pz" [0 1 0 1]', sqrt(2)],
  [`Patch "bicubic" ${grid([0, 1, 2, 3], [0, 0.2, 0.7, 1])}`, 3],
  [
    `Basis "b-spline" 1 "catmull-rom" 1 PatchMesh "bicubic" 6 "nonperiodic" 5 "nonperiodic" ${grid([0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4])}`,
    6,
  ],
  [
    `Basis "hermite" 2 "power" 4 Patch "bicubic" "P" [${'0 0 0 '.repeat(8)} 0 2 0 0 0 0 0 2 0 0 0 0  0 0 0 1 0 0 3 0 0 1 0 0]`,
    6,
  ],
  ['PatchMesh "bilinear" 4 "periodic" 2 "nonperiodic" "P" [0 0 0 1 0 0 1 1 0 0 1 0 0 0 1 1 0 1 1 1 1 0 1 1]', 4],
  [
    `NuPatch 3 3 [0 0 0 1 1 1] 0 1 2 2 [0 0 1 1] 0 1 "Pw" [1 0 0 1 ${H} ${H} 0 ${H} 0 1 0 1 1 0 1 1 ${H} ${H} ${H} ${H} 0 1 1 1]`,
    PI / 2,
  ],
  [`${CIRCLE} ${SQUARE}`, PI / 4],
  [`Attribute "trimcurve" "sense" "outside" ${CIRCLE} ${SQUARE}`, 4 - PI / 4],
  [
    `SubdivisionMesh "catmull-clark" ${CUBE} ["crease" "crease" "hole"] [9 1 9 1 1 0] [0 1 3 2 0 4 5 7 6  6 4 5 1 3 7 6 2 0  0] [10 10] ${CORNERS}`,
    20,
  ],
  ['Blobby 1 [1001 0] [2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1] [""]', 4 * PI],
  ['Curves "linear" [2] "nonperiodic" "P" [0 0 0 2 0 0] "width" [0.5 0.1]', 0.6],
  ['Curves "cubic" [4] "nonperiodic" "P" [0 0 0 0 .2 0 0 .9 0 0 2 0] "constantwidth" 0.25', 0.5],
])('%s has its area', async (body, area) => near((await measure(body)).area, area));

const solid = (operation: string, ...parts: string[]) => `SolidBegin "${operation}"\n${parts.join('\n')}\nSolidEnd`;
const [BALL, NEXT] = [solid('primitive', 'Sphere 1 -1 1 360'), solid('primitive', 'Translate 1 0 0 Sphere 1 -1 1 360')];
const ROD = solid('primitive', 'Cylinder 0.5 -2 2 360 Disk 2 0.5 360 Translate 0 0 -2 Disk 0 0.5 360');
const LENS = (5 * PI) / 12;

test.each([
  ['a closed cone', 'Cone 2 1 360 Disk 0 1 -360', (2 * PI) / 3],
  ['a torus', 'Torus 1 0.25 0 360 360', (PI * PI) / 8],
  ['a union', solid('union', BALL, NEXT), (8 * PI) / 3 - LENS],
  ['an intersection', solid('intersection', BALL, NEXT), LENS],
  ['a bored cube', solid('difference', solid('primitive', `PointsPolygons ${CUBE} ${CORNERS}`), ROD), 8 - PI / 2],
])('%s has its volume', async (_, body, volume) => near((await measure(body)).volume, volume));

const [LEFT, RIGHT] = ['1 0 0', '0 0 1'];
const PAIR = 'PointsPolygons [4 4] [0 1 4 3 1 2 5 4] "P" [-2 -1 0 0 -1 0 2 -1 0 -2 1 0 0 1 0 2 1 0]';
const STRIP = 'PatchMesh "bilinear" 3 "nonperiodic" 2 "nonperiodic" "P" [-2 -1 0 0 -1 0 2 -1 0 -2 1 0 0 1 0 2 1 0]';
const ACROSS = `[${`${LEFT} .5 0 .5 ${RIGHT} `.repeat(2)}]`;

test.each([
  [`${PAIR} "constant color Cs" [${LEFT}]`, 255],
  [`Declare "Cs" "uniform color" ${PAIR} "Cs" [${RIGHT} ${LEFT}]`, 0],
  [`${PAIR} "Cs" ${ACROSS}`, 190],
  [`${PAIR} "facevarying color Cs" [${LEFT} ${RIGHT} ${RIGHT} ${LEFT} ${`${RIGHT} `.repeat(4)}]`, 124],
  [`${STRIP} "uniform color Cs" [${RIGHT} ${LEFT}]`, 0],
  [`${STRIP} "varying color Cs" ${ACROSS}`, 190],
  [`${STRIP} "vertex color Cs" ${ACROSS}`, 190],
  [`Points "P" [1 0 0 -1 0 0] "Cs" [${LEFT} ${RIGHT}] "constantwidth" [0.5]`, 0],
  [`Color ${RIGHT} Polygon "P" [-2 -1 0 0 -1 0 0 1 0 -2 1 0] Color ${LEFT} Polygon "P" [0 0 0 1 0 0 1 1 0]`, 0],
])('%s colours its left half', async (body, red) => {
  const [r, g, b] = pixelAt(await pictureOf(ribFile(world(`Surface "constant" ${body}`))), 20, 40);
  expect([Math.abs(r - red) <= 1, g, Math.abs(r + b - 255) <= 2]).toEqual([true, 0, true]);
});

test('many copies of a shape are instances, and what a later frame repeats is the same geometry', async () => {
  const balls = Array.from({ length: 20 }, (_, i) => `Translate 1 0 0 Color ${i / 20} 0 0 Sphere 0.4 -1 1 360`);
  const frame = (x: number) => world(`Translate ${x} 0 0 Torus 1 .2 0 360 360 ${balls.join('\n')}`);
  const take = await open(`FrameBegin 1 ${frame(0)} FrameEnd FrameBegin 2 ${frame(1)} FrameEnd`);
  const [first, second] = [0, 1 / 30].map((t) => take.at(t).views[0].items);
  expect(first.map(({ instances }) => instances?.count)).toEqual([undefined, 20]);
  expect(second[0].geometry).toBe(first[0].geometry);
  expect((first[0].geometry as Mesh).patches).toHaveLength(1);
});

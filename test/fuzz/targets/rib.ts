import { gzipSync } from 'node:zlib';
import { ribFilm } from '../../../src/rib/film/film.ts';
import { CODE } from '../../../src/rib/syntax/binary.ts';
import { parseRib } from '../../../src/rib/syntax/parse.ts';
import type { RibValue } from '../../../src/rib/syntax/request.ts';
import { expandFrame } from '../../../src/rib/template/expand.ts';
import { FrameJoiner } from '../../../src/rib/template/join.ts';
import { readTemplate } from '../../../src/rib/template/template.ts';
import { play, type Target } from '../target.ts';

const world = (inner: string): string =>
  `Projection "perspective" "fov" 40\nTranslate 0 0 5\nWorldBegin\n${inner}\nWorldEnd\n`;
const SQUARE = '[0 0 0 1 0 0 0 1 0 1 1 0]';

const SEEDS = [
  `##RenderMan RIB\nversion 3.03\nFrameBegin 1\nFormat 64 48 1\nScreenWindow -1 1 -1 1\nCropWindow 0 1 0 1\nClipping 0.1 100
Exposure 1 2.2\nFrameAspectRatio 1.3\nDisplay "a.tif" "file" "rgba"\nDepthOfField 8 1 5\n${world('Disk 0 1 360')}FrameEnd`,
  world(`LightSource "spotlight" 1 "from" [0 2 -2] "to" [0 0 0] "coneangle" 0.5\nLightSource "ambientlight" "dim" "intensity" 0.1
Illuminate 1 1\nAtmosphere "fog" "distance" 9\nSurface "plastic" "Ks" [0.5] "roughness" 0.1\nColor [1 0 0]\nOpacity 1 1 0.5\nSphere 1 -1 1 360`),
  world('Cone 1 1 270\nCylinder 1 0 1 90\nTorus 1 0.2 0 360 360\nParaboloid 1 0 1 360\nHyperboloid 1 0 0 0 1 1 360'),
  world(`Declare "k" "varying float"\nPolygon "P" [0 0 0 1 0 0 0 1 0] "k" [1 2 3] "Cs" [1 0 0 0 1 0 0 0 1]
PointsGeneralPolygons [1] [4] [0 1 3 2] "P" ${SQUARE} "facevarying float s" [0 1 1 0]`),
  world(`Basis "catmull-rom" 1 "power" 4\nPatch "bilinear" "P" ${SQUARE} "st" [0 0 1 0 0 1 1 1]
PatchMesh "bilinear" 2 "periodic" 2 "nonperiodic" "Pz" [0 1 1 0]\nTextureCoordinates 0 0 1 0 0 1 1 1`),
  world(`TrimCurve [1] [2] [0 0 1 2 3 3] [0] [3] [4] [0 1 0 0] [0 0 1 0] [1 1 1 1]
NuPatch 2 2 [0 0 1 1] 0 1 2 2 [0 0 1 1] 0 1 "P" ${SQUARE}`),
  world(
    `SubdivisionMesh "catmull-clark" [4] [0 1 3 2] ["crease" "interpolateboundary"] [2 1 0 0] [0 1] [2] "P" ${SQUARE}`,
  ),
  world(
    `Points "P" [0 0 0 1 1 1] "width" [0.1 0.2]\nCurves "cubic" [4] "nonperiodic" "P" ${SQUARE} "constantwidth" 0.1`,
  ),
  world('Blobby 1 [1001 0] [1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1] [""]'),
  world(`ObjectBegin 1\nDisk 0 1 360\nObjectEnd\nAttributeBegin\nAttribute "identifier" "name" "a"\nRotate 30 0 1 0\nScale 1 2 1
ObjectInstance 1\nAttributeEnd\nArchiveBegin "in"\nReadArchive "part.rib"\nArchiveEnd\nReadArchive "in"`),
  `Shutter 0 1\n${world(`MotionBegin [0 1]\nTranslate 0 0 0\nTranslate 1 0 0\nMotionEnd\nSkew 30 0 1 0 1 0 0
MotionBegin [0 1]\nDisk 0 1 90\nDisk 0 2 360\nMotionEnd`)}`,
  world(
    'SolidBegin "difference"\nSolidBegin "primitive"\nSphere 1 -1 1 360\nSolidEnd\nSolidBegin "primitive"\nCone 2 0.5 360\nSolidEnd\nSolidEnd',
  ),
  `Option "searchpath" "archive" ".:&"\nCoordinateSystem "own"\nTransformBegin\nConcatTransform [1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 1]
Detail [0 1 0 1 0 1]\nDetailRange 0 0 1e30 1e30\nSides 1\nOrientation "lh"\nShadingRate 2\nCoordSysTransform "own"
Procedural "DelayedReadArchive" ["part.rib"] [0 1 0 1 0 1]\nTransformEnd`,
];
const neighbours = { 'part.rib': 'Color 0 1 0\nDisk 0 0.5 360\n' };

export const text: Target = {
  file: 'a.rib',
  seeds: SEEDS,
  neighbours,
  async read({ file, host }) {
    const film = await ribFilm(host, file);
    return () => play(film, { host });
  },
};

const float = (value: number): number[] => [...new Uint8Array(Float32Array.of(value).buffer)].reverse();
const string = (value: string): number[] =>
  value.length < 16
    ? [CODE.shortString + value.length, ...Buffer.from(value)]
    : [CODE.longString, value.length, ...Buffer.from(value)];

function encoded(value: RibValue): number[] {
  if (typeof value === 'string') return [CODE.defineString, 1, ...string(value), CODE.definedString, 1];
  if (typeof value === 'number')
    return value === (value & 127) ? [CODE.fixedPoint, value] : [CODE.float, ...float(value)];
  if (value instanceof Float64Array) return [CODE.floats, value.length, ...[...value].flatMap(float)];
  return [...Buffer.from('['), ...value.flatMap(string), ...Buffer.from(']')];
}

function inBinary(seed: string): Uint8Array {
  const requests = [...parseRib(seed)];
  return Uint8Array.from(
    requests.flatMap(({ name, values }, i) => [
      CODE.defineRequest,
      i,
      ...string(name),
      CODE.request,
      i,
      ...values.flatMap(encoded),
    ]),
  );
}

/** Level 0 gives the same bytes with any zlib; the tenth names the system that packed them. */
const packed = (seed: string): Uint8Array => gzipSync(seed, { level: 0 }).fill(3, 9, 10);

export const binary: Target = { ...text, seeds: [...SEEDS.map(inBinary), packed(SEEDS[2])] };

export const template: Target = {
  file: 'a.rib',
  seeds: [
    `Display "f%F.tif" "file" "rgb" # 50% done\n${world('Rotate -%U 0 1 0\nSphere %K0.5:2 -%V %J1:9 360\n%Ipart.rib')}`,
    world('AttributeBegin\nColor 1 %X %Y\n%Mpart\nSphere 1 -1 1 %T\n%M"scene.rib"\nCone 1 %W 360\nAttributeEnd'),
    `Declare "k" "float"\nFrameBegin %R\n${world('Surface "a%%\\"%04d" "k" %S\nObjectBegin 1\nDisk 0 1 90\nObjectEnd\n%Mscene\nObjectInstance 1')}FrameEnd`,
  ],
  neighbours: { ...neighbours, 'scene.rib': world('LightSource "ambientlight" 1\nCone %K1:2 1 360') },
  usedOneIn: 1,
  async read({ file, host }) {
    const read = await readTemplate(host, file);
    return async () => {
      const lines = await expandFrame(read, { index: 2, count: 3, start: 1 }, async () => ['Disk 0 1 360']);
      new FrameJoiner().add(lines, file);
    };
  },
};

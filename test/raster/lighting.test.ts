import { describe, expect, test } from 'vitest';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import type { Camera, Image, Item, Light } from '../../src/scene/frame.ts';
import { Projection } from '../../src/scene/projection.ts';
import { difference, pixelAt } from '../support/pictures.ts';
import {
  at,
  CLEAR,
  cameraAt,
  channel,
  draw,
  floor,
  frameOf,
  fromBytes,
  lit,
  placed,
  plain,
  rectangle,
  SIZE,
  SPHERE,
  toByte,
  WHITE,
} from './frames.ts';

const sun = (from: Vec3, shadows = false): Light => ({
  kind: 'sun',
  direction: vec.normalize(from),
  radiance: [2, 2, 2],
  shadows,
});
const WALL = rectangle(0, 0, 160, 128);

/** glTF's BRDF for a non-metal, from its specification, times the cosine of the light. */
function reflected(albedo: number, roughness: number, normal: Vec3, light: Vec3, view: Vec3): number {
  const half = vec.normalize(vec.add(light, view));
  const [nl, nv, nh] = [light, view, half].map((way) => Math.max(0, vec.dot(normal, way)));
  const a2 = roughness ** 4;
  const distribution = a2 / (Math.PI * (nh * nh * (a2 - 1) + 1) ** 2);
  const visibility = 0.5 / (nl * Math.sqrt(a2 + (1 - a2) * nv * nv) + nv * Math.sqrt(a2 + (1 - a2) * nl * nl));
  const fresnel = 0.04 + 0.96 * (1 - vec.dot(view, half)) ** 5;
  return nl * (((1 - fresnel) * albedo) / Math.PI + fresnel * distribution * visibility);
}

function worstError(picture: Image, expected: (x: number, y: number) => number | undefined): number {
  let worst = 0;
  for (let y = 0.5; y < SIZE[1]; y++) {
    for (let x = 0.5; x < SIZE[0]; x++) {
      const linear = expected(x, y);
      if (linear !== undefined) worst = Math.max(worst, Math.abs(at(picture, x, y)[0] - toByte(linear)));
    }
  }
  return worst;
}

describe('lighting', () => {
  const GREY: Vec3 = [0.5, 0.5, 0.5];

  test('unlit colours come back exactly', () => {
    const strips = Array.from({ length: 128 }, (_, y) =>
      plain(rectangle(0, y, 160, y + 1), fromBytes(y, y + 128, 255 - y)),
    );
    const picture = draw(frameOf(strips));
    for (let y = 0; y < 128; y++) expect(at(picture, 70, y)).toEqual([y, y + 128, 255 - y, 255]);
  });

  test.each([0.25, 0.6])('every pixel of a wall under a lamp is as the formula says, at roughness %d', (roughness) => {
    const position: Vec3 = [50, 70, 60];
    const lights: Light[] = [{ kind: 'lamp', position, radiance: [6000, 6000, 6000], shadows: false }];
    const picture = draw(frameOf([lit(WALL, { color: GREY, roughness })], { lights }));
    const error = worstError(picture, (x, y) => {
      const way = vec.sub(position, [x, y, 0]);
      return (6000 / vec.dot(way, way)) * reflected(0.5, roughness, vec.Z, vec.normalize(way), vec.Z);
    });
    expect(error).toBeLessThan(1.5);
  });

  test.each([1, -1])('so is a squashed sphere under the sun, mirrored by %d', (mirror) => {
    const matrix = mat.compose({ position: [80, 64, 0], scale: [70 * mirror, 50, 30] });
    const ball = lit({ kind: 'solid', shape: 'sphere', steps: [128, 64] }, { color: GREY, roughness: 0.7 }, { matrix });
    const picture = draw(frameOf([ball], { lights: [sun([1, 1, 3])] }));
    const error = worstError(picture, (x, y) => {
      const [u, v] = [(x - 80) / 70, (y - 64) / 50];
      if (u * u + v * v > 0.8) return undefined;
      const normal = vec.normalize([u / 70, v / 50, Math.sqrt(1 - u * u - v * v) / 30]);
      return 2 * reflected(0.5, 0.7, normal, vec.normalize([1, 1, 3]), vec.Z);
    });
    expect(error).toBeLessThan(2);
  });

  test('the back of a surface is lit like its front', () => {
    const [front, back] = [WALL, rectangle(160, 0, 0, 128)].map((wall) =>
      draw(frameOf([lit(wall)], { lights: [sun([1, 0, 1])] })),
    );
    expect(at(front, 9, 9)[0]).toBeGreaterThan(150);
    expect(difference(front.pixels, back.pixels).most).toBe(0);
  });

  test.each([0, 1])('white things, with metalness %d, vanish in even light', (metalness) => {
    const lights: Light[] = [{ kind: 'ambient', radiance: vec.scale(GREY, Math.PI) }];
    const picture = draw(frameOf([lit(SPHERE, { metalness }, placed([80, 64, 0], 60))], { lights }));
    expect(worstError(picture, (x, y) => (Math.hypot(x - 80, y - 64) < 58 ? 0.5 : undefined))).toBeLessThan(1);
  });

  test("a spot's light ends at its cone", () => {
    const cone = { direction: [0, 0, -1], angle: Math.atan(0.4), penumbra: 0 } as const;
    const spot: Light = { kind: 'spot', position: [80, 64, 100], radiance: [3e4, 3e4, 3e4], shadows: false, ...cone };
    const bright = channel(draw(frameOf([lit(WALL)], { lights: [spot] })), 0).filter((value) => value > 0);
    expect(bright.length / (Math.PI * 40 ** 2)).toBeCloseTo(1, 2);
  });

  test('colours of vertices are blended in linear light and in perspective', () => {
    const camera = cameraAt([0, 1, 3]);
    const colors = Float32Array.from([0, 0, 1, 1].flatMap((value) => [value, value, value]));
    const picture = draw(frameOf([plain({ ...floor(1), colors }, WHITE)], { camera }));
    const [x, y] = new Projection(camera, SIZE).project([0, 0, 0]);
    const middle = (pixelAt(picture, x, y - 1)[0] + pixelAt(picture, x, y)[0]) / 2;
    expect(Math.abs(middle - toByte(0.5))).toBeLessThan(1.5);
  });
});

describe('textures', () => {
  const uvs = Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1);
  const imageOf = (side: number, texel: (x: number, y: number) => number[]): Image => ({
    width: side,
    height: side,
    pixels: Uint8Array.from(
      Array.from({ length: side * side }, (_, i) => texel(i % side, Math.floor(i / side))).flat(),
    ),
  });

  test('one drawn texel for pixel is itself, alpha too', () => {
    const texture = imageOf(100, (x, y) => [(x * 37) % 256, (y * 91) % 256, x ^ y, 255 - 5 * (x % 3)]);
    const picture = draw(frameOf([plain(rectangle(0, 28, 100, 128, 0, { uvs }), WHITE, { texture })], {}, CLEAR));
    const drawn = Array.from({ length: 1e4 }, (_, i) => pixelAt(picture, i % 100, Math.floor(i / 100))).flat();
    expect(difference(drawn, texture.pixels).most).toBeLessThanOrEqual(1);
  });

  test('a fine check seen from afar is the grey of half the light', () => {
    const texture = imageOf(256, (x, y) => [...Array(3).fill(255 * ((x + y) % 2)), 255]);
    const picture = draw(frameOf([plain(rectangle(0, 0, 37, 23, 0, { uvs }), WHITE, { texture })]));
    expect(worstError(picture, (x, y) => (x < 37 && y < 23 ? 0.5 : 0))).toBeLessThan(1);
  });
});

describe('shadows', () => {
  const ball = lit(SPHERE, {}, placed([0, 2, 0], 1));
  const above = cameraAt([0, 9, 7]);
  const lightsOf = (shadows: boolean): Record<string, Light> => {
    const lamp = { position: [-3, 6, 1], radiance: [90, 90, 90], shadows } as const;
    const cone = { direction: vec.normalize([3, -5, -1]), angle: 1.2, penumbra: 0.1 };
    return { sun: sun([-3, 6, 1], shadows), lamp: { kind: 'lamp', ...lamp }, spot: { kind: 'spot', ...lamp, ...cone } };
  };
  const seen = (items: Item[], light: Light, camera: Camera = above, more = {}) =>
    draw(frameOf(items, { camera, lights: [light] }, more));
  const pixelOf = (picture: Image, point: Vec3, camera = above) => {
    const [x, y] = new Projection(camera, SIZE).project(point);
    return pixelAt(picture, Math.floor(x), Math.floor(y));
  };
  /** How far a ray passes from the ball's centre. */
  const miss = (from: Vec3, way: Vec3) => vec.length(vec.reject(vec.sub([0, 2, 0], from), vec.normalize(way)));

  const cameras = {
    perspective: above,
    orthographic: { ...above, projection: 'orthographic', shift: [0.5, 0.3] },
  } as const;
  const cases = ['sun', 'lamp', 'spot'].flatMap(
    (kind) =>
      [
        [kind, 6, 'perspective'],
        [kind, 1e5, 'perspective'],
        [kind, 1e5, 'orthographic'],
      ] as const,
  );
  test.each(cases)('of a %s on a floor of %d, in %s, fall where rays say', (kind, size, projection) => {
    const camera = cameras[projection];
    // The sunken ball makes the floor a caster too.
    const items = [lit(floor(size)), ball, lit(SPHERE, {}, placed([0, -5, 0], 1))];
    const [shadowed, open] = [true, false].map((shadows) => seen(items, lightsOf(shadows)[kind], camera));
    const toEye = (point: Vec3) =>
      projection === 'perspective' ? vec.sub([0, 9, 7], point) : vec.normalize([0, 9, 7]);
    let dark = 0;
    for (let i = 0; i < 3600; i++) {
      const point: Vec3 = [(i % 60) / 10 - 2.5, 0, Math.floor(i / 60) / 10 - 3.5];
      const distance = miss(point, kind === 'sun' ? [-3, 6, 1] : vec.sub([-3, 6, 1], point));
      if (Math.abs(distance - 1) < 0.2 || miss(point, toEye(point)) < 1.3) continue;
      const expected = distance < 1 ? 0 : pixelOf(open, point, camera)[0];
      expect(Math.abs(pixelOf(shadowed, point, camera)[0] - expected)).toBeLessThanOrEqual(2);
      dark += Number(distance < 1);
    }
    expect(dark).toBeGreaterThan(50);
  });

  test.each(['sun', 'lamp'])('of a %s leave no acne on a convex thing', (kind) => {
    const camera = cameraAt([1, 3, 3], [0, 2, 0]);
    const [shadowed, open] = [true, false].map((shadows) => seen([ball], lightsOf(shadows)[kind], camera));
    const errors = channel(shadowed, 0).map((value, i) =>
      open.pixels[4 * i] > 90 ? Math.abs(value - open.pixels[4 * i]) : 0,
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(3);
  });

  test('of small spheres are those of their triangles', () => {
    const matrices = Float64Array.from([-2, 0, 2].flatMap((x) => [0.4, 0, 0, 0, 0.4, 0, 0, 0, 0.4, x, 1, 0]));
    const solid = { kind: 'solid', shape: 'sphere', steps: [24, 12] } as const;
    const [round, faceted] = [solid, { ...meshOfSolid(solid, 1) }].map((shape) =>
      seen([lit(floor(9)), lit(shape, {}, { instances: { count: 3, matrices } })], lightsOf(true).sun),
    );
    expect(pixelOf(round, [0.5, 0, -1 / 6])[0]).toBe(0);
    expect(difference(round.pixels, faceted.pixels).mean).toBeLessThan(0.05);
  });

  test('of a far sphere are as round as those of a near one', () => {
    const [near, far] = [12, 1e4].map((height) =>
      seen([lit(floor(9)), lit(SPHERE, {}, placed([0, height, 0], 3))], sun(vec.Y, true)),
    );
    expect(difference(near.pixels, far.pixels).mean).toBeLessThan(0.2);
  });

  test('start at the foot of a wall', () => {
    const camera = cameraAt([0, 5, 5]);
    const picture = seen([lit(floor(9)), lit(rectangle(-2, 0, 2, 1))], sun([0, 1, -1], true), camera);
    expect(pixelOf(picture, [0, 0, 0.15], camera)[0]).toBe(0);
  });

  test('stay as they are while another caster moves', () => {
    const withOther = (x: number) =>
      seen([lit(floor(99)), ball, lit(SPHERE, {}, placed([x, 1, 30], 1))], lightsOf(true).sun);
    expect(difference(withOther(40).pixels, withOther(-57.3).pixels).most).toBeLessThanOrEqual(1);
  });

  test('are caught by an invisible plane, and are lighter from what is see-through', () => {
    const alphaUnder = (opacity: number) => {
      const catcher = lit(floor(99), { shadowOnly: true, opacity: 0.6 });
      const picture = seen(
        [catcher, { ...ball, material: { ...ball.material, opacity } }],
        sun([0, 1, 0], true),
        above,
        CLEAR,
      );
      expect(pixelOf(picture, [3, 0, 0])).toEqual([0, 0, 0, 0]);
      return pixelOf(picture, [0, 0, 0.3]);
    };
    expect(alphaUnder(1)).toEqual([0, 0, 0, 153]);
    // Light goes through both of its sides.
    expect(alphaUnder(1 / 3)).toEqual([0, 0, 0, Math.round(153 * (1 - (2 / 3) ** 2))]);
  });
});

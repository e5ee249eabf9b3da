// Among many things that overlap, rays take short cuts. Each must find what a test of every thing in turn does.
import { Matrix4, Ray, Sphere, Vector3 } from 'three';
import { expect, it } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import { axisAngle } from '../../src/math/quat.ts';
import { random } from '../../src/math/random.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import type { Light } from '../../src/scene/frame.ts';
import { cameraAt, frameOf, lit, rectangle, SIZE, SPHERE, WHITE } from '../raster/frames.ts';
import { MATTE, measure, tracer } from './tracing.ts';

const BALL = new Sphere(new Vector3(), 1);
const around = (next: () => number, reach: number): Vec3 =>
  vec.scale([next() - 0.5, next() - 0.5, next() - 0.5], 2 * reach);

/** Balls, every third of which is squashed and then skewed. */
function crowd(count: number, radius: number, place: () => Vec3, next: () => number): mat.Mat4[] {
  return Array.from({ length: count }, (_, i) => {
    const ball = mat.compose({ position: place(), scale: [radius, radius, radius] });
    if (i % 3) return ball;
    const squashed = mat.compose({ rotation: axisAngle(vec.normalize(around(next, 1)), i), scale: [1, 0.4, 0.8] });
    return mat.multiply(ball, mat.multiply(mat.compose({ scale: [1.3, 0.7, 1] }), squashed));
  });
}

function nearestAmong(matrices: readonly mat.Mat4[]): (from: Vec3, direction: Vec3) => number {
  const maps = matrices.map((matrix) => new Matrix4().fromArray(matrix)).map((map) => [map, map.clone().invert()]);
  const [own, met] = [new Ray(), new Vector3()];
  return (from, direction) => {
    const ray = new Ray(new Vector3(...from), new Vector3(...direction));
    let nearest = Infinity;
    for (const [map, inverse] of maps) {
      if (own.copy(ray).applyMatrix4(inverse).intersectSphere(BALL, met))
        nearest = Math.min(nearest, met.applyMatrix4(map).distanceTo(ray.origin));
    }
    return nearest;
  };
}

const ballsOf = (matrices: readonly mat.Mat4[]) => matrices.map((matrix) => lit(SPHERE, {}, { matrix }));

it('meets the nearest of a heap, by lone rays and by bundles', () => {
  const next = random(3);
  const matrices = crowd(600, 0.3, () => around(next, 0.5), next);
  const lone = Array.from({ length: 400 }, () => [around(next, 1), vec.normalize(around(next, 1))]);
  const fanned = Array.from({ length: 800 }, (_, i): Vec3[] => [
    [0.1, 0.2, 5],
    vec.normalize([(i % 80) / 200 - 0.2, i / 2000 - 0.2, -1]),
  ]);
  const rays = [...lone, ...fanned];
  const found = tracer.cast(frameOf(ballsOf(matrices), { camera: cameraAt([1, 2, 5]) }), rays.flat(2));
  const nearest = nearestAmong(matrices);
  const wanted = rays.map(([from, direction]) => nearest(from, direction));
  expect(wanted.filter(Number.isFinite).length).toBeGreaterThan(500);
  expect(wanted.filter((distance, i) => distance !== found[i] && !(Math.abs(distance - found[i]) < 1e-3))).toEqual([]);
});

it.each([100, 500])("casts each of %d balls' shadows from a sun with no size, as they move", (count) => {
  const next = random(count);
  const [width, height] = SIZE;
  const from = vec.normalize([2, 0, 1]);
  const sun: Light = { kind: 'sun', direction: from, radiance: WHITE, shadows: true, size: 0 };
  for (let frame = 0; frame < 2; frame++) {
    // They are out of the picture, and some are behind the wall, from where they cast nothing on it.
    const place = (): Vec3 => vec.add([width * next(), height * next(), 0], vec.scale(from, next() < 0.8 ? 200 : -200));
    const matrices = crowd(count, 3, place, next);
    const items = [lit(rectangle(0, 0, width, height), MATTE), ...ballsOf(matrices)];
    const { at } = measure(frameOf(items, { lights: [sun] }), { bounces: 0, samples: 1 });
    const nearest = nearestAmong(matrices);
    const pixels = Array.from({ length: 1500 }, () => [Math.floor(width * next()), Math.floor(height * next())]);
    const isShaded = pixels.map(([x, y]) => nearest([x + 0.5, y + 0.5, 0], from) < Infinity);
    expect(isShaded.filter(Boolean).length).toBeGreaterThan(100);
    expect(pixels.filter(([x, y], i) => isShaded[i] !== (at(x, y) === 0))).toEqual([]);
  }
});

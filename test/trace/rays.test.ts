import fc from 'fast-check';
import { Ray, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as mat from '../../src/math/mat4.ts';
import { axisAngle } from '../../src/math/quat.ts';
import { random } from '../../src/math/random.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import type { Item } from '../../src/scene/frame.ts';
import { cameraAt, frameOf, lit, mesh, placed, plain, SPHERE, WHITE } from '../raster/frames.ts';
import { tracer } from './tracing.ts';

const seenFrom = (items: Item[], eye: Vec3 = [1, 2, 5]) => frameOf(items, { camera: cameraAt(eye) });
const points = (next: () => number, count: number, reach: number): Vec3[] =>
  Array.from({ length: count }, () => [reach * (next() - 0.5), reach * (next() - 0.5), reach * (next() - 0.5)]);

it("meets the same triangles as three.js's test of each in turn", () => {
  const property = fc.property(
    fc.nat(),
    fc.integer({ min: 1, max: 120 }),
    fc.integer({ min: 1, max: 9 }),
    (seed, count, copies) => {
      const next = random(seed);
      const corners = points(next, count, 2).flatMap((middle) =>
        points(next, 3, 1).map((offset) => vec.add(middle, offset)),
      );
      const soup = mesh(corners, [...corners.keys()]);
      const matrices = points(next, copies, 3).map((position) =>
        mat.compose({
          position,
          rotation: axisAngle(vec.normalize(position), 6 * next()),
          scale: [0.3 + next(), -1, 1],
        }),
      );
      const rays = points(next, 20, 8).map((origin) => [origin, vec.normalize(vec.sub(points(next, 1, 2)[0], origin))]);
      const found = tracer.cast(seenFrom(matrices.map((matrix) => lit(soup, {}, { matrix }))), rays.flat(2));
      const placedCorners = matrices.flatMap((matrix) =>
        corners.map((corner) => new Vector3(...mat.transformPoint(matrix, corner))),
      );
      for (const [index, [origin, direction]] of rays.entries()) {
        const ray = new Ray(new Vector3(...origin), new Vector3(...direction));
        let nearest = Infinity;
        for (let at = 0; at < placedCorners.length; at += 3) {
          const met = ray.intersectTriangle(
            placedCorners[at],
            placedCorners[at + 1],
            placedCorners[at + 2],
            false,
            new Vector3(),
          );
          nearest = Math.min(nearest, met?.distanceTo(ray.origin) ?? Infinity);
        }
        expect(found[index]).toBeCloseTo(nearest, 3);
      }
    },
  );
  fc.assert(property, { seed: 11, numRuns: 40 });
});

it('lets no ray out of a closed mesh, even through its corners and edges', () => {
  const ball = meshOfSolid({ kind: 'solid', shape: 'sphere', steps: [37, 23] }, 1);
  const corner = (index: number) => vec.read(ball.positions, ball.indices[index]);
  const targets = [...ball.indices.keys()].flatMap((i) => [
    corner(i),
    vec.scale(vec.add(corner(i), corner(i - (i % 3) + ((i + 1) % 3))), 0.5),
  ]);
  for (const origin of [vec.ZERO, ...points(random(3), 5, 1)]) {
    const rays = targets.flatMap((target) => [...origin, ...vec.normalize(vec.sub(target, origin))]);
    expect(tracer.cast(seenFrom([lit(ball)], [0, 0, 4]), rays).filter((distance) => !(distance < 2))).toHaveLength(0);
  }
});

it.each([1e-10, 1, 1e11])('meets an exact sphere of radius %d', (radius) => {
  const frame = seenFrom([lit(SPHERE, {}, placed([0, 0, 0], radius))], [0, 0, 5 * radius]);
  const [outside, inside, past] = tracer.cast(
    frame,
    [
      [0.6, 0, 900],
      [0, 0, 0],
      [1.001, 0, 4],
    ].flatMap((from) => [...from.map((part) => part * radius), 0, 0, -1]),
  );
  expect([outside / radius, inside / radius, past]).toEqual([expect.closeTo(899.2, 3), expect.closeTo(1, 5), Infinity]);
});

it('builds a tree over things that all lie in one place, or whose sizes double', () => {
  const nested = Array.from({ length: 600 }, (_, i) =>
    plain(SPHERE, WHITE, {}, placed([0, 0, 0], i < 300 ? 1 : 1.1 ** (i - 299))),
  );
  expect(tracer.cast(seenFrom(nested), [0, 0, 0, 1, 0, 0])[0]).toBeCloseTo(1, 4);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Geometry } from '../../src/geometry/geometry.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import type { Light } from '../../src/scene/frame.ts';
import { difference } from '../support/pictures.ts';
import { cameraAt, frameOf, lines, lit, mesh, outline, points, rasteriser } from './frames.ts';

const number = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: -300, max: 300 }).map((value) => value / 100) },
  fc.constantFrom(0, 0, 1e-20, -1e-7, 4, 1e5, -1e12, 1e30),
);
const point = fc.tuple(number, number, number) as fc.Arbitrary<Vec3>;
const somePoints = fc.array(point, { minLength: 4, maxLength: 4 });
const uvs = Float32Array.of(0, 0, 1e9, 0, 1, -7, 0, 1);

const geometry: fc.Arbitrary<Geometry> = fc.oneof(
  somePoints.map((corners) => mesh(corners, [0, 1, 2, 0, 2, 3, 1, 1, 3], { uvs })),
  somePoints.map((corners) => lines(...corners, [Number.NaN, 0, 0], corners[0], corners[0])),
  somePoints.map((corners) => points(...corners, [Number.NaN, 0, 0])),
  somePoints.map((corners) => outline(corners.flat())),
  fc
    .constantFrom('sphere', 'cylinder', 'cone', 'torus')
    .map((shape) => ({ kind: 'solid', shape, tube: 0.3, steps: [9, 5] }) as const),
);
const material = fc.record(
  {
    opacity: fc.constantFrom(0, 0.01, 0.5),
    roughness: fc.constantFrom(0, 1),
    metalness: fc.constant(1),
    width: fc.constantFrom(0, 1e-4, 5, 3000),
    dash: fc.constantFrom([0, 5], [3], [0, 0], [1e-9, 1e-9]),
    layer: fc.integer({ min: -2, max: 2 }),
    onTop: fc.boolean(),
    shadowOnly: fc.boolean(),
    texture: fc.constant({ width: 3, height: 1, pixels: Uint8Array.of(9, 9, 9, 0, 255, 0, 0, 255, 0, 255, 0, 99) }),
  },
  { requiredKeys: [] },
);
const item = fc
  .tuple(geometry, material, point, fc.oneof(fc.constant([1, 1, 1] as Vec3), point), fc.boolean())
  .map(([shape, look, position, scale, copied]) => {
    const matrices = Float64Array.of(0.1, 0, 0, 0, 0.1, 0, 0, 0, 0.1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, ...position);
    return lit(shape, look, {
      matrix: mat.compose({ position, scale }),
      instances: copied ? { count: 2, matrices } : undefined,
    });
  });

test('odd and degenerate things are drawn without a fault, and the same in bands', () => {
  const projection = fc.constantFrom('perspective', 'orthographic');
  const options = fc.record({
    quality: fc.constantFrom('standard', 'draft'),
    style: fc.constantFrom('shaded', 'shaded', 'flat', 'wire', 'points'),
  });
  const property = fc.property(
    fc.array(item, { maxLength: 6 }),
    point,
    projection,
    options,
    (items, position, projection, options) => {
      const lights: Light[] = [
        { kind: 'sun', direction: [0, 1, 0], radiance: [2, 2, 2], shadows: true },
        { kind: 'lamp', position, radiance: [9, 9, 9], shadows: true },
      ];
      const frame = frameOf(
        items,
        { camera: cameraAt([0, 0, 4], [0, 0, 0], { projection }), lights },
        { size: [70, 100] },
      );
      const whole = rasteriser.drawRgba(frame, options).slice(4 * 70 * 64);
      expect(difference(rasteriser.drawRgba(frame, { ...options, rows: [64, 100] }), whole).most).toBe(0);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 300 });
});

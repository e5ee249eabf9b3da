import type { Mesh } from '../../src/geometry/geometry.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import type { Camera, Light } from '../../src/scene/frame.ts';
import { PLAIN_MATERIAL } from '../../src/scene/frame-defaults.ts';
import { BATCH, type Batch, type BoundShader, PointPlane, type Programs } from '../../src/scene/shaders.ts';
import { compileShader } from '../../src/shading/compile/shader.ts';
import { ENGINE, programOf } from '../../src/shading/engine.ts';

export const compile = (text: string) => programOf(compileShader({ file: 'test.sl', text }));

export const bound = (text: string, more: Partial<BoundShader> = {}): BoundShader => ({
  program: compile(text),
  values: {},
  ...more,
});

/** At the world's origin, looking along +Z, so that the world and the current space are one. A pixel is 0.01 at z = 5. */
export const CAMERA: Camera = {
  matrix: mat.scaling([1, 1, -1]),
  projection: 'perspective',
  screen: { distance: 5, size: 1 },
  shift: [0, 0],
  clip: [1, 11],
};

/** In the plane z = 5, facing the camera, with u = x / 2 and v = y / 4. */
const TRIANGLE: Mesh = {
  kind: 'mesh',
  positions: Float64Array.of(0, 0, 5, 2, 0, 5, 0, 4, 5),
  indices: Uint32Array.of(0, 1, 2),
  uvs: Float32Array.of(0, 0, 1, 0, 0, 1),
};

export interface Setting extends Partial<Pick<Batch, 'trace' | 'visibility'>> {
  /** x and y. */
  points?: readonly (readonly number[])[];
  lights?: readonly Light[];
  programs?: Programs;
  shader?: Partial<BoundShader>;
  variables?: Mesh['variables'];
}

/** The colour and the opacity that a surface shader gives at some points of the triangle. */
export function shade(
  text: string,
  { points: places = [[0.5, 1]], lights = [], programs, shader, variables, ...hooks }: Setting = {},
) {
  const points = new Float32Array(PointPlane.count * BATCH);
  for (const [i, [x, y]] of places.entries()) {
    const planes = [x, y, 5, x, y, 5, 0, 0, -1, 0, 0, -1, 0.2, 0.4, 0.6, 0.01, 0, x / 2, y / 4];
    for (const [plane, value] of planes.entries()) points[plane * BATCH + i] = value;
  }
  const shades = new Float32Array(6 * BATCH);
  const material = { ...PLAIN_MATERIAL, programs: { ...programs, surface: bound(text, shader) } };
  ENGINE.begin(
    { camera: CAMERA, lights },
    { toWorld: mat.IDENTITY, size: [200, 100], background: [0.1, 0.2, 0.3] },
  ).shade({
    item: { matrix: mat.IDENTITY, material, name: 'ball' },
    mesh: { ...TRIANGLE, variables },
    count: places.length,
    points,
    shades,
    visibility: () => new Float32Array(BATCH).fill(1),
    ...hooks,
  });
  return places.map((_, i) => [0, 1, 2, 3, 4, 5].map((plane) => shades[plane * BATCH + i]));
}

/** What `Ci` is at (0.5, 1, 5) after some statements. `one` is 1, in a way that the compiler cannot know. */
export const run = (body: string, setting?: Setting) =>
  shade(`surface test(float one = 1) { ${body} }`, setting)[0].slice(0, 3);

/** A light whose Cl is `color` at a distance of 1. */
export const sun = (direction: Vec3, color: Vec3 = [1, 1, 1]): Light => ({
  kind: 'sun',
  direction,
  radiance: [Math.PI * color[0], Math.PI * color[1], Math.PI * color[2]],
  shadows: false,
});

export const lightOf = (text: string, more?: Partial<BoundShader>, shadows = false): Light =>
  ({
    ...sun([0, 0, -1]),
    shadows,
    shader: bound(text, more),
  }) as Light;

/** Where two lists, or a list and a number, differ by more than a share of their size. */
export function misfit(found: readonly number[], wanted: number | readonly number[], tolerance = 2e-6) {
  const all = typeof wanted === 'number' ? found.map(() => wanted) : wanted;
  return all.every((it, i) => Math.abs(found[i] - it) <= tolerance * Math.max(1, Math.abs(it)))
    ? undefined
    : { found, wanted };
}

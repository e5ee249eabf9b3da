// A light shader is a program, but shadows need to know where it is. So it is tried at points all round.
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import * as vec from '../math/vec3.ts';
import type { Camera, Light } from '../scene/frame.ts';
import { BATCH, type BoundShader } from '../scene/shaders.ts';
import { ENGINE } from './engine.ts';
import { GlobalPlane, LightPlane } from './layout.ts';
import { codeOf } from './program.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Spread evenly over a sphere, with the first on its pole. */
function directionOf(index: number): vec.Vec3 {
  const z = 1 - (2 * index) / BATCH;
  const radius = Math.sqrt(1 - z * z);
  return [radius * Math.cos(index * GOLDEN_ANGLE), radius * Math.sin(index * GOLDEN_ANGLE), z];
}

/** The light's own points, such as `from` and `to`, are the likeliest to be where it shines. */
function trialPoints(shader: BoundShader, toWorld: Mat4): vec.Vec3[] {
  const named = [...codeOf(shader).parameters.values()].flatMap(({ name, type }) =>
    type === 'point' && shader.values[name]?.length === 3 ? [vec.read(shader.values[name] as number[], 0)] : [],
  );
  const [middle = vec.ZERO] = named;
  const around = Array.from({ length: BATCH }, (_, i) => vec.addScaled(middle, directionOf(i), 10 ** (i % 3)));
  return [...named, vec.Z, ...around].slice(0, BATCH).map((point) => mat.transformPoint(toWorld, point));
}

/** A light of a Frame that shines as a shader says. `unit` is the camera's unit of length. */
export function lightOfShader(shader: BoundShader, shadows: boolean, unit = 1): Light {
  const fromShader = shader.spaces?.light ?? shader.spaces?.shader ?? mat.IDENTITY;
  const matrix = mat.withOrigin(mat.scaling([1, 1, -1]), mat.origin(fromShader));
  const camera: Camera = {
    matrix,
    projection: 'perspective',
    screen: { distance: unit, size: unit },
    shift: [0, 0],
    unit,
  };
  const setup = { toWorld: mat.IDENTITY, size: [1, 1], background: vec.ZERO } as const;
  const shading = ENGINE.begin({ camera, lights: [{ kind: 'ambient', radiance: vec.ZERO, shader }] }, setup);
  const { fromWorld, toWorld } = shading.camera;
  const { needs } = codeOf(shader);
  const points = trialPoints(shader, fromShader).map((point) => mat.transformPoint(fromWorld, point));
  const trials = shading.withJob((job) => {
    job.begin(undefined, {});
    Object.assign(job, { laneCount: BATCH, stride: 1 });
    for (let plane = 0; plane < GlobalPlane.elsewhere; plane += 3)
      for (const [lane, point] of points.entries()) job.setTriple(plane, lane, plane === GlobalPlane.P ? point : vec.Z);
    job.light();
    const record = job.recordAt(needs.has('ambient') ? 0 : 1);
    return points.map((point, lane) => {
      const way = job.triple(LightPlane.L, lane, record);
      const falloff = needs.has('ambient') || needs.has('solar') ? 1 : vec.dot(way, way) * unit ** 2;
      return { point, way, radiance: vec.scale(job.triple(LightPlane.Cl, lane, record), Math.PI * falloff) };
    });
  });
  const lit = needs.has('ambient') ? trials : trials.filter(({ way }) => vec.length(way) > 1e-6);
  // Where it does not fall off, the nearest trials give the fairest brightness.
  const best = lit.find(({ radiance }) => vec.length(radiance) > 0) ?? lit[0];
  const { point = vec.Z, way = vec.scale(vec.Z, -1), radiance = vec.ZERO } = best ?? {};
  if (needs.has('ambient')) return { kind: 'ambient', radiance, shader };
  if (needs.has('solar'))
    return { kind: 'sun', radiance, direction: vec.normalize(mat.transformDirection(toWorld, way)), shadows, shader };
  return { kind: 'lamp', radiance, position: mat.transformPoint(toWorld, vec.add(point, way)), shadows, shader };
}

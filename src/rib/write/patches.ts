// Exact curved surfaces as the requests that mean the same.

import type { Solid } from '../../geometry/geometry.ts';
import type { Nurbs, Patch, PatchValues, Generator as Profile, SplineAxis } from '../../geometry/patches/patch.ts';
import { controlCount } from '../../geometry/patches/spline.ts';
import { inDegrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { array, block, matrixArray, number, numbers, parameter } from './text.ts';

const STORAGES = { points: 'vertex', corners: 'varying', spans: 'uniform' } as const;

/** Colours that vary, times one that does not. */
export function tinted(colors: ArrayLike<number>, tint: Vec3): Float64Array {
  return Float64Array.from(colors, (value, i) => value * tint[i % 3]);
}

/** A solid stands on its Y axis, and a quadric on its Z axis. A disc that sweeps backwards faces down. */
export function solidRequests({ shape, tube = 0 }: Solid): string[] {
  const requests = {
    sphere: ['Sphere 1 -1 1 360'],
    torus: [`Torus 1 ${number(tube)} 0 360 360`],
    cylinder: ['Cylinder 1 -0.5 0.5 360', 'Disk 0.5 1 360', 'Disk -0.5 1 -360'],
    cone: ['Hyperboloid 1 0 -0.5 0 0 0.5 360', 'Disk -0.5 1 -360'],
  }[shape];
  return ['Rotate -90 1 0 0', ...requests];
}

/** A quadric's request, up to its sweep. */
function quadricRequest(profile: Profile): string {
  if (profile.kind === 'parabola') {
    const [low, high] = profile.heights[1] === 0 ? [0, profile.heights[0]] : profile.heights;
    return `Paraboloid ${numbers(Math.sqrt(profile.width * high), low, high)}`;
  }
  if (profile.kind === 'arc') {
    const { center, radius, angles } = profile;
    if (center !== 0 || angles.some((angle) => Math.abs(angle) > Math.PI / 2))
      return `Torus ${numbers(center, radius, ...angles.map(inDegrees))}`;
    return `Sphere ${numbers(radius, ...angles.map((angle) => radius * Math.sin(angle)))}`;
  }
  const [[radius, y, low], [lastRadius, lastY, high]] = [profile.from, profile.to];
  const isUpright = y === 0 && lastY === 0;
  if (isUpright && radius === lastRadius) return `Cylinder ${numbers(radius, low, high)}`;
  if (isUpright && lastRadius === 0 && low === high) return `Disk ${numbers(low, radius)}`;
  if (isUpright && lastRadius === 0 && low === 0) return `Cone ${numbers(high, radius)}`;
  return `Hyperboloid ${numbers(...profile.from, ...profile.to)}`;
}

function rangeOf(axis: SplineAxis): readonly number[] {
  return axis.range ?? [axis.knots[axis.order - 1], axis.knots[controlCount(axis)]];
}

function nurbsRequest({ u, v, points }: Nurbs): string {
  const axes = [u, v].map((it) => `${controlCount(it)} ${it.order} ${array(it.knots)} ${numbers(...rangeOf(it))}`);
  const packed = Array.from(points);
  const isRational = packed.some((value, i) => i % 4 === 3 && value !== 1);
  const positions = isRational ? `"Pw" ${array(packed)}` : `"P" ${array(packed.filter((_, i) => i % 4 < 3))}`;
  return `NuPatch ${axes.join(' ')} ${positions}`;
}

function trimRequests({ loops, keeps }: NonNullable<Nurbs['trim']>): string[] {
  const curves = loops.flat();
  const points = curves.flatMap((curve) => Array.from(curve.points));
  const arrays = [
    loops.map((loop) => loop.length),
    curves.map(({ order }) => order),
    curves.flatMap(({ knots }) => knots),
    ...[0, 1].map((end) => curves.map((curve) => rangeOf(curve)[end])),
    curves.map(controlCount),
    ...[0, 1, 2].map((k) => points.filter((_, i) => i % 3 === k)),
  ];
  const sense = keeps === 'outside' ? ['Attribute "trimcurve" "string sense" ["outside"]'] : [];
  return [...sense, `TrimCurve ${arrays.map((values) => array(values)).join(' ')}`];
}

/** Its colours are multiplied by `tint`, and left out without one. */
export function patchRequests(
  patch: Patch,
  { tint, isOneSided }: { tint?: Vec3; isOneSided?: boolean },
): Iterable<string> {
  const variable = (declaration: string, it: PatchValues | undefined): string =>
    it ? parameter(`${STORAGES[it.at]} ${declaration}`, it.values) : '';
  const colors = tint && patch.colors && { ...patch.colors, values: tinted(patch.colors.values, tint) };
  const shape =
    patch.kind === 'nurbs'
      ? nurbsRequest(patch)
      : `${quadricRequest(patch.generator)} ${number(inDegrees(patch.sweep))}`;
  const request = shape + variable('color Cs', colors) + variable('float[2] st', patch.uvs);
  const attributes = [
    ...(patch.flipped && isOneSided ? ['ReverseOrientation'] : []),
    ...(patch.kind === 'nurbs' && patch.trim ? trimRequests(patch.trim) : []),
  ];
  const placing = patch.matrix ? [`ConcatTransform ${matrixArray(patch.matrix)}`] : [];
  if (attributes.length + placing.length === 0) return [request];
  return block(attributes.length > 0 ? 'Attribute' : 'Transform', [...attributes, ...placing, request]);
}

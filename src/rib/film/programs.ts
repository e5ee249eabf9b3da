// A file's compiled shaders as a Frame holds them, with their spaces as they stand at a moment.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Light } from '../../scene/frame.ts';
import type { BoundShader, Programs } from '../../scene/shaders.ts';
import { inverseOf, matrixAt, ORIGIN } from '../placement.ts';
import type { Shape } from '../primitives/shape.ts';
import type { Compiled, CoordinateSystem, LightSource, Shader, Surface } from '../scene.ts';
import type { Moment } from './painter.ts';

/** `toWorld` places the item that it is for. A light or an imager has none. */
export function boundAt(
  { bound, systems }: Compiled,
  { scene, time }: Moment,
  toWorld: Mat4 = mat.IDENTITY,
): BoundShader {
  if (!systems) return time === 0 ? bound : { ...bound, time };
  const toItem = inverseOf(toWorld);
  const fromCamera = inverseOf(matrixAt(scene.toCamera ?? ORIGIN, time));
  const spaceOf = ({ placement, isBeforeWorld }: CoordinateSystem): Mat4 =>
    mat.multiply(toItem, mat.multiply(isBeforeWorld ? fromCamera : mat.IDENTITY, matrixAt(placement, time)));
  const named = [...(scene.systems ?? []), ...systems].map(([name, system]) => [name, spaceOf(system)]);
  return { ...bound, time, spaces: { ...Object.fromEntries(named), object: mat.IDENTITY, world: toItem } };
}

/** Nothing, unless the surface has a shader with source. */
export function programsOf({ finish, placement }: Surface, shape: Shape, moment: Moment): Programs | undefined {
  const { Surface: surface, Displacement, Atmosphere, Interior, Exterior } = finish.shaders;
  if (!(surface?.compiled || Displacement?.compiled || Atmosphere?.compiled)) return undefined;
  const toWorld = mat.multiply(
    matrixAt(placement, moment.time),
    (shape.kind === 'ready' && shape.matrix) || mat.IDENTITY,
  );
  const bind = (shader: Shader | undefined): BoundShader | undefined =>
    shader?.compiled && boundAt(shader.compiled, moment, toWorld);
  const opacity = typeof shape.opacity === 'number' ? vec.scale(vec.ONE, shape.opacity) : finish.opacity;
  // A grey opacity that the shader only passes on is left to the material, whose shadows then show it too.
  const isPlain = opacity.every((it) => it === (surface?.compiled?.keepsOpacity ? opacity[0] : 1));
  return {
    surface: bind(surface),
    displacement: bind(Displacement),
    atmosphere: bind(Atmosphere),
    interior: bind(Interior),
    exterior: bind(Exterior),
    opacity: isPlain || !surface?.compiled ? undefined : opacity,
    shadingRate: finish.shadingRate,
  };
}

/** `matrix` places the light, which for an area light is the middle of its first primitive. */
export function compiledLightOf(
  { shader: { compiled }, shadows, facing, size }: LightSource,
  moment: Moment,
  matrix: Mat4,
  unit: number,
): Light | undefined {
  if (!compiled) return undefined;
  const bound = boundAt({ ...compiled, systems: compiled.systems ?? new Map() }, moment);
  const ahead = facing && vec.normalize(facing);
  const aside = ahead && vec.normalize(vec.perpendicular(ahead));
  const light = ahead && aside ? mat.multiply(matrix, mat.fromAxes(aside, vec.cross(ahead, aside), ahead)) : matrix;
  const spaces = { shader: matrix, ...bound.spaces, ...(size !== undefined && { light }) };
  const nearest = compiled.lightOf({ ...bound, spaces }, shadows, unit);
  return size && nearest.kind === 'lamp' ? { ...nearest, size: size * mat.largestScale(matrix) } : nearest;
}

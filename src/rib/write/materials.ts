// A Frame's materials and lights as RenderMan's standard shaders. Parameters and attributes whose names start with
// `kinora_` hold what those cannot say; other renderers pass over them.
import type { Mat4 } from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera, Light, Material, ShaderCall } from '../../scene/frame.ts';
import { DEFAULT_CLIPPING } from '../film/camera.ts';
import { GLOSS } from '../film/surfaces.ts';
import { compiledRequest, inShaderSpace, spelledValues } from './programs.ts';
import { array, number, parameter, quoted, roughArray } from './text.ts';

function callRequest({ request, name, parameters }: ShaderCall, texture?: string): string {
  const kept = Object.entries(parameters).filter(
    ([token]) => texture === undefined || !/(^| )texturename$/.test(token),
  );
  return `${request} ${quoted(name)}${spelledValues(Object.fromEntries(kept))}${parameter('texturename', texture)}`;
}

/** The standard surface whose highlight is as wide and as bright as the material's. */
function nearestSurface({ roughness, metalness, emissive, unlit }: Material, texture?: string): string {
  const common =
    parameter('uniform color kinora_emissive', vec.length(emissive) > 0 ? emissive : undefined) +
    parameter('texturename', texture);
  if (unlit) return `Surface "constant"${common}`;
  const exponent = Math.max(1, 2 / Math.max(roughness, 0.05) ** 4 - 2);
  const isMetal = metalness > 0.5 && texture === undefined;
  const shine = Math.min(1, ((isMetal ? 1 : 0.04) * (exponent + 2)) / 8);
  return [
    `Surface "${isMetal ? 'metal' : texture === undefined ? 'plastic' : 'paintedplastic'}"`,
    parameter('Kd', isMetal ? undefined : [1]),
    parameter('Ks', [shine]),
    parameter('roughness', [GLOSS / exponent]),
    parameter('uniform float kinora_roughness', [roughness]),
    parameter('uniform float kinora_metalness', [metalness]),
    common,
  ].join('');
}

function hazeRequests({ haze }: Material, { clip: [front, back] = DEFAULT_CLIPPING }: Camera): string[] {
  if (!haze) return [];
  const shareOf = (depth: number): number[] => [(depth - front) / (back - front)];
  const reach =
    haze.kind === 'fog'
      ? parameter('distance', [haze.distance])
      : parameter('mindistance', shareOf(haze.near)) + parameter('maxdistance', shareOf(haze.far));
  return [`Atmosphere "${haze.kind}"${reach}${parameter('background', haze.color)}`];
}

function extraRequests(
  { width, dash, layer, onTop, edges, style, shadows, shadowOnly }: Material,
  isMark: boolean,
): string[] {
  const parameters = [
    parameter('float kinora_width', isMark || style === 'wire' || style === 'points' ? [width] : undefined),
    parameter(`float[${dash?.length}] kinora_dash`, dash),
    parameter('float kinora_layer', layer === 0 ? undefined : [layer]),
    parameter('float kinora_ontop', onTop ? [1] : undefined),
    parameter('float kinora_shadows', shadows ? undefined : [0]),
    parameter('float kinora_shadowonly', shadowOnly ? [1] : undefined),
    parameter('float[4] kinora_edges', edges && [...edges.color, edges.width]),
    parameter('string kinora_style', style),
  ].join('');
  return parameters ? [`Attribute "user"${parameters}`] : [];
}

export const opacityRequest = (opacity: number): string => `Opacity ${roughArray([opacity, opacity, opacity])}`;

export interface Surround {
  readonly camera: Camera;
  readonly lights: readonly Light[];
  /** Whether it is of lines or points. */
  readonly isMark: boolean;
  /** The name of its texture's file. */
  readonly texture?: string;
  /** From its item to the world. */
  readonly matrix: Mat4;
}

export function materialRequests(material: Material, { camera, lights, isMark, texture, matrix }: Surround): string[] {
  const { shaders = [], reflectance, unlitBy = 0, programs = {} } = material;
  const own = shaders.find(({ request }) => request === 'Surface');
  const surface =
    reflectance || (own && programs.surface)
      ? callRequest(own ?? { request: 'Surface', name: 'defaultsurface', parameters: {} }, texture)
      : nearestSurface(isMark ? { ...material, unlit: true } : material, texture);
  const others = shaders.filter(({ request }) => request !== 'Surface' && (request !== 'Atmosphere' || !material.haze));
  return [
    `Color ${roughArray(material.color)}`,
    ...(material.opacity < 1 ? [opacityRequest(material.opacity)] : []),
    ...(programs.opacity ? [`Opacity ${roughArray(vec.scale(programs.opacity, material.opacity))}`] : []),
    ...(programs.displacement && programs.shadingRate ? [`ShadingRate ${number(programs.shadingRate)}`] : []),
    inShaderSpace(surface, own && programs.surface, matrix),
    ...others.map((call) =>
      inShaderSpace(callRequest(call), programs[call.request.toLowerCase() as 'atmosphere'], matrix),
    ),
    ...hazeRequests(material, camera),
    ...(material.oneSided ? ['Sides 1'] : []),
    ...(material.shadows && !material.castsNoShadow && !material.shadowOnly
      ? []
      : ['Attribute "render" "string casts_shadows" ["none"]']),
    ...extraRequests(material, isMark),
    ...lights.flatMap(({ channel = 0 }, i) => (channel & unlitBy ? [`Illuminate ${i + 1} 0`] : [])),
  ];
}

function lightRequest(light: Light, handle: number): string {
  if (light.shader) return compiledRequest(light.shader, handle);
  const brightest = Math.max(...light.radiance) || 1;
  const common = `${handle} "intensity" [${number(brightest / Math.PI)}]${parameter('lightcolor', vec.scale(light.radiance, 1 / brightest))}`;
  if (light.kind === 'ambient')
    return `LightSource "ambientlight" ${common}${parameter('uniform vector kinora_sky', light.sky)}`;
  if (light.kind === 'sun') return `LightSource "distantlight" ${common} "from" ${array(light.direction)} "to" [0 0 0]`;
  const placed = `${common} "from" ${array(light.position)}`;
  if (light.kind === 'lamp') return `LightSource "pointlight" ${placed}`;
  const { position, direction, angle, penumbra, beam = 0 } = light;
  const cone = parameter('coneangle', [angle]) + parameter('conedeltaangle', [angle * penumbra]);
  const target = vec.addScaled(position, direction, vec.length(position) || 1);
  return `LightSource "spotlight" ${placed} "to" ${array(target)}${cone}${parameter('beamdistribution', [beam])}`;
}

export function* lightRequests(lights: readonly Light[]): Generator<string> {
  let castsShadows = false;
  for (const [i, light] of lights.entries()) {
    // Such a light only keeps automatic ones away, and RenderMan has none.
    if (light.kind === 'ambient' && vec.length(light.radiance) === 0 && !light.channel && !light.shader) continue;
    if (light.kind !== 'ambient' && light.shadows !== castsShadows) {
      castsShadows = light.shadows;
      yield `Attribute "light" "string shadows" ["${castsShadows ? 'on' : 'off'}"]`;
    }
    yield lightRequest(light, i + 1);
  }
}

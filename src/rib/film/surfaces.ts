// RenderMan's standard surfaces and atmospheres.
import { Color } from '../../math/color.ts';
import { clamp, mix } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Haze, Material, Reflectance, ShaderCall } from '../../scene/frame.ts';
import type { Finish as LookFinish } from '../../scene/look.ts';
import { matrixAt, ORIGIN } from '../placement.ts';
import { type Finish, numberOf, type Scene, type Shader, tripleOf } from '../scene.ts';
import { DEFAULT_CLIPPING, depthUnitOf } from './camera.ts';

export const SURFACE_NAMES = [
  'constant',
  'matte',
  'metal',
  'shinymetal',
  'plastic',
  'paintedplastic',
  'defaultsurface',
];

/** A highlight is (N·H) to this power over the roughness, as in the renderers that files were written for. */
export const GLOSS = 8;

const FACING: Reflectance = { ambient: 0, diffuse: 0, facing: 1, specular: vec.ZERO, exponent: 1, tinted: false };

function reflectanceOf(shader: Shader | undefined, isLit: boolean): Reflectance {
  if (!shader || shader.name === 'defaultsurface' || (!isLit && !SURFACE_NAMES.includes(shader.name))) return FACING;
  const isMetal = /metal|chrome/i.test(shader.name);
  const isPlastic = /plastic/i.test(shader.name);
  const shine = shader.name === 'matte' ? 0 : numberOf(shader, 'Ks', isMetal ? 1 : isPlastic ? 0.5 : 0.25);
  const isKnownMetal = isMetal && SURFACE_NAMES.includes(shader.name);
  return {
    ambient: numberOf(shader, 'Ka', 1),
    // A metal whose own shader would reflect the scene is too dark with nothing in its place.
    diffuse: isKnownMetal ? 0 : numberOf(shader, 'Kd', isPlastic || isMetal ? 0.5 : shader.name === 'matte' ? 1 : 0.75),
    facing: 0,
    specular: vec.scale(isMetal ? vec.ONE : tripleOf(shader, 'specularcolor', vec.ONE), shine),
    exponent: GLOSS / Math.max(1e-4, numberOf(shader, 'roughness', 0.1)),
    tinted: isMetal,
  };
}

/** The nearest to a surface in the metal-roughness model. Kinora's own files give that exactly. */
export function lookOf(shader: Shader | undefined): LookFinish {
  const { exponent, specular, tinted } = reflectanceOf(shader, true);
  const roughness = !shader ? 0.5 : vec.length(specular) > 0 ? (2 / (exponent + 2)) ** 0.25 : 1;
  return {
    roughness: clamp(numberOf(shader, 'kinora_roughness', roughness), 0, 1),
    metalness: clamp(numberOf(shader, 'kinora_metalness', Number(tinted)), 0, 1),
    emissive: Color.fromLinear(tripleOf(shader, 'kinora_emissive', vec.ZERO)),
    unlit: shader?.name === 'constant',
    texture: shader?.texture,
  };
}

function hazeOf(shader: Shader | undefined, { options, toCamera = ORIGIN }: Scene): Haze | undefined {
  if (shader?.name !== 'fog' && shader?.name !== 'depthcue') return undefined;
  const unit = depthUnitOf(matrixAt(toCamera, options.shutter[0]));
  const color = tripleOf(shader, 'background', vec.ZERO);
  if (shader.name === 'fog')
    return { kind: 'fog', color, distance: unit * Math.max(1e-30, numberOf(shader, 'distance', 1)) };
  // Its distances count from 0 at the near clipping plane to 1 at the far one.
  const [front, back] = options.clipping ?? DEFAULT_CLIPPING;
  const depthAt = (name: string, usual: number): number => unit * mix(front, back, numberOf(shader, name, usual));
  return { kind: 'depthcue', color, near: depthAt('mindistance', 0), far: depthAt('maxdistance', 1) };
}

export function shaderCallsOf({ shaders }: Finish): ShaderCall[] {
  return (Object.entries(shaders) as [ShaderCall['request'], Shader | undefined][]).flatMap(([request, shader]) =>
    shader ? [{ request, name: shader.name, parameters: shader.parameters }] : [],
  );
}

/** What makes a surface take the light as RenderMan's formulas say. */
export function formulasOf({ shaders: { Surface, Atmosphere }, lights }: Finish, scene: Scene): Partial<Material> {
  const isPhysical = Surface?.name === 'constant' || Surface?.values.has('kinora_roughness');
  return {
    reflectance: isPhysical ? undefined : reflectanceOf(Surface, lights.length > 0),
    haze: hazeOf(Atmosphere, scene),
  };
}

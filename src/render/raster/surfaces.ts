// Writes a material into the kernel's memory as a Surface: all of it but its colour and opacity.
import { clamp } from '../../math/scalar.ts';
import type { Haze, Material, Reflectance } from '../../scene/frame.ts';
import { glassOpacity } from '../../scene/frame-defaults.ts';
import { energyCurves } from './energy-curves.ts';
import * as layout from './kernel.generated.ts';
import type { Address, Kernel } from './kernel.ts';
import type { Texture } from './uploads.ts';

/** What a surface of glass neither reflects nor bends aside, on the whole. */
const GLASS_CLEARNESS = 0.85;

/** The share of a surface that is drawn as clear glass. RenderMan's surfaces are only see-through. */
export function transmissionOf({ glass, unlit, reflectance, programs, metalness }: Material): number {
  return !glass || unlit || reflectance || programs?.surface ? 0 : glass.transmission * (1 - clamp(metalness, 0, 1));
}

/** A surface's opacity apart from its glass, and the share of white light that gets through that. */
export function sheernessOf(material: Material): Pick<layout.Draw, 'opacity' | 'clearness'> {
  const clearness = GLASS_CLEARNESS * transmissionOf(material);
  return { opacity: clearness > 0 ? material.opacity / glassOpacity(material.glass) : material.opacity, clearness };
}

/** Materials with the same key have the same Surface. */
export function surfaceKey(material: Material, texture: Texture | undefined): string {
  const { roughness, metalness, emissive, unlit, shadows, shadowOnly, reflectance, haze, unlitBy, glass } = material;
  const flags = Number(unlit) + 2 * Number(shadows) + 4 * Number(shadowOnly);
  const rare = reflectance || haze || unlitBy || glass ? JSON.stringify([reflectance, haze, unlitBy, glass]) : '';
  return `${roughness} ${metalness} ${emissive[0]} ${emissive[1]} ${emissive[2]} ${flags} ${texture?.address} ${rare}`;
}

function writeReflectance(kernel: Kernel, reflectance: Reflectance): Address {
  const [specularRed, specularGreen, specularBlue] = reflectance.specular;
  return kernel.struct(layout.Reflectance, { ...reflectance, specularRed, specularGreen, specularBlue });
}

function writeHaze(kernel: Kernel, haze: Haze): Address {
  const [red, green, blue] = haze.color;
  const [start, length] = haze.kind === 'fog' ? [0, haze.distance] : [haze.near, haze.far - haze.near];
  // With no length at all it is a step.
  const least = 1e-9 * Math.abs(start) || 1e-30;
  return kernel.struct(layout.Haze, { isFog: haze.kind === 'fog', red, green, blue, start, length: length || least });
}

/** The roughness whose highlight is as wide tells the kernel how quickly shading can change. */
const roughnessOf = (exponent: number): number => (2 / (exponent + 2)) ** 0.25;

/** For a material that has a surface shader. */
export function writeProgrammedSurface(kernel: Kernel, material: Material, program: Address): Address {
  const { surface, opacity, sharpness, isPlain } = material.programs ?? {};
  return kernel.struct(layout.Surface, {
    roughness: roughnessOf(sharpness ?? 1),
    metalness: 0,
    emissiveRed: 0,
    emissiveGreen: 0,
    emissiveBlue: 0,
    energyCurves: 0,
    reflectance: 0,
    haze: 0,
    texture: 0,
    program,
    isDetailed: sharpness === undefined,
    hasPattern: !isPlain,
    unlitBy: material.unlitBy ?? 0,
    unlit: false,
    receivesShadows: material.shadows,
    shadowOnly: false,
    transmission: 0,
    seeThrough: !!surface?.program.setsOpacity || opacity !== undefined,
  });
}

export function writeSurface(kernel: Kernel, material: Material, texture: Texture | undefined): Address {
  const { emissive, shadowOnly, reflectance, haze } = material;
  const roughness = reflectance ? roughnessOf(reflectance.exponent) : clamp(material.roughness, 0, 1);
  const transmission = transmissionOf(material);
  return kernel.struct(layout.Surface, {
    roughness,
    metalness: clamp(material.metalness, 0, 1),
    emissiveRed: emissive[0],
    emissiveGreen: emissive[1],
    emissiveBlue: emissive[2],
    energyCurves: reflectance ? 0 : kernel.floats(energyCurves(roughness)),
    reflectance: reflectance ? writeReflectance(kernel, reflectance) : 0,
    haze: haze ? writeHaze(kernel, haze) : 0,
    texture: texture?.address ?? 0,
    program: 0,
    isDetailed: texture !== undefined,
    hasPattern: texture !== undefined,
    unlitBy: material.unlitBy ?? 0,
    unlit: material.unlit,
    receivesShadows: material.shadows,
    shadowOnly,
    transmission,
    seeThrough: shadowOnly || transmission > 0 || (texture?.seeThrough ?? false),
  });
}

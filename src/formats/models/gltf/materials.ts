// A Frame has one texture, for colour and opacity. Each of glTF's other maps counts by its mean.
import type { Material, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, IOR, PBRSpecularGlossiness, Transmission } from '@gltf-transform/extensions';
import { clamp } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Paint } from '../data.ts';
import { cutOut, meanColorOf, meanOf } from '../textures.ts';
import type { OpenGltf } from './document.ts';

export interface Coating {
  readonly paint: Paint;
  /** How the paint's texture is laid on. */
  readonly info?: TextureInfo | null;
}

const fraction = (value: number): number => clamp(Number(value) || 0, 0, 1);

export async function coatingOf(material: Material, { imageOf }: OpenGltf): Promise<Coating> {
  const glossy = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const [r, g, b, alpha] = glossy?.getDiffuseFactor() ?? material.getBaseColorFactor();
  const image = await imageOf(glossy ? glossy.getDiffuseTexture() : material.getBaseColorTexture());
  const [surfaceMap, glowMap] = [
    await imageOf(material.getMetallicRoughnessTexture()),
    await imageOf(material.getEmissiveTexture()),
  ];
  const [, rough, metal] = surfaceMap ? meanOf(surfaceMap) : vec.ONE;
  const glow = glowMap ? meanColorOf(glowMap) : material.getEmissiveTexture() ? vec.ZERO : vec.ONE;
  const strength =
    material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const clearness = material.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0;
  const ior = Number(material.getExtension<IOR>('KHR_materials_ior')?.getIOR());
  const mode = material.getAlphaMode();
  const cutoff = mode === 'MASK' ? material.getAlphaCutoff() : 0;
  const opacity = mode === 'BLEND' ? fraction(alpha) : Number(alpha >= cutoff);
  const paint: Paint = {
    color: [r, g, b],
    opacity,
    transmission: fraction(clearness) || undefined,
    ior: ior ? clamp(ior, 1, 5) : undefined,
    roughness: fraction(glossy ? 1 - glossy.getGlossinessFactor() : rough * material.getRoughnessFactor()),
    metalness: fraction(glossy ? 0 : metal * material.getMetallicFactor()),
    emissive: material.getEmissiveFactor().map((value, i) => fraction(value * glow[i] * strength)) as unknown as Vec3,
    unlit: material.getExtension('KHR_materials_unlit') !== null,
    texture: image && (mode === 'BLEND' ? image : cutOut(image, cutoff && cutoff / alpha)),
    oneSided: !material.getDoubleSided(),
  };
  return { paint, info: glossy ? glossy.getDiffuseTextureInfo() : material.getBaseColorTextureInfo() };
}

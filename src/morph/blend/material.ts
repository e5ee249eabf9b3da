import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Image, Item, Material, Reflectance } from '../../scene/frame.ts';
import { meanDash, meanGlass, meanHaze } from './effects.ts';
import { meanCalls, meanPrograms } from './shaders.ts';
import { heaviest, meanColor, meanMatrix, meanOf, meanVector, strengthOf, tintedBy, type Weights } from './weights.ts';

/** RenderMan's formula that looks most like a metal-roughness material. */
function reflectanceOf({ reflectance, roughness, metalness }: Material): Reflectance {
  if (reflectance) return reflectance;
  const exponent = clamp(2 / roughness ** 4 - 2, 1, 500);
  const [diffuse, shine] = [1 - metalness, Math.min(1, ((0.04 + metalness) * (exponent + 2)) / 8)];
  return { ambient: 1, diffuse, facing: 0, specular: [shine, shine, shine], exponent, tinted: metalness > 0.5 };
}

/** What only some sides have is gone by the time that another side counts as much. */
function fadingWeights(weights: Weights, has: (side: number) => boolean): number[] {
  const share = weights.reduce((sum, weight, side) => (has(side) ? sum + weight : sum), 0);
  if (share === 1 || share === 0) return [...weights];
  const kept = Math.max(0, 2 * share - 1);
  return weights.map((weight, side) => weight * (has(side) ? kept / share : (1 - kept) / (1 - share)));
}

function meanReflectance(materials: readonly Material[], given: Weights): Reflectance {
  const [all, weights] = [materials.map(reflectanceOf), fadingWeights(given, (side) => !!materials[side].reflectance)];
  const mean = (pick: (one: Reflectance) => number): number => meanOf(all.map(pick), weights);
  const tinted = all.every((it) => it.tinted);
  return {
    ambient: mean((it) => it.ambient),
    diffuse: mean((it) => it.diffuse),
    facing: mean((it) => it.facing),
    specular: meanColor(
      all.map((it, side) => (it.tinted && !tinted ? tintedBy(it.specular, materials[side].color) : it.specular)),
      weights,
    ),
    exponent: Math.exp(mean((it) => Math.log(it.exponent || 1))),
    tinted,
  };
}

/** How much of the heaviest side's texture is left: all of it if each side has the same, and none half way otherwise. */
export function textureStrength(materials: readonly Material[], weights: Weights): number {
  const { texture } = materials[heaviest(weights)];
  return strengthOf(weights, (side) => materials[side].texture === texture);
}

const FADE_STEPS = 32;
const lastFaded = new WeakMap<Image, { readonly step: number; readonly image: Image }>();

/** A texture on its way to white. It goes in steps, so that back ends need not take a new one for every frame. */
export function fadedTexture(image: Image, strength: number): { readonly image?: Image; readonly strength: number } {
  const step = Math.round(strength * FADE_STEPS);
  if (step === FADE_STEPS || step === 0) return step ? { image, strength: 1 } : { strength: 0 };
  let last = lastFaded.get(image);
  if (last?.step !== step) {
    const table = Uint8Array.from({ length: 256 }, (_, value) => Math.round(255 - ((255 - value) * step) / FADE_STEPS));
    const pixels = new Uint8Array(image.pixels.length);
    for (let i = 0; i < pixels.length; i++) pixels[i] = table[image.pixels[i]];
    last = { step, image: { ...image, pixels } };
    lastFaded.set(image, last);
  }
  return { image: last.image, strength: step / FADE_STEPS };
}

/** Numbers and colours blend. What cannot, such as a style, is the heaviest side's; so is the texture. */
export function meanMaterial(materials: readonly Material[], weights: Weights): Material {
  const lead = materials[heaviest(weights)];
  const mean = (pick: (one: Material) => number): number => meanOf(materials.map(pick), weights);
  const color = (pick: (one: Material) => Material['color']): Material['color'] =>
    meanColor(materials.map(pick), weights);
  const blended: Material = {
    ...lead,
    color: color((it) => it.color),
    emissive: color((it) => it.emissive),
    opacity: materials.every(({ opacity }) => opacity === lead.opacity) ? lead.opacity : mean((it) => it.opacity),
    roughness: mean((it) => it.roughness),
    metalness: mean((it) => it.metalness),
    width: mean((it) => it.width),
    glass: meanGlass(materials, weights),
    haze: meanHaze(materials, weights),
    dash: meanDash(materials, weights),
    programs: meanPrograms(materials, weights),
    reflectance: lead.reflectance && meanReflectance(materials, weights),
    edges: lead.edges && {
      color: color((it) => (it.edges ?? lead.edges ?? it).color),
      width: meanOf(
        materials.map((it) => it.edges?.width ?? 0),
        fadingWeights(weights, (side) => !!materials[side].edges),
      ),
    },
  };
  const [isEvenlyLit, unlit] = [materials.every((it) => it.unlit === lead.unlit), mean((it) => +it.unlit)];
  const called = { ...blended, shaders: meanCalls(blended, materials, weights) };
  return isEvenlyLit ? called : partlyLit(called, unlit);
}

/** Between lit and unlit, a surface gives off that share of its colour, and reflects the rest. */
function partlyLit(material: Material, unlit: number): Material {
  if (unlit > 0.99) return material;
  const { color, emissive } = material;
  const glow = (i: number): number => color[i] * unlit + emissive[i] * (1 - unlit);
  return {
    ...material,
    unlit: false,
    color: meanVector([color], [1 - unlit]),
    emissive: [glow(0), glow(1), glow(2)],
  };
}

/** The same, for a mesh whose vertices hold the blended colours. */
export function meanMaterialUnder(colors: Float32Array, materials: readonly Material[], weights: Weights): Material {
  const mean = meanMaterial(materials, weights);
  if (mean.unlit || materials.every(({ unlit }) => !unlit)) return { ...mean, color: vec.ONE };
  // A glow has one colour all over.
  const color: [number, number, number] = [0, 0, 0];
  for (let at = 0; at < colors.length; at++) color[at % 3] += (3 * colors[at]) / colors.length;
  const inColor = (color: Material['color']): Material =>
    meanMaterial(
      materials.map((it) => ({ ...it, color })),
      weights,
    );
  return { ...mean, color: inColor(vec.ONE).color, emissive: inColor(color).emissive };
}

/** The heaviest side's item, with the mean of all their places and materials. */
export function meanItem(items: readonly Item[], weights: Weights): Item {
  const lead = items[heaviest(weights)];
  const { billboard } = lead;
  const all = <T>(pick: (item: Item) => T): T[] => items.map(pick);
  return {
    ...lead,
    matrix: meanMatrix(
      all((it) => it.matrix),
      weights,
    ),
    material: meanMaterial(
      all((it) => it.material),
      weights,
    ),
    billboard: billboard && {
      ...billboard,
      anchor: meanVector(
        all((it) => (it.billboard ?? billboard).anchor),
        weights,
      ),
    },
  };
}

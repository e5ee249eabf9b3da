// The shaders of an in-between: those that it runs, and the calls by which RIB names them.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { GLOSS, SURFACE_NAMES } from '../../rib/film/surfaces.ts';
import type { Material, ShaderCall } from '../../scene/frame.ts';
import type { BoundShader, Programs } from '../../scene/shaders.ts';
import { isSame } from '../../time/reuse.ts';
import { heaviest, meanMatrix, strengthOf, sumInto, tintedBy, type Weights } from './weights.ts';

type Values = BoundShader['values'];
type Kind = 'surface' | 'displacement';

const isNumbers = (value: Values[string] = []): value is readonly number[] => typeof value[0] === 'number';

const canBlend = (a: Values[string], b: Values[string] | undefined): boolean =>
  isNumbers(a) && isNumbers(b) && a.length === b?.length;

/** Whether they differ in their numbers at most. */
function areAlike(a: Values, b: Values): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((it) => canBlend(a[it], b[it]) || isSame(a[it], b[it]));
}

/** A side that gives no such numbers counts as the heaviest does. */
function meanValues(sides: readonly (Values | undefined)[], weights: Weights): Values {
  const entries = Object.entries(sides[heaviest(weights)] as Values).map(([name, own]) => {
    const all = sides.map((values) => (canBlend(own, values?.[name]) ? values?.[name] : own) as number[]);
    return [name, all.every((it) => isSame(it, own)) ? own : [...sumInto(new Float64Array(own.length), all, weights)]];
  });
  return Object.fromEntries(entries);
}

/** Each side's shader, where it is like the heaviest side's. */
function likeShaders(kind: Kind, materials: readonly Material[], weights: Weights): (BoundShader | undefined)[] {
  const all = materials.map(({ programs }) => programs?.[kind]);
  const lead = all[heaviest(weights)];
  return all.map((it) =>
    it && it.program.name === lead?.program.name && areAlike(it.values, lead.values) ? it : undefined,
  );
}

/** Like shaders blend their numbers. Unlike ones fade into the material's own look, and the next comes out of it. */
export function meanPrograms(materials: readonly Material[], weights: Weights): Programs | undefined {
  const { programs } = materials[heaviest(weights)];
  const mean = (kind: Kind): BoundShader | undefined => {
    const [own, shaders] = [programs?.[kind], likeShaders(kind, materials, weights)];
    const left = strengthOf(weights, (side) => !!shaders[side]);
    // Shaders mix as light does, so black would leap to grey unless it set off gently.
    const strength = (own?.strength ?? 1) * left * left * (3 - 2 * left);
    const values = shaders.map((it) => it?.values);
    return own && { ...own, values: meanValues(values, weights), strength };
  };
  return programs && { ...programs, surface: mean('surface'), displacement: mean('displacement') };
}

/** Plastic can say whatever lies between the standard surfaces, so that RIB frames need not jump from one to another. */
function plasticCall({ reflectance, color, texture }: Material): ShaderCall | undefined {
  if (!reflectance || reflectance.facing > 0) return undefined;
  const { ambient, diffuse, specular, exponent, tinted } = reflectance;
  const parameters = {
    Ka: [ambient],
    Kd: [diffuse],
    Ks: [1],
    roughness: [GLOSS / exponent],
    specularcolor: tinted ? tintedBy(specular, color) : specular,
  };
  return { request: 'Surface', name: texture ? 'paintedplastic' : 'plastic', parameters };
}

/** `mean` is the rest of the in-between's material. */
export function meanCalls(mean: Material, materials: readonly Material[], weights: Weights): Material['shaders'] {
  return mean.shaders?.map((call) => {
    const sides = materials.map(
      ({ shaders }) => shaders?.find(({ request, name }) => request === call.request && name === call.name)?.parameters,
    );
    const isStandard = call.request === 'Surface' && SURFACE_NAMES.includes(call.name) && !mean.programs?.surface;
    const needsStandIn = isStandard && !sides.every((it) => it && areAlike(it, call.parameters));
    return (needsStandIn && plasticCall(mean)) || { ...call, parameters: meanValues(sides, weights) };
  });
}

/** A shader whose spaces lead on through a matrix. */
export function carriedShader(shader: BoundShader, matrix: Mat4): BoundShader {
  const spaces = Object.entries({ object: mat.IDENTITY, shader: mat.IDENTITY, ...shader.spaces });
  return { ...shader, spaces: Object.fromEntries(spaces.map(([name, own]) => [name, mat.multiply(matrix, own)])) };
}

/**
 * The material of a surface whose points have been given new coordinates, by a matrix for each side. A pattern stays
 * put, or slides to where the next side has it.
 */
export function carriedMaterial(
  material: Material,
  sides: readonly Material[],
  matrices: readonly Mat4[],
  weights: Weights,
): Material {
  const { programs } = material;
  if (!programs) return material;
  const carried = (kind: Kind): BoundShader | undefined => {
    const own = programs[kind] && carriedShader(programs[kind], matrices[heaviest(weights)]);
    const shaders = likeShaders(kind, sides, weights);
    if (!own || shaders.some((it) => it?.program.name !== own.program.name)) return own;
    const all = shaders.map((it, side) => carriedShader(it as BoundShader, matrices[side]).spaces);
    const spaces = Object.entries(own.spaces ?? {}).map(([name, matrix]) => [
      name,
      meanMatrix(
        all.map((it) => it?.[name] ?? matrix),
        weights,
      ),
    ]);
    return { ...own, spaces: Object.fromEntries(spaces) };
  };
  return { ...material, programs: { ...programs, surface: carried('surface'), displacement: carried('displacement') } };
}

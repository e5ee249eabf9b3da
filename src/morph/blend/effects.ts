// The parts of a material that only some have.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Glass, Haze, Material, ShaderCall } from '../../scene/frame.ts';
import type { BoundShader } from '../../scene/shaders.ts';
import { heaviest, meanColor, meanOf, type Weights } from './weights.ts';

export function meanGlass(materials: readonly Material[], weights: Weights): Glass | undefined {
  const any = materials.find(({ glass }) => glass)?.glass;
  const all = materials.map(({ glass }) => glass ?? { transmission: 0, ior: any?.ior ?? 1 });
  const mean = (name: keyof Glass): number =>
    meanOf(
      all.map((it) => it[name]),
      weights,
    );
  return any && { transmission: mean('transmission'), ior: mean('ior') };
}

/** Air that a side lacks thins out as that side takes over. */
export function meanHaze(materials: readonly Material[], weights: Weights): Haze | undefined {
  const model = materials[heaviest(weights)].haze ?? materials.find(({ haze }) => haze)?.haze;
  if (!model) return undefined;
  const all = materials.map(({ haze }) => (haze?.kind === model.kind ? haze : undefined));
  const depthOf = (haze: Haze): number => (haze.kind === 'fog' ? haze.distance : haze.far - haze.near);
  const depth =
    1 /
    meanOf(
      all.map((haze) => (haze ? 1 / depthOf(haze) : 0)),
      weights,
    );
  if (!Number.isFinite(depth)) return undefined;
  const color = meanColor(
    all.map((haze) => (haze ?? model).color),
    weights,
  );
  if (model.kind === 'fog') return { kind: 'fog', color, distance: depth };
  const near = meanOf(
    all.map((haze) => (haze?.kind === 'depthcue' ? haze : model).near),
    weights,
  );
  return { kind: 'depthcue', color, near, far: near + depth };
}

/** A shader that every side calls has the mean of the numbers that they all give it. */
export function meanCall(call: ShaderCall, materials: readonly Material[], weights: Weights): ShaderCall {
  const calls = materials.map(({ shaders }) =>
    shaders?.find(({ request, name }) => request === call.request && name === call.name),
  );
  if (calls.every((it) => it === call || !it)) return call;
  const entries = Object.entries(call.parameters).map(([name, own]) => {
    const all = calls.map((it) => it?.parameters[name]);
    if (typeof own[0] !== 'number' || all.some((values) => values?.length !== own.length)) return [name, own];
    return [
      name,
      own.map((_, i) =>
        meanOf(
          all.map((values) => values?.[i] as number),
          weights,
        ),
      ),
    ];
  });
  return { ...call, parameters: Object.fromEntries(entries) };
}

/** A shader whose spaces lead on through a matrix. */
export function carriedShader(shader: BoundShader, matrix: Mat4): BoundShader {
  const spaces = Object.entries({ object: mat.IDENTITY, shader: mat.IDENTITY, ...shader.spaces });
  return { ...shader, spaces: Object.fromEntries(spaces.map(([name, own]) => [name, mat.multiply(matrix, own)])) };
}

/** A material for a surface whose points have been given new coordinates, so that its shaders' patterns stay put. */
export function carriedMaterial(material: Material, matrix: Mat4): Material {
  const { programs } = material;
  if (!programs) return material;
  const [surface, displacement] = [programs.surface, programs.displacement].map(
    (it) => it && carriedShader(it, matrix),
  );
  return { ...material, programs: { ...programs, surface, displacement } };
}

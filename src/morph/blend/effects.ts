// The parts of a material that only some have.
import type { Glass, Haze, Material } from '../../scene/frame.ts';
import { isSame } from '../../time/reuse.ts';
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

/** Dashes and gaps change their lengths. A solid line is one whose gaps have closed. */
export function meanDash(materials: readonly Material[], weights: Weights): Material['dash'] {
  const given = materials.map(({ dash }) => (dash?.some((length) => length > 0) ? dash : undefined));
  const model = given.find(Boolean);
  if (!model || given.every((dash) => isSame(dash, model))) return model;
  // An odd list is gone through twice before it starts with a dash again.
  const count = Math.max(...given.map((dash = []) => dash.length * (1 + (dash.length % 2))));
  const lengthOf = (dash: Material['dash'], i: number): number =>
    dash ? dash[i % dash.length] : i % 2 ? 0 : lengthOf(model, i) + lengthOf(model, i + 1);
  return Array.from({ length: count }, (_, i) =>
    meanOf(
      given.map((dash) => lengthOf(dash, i)),
      weights,
    ),
  );
}

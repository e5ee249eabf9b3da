import type RapierModule from '@dimforge/rapier3d-deterministic-compat';
import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';

export type Rapier = typeof RapierModule;

let loading: Promise<Rapier> | undefined;

/** The engine, compiled on first use. */
export function loadRapier(): Promise<Rapier> {
  loading ??= import('@dimforge/rapier3d-deterministic-compat').then(async (module) => {
    const rapier = module.default as unknown as Rapier;
    await rapier.init();
    return rapier;
  });
  return loading;
}

export interface Xyz {
  x: number;
  y: number;
  z: number;
}

/** A vector as Rapier takes it, in units of `unit`. */
export function xyz(vector: Vec3, unit = 1): Xyz {
  return { x: vector[0] / unit, y: vector[1] / unit, z: vector[2] / unit };
}

export function xyzw({ x, y, z, w }: Quat): Xyz & { w: number } {
  return { x, y, z, w };
}

export function vectorOf({ x, y, z }: Xyz, unit = 1): Vec3 {
  return [x * unit, y * unit, z * unit];
}

/** What one of Rapier's units is, in metres, kilograms and simulated seconds. It has single precision only. */
export interface Units {
  readonly length: number;
  readonly mass: number;
  readonly time: number;
}

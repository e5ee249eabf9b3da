import type { ColliderDesc } from '@dimforge/rapier3d-deterministic-compat';
import { Quat } from '../../math/quat.ts';
import { TAU } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Solid } from '../bodies/solid.ts';
import type { Piece } from '../contacts/pieces.ts';
import { type Rapier, xyz, xyzw } from './rapier.ts';

/** A torus is a ring of this many capsules, so that it keeps its hole. */
const LINKS = 16;
/** A mesh's hull is thickened by this share of its size, so that a flat one has a volume too. */
const HULL_PADDING = 1e-3;
/** Stands for the friction of an obstacle that leaves it to what touches it. */
const MOST_FRICTION = 1e3;

function ringOf({ ColliderDesc }: Rapier, { position, rotation, half }: Piece, unit: number): ColliderDesc[] {
  const corner = (i: number): vec.Vec3 =>
    vec.addScaled(position, rotation.rotate([Math.cos((TAU * i) / LINKS), 0, Math.sin((TAU * i) / LINKS)]), half[0]);
  return Array.from({ length: LINKS }, (_, i) => {
    const [from, to] = [corner(i), corner(i + 1)];
    return ColliderDesc.capsule(vec.distance(from, to) / 2 / unit, half[1] / unit)
      .setTranslation(...vec.scale(vec.mix(from, to, 0.5), 1 / unit))
      .setRotation(xyzw(Quat.between(vec.Y, vec.sub(to, from))));
  });
}

function meshCollider(rapier: Rapier, piece: Piece, unit: number, isHollow: boolean): ColliderDesc {
  const { positions, indices } = piece.mesh as NonNullable<Piece['mesh']>;
  const vertices = Float32Array.from(positions, (value) => value / unit);
  if (isHollow) return rapier.ColliderDesc.trimesh(vertices, indices, rapier.TriMeshFlags.MERGE_DUPLICATE_VERTICES);
  const padding = (HULL_PADDING * vec.length(piece.half)) / unit;
  const hull = [...new Set(indices)].flatMap((vertex) => vec.read(vertices, vertex));
  const isFlat = Math.min(...piece.half) / unit < padding;
  const thickened = isFlat ? [...hull, ...hull.map((value) => value + padding)] : hull;
  return rapier.ColliderDesc.convexHull(Float32Array.from(thickened)) as ColliderDesc;
}

function shapeOf(rapier: Rapier, piece: Piece, unit: number, isHollow: boolean): ColliderDesc {
  const { ColliderDesc, HalfSpace } = rapier;
  const [x, y, z] = vec.scale(piece.half, 1 / unit);
  switch (piece.shape) {
    case 'sphere':
      return ColliderDesc.ball(x);
    case 'cylinder':
      return ColliderDesc.cylinder(y, x);
    case 'cone':
      return ColliderDesc.cone(y, x);
    case 'ground':
      return new ColliderDesc(new HalfSpace(xyz(vec.Y)));
    case 'mesh':
      return meshCollider(rapier, piece, unit, isHollow);
    default:
      return ColliderDesc.cuboid(x, y, z);
  }
}

/** Rapier's colliders for a solid's pieces. An obstacle keeps its hollows; a rigid body's meshes become their hulls. */
export function collidersOf(rapier: Rapier, solid: Solid, unit: number): ColliderDesc[] {
  const { Min, Max } = rapier.CoefficientCombineRule;
  const { friction, bounce } = solid.surface;
  const colliders = solid.pieces.flatMap((piece) => {
    if (piece.shape === 'torus') return ringOf(rapier, piece, unit);
    return shapeOf(rapier, piece, unit, solid.isObstacle)
      .setTranslation(...vec.scale(piece.position, 1 / unit))
      .setRotation(xyzw(piece.rotation));
  });
  return colliders.map((collider) =>
    collider
      .setFriction(Math.min(friction, MOST_FRICTION))
      .setFrictionCombineRule(Min)
      .setRestitution(bounce)
      .setRestitutionCombineRule(Max),
  );
}

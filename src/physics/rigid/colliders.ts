import type { ColliderDesc } from '@dimforge/rapier3d-deterministic-compat';
import { Quat } from '../../math/quat.ts';
import { TAU } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Solid } from '../bodies/solid.ts';
import type { Piece } from '../contacts/pieces.ts';
import { type Rapier, type Units, xyz, xyzw } from './rapier.ts';

/** What colliders are made with. */
export interface Foundry {
  readonly rapier: Rapier;
  readonly units: Units;
  readonly widestRing: number;
}

/** A torus is a ring of this many capsules, so that it keeps its hole. */
const LINKS = 16;
/** Its corners lie this much outside the true circle, which gives it the circle's moment of inertia. */
const CORNERS = 1 / Math.sqrt(1 - (2 / 3) * Math.sin(Math.PI / LINKS) ** 2);
/** A ring would bump along, so what is too broad to enter its hole meets a smooth and massless tyre instead. */
const Kind = { broad: 1, ring: 2, tyre: 4, other: 8 } as const;
const meeting = (kind: number, others: number): number => (kind << 16) | others;
const GROUPS = {
  broad: meeting(Kind.broad, Kind.broad | Kind.tyre | Kind.other),
  ring: meeting(Kind.ring, Kind.ring | Kind.other),
  tyre: meeting(Kind.tyre, Kind.broad),
  other: meeting(Kind.other, Kind.broad | Kind.ring | Kind.other),
};
/** A mesh's hull is thickened by this share of its size, so that a flat one has a volume too. */
const HULL_PADDING = 1e-3;
/** A cylinder's edges are rounded by this share of its size. */
const ROUNDING = 0.01;
/** Stands for the friction of an obstacle that leaves it to what touches it. */
const MOST_FRICTION = 1e3;

function ringOf({ ColliderDesc }: Rapier, { position, rotation, half }: Piece, unit: number): ColliderDesc[] {
  const radius = half[0] * CORNERS;
  const corner = (i: number): vec.Vec3 =>
    vec.addScaled(position, rotation.rotate([Math.cos((TAU * i) / LINKS), 0, Math.sin((TAU * i) / LINKS)]), radius);
  return Array.from({ length: LINKS }, (_, i) => {
    const [from, to] = [corner(i), corner(i + 1)];
    return ColliderDesc.capsule(vec.distance(from, to) / 2 / unit, half[1] / unit)
      .setTranslation(...vec.scale(vec.mix(from, to, 0.5), 1 / unit))
      .setRotation(xyzw(Quat.between(vec.Y, vec.sub(to, from))))
      .setCollisionGroups(GROUPS.ring);
  });
}

/** What a cylinder touches with. Single precision finds the direction of a contact far better for a rounded shape. */
function tyreOf({ ColliderDesc }: Rapier, { half }: Piece, unit: number): ColliderDesc {
  const [radius, halfHeight] = vec.scale(half, 1 / unit);
  const edge = ROUNDING * Math.min(radius, halfHeight);
  return ColliderDesc.roundCylinder(halfHeight - edge, radius - edge, edge).setDensity(0);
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
    case 'torus':
      return ColliderDesc.roundCylinder(y * HULL_PADDING, x, y * (1 - HULL_PADDING)).setDensity(0);
    case 'ground':
      return new ColliderDesc(new HalfSpace(xyz(vec.Y)));
    case 'mesh':
      return meshCollider(rapier, piece, unit, isHollow);
    default:
      return ColliderDesc.cuboid(x, y, z);
  }
}

/** The radius of the largest torus among some solids. */
export function widestRingOf(solids: readonly Solid[]): number {
  const rings = solids.flatMap(({ pieces }) => pieces.filter(({ shape }) => shape === 'torus'));
  return rings.reduce((widest, { half }) => Math.max(widest, half[0]), 0);
}

function groupsOf({ shape, half }: Piece, widestRing: number): number {
  if (shape === 'torus') return GROUPS.tyre;
  const isBroad = shape === 'ground' || (shape === 'box' && half.filter((size) => size > widestRing).length > 1);
  return isBroad ? GROUPS.broad : GROUPS.other;
}

/** Rapier's colliders for a solid's pieces. An obstacle keeps its hollows; a rigid body's meshes become their hulls. */
export function collidersOf(solid: Solid, { rapier, units, widestRing }: Foundry): ColliderDesc[] {
  const unit = units.length;
  const { Min, Max } = rapier.CoefficientCombineRule;
  const { friction, bounce } = solid.surface;
  const colliders = solid.pieces.flatMap((piece) => {
    const placed = (collider: ColliderDesc): ColliderDesc =>
      collider.setTranslation(...vec.scale(piece.position, 1 / unit)).setRotation(xyzw(piece.rotation));
    const whole = placed(shapeOf(rapier, piece, unit, solid.isObstacle)).setCollisionGroups(
      groupsOf(piece, widestRing),
    );
    if (piece.shape === 'torus') return [whole, ...ringOf(rapier, piece, unit)];
    if (piece.shape !== 'cylinder' || solid.isObstacle) return whole;
    return [whole.setCollisionGroups(0), placed(tyreOf(rapier, piece, unit)).setCollisionGroups(GROUPS.other)];
  });
  return colliders.map((collider) =>
    collider
      .setFriction(Math.min(friction, MOST_FRICTION))
      .setFrictionCombineRule(Min)
      .setRestitution(bounce)
      .setRestitutionCombineRule(Max),
  );
}

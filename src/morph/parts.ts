// From the items of one side to the parts that are matched.
import { localBounds } from '../geometry/extent.ts';
import { byIdentity } from '../geometry/memo.ts';
import type { Quadric } from '../geometry/patches/patch.ts';
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import type { Item } from '../scene/frame.ts';
import { combinationOf, copiesOf } from '../scene/shapes/booleans.ts';
import { roomOfItem } from '../scene/sheet.ts';
import { cheapest } from './matching/assignment.ts';
import type { Part } from './method.ts';
import { takenApart } from './patches/apart.ts';

/** Up to this many instances are matched one by one. */
const MOST_COPIES = 64;

export const boundsOfPart: (part: Part) => Bounds = byIdentity(({ items }) =>
  items.reduce((all, item) => box.union(all, roomOfItem(item, false).bounds), box.EMPTY),
);

export function boundsOfParts(parts: readonly Part[]): Bounds {
  return parts.reduce((all, part) => box.union(all, boundsOfPart(part)), box.EMPTY);
}

function kindOf({ geometry, instances, billboard }: Item): Part['kind'] {
  if (instances) return 'copies';
  if (geometry.kind === 'mesh' || geometry.kind === 'solid') return billboard ? 'copies' : 'surface';
  return geometry.kind;
}

const hasExtent = byIdentity(
  (geometry: Item['geometry']) =>
    (geometry.kind !== 'mesh' || geometry.indices.length > 0) && !box.isEmpty(localBounds(geometry)),
);

/** The request that makes it in RIB. */
function nounOfQuadric({ generator }: Quadric): string {
  if (generator.kind === 'parabola') return 'paraboloid';
  if (generator.kind === 'arc') return generator.center === 0 ? 'sphere' : 'torus';
  const { from, to } = generator;
  if (from[2] === to[2]) return 'disk';
  if (from[0] === to[0] && from[1] === to[1]) return 'cylinder';
  return [from, to].some(([x, y]) => x === 0 && y === 0) ? 'cone' : 'hyperboloid';
}

/** What a part with no name is called. */
function nounOf(item: Item): string {
  const { geometry } = item;
  if (geometry.kind === 'solid') return geometry.shape;
  if (geometry.kind !== 'mesh') return geometry.kind === 'outline' ? 'text' : geometry.kind;
  const [first, ...others] = geometry.patches ?? [];
  if (first?.kind === 'quadric' && others.length === 0) return nounOfQuadric(first);
  return combinationOf(geometry)?.operation ?? (first ? 'patch' : 'mesh');
}

function sharedPath(paths: readonly (readonly string[])[]): string[] {
  const differs = paths[0].findIndex((name, depth) => paths.some((path) => path[depth] !== name));
  return paths[0].slice(0, differs < 0 ? undefined : differs);
}

/** Several parts as one. */
export function fused(parts: readonly Part[]): Part {
  return parts.length === 1 ? parts[0] : { ...parts[0], items: parts.flatMap(({ items }) => items) };
}

/** A floor is flat, and this many times as wide as all that stands on it. */
const FLOOR_SPAN = 1.3;

/** A side's floor or backdrop, if it has one. As anything's partner it would swallow the scene. */
export function floorOf(parts: readonly Part[]): Part | undefined {
  const largest = cheapest(parts, (part) => -box.diagonal(boundsOfPart(part)));
  if (!largest || parts.length < 2 || largest.kind !== 'surface') return undefined;
  const [own, rest] = [boundsOfPart(largest), boundsOfParts(parts.filter((part) => part !== largest))];
  const isFlat = Math.min(...box.size(own)) < box.diagonal(own) / 100;
  return isFlat && box.diagonal(own) > FLOOR_SPAN * box.diagonal(rest) ? largest : undefined;
}

/**
 * The faces of a CSG solid stay together, as do those of one named mesh that differ only in their materials. So does
 * all flat text, whose glyphs are matched among themselves.
 */
function groupKey({ id, name, geometry, matrix, instances }: Item): string {
  if (instances) return id;
  if (geometry.kind !== 'mesh') return geometry.kind === 'outline' ? 'text' : id;
  const node = id.slice(0, id.indexOf(':'));
  if (combinationOf(geometry)) return node;
  return name && !geometry.patches && !geometry.closed ? `${node} ${matrix.join()}` : id;
}

/** Parts with the same path, or with none, are numbered: `wheel#2`, `sphere#1`. */
export function partsOf(items: readonly Item[]): Part[] {
  const groups = new Map<string, Item[]>();
  for (const given of items) {
    if (!hasExtent(given.geometry) || given.instances?.count === 0) continue;
    const isSplit = given.instances && given.instances.count <= MOST_COPIES && !given.billboard;
    for (const item of isSplit ? copiesOf(given) : takenApart(given)) {
      const key = groupKey(item);
      groups.set(key, [...(groups.get(key) ?? []), item]);
    }
  }
  const parts = [...groups].map(([key, members]): Part => {
    const path = sharedPath(members.map(({ name }) => (name ? name.split('/') : [])));
    const id = key === 'text' ? key : members[0].id;
    return { id, path, name: path.join('/') || nounOf(members[0]), kind: kindOf(members[0]), items: members };
  });
  const [totals, seen] = [new Map<string, number>(), new Map<string, number>()];
  for (const { name } of parts) totals.set(name, (totals.get(name) ?? 0) + 1);
  return parts.map((part) => {
    seen.set(part.name, (seen.get(part.name) ?? 0) + 1);
    return totals.get(part.name) === 1 ? part : { ...part, name: `${part.name}#${seen.get(part.name)}` };
  });
}

/** All that a correspondence depends on. One item may move and change its colour freely. */
export function shapeOf({ items }: Part): unknown[] {
  if (items.length === 1) return [items[0].geometry, items[0].material.texture, items[0].instances];
  const back = mat.invert(items[0].matrix) ?? mat.IDENTITY;
  const within = ({ matrix }: Item): number[] => mat.multiply(back, matrix).map((x) => Math.round(x * 1e7) + 0);
  return items.map((item) => [item.geometry, within(item), item.material.color, item.material.texture]);
}

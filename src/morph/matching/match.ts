// Which part goes to which: by the user's pairs, then by name, then down the two hierarchies, then by position.
import * as box from '../../math/bounds.ts';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Part } from '../method.ts';
import type { Rules } from '../options.ts';
import { boundsOfParts, floorOf } from '../parts.ts';
import { cheapest, pairUp } from './assignment.ts';

export type Reason = 'pairs' | 'name' | 'hierarchy' | 'position' | 'split' | 'merge' | 'grow' | 'shrink';

/** A part that grows from nothing has no `from`, and one that shrinks away no `to`. */
export interface Link {
  readonly from?: Part;
  readonly to?: Part;
  readonly reason: Reason;
}

/** A name stands for a part, or for all that lies below it, and may leave out the names above it. */
export function isCalled({ name, path }: Part, wanted: string): boolean {
  return `/${name}`.endsWith(`/${wanted}`) || `/${path.join('/')}/`.includes(`/${wanted}/`);
}

export function unknownName(option: string, wanted: string, whose: string, parts: readonly Part[]): KinoraError {
  const names = new Set(parts.flatMap(({ name, path }) => [name, ...path]));
  return new KinoraError(`${option} names "${wanted}", and ${whose} has no such part.`, {
    remedy: suggest(wanted, names),
  });
}

/** Parts that are matched as one, and how deep in their paths the next name lies. */
interface Branch {
  readonly parts: readonly Part[];
  readonly depth: number;
}

/** Its next level, past any names that all of it shares. */
function branchesOf({ parts, depth }: Branch): Branch[] {
  const groups = new Map<unknown, Part[]>();
  for (const part of parts) {
    const key = part.path[depth] ?? part;
    groups.set(key, [...(groups.get(key) ?? []), part]);
  }
  const branches = [...groups.values()].map((members) => ({ parts: members, depth: depth + 1 }));
  return branches.length === 1 && parts.length > 1 ? branchesOf(branches[0]) : branches;
}

/** Where some parts lie within the box of the whole, each axis from -0.5 to 0.5, and how much of it they take. */
function cellOf(parts: readonly Part[], whole: box.Bounds): { place: Vec3; size: Vec3 } {
  const [bounds, floor] = [boundsOfParts(parts), box.diagonal(whole) / 100 || 1];
  const [x, y, z] = box.size(whole).map((side) => Math.max(side, floor));
  const within = (v: Vec3): Vec3 => [v[0] / x, v[1] / y, v[2] / z];
  return { place: within(vec.sub(box.centre(bounds), box.centre(whole))), size: within(box.size(bounds)) };
}

/** Far above any cost of position, so that like kinds pair up first. */
const UNLIKE = 100;
const isSheet = ({ kind }: Part): boolean => kind !== 'lines' && kind !== 'points';

class Matcher {
  readonly links: Link[] = [];
  readonly #linked = new Set<Part>();
  readonly #spare: Rules['spare'];

  constructor(spare: Rules['spare']) {
    this.#spare = spare;
  }

  free(parts: readonly Part[]): Part[] {
    return parts.filter((part) => !this.#linked.has(part));
  }

  /** Those whose paths end alike, the longest endings first. */
  byName(from: readonly Part[], to: readonly Part[]): void {
    const deepest = from.reduce((most, { path }) => Math.max(most, path.length), 0);
    for (let length = deepest; length > 0; length--) {
      const groups = new Map<string, [Part[], Part[]]>();
      for (const [side, parts] of [from, to].entries()) {
        for (const part of this.free(parts).filter(({ path }) => path.length >= length)) {
          const key = part.path.slice(-length).join('/');
          if (!groups.has(key)) groups.set(key, [[], []]);
          groups.get(key)?.[side].push(part);
        }
      }
      for (const [as, bs] of groups.values()) this.within(as, bs, 'name');
    }
  }

  /** What is still free below groups of the same name. */
  byGroupName(from: readonly Part[], to: readonly Part[]): void {
    const depths = new Map(from.flatMap(({ path }) => path.map((name, depth) => [name, depth] as const)));
    for (const [name] of [...depths].sort((a, b) => b[1] - a[1])) {
      const [as, bs] = [from, to].map((parts) => this.free(parts).filter(({ path }) => path.includes(name)));
      this.within(as, bs, 'hierarchy');
    }
  }

  /** All that is still free, by its position within the whole of its side. A floor goes only to a floor. */
  rest(...sides: (readonly Part[])[]): void {
    const floors = sides.map(floorOf);
    const [low, high] = floors.map((floor) => floor && this.free([floor])[0]);
    if (low || high) this.#link({ from: low, to: high, reason: low && high ? 'position' : low ? 'shrink' : 'grow' });
    const [from, to] = sides.map((parts, side) => parts.filter((part) => part !== floors[side]));
    const [free, boxes] = [[this.free(from), this.free(to)], [from, to].map(boundsOfParts)];
    if (free.every((parts) => parts.length > 0)) this.#descend(free, [0, 0], 'position', boxes);
    this.#leftovers([from, to], boxes, this.#spare);
  }

  /** Links every part of two lists, unless one is empty. */
  within(from: readonly Part[], to: readonly Part[], reason: Reason): void {
    if (from.length === 0 || to.length === 0) return;
    const boxes = [from, to].map(boundsOfParts);
    this.#descend([from, to], [0, 0], reason, boxes);
    this.#leftovers([from, to], boxes, reason === 'pairs' ? 'split' : this.#spare);
  }

  #descend(sides: readonly (readonly Part[])[], depths: readonly number[], reason: Reason, boxes: box.Bounds[]): void {
    let levels = sides.map((parts, side) => branchesOf({ parts, depth: depths[side] }));
    // Against a flat list, a hierarchy says nothing.
    if (levels.some((branches, side) => branches.length === sides[side].length))
      levels = sides.map((parts) => parts.map((part) => ({ parts: [part], depth: 0 })));
    const [as, bs] = levels.map((branches, side) =>
      branches.map((it) => ({ ...it, ...cellOf(it.parts, boxes[side]) })),
    );
    const pairs = pairUp(as, bs, (a, b) => {
      const unlike = a.parts[0].kind === b.parts[0].kind ? 0 : UNLIKE;
      const children = Math.abs(Math.log(a.parts.length / b.parts.length));
      return unlike + children + vec.distance(a.place, b.place) ** 2 + vec.distance(a.size, b.size) ** 2 / 4;
    });
    for (const [a, b] of pairs) {
      if (a.parts.length + b.parts.length === 2) this.#link({ from: a.parts[0], to: b.parts[0], reason });
      else {
        const own = [a.parts, b.parts].map(boundsOfParts);
        this.#descend([a.parts, b.parts], [a.depth, b.depth], reason === 'position' ? 'hierarchy' : reason, own);
      }
    }
  }

  /** Pairs up what is free on both sides. The rest split from, or merge into, the nearest. */
  #leftovers(sides: readonly (readonly Part[])[], boxes: readonly box.Bounds[], spare: Rules['spare']): void {
    const places = new Map(sides.flatMap((parts, side) => parts.map((it) => [it, cellOf([it], boxes[side]).place])));
    const apart = (a: Part, b: Part): number =>
      vec.distance(places.get(a) as Vec3, places.get(b) as Vec3) ** 2 + (a.kind === b.kind ? 0 : UNLIKE);
    for (const [from, to] of pairUp(this.free(sides[0]), this.free(sides[1]), apart))
      this.#link({ from, to, reason: 'position' });
    for (const [side, parts] of sides.entries()) {
      for (const part of this.free(parts)) {
        const suits = (other: Part): boolean => other.kind === part.kind || (isSheet(other) && isSheet(part));
        const other = spare === 'split' ? cheapest(sides[1 - side].filter(suits), (it) => apart(part, it)) : undefined;
        if (side === 0) this.#link({ from: part, to: other, reason: other ? 'merge' : 'shrink' });
        else this.#link({ from: other, to: part, reason: other ? 'split' : 'grow' });
      }
    }
  }

  #link(link: Link): void {
    this.links.push(link);
    for (const part of [link.from, link.to]) if (part) this.#linked.add(part);
  }
}

/** Every part of both sides is in at least one link. Pairs with a name that a side lacks are passed over. */
export function matchParts(from: readonly Part[], to: readonly Part[], { pairs, spare }: Rules): Link[] {
  const matcher = new Matcher(spare);
  for (const [source, target] of pairs) {
    const [as, bs] = [from.filter((it) => isCalled(it, source)), to.filter((it) => isCalled(it, target))];
    matcher.within(as, bs, 'pairs');
  }
  matcher.byName(from, to);
  matcher.byGroupName(from, to);
  matcher.rest(from, to);
  return matcher.links;
}

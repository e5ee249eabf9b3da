// One set of parts on its way from side to side: the choice of its method, which is prepared once.
import { UNIT_CUBE } from '../geometry/flats.ts';
import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Item } from '../scene/frame.ts';
import { isSame } from '../time/reuse.ts';
import { heaviest, meanVector, type Weights } from './blend/weights.ts';
import type { MethodName, Part, Wishes } from './method.ts';
import { type Choice, choose } from './methods/choose.ts';
import { PATCHES } from './methods/patches.ts';
import { shrunk } from './methods/scale.ts';
import type { Rules } from './options.ts';
import { boundsOfPart, fused, shapeOf } from './parts.ts';
import { isBetterFused } from './surfaces/health.ts';

/** The parts that a journey has on one side. */
export interface Stop {
  readonly parts: readonly Part[];
  /** Their size, as a share of the side's. */
  readonly share: number;
  /** How many journeys start from, or end at, the same part. */
  readonly copies: number;
}

/** Copies of a see-through part, lying on each other, must add up to it. */
function thinned(part: Part, copies: number): Part {
  if (copies <= 1 || part.items.every(({ material }) => material.opacity === 1)) return part;
  const thin = ({ material, ...item }: Item): Item => ({
    ...item,
    material: { ...material, opacity: 1 - (1 - material.opacity) ** (1 / copies) },
  });
  return { ...part, items: part.items.map(thin) };
}

/** Why an in-between is wanted. */
export interface Occasion {
  /** Told of each fall-back. */
  readonly warn?: (note: string) => void;
  /** Only the room that it takes up matters. */
  readonly isFraming?: boolean;
}

/** These make a new mesh each time, which is too dear for the many looks that the automatic camera takes. */
const REMESHED: readonly MethodName[] = ['field', 'blobs', 'csg'];
/** How much larger than the mean of its sides' boxes such a mesh may be half way. */
const SWELLING = 0.15;

function boxAround(parts: readonly Part[], weights: Weights): Item {
  const mean = (pick: (bounds: box.Bounds) => Vec3): Vec3 => meanVector(parts.map(boundsOfPart).map(pick), weights);
  const size = meanVector([mean(box.size)], [1 + 2 * SWELLING * (1 - Math.max(...weights))]);
  return { ...parts[0].items[0], geometry: UNIT_CUBE, matrix: mat.withOrigin(mat.scaling(size), mean(box.centre)) };
}

export class Journey {
  readonly #stops: readonly Stop[];
  /** The sides on which it has parts. On the others it is nothing. */
  readonly #present: readonly number[];
  readonly #first: readonly Part[];
  readonly #rules: Rules & Pick<Wishes, 'planOf'>;
  #last: { readonly shapes: unknown; readonly choice: Choice } | undefined;

  constructor(stops: readonly Stop[], rules: Rules & Pick<Wishes, 'planOf'>) {
    this.#stops = stops;
    this.#present = [...stops.keys()].filter((side) => stops[side].parts.length > 0);
    this.#first = this.#present.map((side) => fused(stops[side].parts));
    this.#rules = rules;
  }

  /** Whether its parts should go as one surface, and not each by its own journey. */
  isBetterThan(apart: readonly Journey[]): boolean {
    const sides = this.#stops.map(({ parts }) => parts);
    if (sides.flat().some(({ kind }) => kind !== 'surface' && kind !== 'outline')) return false;
    if (this.#rules.method)
      return this.#rules.method === 'field' || sides.some((parts) => isBetterFused(parts) === 'closed');
    const rows = apart.map((journey) => journey.#first);
    const isPlain = rows.every((parts) =>
      parts.every(({ items }) => isSame(items[0].geometry, parts[0].items[0].geometry)),
    );
    const reasons = isPlain ? [] : sides.flatMap((parts) => isBetterFused(parts) ?? []);
    if (reasons.length === 0 || reasons.some((reason) => reason !== 'rough')) return reasons.length > 0;
    const wishes = { ...this.#rules, share: 1 };
    return rows.some((first) => typeof PATCHES.prepare(first, { ...wishes, first }) === 'string');
  }

  explain(): { parts: string[][]; method: string; note?: string } {
    const { method, note } =
      this.#first.length > 1 ? this.#choiceFor(this.#first) : { method: 'scale', note: undefined };
    return { parts: this.#stops.map(({ parts }) => parts.map(({ name }) => name)), method, ...(note && { note }) };
  }

  #choiceFor(parts: readonly Part[]): Choice {
    const shapes = parts.map(shapeOf);
    if (this.#last && isSame(shapes, this.#last.shapes)) return this.#last.choice;
    const isNear = (point: Vec3, part: Part): boolean => {
      const [bounds, slack] = [boundsOfPart(part), box.diagonal(boundsOfPart(part)) / 10];
      return point.every((x, axis) => x >= bounds[0][axis] - slack && x <= bounds[1][axis] + slack);
    };
    const landmarks = this.#rules.landmarks
      .map((points) => this.#present.map((side) => points[side]))
      .filter((points) => points.every((point, i) => isNear(point, this.#first[i])));
    const share = Math.max(...this.#present.map((side) => this.#stops[side].share));
    const choice = choose(parts, { ...this.#rules, landmarks, share, first: this.#first });
    this.#last = { shapes, choice };
    return choice;
  }

  /** `now` holds each side's parts by their ids. */
  itemsAt(now: readonly ReadonlyMap<string, Part>[], given: Weights, { warn, isFraming }: Occasion): readonly Item[] {
    const parts = this.#present.map((side) => {
      const { parts: planned, copies } = this.#stops[side];
      return thinned(fused(planned.map((part) => now[side].get(part.id) ?? part)), copies);
    });
    const total = this.#present.reduce((sum, side) => sum + given[side], 0);
    if (total <= 0) return [];
    const weights = this.#present.map((side) => given[side] / total);
    let { items } = parts[heaviest(weights)];
    if (Math.max(...weights) < 1) {
      const { method, blend, note } = this.#choiceFor(parts);
      if (note) warn?.(note);
      items = isFraming && REMESHED.includes(method) ? [boxAround(parts, weights)] : blend(parts, weights);
    }
    if (this.#present.length === this.#stops.length) return items;
    const middles = parts.map((part) => box.centre(boundsOfPart(part)));
    return shrunk({ ...parts[0], items }, total, meanVector(middles, weights));
  }
}

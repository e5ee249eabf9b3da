// The journeys that make up a morph: which parts go together, when, and by which method.
import * as box from '../math/bounds.ts';
import { KinoraError } from '../math/error.ts';
import { clamp } from '../math/scalar.ts';
import type { Item } from '../scene/frame.ts';
import type { Weights } from './blend/weights.ts';
import { Journey, type Occasion, type Stop } from './journey.ts';
import { isCalled, type Link, matchParts, type Reason, unknownName } from './matching/match.ts';
import { type Part, roleOf } from './method.ts';
import { type Rules, readRules } from './options.ts';
import { boundsOfParts, floorOf } from './parts.ts';

/** One line of `--explain`. */
export interface Pairing {
  /** For the source and each target, the parts that take part: none where they grow from or shrink to nothing. */
  readonly parts: readonly (readonly string[])[];
  readonly reason: Reason;
  readonly method: string;
  readonly timing: readonly [number, number];
  /** Why no better method applied. */
  readonly note?: string;
}

function checkSides(sides: readonly (readonly Part[])[], { pairs, timing }: Rules): void {
  for (const [side, parts] of sides.entries()) {
    if (parts.length > 0) continue;
    throw new KinoraError(`${roleOf(side, sides.length)} is empty: it draws nothing.`, {
      remedy: 'Give each side a shape. To bring one in from nothing, use fadeIn, or animate its scale.',
    });
  }
  const need = (option: string, name: string, whose: string, parts: readonly Part[]): void => {
    if (!parts.some((part) => isCalled(part, name))) throw unknownName(option, name, whose, parts);
  };
  for (const [from, to] of pairs) {
    need('pairs', from, 'the source', sides[0]);
    need('pairs', to, 'the target', sides.slice(1).flat());
  }
  for (const [name] of timing) need('timing', name, 'the morph', sides.flat());
}

/** A part of each side, or none. */
interface Row {
  readonly parts: readonly (Part | undefined)[];
  readonly reason: Reason;
}

/** Each target is matched with the source, so a part of the source has as many rows as any target splits it into. */
function rowsOf([source, ...targets]: readonly (readonly Part[])[], rules: Rules): Row[] {
  const matches = targets.map((target) => {
    const bySource = new Map<Part | undefined, Link[]>();
    for (const link of matchParts(source, target, rules))
      bySource.set(link.from, [...(bySource.get(link.from) ?? []), link]);
    return bySource;
  });
  const fromSource = source.flatMap((part) => {
    const links = matches.map((bySource) => bySource.get(part) as Link[]);
    return Array.from({ length: Math.max(...links.map(({ length }) => length)) }, (_, copy): Row => {
      const chosen = links.map((own) => own[copy % own.length]);
      return { parts: [part, ...chosen.map(({ to }) => to)], reason: chosen[0].reason };
    });
  });
  const fromNothing = matches.flatMap((bySource, target) =>
    (bySource.get(undefined) ?? []).map(
      ({ to, reason }): Row => ({
        parts: [undefined, ...targets.map((_, i) => (i === target ? to : undefined))],
        reason,
      }),
    ),
  );
  return [...fromSource, ...fromNothing];
}

/** Rows that share a part. */
function familiesOf(rows: readonly Row[]): Row[][] {
  const familyOf = new Map<Part, Row[]>();
  for (const row of rows) {
    const family = [...new Set(row.parts.map((part) => part && familyOf.get(part)))].flatMap((it) => it ?? []);
    family.push(row);
    for (const { parts } of family) for (const part of parts) if (part) familyOf.set(part, family);
  }
  return [...new Set(familyOf.values())];
}

/** The weights of a part that changes only while the source's weight falls through a window. */
function retimed(weights: Weights, [start, end]: readonly [number, number]): Weights {
  const amount = 1 - weights[0];
  if (start === 0 && end === 1) return weights;
  const own = clamp((amount - start) / (end - start), 0, 1);
  return weights.map((weight, side) => (side === 0 ? 1 - own : amount > 0 ? (weight / amount) * own : 0));
}

/** A morph between sides whose parts are known. Parts may move afterwards, and keep their partners. */
export class Plan {
  readonly #journeys: readonly { journey: Journey; reason: Reason; timing: readonly [number, number] }[];

  /** Matches the parts. Their surfaces are matched when they are first needed. */
  constructor(sides: readonly (readonly Part[])[], given: Rules) {
    checkSides(sides, given);
    const planOf = (inner: readonly (readonly Part[])[]): Plan =>
      new Plan(inner, readRules({ rigid: given.rigid }, inner.length));
    const rules = { ...given, planOf };
    const wholes = sides.map((parts) => {
      const floor = floorOf(parts);
      return box.diagonal(boundsOfParts(parts.filter((part) => part !== floor))) || 1;
    });
    const timingOf = (parts: readonly (Part | undefined)[]): readonly [number, number] =>
      rules.timing.findLast(([name]) => parts.some((part) => part && isCalled(part, name)))?.[1] ?? [0, 1];
    this.#journeys = familiesOf(rowsOf(sides, rules)).flatMap((rows) => {
      const stopsOf = (members: readonly Row[]): Stop[] =>
        sides.map((_, side) => {
          const parts = [...new Set(members.flatMap((row) => row.parts[side] ?? []))];
          const users = rows.filter((row) => row.parts[side] === parts[0]).length;
          return { parts, share: box.diagonal(boundsOfParts(parts)) / wholes[side], copies: users / members.length };
        });
      const apart = rows.map((row) => ({
        journey: new Journey(stopsOf([row]), rules),
        reason: row.reason,
        timing: timingOf(row.parts),
      }));
      if (rows.length === 1 || apart.some(({ timing }) => String(timing) !== String(apart[0].timing))) return apart;
      const together = new Journey(stopsOf(rows), rules);
      if (!together.isBetterThan(apart.map(({ journey }) => journey))) return apart;
      const { reason } = rows.find((row) => row.reason === 'split' || row.reason === 'merge') ?? rows[0];
      return [{ ...apart[0], journey: together, reason }];
    });
  }

  /** Who goes to whom, and how. It works out every correspondence. */
  explain(): Pairing[] {
    return this.#journeys.map(({ journey, reason, timing }) => ({ ...journey.explain(), reason, timing }));
  }

  /** The in-between of the sides as they now are. */
  itemsAt(sides: readonly (readonly Part[])[], weights: Weights, occasion: Occasion = {}): Item[] {
    const byId = sides.map((parts) => new Map(parts.map((part) => [part.id, part])));
    return this.#journeys.flatMap(({ journey, timing }, index) =>
      journey.itemsAt(byId, retimed(weights, timing), occasion).map((item, i) => ({ ...item, id: `${index}.${i}` })),
    );
  }
}

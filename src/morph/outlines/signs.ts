// Flat text taken apart into its symbols, and which of one side goes to which of another.
import { localBounds } from '../../geometry/extent.ts';
import type { Outline } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { compose, outlineOf, type Stamp, stampsOf } from '../../scene/text/typeset.ts';
import { cheapest, pairUp } from '../matching/assignment.ts';

/** One glyph, or the whole of an outline that is not text. */
export interface Sign {
  /** The index of its item in its part. */
  readonly item: number;
  readonly symbol: string | undefined;
  /** What it is a copy of. */
  readonly model: Outline;
  /** About its own middle, in ems. */
  readonly shape: Outline;
  /** From `shape` to the item's coordinates. */
  readonly matrix: mat.Mat4;
  /** Where it lies in the ems of its side's first item, which no move of the whole side changes. */
  readonly middle: Vec3;
  /** The same from the middle of its side, whose diagonal counts as 1. */
  readonly place: Vec3;
  /** Only signs of one kind can turn into each other: those that lie in the scene, or that face the camera. */
  readonly kind: string;
  /** The symbols around it, as it is read. */
  readonly context: readonly (string | undefined)[];
}

/** In ems. */
const LABEL_GAP = 10;
const AROUND = [-2, -1, 1, 2];
/** What each neighbour in common is worth, as a squared distance. It keeps a term together as it travels. */
const KINSHIP = [0.1, 0.6, 0.2, 0.05];
/** Where some symbols are alike, unlike ones turn into each other only within this distance. */
const REACH = 0.22;
/** They must also be of one class. The first has no limit, since a term changes its sign as it changes sides. */
const CLASSES = [/^[-+−±∓]$/, /^[\p{L}\p{N}]/u, /^\p{Ps}/u, /^\p{Pe}/u];
const classOf = (symbol = ''): number => CLASSES.findIndex((pattern) => pattern.test(symbol));
/** A letter that occurs more often than this is prose, and not a quantity that is being shared out. */
const MOST_SPLIT = 3;

function signOf(
  { geometry, billboard }: Item,
  item: number,
  stamp: Stamp,
  toSide: mat.Mat4,
): Omit<Sign, 'context' | 'place'> {
  const bounds = localBounds(outlineOf([stamp]));
  const [x, y] = box.centre(bounds);
  const size = stampsOf(geometry as Outline) ? 1 : box.diagonal(bounds) || 1;
  const place = compose([1 / size, 0, 0, 1 / size, -x / size, -y / size], stamp.place);
  return {
    item,
    symbol: stamp.symbol,
    model: stamp.shape,
    shape: outlineOf([{ shape: stamp.shape, place }]),
    matrix: mat.withOrigin(mat.scaling([size, size, size]), [x, y, 0]),
    middle: mat.transformPoint(toSide, [x, y, 0]),
    kind: billboard?.units ?? 'flat',
  };
}

export function signsOf(items: readonly Item[]): Sign[] {
  // A text's terms are items of their own, which follow that of the rest.
  let text = 0;
  const back = mat.invert(items[0].matrix) ?? mat.IDENTITY;
  const found = items.flatMap((item, index) => {
    const outline = item.geometry as Outline;
    if (outline.text !== undefined) text++;
    const stamps = stampsOf(outline) ?? [{ shape: outline, place: [1, 0, 0, 1, 0, 0] }];
    // Labels are told apart by their order, since each may follow something of its own.
    const toSide = item.billboard
      ? mat.translation([0, -LABEL_GAP * text, 0])
      : index === 0
        ? mat.IDENTITY
        : mat.multiply(back, item.matrix);
    const inked = stamps.filter(({ shape }) => shape.verbs.length > 0);
    return inked.map((stamp) => ({ text, token: stamp.token ?? 0, sign: signOf(item, index, stamp, toSide) }));
  });
  const signs = found.sort((a, b) => a.text - b.text || a.token - b.token).map(({ sign }) => sign);
  const bounds = box.ofPoints(Float64Array.from(signs.flatMap(({ middle }) => middle)));
  const [middle, size] = [box.centre(bounds), box.diagonal(bounds) || 1];
  return signs.map((sign, i) => ({
    ...sign,
    place: vec.scale(vec.sub(sign.middle, middle), 1 / size),
    context: AROUND.map((step) => signs[i + step]?.symbol),
  }));
}

const apart = (a: Sign, b: Sign): number => vec.distance(a.place, b.place) ** 2;

function costOf(a: Sign, b: Sign): number {
  const kinship = a.context.reduce(
    (sum, it, i) => (it !== undefined && it === b.context[i] ? sum + KINSHIP[i] : sum),
    0,
  );
  return apart(a, b) - kinship;
}

function grouped(signs: readonly Sign[], keyOf: (sign: Sign) => string): Map<string, Sign[]> {
  const groups = new Map<string, Sign[]>();
  for (const sign of signs) groups.get(keyOf(sign))?.push(sign) ?? groups.set(keyOf(sign), [sign]);
  return groups;
}

/** The signs of two sides, in groups that have a key in common. */
function alike(sides: readonly (readonly Sign[])[], keyOf: (sign: Sign) => string): [Sign[], Sign[]][] {
  const [from, to] = sides.map((signs) => grouped(signs, keyOf));
  return [...from].flatMap(([key, own]) => (to.has(key) ? [[own, to.get(key) as Sign[]]] : []));
}

/**
 * Like symbols go to each other, and a quantity that occurs more often on one side splits or merges. What is left
 * turns into what is near it. A sign that is in no pair grows from nothing, or shrinks to it.
 */
export function matchSigns(source: readonly Sign[], target: readonly Sign[]): [Sign, Sign][] {
  const symbols = [source, target].map((signs) => signs.filter(({ symbol }) => symbol !== undefined));
  const pairs = alike(symbols, ({ kind, symbol }) => `${kind} ${symbol}`).flatMap(([from, to]) => {
    const own = pairUp(from, to, costOf);
    if (!/^\p{L}$/u.test(from[0].symbol ?? '') || Math.max(from.length, to.length) > MOST_SPLIT) return own;
    const isSpare = (sign: Sign): boolean => !own.some((pair) => pair.includes(sign));
    const merging = from.filter(isSpare).map((a): [Sign, Sign] => [a, cheapest(to, (b) => costOf(a, b)) ?? to[0]]);
    const splitting = to.filter(isSpare).map((b): [Sign, Sign] => [cheapest(from, (a) => costOf(a, b)) ?? from[0], b]);
    return [...own, ...merging, ...splitting];
  });
  const taken = new Set(pairs.flat());
  const rest = [source, target].map((signs) => signs.filter((sign) => !taken.has(sign)));
  if (pairs.length === 0) return alike(rest, ({ kind }) => kind).flatMap(([from, to]) => pairUp(from, to, apart));
  const unlike = alike(rest, ({ kind, symbol }) => `${kind} ${classOf(symbol)}`).flatMap(([from, to]) => {
    const reach = classOf(from[0].symbol) === 0 ? Infinity : REACH ** 2;
    return pairUp(from, to, (a, b) => Math.min(apart(a, b), reach)).filter(([a, b]) => apart(a, b) < reach);
  });
  return [...pairs, ...unlike];
}

// The little of SVG that MathJax writes: transforms, the paths of its font, and rules. Its unit is a thousandth of an em.

import { type Outline, Verb } from '../../../geometry/geometry.ts';
import { degrees } from '../../../math/scalar.ts';
import { Path } from '../path.ts';
import { type Affine, compose } from '../typeset.ts';

export const EM = 1000;
export const UNMOVED: Affine = [1, 0, 0, 1, 0, 0];
/** What MathJax's style sheet gives the rules of a table. */
const RULE_WIDTH = 70;

type Attributes = Readonly<Record<string, string | undefined>>;

export function numbersIn(text = ''): number[] {
  return text.match(/[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/g)?.map(Number) ?? [];
}

/** With its translation in ems. */
export function parseTransform(text = ''): Affine {
  let whole = UNMOVED;
  for (const [, name, list] of text.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const [a, b, c, d, e, f] = numbersIn(list);
    const [x, y] = [(b ?? 0) / EM, (c ?? 0) / EM];
    const [cos, sin] = [Math.cos(degrees(a)), Math.sin(degrees(a))];
    const steps: Record<string, Affine> = {
      translate: [1, 0, 0, 1, a / EM, (b ?? 0) / EM],
      scale: [a, 0, 0, b ?? a, 0, 0],
      rotate: [cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y],
      matrix: [a, b, c, d, e / EM, f / EM],
    };
    whole = compose(whole, steps[name] ?? UNMOVED);
  }
  return whole;
}

/** How many numbers each command takes. */
const ARITY: Readonly<Record<string, number>> = { M: 2, L: 2, H: 1, V: 1, Q: 4, T: 2, C: 6, S: 4 };

/** The points of one segment, in full. `last` holds those of the one before, if its end is to be continued smoothly. */
function pointsOf(command: string, given: number[], [x, y]: readonly number[], last: readonly number[]): number[] {
  if (command === 'H') return [given[0], y];
  if (command === 'V') return [x, given[0]];
  if (command !== 'T' && command !== 'S') return given;
  const [controlX, controlY] = last.length === given.length + 2 ? last.slice(-4) : [x, y];
  return [2 * x - controlX, 2 * y - controlY, ...given];
}

export function parsePath(data: string): Outline {
  const path = new Path();
  let last = [0, 0];
  for (const [, letter, list] of data.matchAll(/([MLHVQTCS])([^MLHVQTCSZ]*)/gi)) {
    const [command, numbers] = [letter.toUpperCase(), numbersIn(list)];
    for (let at = 0; at < numbers.length; at += ARITY[command]) {
      const pen = last.slice(-2);
      const origin = (i: number): number => (letter === command ? 0 : pen[command === 'V' ? 1 : i % 2]);
      const given = numbers.slice(at, at + ARITY[command]).map((value, i) => value / EM + origin(i));
      last = pointsOf(command, given, pen, last);
      path.add(command === 'M' && at === 0 ? Verb.move : last.length / 2, last);
    }
  }
  return path.toOutline();
}

function lengthsOf(attributes: Attributes, names: string): number[] {
  return names.split(' ').map((name) => Number(attributes[name] ?? (name === 'stroke-width' ? RULE_WIDTH : 0)) / EM);
}

/** A filled rectangle, or a frame. */
export function rectangle(attributes: Attributes): Outline {
  const [x, y, width, height, stroke] = lengthsOf(attributes, 'x y width height stroke-width');
  const corners = (out: number): number[][] => [
    [x - out, y - out],
    [x + width + out, y - out],
    [x + width + out, y + height + out],
    [x - out, y + height + out],
  ];
  if (attributes.fill !== 'none' && !attributes['data-frame']) return new Path().polygon(corners(0).flat()).toOutline();
  return new Path()
    .polygon(corners(stroke / 2).flat())
    .polygon(
      corners(-stroke / 2)
        .reverse()
        .flat(),
    )
    .toOutline();
}

export function rule(attributes: Attributes): Outline {
  const [x1, y1, x2, y2, stroke] = lengthsOf(attributes, 'x1 y1 x2 y2 stroke-width');
  const share = stroke / 2 / (Math.hypot(x2 - x1, y2 - y1) || 1);
  const [dx, dy] = [(y2 - y1) * share, (x1 - x2) * share];
  return new Path().polygon([x1 + dx, y1 + dy, x2 + dx, y2 + dy, x2 - dx, y2 - dy, x1 - dx, y1 - dy]).toOutline();
}

/** Left, bottom, width and height. */
export type Window = readonly number[];

/** The middle of a long arrow or bracket is a straight piece, stretched and cut off: to cut it is to squash it. */
export function cutTo({ verbs, points }: Outline, [left, bottom, width, height]: Window): Outline {
  const [least, most] = [
    [left, bottom],
    [left + width, bottom + height],
  ];
  return {
    kind: 'outline',
    verbs,
    points: points.map((value, i) => Math.min(most[i % 2], Math.max(least[i % 2], value))),
  };
}

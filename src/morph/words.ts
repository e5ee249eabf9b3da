// Pairs and timings as a script or a command line writes them, and a plan as it is explained.
import { mustBe } from '../math/check.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { MorphOptions } from './options.ts';
import type { Pairing } from './plan.ts';

/** From such as `arm=wing`. */
export function pairsFrom(texts: readonly string[]): MorphOptions['pairs'] {
  return texts.map((text) => {
    const [, from, to] = /^\s*(.+?)\s*(?:=|->)\s*(.+?)\s*$/s.exec(text) ?? [];
    if (to === undefined)
      throw mustBe('a pair', 'a part of the source and one of the target, such as "arm=wing"', text);
    return [from, to] as const;
  });
}

/** From such as `head=0..0.4`. */
export function timingFrom(texts: readonly string[]): MorphOptions['timing'] {
  const entries = texts.map((text) => {
    const [, name, start, end] = /^\s*(.+?)\s*=\s*(\d*\.?\d+)\s*\.\.\s*(\d*\.?\d+)\s*$/s.exec(text) ?? [];
    if (end === undefined) throw mustBe('a timing', 'a part and two amounts, such as "head=0..0.4"', text);
    return [name, [Number(start), Number(end)]];
  });
  return Object.fromEntries(entries);
}

/** From such as `0,1,0=0,2,1`. Whoever takes them checks how many numbers each point has. */
export function landmarksFrom(texts: readonly string[]): MorphOptions['landmarks'] {
  return texts.map((text) => {
    const points = text.split('=').map((point) => point.split(',').map((it) => (it.trim() ? Number(it) : Number.NaN)));
    if (points.length === 2 && points.flat().every(Number.isFinite)) return points as unknown as Vec3[];
    throw mustBe('a landmark', 'a point of the source and one of the target, such as "0,1,0=0,2,1"', text);
  });
}

const REASONS: Readonly<Record<Pairing['reason'], string>> = {
  pairs: 'as paired',
  name: 'by name',
  hierarchy: 'by hierarchy',
  position: 'by position',
  split: 'splits',
  merge: 'merges',
  grow: 'grows',
  shrink: 'shrinks',
};

/** A line for each set of parts: who goes to whom, why, by which method, and when. */
export function explained(pairings: readonly Pairing[]): string[] {
  return pairings.map(({ parts, reason, method, timing }) => {
    const route = parts.map((names) => names.join(' + ') || '(nothing)').join(' -> ');
    const when = timing[0] === 0 && timing[1] === 1 ? '' : `, from ${timing[0]} to ${timing[1]}`;
    return `${route}: ${REASONS[reason]}, method ${method}${when}`;
  });
}

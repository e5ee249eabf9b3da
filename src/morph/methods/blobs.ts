// Blobs by their elements, each of which travels to a partner. One that has several shares its strength among them.
import { type BlobElement, type BlobField, blobsOf, boundsOfBlobs } from '../../geometry/blobs.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { detailOfBlobs } from '../../scene/shapes/detail.ts';
import { meanItem } from '../blend/material.ts';
import { meanColor, meanMatrix, meanOf, meanVector, type Weights } from '../blend/weights.ts';
import { alignLists } from '../matching/assignment.ts';
import { type Blend, firstFault, type Method, type Part } from '../method.ts';
import { isMirrored } from './vertices.ts';

interface Term {
  readonly element: BlobElement;
  readonly strength: number;
}

function fieldOf({ items: [{ geometry, instances }, ...others] }: Part): BlobField | undefined {
  return geometry.kind === 'mesh' && !instances && others.length === 0 ? blobsOf(geometry) : undefined;
}

/** A field as a sum of elements, if that is all that it is. */
function termsOf(field: BlobField, strength = 1): Term[] | undefined {
  if (field.kind === 'element') return [{ element: field, strength }];
  if (field.kind === 'constant') return undefined;
  const [first, second] = field.operands;
  if (field.kind === 'multiply' && field.operands.length === 2 && second.kind === 'constant')
    return termsOf(first, strength * second.value);
  if (field.kind !== 'add' && field.kind !== 'subtract' && field.kind !== 'negate') return undefined;
  const isTaken = (index: number): boolean => field.kind === 'negate' || (field.kind === 'subtract' && index > 0);
  const all = field.operands.map((operand, index) => termsOf(operand, isTaken(index) ? -strength : strength));
  return all.includes(undefined) ? undefined : (all as Term[][]).flat();
}

/** Sums with a term for each journey, and so of one form. Where a side has none of a sort, those fade where they are. */
function matchedSums(sides: readonly Term[][], wholes: readonly box.Bounds[]): BlobField[] {
  const sortOf = ({ element, strength }: Term): string => `${!!element.segment} ${strength < 0}`;
  const places = new Map<Term, Vec3>();
  for (const [side, terms] of sides.entries()) {
    const within = (point: Vec3): Vec3 =>
      vec.scale(vec.sub(point, box.centre(wholes[side])), 1 / box.diagonal(wholes[side]));
    for (const term of terms) places.set(term, within(box.centre(boundsOfBlobs(term.element))));
  }
  const rows = [...new Set(sides.flat().map(sortOf))].flatMap((sort) => {
    const lists = sides.map((terms) => terms.filter((term) => sortOf(term) === sort));
    const found = lists.filter(({ length }) => length > 0);
    return alignLists(found, (a, b) => vec.distance(places.get(a) as Vec3, places.get(b) as Vec3) ** 2).map((row) =>
      lists.map((list) => row[found.indexOf(list)] ?? { ...row[0], strength: 0 }),
    );
  });
  return sides.map((_, side) => ({
    kind: 'add',
    operands: rows.map(({ [side]: term }): BlobField => {
      const value = term.strength / rows.filter((row) => row[side] === term).length;
      return { kind: 'multiply', operands: [term.element, { kind: 'constant', value }] };
    }),
  }));
}

function formOf(field: BlobField): string {
  if (field.kind === 'element') return field.segment ? 'rod' : 'ball';
  return field.kind === 'constant' ? 'number' : `${field.kind}(${field.operands.map(formOf)})`;
}

/** Of fields of one form. `colorOf` gives an element's colour on a side, if elements have colours. */
function meanField(
  fields: readonly BlobField[],
  weights: Weights,
  colorOf?: (element: BlobElement, side: number) => Vec3,
): BlobField {
  const [first] = fields;
  const all = <T>(pick: (field: never, side: number) => T): T[] => (fields as never[]).map(pick);
  if (first.kind === 'constant')
    return {
      ...first,
      value: meanOf(
        all(({ value }) => value),
        weights,
      ),
    };
  if (first.kind !== 'element')
    return {
      ...first,
      operands: first.operands.map((_, i) =>
        meanField(
          all(({ operands }) => operands[i]),
          weights,
          colorOf,
        ),
      ),
    };
  const segments = all(({ segment }): NonNullable<BlobElement['segment']> => segment);
  const end = (name: 'from' | 'to'): Vec3 =>
    meanVector(
      segments.map((it) => it[name]),
      weights,
    );
  return {
    kind: 'element',
    matrix: meanMatrix(
      all(({ matrix }) => matrix),
      weights,
    ),
    segment: first.segment && {
      from: end('from'),
      to: end('to'),
      radius: meanOf(
        segments.map((it) => it.radius),
        weights,
      ),
    },
    color: colorOf && meanColor(all(colorOf), weights),
  };
}

export const BLOBS: Method = {
  name: 'blobs',
  prepare(given): Blend | string {
    const fault = firstFault(given, (part) => !fieldOf(part) && 'is not made of blobs');
    if (fault) return fault;
    if (new Set(given.map(({ items }) => isMirrored(items[0]))).size > 1) return 'one is mirrored';
    const own = given.map(fieldOf) as BlobField[];
    const sums = own.map((field) => termsOf(field));
    const fields = sums.includes(undefined) ? own : matchedSums(sums as Term[][], own.map(boundsOfBlobs));
    if (new Set(fields.map(formOf)).size > 1) return 'their elements are combined in different ways';
    return (parts, weights) => {
      const items = parts.map((part): Item => part.items[0]);
      const isPainted = items.map(({ geometry }) => !!(geometry as Mesh).colors);
      const colorOf = ({ color = vec.ONE }: BlobElement, side: number): Vec3 =>
        isPainted[side] ? color : items[side].material.color;
      const mean = meanItem(items, weights);
      const geometry = detailOfBlobs(meanField(fields, weights, isPainted.includes(true) ? colorOf : undefined)).first;
      return [{ ...mean, geometry, material: geometry.colors ? { ...mean.material, color: vec.ONE } : mean.material }];
    };
  },
};

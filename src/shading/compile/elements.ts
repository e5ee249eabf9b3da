// Arrays live in locals, as other variables do. An index that is not a constant picks among them lane by lane.
import type { SourceLocation } from '../../math/site.ts';
import type { Operand } from '../code/emitter.ts';
import type { Context } from './context.ts';
import { type Place, spell, type Value, valueFrom, widthOf } from './values.ts';

/**
 * An element of an array, or else one float of a colour, a point or a matrix. An index past either end is an error if
 * it is a constant, and is otherwise brought to that end.
 */
export function elementOf(c: Context, whole: Value, index: Value, at: SourceLocation): Value {
  const { e } = c;
  const type = whole.length === undefined ? 'float' : whole.type;
  const width = widthOf(type);
  const count = whole.parts.length / width;
  if (whole.length === undefined && count <= 1) throw c.error(at, `This is ${spell(whole)}, which has no elements.`);
  const wanted = e.op('floor', c.convert(index, { type: 'float' }, 'An index', at).parts[0]);
  if (typeof wanted === 'number' && !(wanted >= 0 && wanted < count))
    throw c.error(at, `The index ${wanted} is outside ${spell(whole)}.`, `Use 0 to ${count - 1}.`);
  c.noteDetail(index);
  const bounded = e.op('min', e.op('max', wanted, 0), count - 1);
  const slice = (parts: readonly Operand[], i: number): Operand[] => parts.slice(width * i, width * (i + 1));
  const pick = (from: Value): Value => {
    if (typeof bounded === 'number') return valueFrom(type, slice(from.parts, bounded), from);
    const chosen = slice(from.parts, 0).map((part) => e.copy(part));
    for (let i = 1, { mark } = e; i < count; i++, e.mark = mark) {
      const isIt = e.op('eq', bounded, i);
      for (const [k, part] of slice(from.parts, i).entries()) e.copy(e.select(isIt, part, chosen[k]), chosen[k]);
    }
    return valueFrom(type, chosen, from, index);
  };
  const owner = whole.place;
  if (!owner) return pick(whole);
  const place: Place = {
    name: owner.name,
    type,
    read: () => ({ ...pick(owner.read()), place }),
    write(parts, isVarying, where, only): void {
      const into = (i: number): (Operand | undefined)[] => [...Array(width * i), ...parts];
      if (typeof bounded === 'number') {
        owner.write(into(bounded), isVarying, where, only);
        return;
      }
      for (let i = 0, { mark } = e; i < count; i++, e.mark = mark) {
        const isIt = e.op('eq', bounded, i);
        owner.write(into(i), isVarying, where, only ? e.op('and', isIt, only) : isIt);
      }
    },
  };
  return place.read();
}

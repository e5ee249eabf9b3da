// A point of a node as an expression that the solver can see through, down to the variables that move it.
import { type Constraint, constraintOf, equal } from '../../constraints/constraint.ts';
import { referencesIn, usesIn } from '../../constraints/relations/terms.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { Lifted, type Signal } from '../../time/signal.ts';
import type { Placed } from '../placed.ts';
import type { Setting } from '../settings.ts';

export function hasVariables(signal: Signal<unknown>): boolean {
  return referencesIn(usesIn([signal])).length > 0;
}

/** What places a node within its parent, the first to apply first. `t` is for content that needs a time. */
export function placingsOf(placed: Placed, t: number): Signal<Mat4>[] {
  const { content, transforms } = placed.spec;
  const settings = Object.entries<Setting<unknown>>(content.settings ?? {}).filter(([, { signal }]) => signal);
  const place = (...values: unknown[]): Mat4 | undefined =>
    content.place?.(Object.fromEntries(settings.map(([name], i) => [name, values[i]])), placed.run.up, placed, t);
  const inputs = settings.map(([, { signal }]) => signal as Signal<unknown>);
  return content.place ? [new Lifted(place, inputs) as Signal<Mat4>, ...transforms] : [...transforms];
}

/** All that places a node in the world. */
export function lineageOf(placed: Placed, t: number): Signal<Mat4>[] {
  return [...placingsOf(placed, t), ...(placed.parent ? lineageOf(placed.parent, t) : [])];
}

/** Where the point of a node that is at `point` at `t` goes as its variables change, if it has any. */
export function pointOf(placed: Placed, point: Vec3, t: number): Signal<Vec3> | undefined {
  const placings = lineageOf(placed, t);
  if (!placings.some(hasVariables)) return undefined;
  const whole = placings.reduce((all, it) => mat.multiply(it.at(t), all), mat.IDENTITY);
  const own = mat.transformPoint(mat.invert(whole) ?? mat.IDENTITY, point);
  return new Lifted(
    (...matrices: Mat4[]) => matrices.reduce<Vec3>((at, matrix) => mat.transformPoint(matrix, at), own),
    placings,
  );
}

/** That something be where a hand is, or as near as it can. With `sparesSliders`, it moves other variables if it has any. */
export function wishFor<T>(moved: Signal<T>, hand: Signal<T>, sparesSliders: boolean): Constraint {
  const relations = equal<T>(moved, hand).relations.map((relation) => {
    const others = relation.ways.filter(({ outputs }) => !outputs.some(({ track }) => track.isInput));
    return {
      ...relation,
      name: 'drag',
      isWish: true,
      ways: sparesSliders && others.length > 0 ? others : relation.ways,
    };
  });
  return constraintOf(relations);
}

/** A constraint on all the variables of some signals, to be foreseen. */
export function tieOf(signals: readonly Signal<unknown>[]): Constraint {
  const all = new Lifted(() => 0, signals);
  const [relation] = equal(all, 0).relations;
  const ways = relation.references.map((reference) => ({ outputs: [reference] }));
  return constraintOf([{ ...relation, ways }]);
}

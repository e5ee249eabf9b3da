// Where a script meets other kinds of film: the arguments that it is given, and the length of a film that it runs.
import { checkBoolean, checkNumber, checkString, checkVec3, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { checkQuat } from '../../math/quat.ts';
import { Handle } from '../../scene/handle.ts';
import { LIMITS } from '../../scene/limits.ts';
import { Params } from '../../scene/params.ts';
import { Production } from '../../scene/production.ts';
import { Run } from '../../scene/run.ts';
import { build } from '../../scene/run-film.ts';
import { sphere } from '../../scene/shapes/solids.ts';
import { readViewOptions, Space } from '../../scene/space.ts';
import { Stage } from '../../scene/stage.ts';
import { setTimelineBeingBuilt } from '../../time/building.ts';
import { Signal, signal } from '../../time/signal.ts';
import { describeType, type Shape, type Type } from '../check/shapes.ts';
import { quatNumbers } from '../run/operations.ts';
import type { Measure } from '../run/perform.ts';
import type { Arguments } from '../run/unroll.ts';
import { Term, Thing, type Value } from '../run/values.ts';
import { keyOf } from '../syntax/tree.ts';

const CHECKS = new Map<Type['shape'], (what: string, value: unknown) => Value>([
  ['real', checkNumber],
  ['boolean', checkBoolean],
  ['string', checkString],
  ['vector', checkVec3],
  ['quaternion', (what, value) => quatNumbers(checkQuat(what, value))],
]);

const STAND_INS = new Map<Type['shape'], Value>([
  ['real', 1],
  ['vector', [1, 0, 0]],
]);

/** The arguments that `--set`, or the film that runs a script, gives it. */
export function argumentsOf(stage: Stage): Arguments {
  const names = new Map(stage.current.params.names.map((name) => [keyOf(name), name]));
  return (declared, type, unset) => {
    const name = names.get(keyOf(declared));
    const check = CHECKS.get(type.shape);
    if (name === undefined && !check) return unset;
    // A control asks for its own parameter.
    if (unset instanceof Thing && unset.type.roles.includes('input')) return unset;
    const given = stage.param<unknown>(
      name ?? declared,
      unset instanceof Term ? STAND_INS.get(type.shape) : unset instanceof Thing ? undefined : unset,
    );
    const what = `The parameter "${name}"`;
    if (name === undefined) return unset;
    if (type.varies && (given instanceof Signal || typeof given === 'function')) {
      return new Term({ kind: 'signal', signal: signal(given) }, type.shape as Shape);
    }
    if (check) return check(what, given);
    if (!(unset instanceof Thing && given instanceof Handle)) throw mustBe(what, describeType(type), given);
    unset.handle = given;
    return unset;
  };
}

/** Builds a film on a stage that no one sees, to learn its length. Objects and anireals have stand-ins there. */
export function measureWith({ current }: Stage): Measure {
  return async ({ film, host }, given) => {
    if (current.depth >= LIMITS.runDepth) {
      throw new KinoraError(`Films run films more than ${LIMITS.runDepth} deep.`, {
        remedy: 'Give the recursion an end.',
      });
    }
    const production = new Production(current.production.size, current.production.background);
    const values = new Map<string, unknown>();
    const parts = { production, film, host, timeline: production.score.root, parent: current };
    const stageFor = (run: Run): Stage => {
      const whole = readViewOptions('film', {});
      return new Stage(run, new Space({ run, valuesAt: (t) => whole.at(t) }));
    };
    const props = stageFor(new Run({ ...parts, params: new Params() }));
    const standIn = (value: Value): unknown => {
      if (value instanceof Term) return signal(STAND_INS.get(value.shape) ?? 0);
      if (value instanceof Thing) return props.add(sphere());
      return Array.isArray(value) ? value.map(standIn) : value;
    };
    for (const [name, value] of given) values.set(name, standIn(value));
    const run = new Run({ ...parts, params: new Params(Object.fromEntries(values)) });
    try {
      await build(stageFor(run));
      return run.duration;
    } finally {
      setTimelineBeingBuilt(current.timeline);
    }
  };
}

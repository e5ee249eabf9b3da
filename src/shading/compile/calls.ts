// The language has no recursion and passes by reference, so a function is expanded wherever it is called.
import type { SourceLocation } from '../../math/site.ts';
import { nearest } from '../../math/suggest.ts';
import { INTRINSICS } from '../builtins/intrinsics.ts';
import { preludeRoutines } from '../builtins/prelude.ts';
import { ALL } from '../code/emitter.ts';
import { SHADER_LIMITS } from '../limits.ts';
import type { Call, Declaration, Routine } from '../syntax/tree.ts';
import { type Activation, type Context, Scope } from './context.ts';
import { distanceOf, type Hint, NOTHING, type Place, sizeOf, spell, type Value, widthOf } from './values.ts';

/** A function, with the scope that it was defined in. */
interface Candidate {
  readonly routine: Routine;
  readonly home: Scope;
}

/** Functions whose results change no faster than a highlight does. */
const SMOOTH = new Set(['normalize', 'faceforward', 'ambient', 'diffuse', 'specular']);
const DEEPEST_CALLS = SHADER_LIMITS.nesting / 4;

/** The user's come first. A function cannot see itself, so it may wrap a built-in one of the same name. */
function candidatesFor(c: Context, name: string): Candidate[] {
  const own = c.scope.chain.flatMap((home) => (home.routines.get(name) ?? []).map((routine) => ({ routine, home })));
  const builtIn = (preludeRoutines().get(name) ?? []).map((routine) => ({ routine, home: c.globals }));
  return [...own.filter(({ routine }) => !c.activations.some((it) => it.routine === routine)), ...builtIn];
}

function misfitOf({ routine }: Candidate, args: readonly Value[], hint: Hint): number {
  if (routine.parameters.length !== args.length) return Infinity;
  const misfits = routine.parameters.map(({ type, length, isOutput }, i) => {
    const isShaped = (length === undefined) === (args[i].length === undefined);
    const isWritable = !isOutput || widthOf(type) === widthOf(args[i].type);
    return isShaped && isWritable ? distanceOf(args[i].type, type) : Infinity;
  });
  return misfits.reduce((sum, it) => sum + it, routine.type === (hint ?? 'float') ? 0 : 0.5);
}

function bind(c: Context, routine: Routine, parameter: Declaration, arg: Value, at: SourceLocation): Place {
  const { name, type, isOutput } = parameter;
  const shape = { type, length: arg.length };
  const given = arg.place;
  if (given && widthOf(type) === widthOf(arg.type)) {
    const alias: Place = { ...given, ...shape, read: () => ({ ...given.read(), type, place: alias }) };
    return alias;
  }
  if (isOutput) throw c.error(at, `The argument "${name}" of ${routine.name}() is an output, and must be a variable.`);
  const value = c.convert(arg, shape, `The argument "${name}"`, at);
  // Left as it is, a constant can still be worked with as the code is written.
  if (!routine.writes.has(name)) return { ...shape, name, read: () => value, write: () => undefined };
  const copy = c.variable(name, shape, c.roomFor(shape));
  copy.write(value.parts, value.isVarying, at);
  return copy;
}

/** Writes a function's body, or the shader's, in a scope that holds its parameters. */
export function expand(c: Context, routine: Routine, scope: Scope, callAt: SourceLocation, isBuiltIn = false): Value {
  const { e } = c;
  const room = c.roomFor({ type: routine.type ?? 'matrix' });
  const [outer, mark] = [c.scope, e.mark];
  const activation: Activation = { routine, callAt, isBuiltIn, firstMask: c.masks.length, loops: [], room };
  const body = (): void => {
    for (const statement of routine.body) c.run(statement);
  };
  c.scope = scope;
  c.activations.push(activation);
  if (routine.returnsEarly) {
    for (const local of room) e.copy(0, local);
    c.under(e.copy(c.mask ?? ALL), body);
  } else body();
  c.activations.pop();
  [c.scope, e.mark] = [outer, mark];
  if (!activation.result && routine.type && routine.type !== 'void')
    throw c.error(routine.at, `${routine.name}() must return a ${routine.type}.`, 'Add a return statement.');
  return activation.result ?? NOTHING;
}

function refuse(c: Context, name: string, args: readonly Value[], at: SourceLocation): never {
  const forms = candidatesFor(c, name).map(({ routine }) => routine.parameters.map(({ type }) => type).join(', '));
  if (forms.length > 0) {
    const remedy = `It takes ${[...new Set(forms)].map((it) => `(${it})`).join(' or ')}.`;
    throw c.error(at, `${name}() cannot take ${args.map(spell).join(', ') || 'no arguments'}.`, remedy);
  }
  if (c.activations.some(({ routine }) => routine.name === name))
    throw c.error(at, `${name}() calls itself, which the shading language does not allow.`, 'Use a loop.');
  const known = [...c.scope.chain.map((it) => it.routines), preludeRoutines(), INTRINSICS].flatMap((it) => [
    ...it.keys(),
  ]);
  const meant = nearest(name, known);
  throw c.error(
    at,
    `There is no function "${name}".`,
    meant ? `Did you mean "${meant}"?` : 'Define it before the shader.',
  );
}

/** Calls the function that suits some values best. */
export function callWith(c: Context, name: string, args: readonly Value[], at: SourceLocation, hint?: Hint): Value {
  const ranked = candidatesFor(c, name).map((it) => ({ ...it, misfit: misfitOf(it, args, hint) }));
  const [best] = ranked.filter(({ misfit }) => misfit < Infinity).sort((a, b) => a.misfit - b.misfit);
  const intrinsic = INTRINSICS.get(name);
  const isOwn = best && best.home !== c.globals && (!intrinsic || best.misfit < 4);
  if (!isOwn && !SMOOTH.has(name)) c.noteDetail(...args);
  if (intrinsic && !isOwn) return intrinsic({ c, name, args, at, hint });
  if (!best) return refuse(c, name, args, at);
  if (!isOwn && name === 'specular' && !c.isInBuiltIn) c.highlights?.push(args[2]);
  if (c.activations.length > DEEPEST_CALLS) throw c.error(at, `Calls may be ${DEEPEST_CALLS} deep at most.`);
  const { routine, home } = best;
  const scope = new Scope(home);
  c.definitions.delete(routine);
  for (const [i, it] of routine.parameters.entries()) scope.places.set(it.name, bind(c, routine, it, args[i], at));
  return expand(c, routine, scope, at, !isOwn);
}

/** Writes a call of a function with arguments of the right types, which shows up its mistakes. */
export function rehearse(c: Context, routine: Routine, home: Scope): void {
  const scope = new Scope(home);
  for (const { name, type, length } of routine.parameters) {
    const shape = {
      type,
      length: length === undefined ? undefined : length === 'open' || length.kind !== 'number' ? 16 : length.value,
    };
    if (sizeOf(shape) > SHADER_LIMITS.arrayLength) return;
    scope.places.set(name, c.variable(name, shape, c.roomFor(shape)));
  }
  expand(c, routine, scope, routine.at);
}

const MAPS = new Set(['texture', 'environment', 'shadow', 'bump']);

export function callOf(c: Context, { name, args, at }: Call, hint: Hint): Value {
  const [map] = args;
  // In texture(name[1]) the index is a channel, unless the name is an array.
  if (MAPS.has(name) && map?.kind === 'index' && c.value(map.array).length === undefined) {
    const channel = [{ kind: 'string', value: '__channel', at } as const, map.index];
    return callOf(
      c,
      { kind: 'call', name, args: [map.array, ...args.slice(1), ...channel], at },
      hint === 'tint' ? undefined : hint,
    );
  }
  const forms = candidatesFor(c, name).filter(({ routine }) => routine.parameters.length === args.length);
  const hintAt = (i: number): Hint => {
    if (name === 'mix' && i < 2) return hint === 'color' ? 'tint' : undefined;
    if (name === 'normalize' || name === 'length') return 'vector';
    const types = new Set(forms.map(({ routine }) => routine.parameters[i].type));
    return types.size === 1 ? [...types][0] : undefined;
  };
  const values = args.map((arg, i) => c.value(arg, hintAt(i)));
  return callWith(c, name, values, at, hint);
}

// The functions that need something from outside the shader: maps, rays, other shaders and strings.
import { ALL, type Operand } from '../code/emitter.ts';
import { isTriple, NOTHING, type Value, valueFrom, varyingOf, widthOf } from '../compile/values.ts';
import { LightPlane, PLANE } from '../layout.ts';
import { stringOfNumber } from '../strings.ts';
import { argumentsOf, assignTo, type Intrinsic, type Intrinsics, type Invocation, refuse } from './invocation.ts';

/** A map's name, its coordinates, and the named options that follow them. */
function mapArguments(call: Invocation): { place: Value[]; option(name: string, usual: number): Value } {
  const { c, args, at } = call;
  const end = args.findIndex(({ type }, i) => i > 0 && type === 'string');
  const named = end < 0 ? [] : args.slice(end);
  if (args[0]?.type !== 'string' || named.length % 2)
    refuse(call, 'a name, coordinates, and pairs of an option and its value');
  const option = (name: string, usual: number): Value => {
    const index = named.findIndex(
      ({ parts: [it] }, i) => i % 2 === 0 && typeof it === 'number' && stringOfNumber(it) === name,
    );
    return index < 0 ? valueFrom('float', [usual]) : c.convert(named[index + 1], { type: 'float' }, `"${name}"`, at);
  };
  return { place: args.slice(1, end < 0 ? undefined : end), option };
}

/** The middle of one or four corners of `width` floats each, and the extent along each coordinate. */
function spanOf({ c: { e } }: Invocation, floats: readonly Operand[], width: number): Value[] {
  const along = Array.from({ length: width }, (_, axis) => floats.filter((_it, i) => i % width === axis));
  const fold = (all: Operand[], how: 'add' | 'min' | 'max'): Operand => all.reduce((a, b) => e.op(how, a, b));
  return [
    along.map((all) => e.op('div', fold(all, 'add'), all.length)),
    along.map((all) => (all.length > 1 ? e.op('sub', fold(all, 'max'), fold(all, 'min')) : 0)),
  ].map((parts) => valueFrom('float', parts));
}

const lookUp =
  (service: 'texture' | 'environment'): Intrinsic =>
  (call) => {
    const { c, args, at, hint } = call;
    const { place, option } = mapArguments(call);
    const isFlat = service === 'texture';
    const corners = isFlat && place.length === 0 ? [c.global('s'), c.global('t')] : place;
    const fits = corners.every(({ type, length }) => !length && (isFlat ? type === 'float' : isTriple(type)));
    if (!fits || ![1, 4].includes(corners.length / (isFlat ? 2 : 1)))
      refuse(call, isFlat ? 'a name, and none, two or eight floats' : 'a name, and one or four directions');
    for (const need of ['parameters', 'neighbours', 'textures'] as const) c.needs.add(need);
    const type = hint === 'tint' ? 'color' : isTriple(hint) ? hint : 'float';
    const span = spanOf(
      call,
      corners.flatMap(({ parts }) => parts),
      isFlat ? 2 : 3,
    );
    const blur = c.e.op(
      'add',
      option('blur', 0).parts[0],
      c.e.op('max', option('sblur', 0).parts[0], option('tblur', 0).parts[0]),
    );
    const options = [option('__channel', 0), valueFrom('float', [blur]), option('width', 1), option('fill', 0)];
    return varyingOf(type, c.ask(service, at, [args[0], ...span, ...options], widthOf(type)));
  };

/** Takes some names and then a variable, which it sets if there is such a value. It gives whether there was. */
const message =
  (names: number): Intrinsic =>
  (call) => {
    const { c, name, args, at } = call;
    if (args.length !== names + 1 || args.slice(0, names).some(({ type }) => type !== 'string'))
      refuse(call, `${names === 1 ? 'a name' : 'two names'} and a variable`);
    if (name === 'textureinfo') c.needs.add('textures');
    c.noteDetail();
    const [found, ...parts] = c.ask(name, at, args, 1 + args[names].parts.length);
    assignTo(call, names, parts, c.e.op('ne', found, 0));
    return valueFrom('float', [found]);
  };

const ofStrings =
  (type: 'string' | 'float' | 'void'): Intrinsic =>
  (call) => {
    const { c, name, args, at } = call;
    const takesAny = name === 'format' || name === 'printf';
    if (name === 'match') argumentsOf(call, 'string', 'string');
    if (args[0]?.type !== 'string' || (!takesAny && args.some((it) => it.type !== 'string')))
      refuse(call, takesAny ? 'a pattern and its values' : 'strings');
    const values = args.map((it) => (it.type === 'relation' ? c.convert(it, { type: 'float' }, 'It', at) : it));
    const answer = c.ask(name, at, values, widthOf(type));
    return type === 'void' ? NOTHING : valueFrom(type, answer);
  };

/** A plane of the record of the light that an illuminance loop is at. */
const ofLight =
  (plane: number): Intrinsic =>
  ({ c }) =>
    varyingOf('float', [c.e.load([c.light, plane * PLANE])]);

/** A colour in a light's own record, or for other shaders in that of the ambient lights. */
function ofRecord({ c }: Invocation, plane: number): Value {
  const record = c.address(c.records, c.group);
  return varyingOf(
    'color',
    [0, 1, 2].map((i) => c.e.load([record, (plane + i) * PLANE])),
  );
}

export const QUESTIONS: Intrinsics = {
  texture: lookUp('texture'),
  environment: lookUp('environment'),
  /** The renderer's own shadows stand in for every map. */
  shadow(call): Value {
    const { c, at } = call;
    if (![1, 4].includes(mapArguments(call).place.length)) refuse(call, 'a name, and one or four points');
    c.needs.add('shadows');
    if (c.kind !== 'light') return varyingOf('float', c.ask('shadow', at, [], 1));
    c.e.copy(c.e.op('or', c.shadowed, c.mask ?? ALL), c.shadowed);
    const shares = ofRecord(call, LightPlane.visibility).parts;
    return varyingOf('float', [c.e.op('sub', 1, c.e.op('div', c.e.dot(shares, [1, 1, 1]), 3))]);
  },
  /** The specification has dropped bump maps, and lets this give no change. */
  bump: () => valueFrom('normal', [0, 0, 0]),
  trace(call): Value {
    const ray = argumentsOf(call, 'point', 'vector').map((parts) => valueFrom('point', parts));
    return varyingOf('color', call.c.ask('trace', call.at, ray, 3));
  },
  ambient(call): Value {
    const { c, at } = call;
    argumentsOf(call);
    if (c.kind === 'light') throw c.error(at, 'ambient() cannot be used in a light shader.');
    c.needs.add('lights');
    return ofRecord(call, LightPlane.Cl);
  },
  __bounced(call): Value {
    call.c.needs.add('diffuse');
    return ofRecord(call, LightPlane.bounced);
  },
  __nondiffuse: ofLight(LightPlane.__nondiffuse),
  __nonspecular: ofLight(LightPlane.__nonspecular),
  __depth: ({ c, args, at }) => varyingOf('float', c.ask('depth', at, args, 1)),
  ...Object.fromEntries(
    'surface displacement lightsource atmosphere incident opposite attribute option rendererinfo rayinfo'
      .split(' ')
      .map((name) => [name, message(1)]),
  ),
  textureinfo: message(2),
  shadername: ({ c, args, at }) => valueFrom('string', c.ask('shadername', at, args.slice(0, 1), 1)),
  concat: ofStrings('string'),
  format: ofStrings('string'),
  match: ofStrings('float'),
  printf: ofStrings('void'),
};

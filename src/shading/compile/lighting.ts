// illuminance, illuminate and solar. Lights run first, for the whole batch, and leave records for surfaces to go through.
import { ALL, type Local, type Operand } from '../code/emitter.ts';
import { cosine } from '../code/maths.ts';
import { I32, Op } from '../code/wasm.ts';
import { BlockField, LIGHT_COUNT, LightPlane, PLANE, RECORD } from '../layout.ts';
import type { Lighting } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { repeat } from './loops.ts';
import { type Value, valueFrom } from './values.ts';

type Parts = readonly Operand[];

function withinCone(c: Context, way: Parts, axis: Value | undefined, angle: Value | undefined): Operand {
  const { e } = c;
  if (!axis || !angle) return e.op('gt', e.dot(way, way), 0);
  const along = e.dot(way, axis.parts);
  const [spread] = angle.parts;
  if (typeof spread === 'number' && Math.abs(spread - Math.PI / 2) < 1e-4) return e.op('gt', along, 0);
  const lengths = e.op('sqrt', e.op('mul', e.dot(way, way), e.dot(axis.parts, axis.parts)));
  const isInside = e.op('ge', along, e.op('mul', lengths, cosine(e, spread)));
  return e.op('and', e.op('or', isInside, e.op('ge', spread, Math.fround(Math.PI))), e.op('gt', lengths, 0));
}

/** A position, unless it is a solar's, and then an axis and an angle or neither. */
function geometryOf(c: Context, { kind, at }: Lighting, args: readonly Value[]): Value[] {
  const types = kind === 'solar' ? (['vector', 'float'] as const) : (['point', 'vector', 'float'] as const);
  if (args.length !== types.length && args.length !== types.length - 2) {
    const first = kind === 'solar' ? 'nothing, or' : 'a position, or a position,';
    throw c.error(at, `${kind} takes ${first} an axis and an angle.`);
  }
  return args.map((arg, i) => c.convert(arg, { type: types[i] }, `Argument ${i + 1} of ${kind}`, at));
}

/** Sets a global variable in all lanes. */
function overwrite(c: Context, name: string, parts: Parts): void {
  for (const [i, local] of c.global(name).parts.entries()) c.e.copy(parts[i], local as Local);
}

/** The records for a position: those that are there already, unless it is some other point than P. */
function bankFor(c: Context, position: Value, statement: Lighting): Local {
  const { e } = c;
  const bank = c.address(c.records, c.group);
  const here = c.global('P').parts;
  if (position.parts.every((part, i) => part === here[i])) return bank;
  const differs = here.map((part, i) => e.op('ne', part, position.parts[i])).reduce((a, b) => e.op('or', a, b));
  e.ifAny(c.narrowed(differs), () => {
    c.ask('relight', statement.at, [valueFrom('point', position.parts), valueFrom('float', [differs])]);
    e.loadInteger([c.block, BlockField.otherBank]);
    c.address(e.pop(bank), c.group, bank);
  });
  return bank;
}

function illuminance(c: Context, statement: Lighting, given: readonly Value[]): void {
  const { e } = c;
  const { at, body } = statement;
  const category = given[0]?.type === 'string' ? given[0] : undefined;
  const rest = given.slice(category ? 1 : 0);
  // Later renderers take named options here, which change nothing in the picture.
  const options = rest.findIndex(({ type }) => type === 'string');
  const [position, ...cone] = geometryOf(c, statement, options < 0 ? rest : rest.slice(0, options));
  const [axis, angle] = cone.map((it) => ({
    ...it,
    parts: it.parts.map((part) => (typeof part === 'number' ? part : e.copy(part))),
  }));
  c.needs.add('lights');
  c.noteDetail();
  const outer = c.light;
  const saved = outer ? ['L', 'Cl'].map((name) => c.global(name).parts.map((part) => e.copy(part))) : undefined;
  const record = bankFor(c, position, statement);
  const left = e.reserve(I32);
  e.loadInteger([undefined, LIGHT_COUNT]);
  e.pop(left);
  c.light = record;
  const read = (plane: number): Operand[] => [0, 1, 2].map((i) => e.load([record, (plane + i) * PLANE]));
  const test = (): undefined => {
    e.push(left);
    e.write(Op.eqz, Op.brIf, 1);
    e.increase(left, -1);
    e.increase(record, RECORD);
  };
  const choose = (): Operand => {
    const way = read(LightPlane.L);
    overwrite(c, 'L', way);
    overwrite(c, 'Cl', read(LightPlane.Cl));
    const reaches = withinCone(c, way, axis, angle);
    return category ? e.op('and', reaches, e.op('ne', c.ask('category', at, [category], 1)[0], 0)) : reaches;
  };
  repeat(c, { at, test, choose, body });
  c.light = outer;
  if (saved) for (const [i, name] of ['L', 'Cl'].entries()) overwrite(c, name, saved[i]);
}

/** Outside its cone, a light leaves L as it was, which at first is nothing: so it is not there for the surface. */
function emit(c: Context, statement: Lighting, given: readonly Value[]): void {
  const { e } = c;
  const args = geometryOf(c, statement, given);
  const isSolar = statement.kind === 'solar';
  c.needs.delete('ambient');
  if (isSolar) c.needs.add('solar');
  // Light from all round reaches the eye from the mirror direction.
  const mirrored = (): Parts => {
    const [normal, incident] = [c.global('Ns').parts, c.global('I').parts];
    const share = e.op('div', e.op('mul', e.dot(normal, incident), 2), e.dot(normal, normal));
    return incident.map((part, i) => e.op('sub', e.op('mul', normal[i], share), part));
  };
  const way = isSolar
    ? (args[0]?.parts ?? mirrored())
    : c.global('Ps').parts.map((part, i) => e.op('sub', part, args[0].parts[i]));
  const lit = e.copy(c.narrowed(isSolar || args.length === 1 ? ALL : withinCone(c, way, args[1], args[2])));
  e.ifAny(lit, () =>
    c.under(lit, () => {
      c.globals.find('L')?.write(way, true, statement.at);
      c.run(statement.body);
    }),
  );
}

export function compileLighting(c: Context, statement: Lighting): void {
  const { kind, args, at } = statement;
  if ((kind === 'illuminance') === (c.kind === 'light')) {
    const what = c.isInBuiltIn ? 'This function' : kind;
    throw c.error(
      at,
      `${what} cannot be used in a ${c.kind} shader.`,
      kind === 'illuminance' ? undefined : 'It is for lights.',
    );
  }
  const given = args.map((arg) => c.value(arg));
  if (kind === 'illuminance') illuminance(c, statement, given);
  else emit(c, statement, given);
}

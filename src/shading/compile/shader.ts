// Compiles a shader to `run(block, from, to, records, positions)`, which shades the groups of four between two offsets.
import type { Local, Operand } from '../code/emitter.ts';
import { EMPTY, moduleOf, Op } from '../code/wasm.ts';
import { Given, GlobalPlane, LightPlane, PLANE, planeAt } from '../layout.ts';
import { SHADER_LIMITS } from '../limits.ts';
import type { Code, Parameter } from '../program.ts';
import { parse } from '../syntax/parse.ts';
import { preprocess, type Source } from '../syntax/preprocess.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Declaration, Routine } from '../syntax/tree.ts';
import { expand, rehearse } from './calls.ts';
import { Context, Scope } from './context.ts';
import { initialOf, shapeOf } from './declarations.ts';
import { evaluate } from './expressions.ts';
import { Globals } from './globals.ts';
import { execute } from './statements.ts';
import { sizeOf } from './values.ts';

type Output = keyof typeof GlobalPlane;

const OUTPUTS: Readonly<Record<Code['kind'], readonly Output[]>> = {
  surface: ['Ci', 'Oi'],
  displacement: ['P', 'N'],
  light: [],
  volume: ['Ci', 'Oi'],
  imager: ['Ci', 'Oi', 'alpha'],
};

/** Far above white, and far enough below infinity to be summed. */
const BRIGHTEST = 1e15;

/** NaN becomes 0, so that it cannot spread through a filter or a bounce. */
function finite({ e }: Context, value: Operand): Operand {
  return e.op('min', e.op('max', e.op('and', value, e.op('eq', value, value)), -BRIGHTEST), BRIGHTEST);
}

/** A parameter takes what was given for the shader or for the primitive, or else works out its default. */
function declareParameter(c: Context, declaration: Declaration, inBlock: Local): Parameter {
  const { e } = c;
  const { name, storage, isOutput, at } = declaration;
  if (c.scope.places.has(name)) throw c.error(at, `There are two parameters called "${name}".`);
  const shape = shapeOf(c, declaration);
  const [locals, size] = [c.roomFor(shape), sizeOf(shape)];
  const place = c.variable(name, shape, locals);
  const offset = c.allot(4 + 4 * size);
  const planes = isOutput || storage === 'varying' ? c.allot(size * PLANE) : undefined;
  const { mark } = e;
  const readUniform = (): unknown =>
    locals.map((it, i) => e.copy(e.load([c.block, offset + 4 + 4 * i], 'loadAll'), it));
  const readGiven = (): unknown => {
    if (planes === undefined) return readUniform();
    e.loadInteger([c.block, offset]);
    e.integer(Given.varying);
    e.write(Op.eq);
    return e.branch(() => locals.map((it, i) => e.copy(e.load([inBlock, planes + i * PLANE]), it)), readUniform);
  };
  let usual: readonly Operand[] = [];
  e.loadInteger([c.block, offset]);
  e.branch(readGiven, () => {
    usual = initialOf(c, declaration, shape).parts;
    place.write(usual, storage === 'varying', at);
  });
  e.mark = mark;
  c.scope.places.set(name, place);
  const isConstant = usual.every((it) => typeof it === 'number');
  return { name, ...shape, size, isOutput, offset, planes, usual: isConstant ? (usual as number[]) : undefined };
}

function storeLight(c: Context, scope: Scope): void {
  const { e } = c;
  const record = c.address(c.records, c.group);
  const at = (plane: number): [Local, number] => [record, plane * PLANE];
  const color = c.global('Cl').parts.map((part) => finite(c, part));
  if (c.needs.has('ambient')) {
    for (const [i, part] of color.entries())
      e.store(at(LightPlane.Cl + i), e.op('add', e.load(at(LightPlane.Cl + i)), part));
    return;
  }
  // A light that has called shadow() has had its shadows already.
  const shareOf = (i: number): Operand => e.select(c.shadowed, 1, e.load(at(LightPlane.visibility + i)));
  for (const [i, part] of color.entries()) e.store(at(LightPlane.Cl + i), e.op('mul', part, shareOf(i)));
  for (const [i, part] of c.global('L').parts.entries()) e.store(at(LightPlane.L + i), e.op('neg', part));
  for (const name of ['__nondiffuse', '__nonspecular'] as const)
    e.store(at(LightPlane[name]), scope.places.get(name)?.read().parts[0] ?? 0);
}

function highlightsOf(c: Context, scope: Scope, routine: Routine): Code['highlights'] {
  const known = c.highlights?.map(({ parts: [part] }) => {
    if (typeof part === 'number') return part;
    const names = routine.parameters.map(({ name }) => name);
    return names.find((name) => scope.find(name)?.read().parts[0] === part && !routine.writes.has(name));
  });
  return known?.every((it) => it !== undefined) ? known : undefined;
}

/** Compiles the shader called `name` in a file, or else its first. `outputs` are the globals that it leaves in memory. */
export function compileShader(source: Source, name?: string, outputs?: readonly Output[]): Code {
  const { statements, shaders } = parse(preprocess(source));
  const shader = shaders.find(({ routine }) => routine.name === name) ?? shaders[0];
  if (!shader)
    throw errorAt(
      { file: source.file, line: 1, column: 1 },
      'There is no shader in this file.',
      'Write one such as: surface red() { Ci = color(1, 0, 0); }',
    );
  const { kind, routine } = shader;
  const c = new Context(kind, { value: evaluate, run: execute });
  const { e } = c;
  const globals = new Globals(c);
  if (kind === 'light') c.needs.add('ambient');

  const inBlock = c.address(c.block, c.group);
  c.scope = new Scope(c.globals);
  for (const statement of statements) c.run(statement);
  const scope = new Scope(c.scope);
  c.scope = scope;
  const parameters = routine.parameters.map((it) => declareParameter(c, it, inBlock));
  expand(c, routine, new Scope(scope), routine.at);
  const highlights = highlightsOf(c, scope, routine);
  if (kind === 'light') storeLight(c, scope);
  for (const output of outputs ?? OUTPUTS[kind]) {
    for (const [i, part] of c.global(output).parts.entries())
      e.store([c.group, planeAt(GlobalPlane[output] + i)], /^[COa]/.test(output) ? finite(c, part) : part);
  }
  for (const { name: output, isOutput, planes = 0 } of parameters) {
    const parts = isOutput ? (scope.find(output)?.read().parts ?? []) : [];
    for (const [i, part] of parts.entries()) e.store([inBlock, planes + i * PLANE], part);
  }

  // What comes first can be written only now that it is known which globals are used.
  const body = e.code;
  e.code = [Op.loop, EMPTY];
  e.integer(SHADER_LIMITS.turns);
  e.pop(c.turnsLeft);
  for (const local of [c.draws, c.shadowed]) e.copy(0, local);
  globals.load(routine.at);
  e.code = e.code.concat(body);
  e.increase(c.group, 16);
  e.push(c.group);
  e.push(c.end);
  e.write(Op.lt, Op.brIf, 0, Op.end);
  if (e.localCount > SHADER_LIMITS.values) throw c.tooLarge(routine.at);

  const code: Code = {
    kind,
    name: routine.name,
    at: routine.at,
    wasm: moduleOf([...e.helpers.values(), e.finish()]),
    blockBytes: c.blockBytes,
    parameters: new Map(parameters.map((it) => [it.name, it])),
    questions: [...c.questions],
    needs: new Set(c.needs),
    strings: new Set(c.strings),
    spaces: new Map(c.spaces),
    keepsOpacity: globals.keepsOpacity,
    setsOpacity: globals.setsOpacity,
    highlights,
  };
  // A header's functions, or those of a file of several shaders, may be meant for another kind of shader.
  const unused = shaders.length > 1 ? [] : [...c.definitions].filter(([it]) => it.at.file === source.file);
  for (const [it, home] of unused) {
    [e.code, e.mark] = [[], 0];
    rehearse(c, it, home);
  }
  return code;
}

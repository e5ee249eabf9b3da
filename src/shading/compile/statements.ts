import type { Statement } from '../syntax/tree.ts';
import { type Context, Scope } from './context.ts';
import { declare } from './declarations.ts';
import { compileLighting } from './lighting.ts';
import { leave, repeat } from './loops.ts';
import { truthOf } from './operators.ts';
import { valueFrom, widestOf } from './values.ts';

type Of<Kind> = Statement & { readonly kind: Kind };

function block(c: Context, body: readonly Statement[]): void {
  const outer = c.scope;
  c.scope = new Scope(outer);
  for (const statement of body) c.run(statement);
  c.scope = outer;
}

function branch(c: Context, { test, yes, no }: Of<'if'>): void {
  const { e } = c;
  const truth = truthOf(c, c.value(test), test.at);
  const ways = [{ body: yes, mask: e.copy(c.narrowed(truth)) }];
  if (no) ways.push({ body: no, mask: e.copy(c.narrowed(e.op('not', truth))) });
  for (const { body, mask } of ways) e.ifAny(mask, () => c.under(mask, () => block(c, [body])));
}

function giveBack(c: Context, { value: expression, at }: Of<'return'>): void {
  const { e, activation } = c;
  const { routine, room, result } = activation;
  const wanted = routine.type ?? result?.type;
  if (!expression !== (wanted === 'void') && wanted)
    throw c.error(at, `${routine.name}() ${expression ? 'cannot return a value' : `must return a ${wanted}`}.`);
  if (expression) {
    const given = c.value(expression, wanted);
    const type = wanted ?? widestOf([given]);
    const value = c.convert(given, { type }, `What ${routine.name}() returns`, expression.at);
    const mask = routine.returnsEarly ? c.mask : undefined;
    const parts = value.parts.map((part, i) => {
      if (!mask && typeof part === 'number') return part;
      return e.copy(mask ? e.select(mask, part, room[i]) : part, room[i]);
    });
    activation.result = valueFrom(type, parts, value, result ?? value);
  }
  if (routine.returnsEarly) leave(c, activation.firstMask);
}

function jump(c: Context, { kind, levels, at }: Of<'break' | 'continue'>): void {
  const loop = levels >= 1 ? c.activation.loops.at(-levels) : undefined;
  if (loop === undefined)
    throw c.error(at, `This "${kind}" is not inside ${levels === 1 ? 'a loop' : `${levels} loops`}.`);
  leave(c, kind === 'break' ? loop : loop + 1);
}

function act(c: Context, statement: Exclude<Statement, Of<'declare' | 'function'>>): unknown {
  switch (statement.kind) {
    case 'block':
      return block(c, statement.body);
    case 'do':
      return c.value(statement.value);
    case 'if':
      return branch(c, statement);
    case 'loop': {
      const { test } = statement;
      const body: Statement = { kind: 'block', body: [statement.body], at: statement.at };
      return repeat(c, { ...statement, body, test: () => test && truthOf(c, c.value(test), test.at) });
    }
    case 'break':
    case 'continue':
      return jump(c, statement);
    case 'return':
      return giveBack(c, statement);
    default:
      return compileLighting(c, { ...statement, body: { kind: 'block', body: [statement.body], at: statement.at } });
  }
}

/** Writes the code for a statement. Only a declaration's locals outlast it. */
export function execute(c: Context, statement: Statement): void {
  if (statement.kind === 'declare') {
    for (const declaration of statement.declarations) declare(c, declaration);
  } else if (statement.kind === 'function') {
    const { routines } = c.scope;
    routines.set(statement.name, [statement, ...(routines.get(statement.name) ?? [])]);
    c.definitions.set(statement, c.scope);
  } else {
    const { mark } = c.e;
    act(c, statement);
    c.e.mark = mark;
  }
}

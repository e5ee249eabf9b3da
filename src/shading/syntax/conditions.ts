// The integer arithmetic of #if.
import { SHADER_LIMITS } from '../limits.ts';
import type { Macros } from './macros.ts';
import { errorAt, type Token } from './tokens.ts';

type Operator = (a: number, b: number) => number | boolean;

/** From the loosest to the tightest. */
const LEVELS: readonly Readonly<Record<string, Operator>>[] = [
  { '||': (a, b) => a !== 0 || b !== 0 },
  { '&&': (a, b) => a !== 0 && b !== 0 },
  { '|': (a, b) => a | b },
  { '^': (a, b) => a ^ b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '<<': (a, b) => a << b, '>>': (a, b) => a >> b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];

function withDefinedAnswered(line: readonly Token[], macros: Macros): Token[] {
  const tokens: Token[] = [];
  for (let i = 0; i < line.length; i++) {
    if (line[i].text !== 'defined') {
      tokens.push(line[i]);
      continue;
    }
    const isBracketed = line[i + 1]?.text === '(';
    const isDefined = macros.has(line[i + (isBracketed ? 2 : 1)]?.text ?? '');
    tokens.push({ kind: 'number', text: isDefined ? '1' : '0', at: line[i].at });
    i += isBracketed ? 3 : 1;
  }
  return tokens;
}

/** Whether what follows an `#if` or an `#elif` holds. */
export function holds(directive: Token, line: readonly Token[], macros: Macros): boolean {
  const tokens = macros.expand(withDefinedAnswered(line, macros));
  let next = 0;
  const refuse = (): never => {
    throw errorAt((tokens[next] ?? directive).at, `The condition of this #${directive.text} is not an expression.`);
  };
  const take = (text: string): boolean => tokens[next]?.text === text && ++next > 0;
  const operand = (depth: number): number => {
    if (depth > SHADER_LIMITS.nesting) refuse();
    if (take('!')) return Number(!operand(depth + 1));
    if (take('-')) return -operand(depth + 1);
    if (take('~')) return ~operand(depth + 1);
    if (take('(')) {
      const inside = level(0, depth + 1);
      return take(')') ? inside : refuse();
    }
    if (tokens[next]?.kind !== 'number' && tokens[next]?.kind !== 'name') refuse();
    return tokens[next++].kind === 'name' ? 0 : Number.parseFloat(tokens[next - 1].text);
  };
  const level = (index: number, depth: number): number => {
    if (index === LEVELS.length) return operand(depth);
    let value = level(index + 1, depth);
    while (Object.hasOwn(LEVELS[index], tokens[next]?.text ?? '')) {
      value = Number(LEVELS[index][tokens[next++].text](value, level(index + 1, depth)));
    }
    return value;
  };
  const value = level(0, 0);
  return next === tokens.length ? value !== 0 : refuse();
}

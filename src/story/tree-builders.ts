// Pieces of a syntax tree that stand nowhere in any text, for writing scripts.
import { type Expression, RANKS, type Word } from './syntax/tree.ts';

export const NOWHERE = { from: 0, to: 0 } as const;
export const word = (text: string): Word => ({ ...NOWHERE, text });
export const name = (text: string): Expression => ({ ...NOWHERE, kind: 'name', text });
export const call = (text: string, items: Expression[]): Expression => ({
  ...NOWHERE,
  kind: 'call',
  name: word(text),
  items,
});

export function chain(operator: string, [first, ...rest]: Expression[]): Expression {
  const operators = rest.map(() => word(operator));
  const isSameRank = first.kind === 'chain' && RANKS.get(first.operators[0].text) === RANKS.get(operator);
  // Powers and comparisons do not chain.
  if (!isSameRank || operator === '^' || RANKS.get(operator) === RANKS.get('=')) {
    return { ...NOWHERE, kind: 'chain', operators, items: [first, ...rest] };
  }
  return { ...first, operators: [...first.operators, ...operators], items: [...first.items, ...rest] };
}

export function literal(value: number | boolean | string): Expression {
  if (typeof value === 'number' && value < 0)
    return { ...NOWHERE, kind: 'prefix', operator: '-', operand: literal(-value) };
  if (typeof value !== 'string' || !value.includes('\n')) return { ...NOWHERE, kind: 'literal', value };
  return chain(
    '+',
    value
      .split('\n')
      .flatMap((line) => [name('NEWLINE'), literal(line)])
      .slice(1),
  );
}

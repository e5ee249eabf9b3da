// Values as a script spells them.

import type { Quat } from '../../math/quat.ts';
import { inDegrees } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import { KEYWORDS } from '../syntax/tokens.ts';
import { type Expression, keyOf, type Statement } from '../syntax/tree.ts';

/** What a script can state outright. */
export type Plain = number | boolean | string | readonly Plain[];

/** A value in a script's words, with numbers rounded to `digits` significant ones. */
export function spell(value: Plain, digits = 6): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(digits)) + 0);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string') {
    const lines = value.split(/\r?\n/).map((line) => `"${line.replaceAll('"', '""')}"`);
    return lines.join(' + NEWLINE + ');
  }
  return `[${value.map((item) => spell(item, digits)).join(', ')}]`;
}

/** A rotation as `TURN(axis, degrees)`. */
export function spellRotation(rotation: Quat): string {
  const turn = rotation.toRotationVector();
  const angle = Number(inDegrees(vec.length(turn)).toFixed(2));
  const axis = angle === 0 ? vec.Y : vec.normalize(turn).map((part) => Number(part.toFixed(4)));
  return `TURN(${spell(axis)}, ${angle})`;
}

/** The value of an expression that is written out, with nothing to work out. */
export function plainValue(expression: Expression): Plain | undefined {
  if (expression.kind === 'literal') return expression.value;
  if (expression.kind === 'prefix') {
    const operand = plainValue(expression.operand);
    return typeof operand === 'number' && expression.operator === '-' ? -operand : undefined;
  }
  const items = expression.kind === 'list' ? expression.items.map(plainValue) : undefined;
  return items?.every((item) => item !== undefined) ? items : undefined;
}

/** A name that a script may declare, as near to `wish` as those that are `taken` allow. */
export function freshName(wish: string, taken: Iterable<string>): string {
  const word = wish.replace(/[^\p{L}\d_]+/gu, '_').replace(/^[\d_]+|_+$/g, '') || 'thing';
  const used = new Set([...taken, ...KEYWORDS].map(keyOf));
  let name = word;
  for (let count = 2; used.has(keyOf(name)); count++) name = `${word}${count}`;
  return name;
}

/** An expression and all those within it. */
export function* partsOf(expression: Expression): Generator<Expression> {
  yield expression;
  if (expression.kind === 'member') yield* partsOf(expression.owner);
  if (expression.kind === 'prefix') yield* partsOf(expression.operand);
  if (expression.kind === 'step' && expression.lasts) yield* partsOf(expression.lasts);
  if ('items' in expression) for (const item of expression.items) yield* partsOf(item);
}

/** Sentences, and those within their IFs and LOOPs. */
export function* sentencesIn(body: readonly Statement[]): Generator<Statement> {
  for (const sentence of body) {
    yield sentence;
    if ('body' in sentence) yield* sentencesIn(sentence.body);
    if (sentence.kind === 'if') yield* sentencesIn(sentence.otherwise);
  }
}

/** The expressions of one sentence, without those of sentences within it. */
export function expressionsOf(sentence: Statement): Expression[] {
  switch (sentence.kind) {
    case 'at':
      return [sentence.time];
    case 'message':
      return [{ ...sentence.subject, kind: 'name' }, ...sentence.labels.map(({ value }) => value)];
    case 'assignment':
      return [{ ...sentence.name, kind: 'name' }, sentence.value];
    case 'run':
      return [sentence.script, ...[...sentence.labels, ...sentence.bindings].map(({ value }) => value)];
    case 'loop':
      return [];
    default:
      return sentence.condition ? [sentence.condition] : [];
  }
}

/** Each place where some expressions name a variable. */
export function namesIn(expressions: readonly Expression[]): Extract<Expression, { kind: 'name' }>[] {
  return expressions.flatMap((expression) => [...partsOf(expression)].filter((part) => part.kind === 'name'));
}

/** A sentence on one line, with fill words at its end. */
export function withNote(sentence: string, note: string): string {
  return `${sentence.replace(/\s*\n\s*/g, ' ').replace(/\s*;$/, '')} '${note}';`;
}

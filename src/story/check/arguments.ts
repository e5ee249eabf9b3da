// Whether values suit the labels and the variables that they are given for.
import { asKinoraError } from '../../math/error.ts';
import type { Argument, Expression, Span } from '../syntax/tree.ts';
import { keyOf } from '../syntax/tree.ts';
import { isFixed, type Label, type Labels, lookUp, type Named, type ObjectType } from '../types/row.ts';
import type { Scope } from './expressions.ts';
import { ACCEPTED, DESCRIPTIONS, describeType, EXAMPLES, type Type, withArticle } from './shapes.ts';
import { unknownWord } from './words.ts';

/** A message and its remedy. */
export type Complaint = readonly [message: string, remedy?: string];

const ROLES = new Map([
  ['node', 'something that is drawn'],
  ['body', 'a mass point, a solid or another body'],
  ['mark', 'something that is plotted'],
  ['placed', 'something with a position'],
]);

const hasRole = (type: ObjectType, role: string): boolean =>
  role === 'placed' ? Object.hasOwn(type.labels, 'position') : type.roles.includes(role);

export function misfit(label: Named<Label>, type: Type): Complaint | undefined {
  if (type.shape === 'unknown') return undefined;
  if (label.readOnly) return [`'${label.name}' can be read, but not set.`];
  if (!ACCEPTED[label.type].includes(type.shape)) {
    return [
      `'${label.name}' takes ${DESCRIPTIONS[label.type]}, but this is ${describeType(type)}.`,
      `Write a value such as ${EXAMPLES[label.type]}.`,
    ];
  }
  if (type.varies && isFixed(label) && !label.of && !label.relates)
    return [`'${label.name}' cannot depend on TIME or on an object.`];
  const role = label.role ?? (label.type === 'place' ? 'placed' : undefined);
  // An OBJECT stands for whatever is passed for it, which is checked when it runs.
  const wrong = role && type.objects?.find((object) => object.name !== 'OBJECT' && !hasRole(object, role));
  return wrong
    ? [`'${label.name}' takes ${ROLES.get(role) ?? withArticle(role)}, but this is ${withArticle(wrong.name)}.`]
    : undefined;
}

export function misassignment(name: string, wanted: Type, given: Type): Complaint | undefined {
  if (wanted.shape === 'unknown' || given.shape === 'unknown') return undefined;
  const [want, got] = [wanted.objects?.[0], given.objects?.[0]];
  const isSameType = want?.name === got?.name || (want?.name === 'OBJECT' && got?.make !== undefined);
  const isSameShape = wanted.shape === given.shape && isSameType;
  if (isSameShape && (wanted.varies || !given.varies)) return undefined;
  const message = `'${name}' is ${describeType(wanted)}, and cannot be given ${describeType(given)}.`;
  if (!isSameShape) return [message, want && got && `Declare it as ${withArticle(got.name)}, or as an OBJECT.`];
  const hasTimedType = wanted.shape === 'real' || wanted.shape === 'vector';
  return [
    message,
    hasTimedType
      ? `Declare it as ANI${wanted.shape.toUpperCase()}: TIME and the labels of objects change as the film goes on.`
      : undefined,
  ];
}

/** The choice that some text is, in any letter case. */
export function chosen({ choices = [] }: Label, text: string): string | undefined {
  return choices.find((choice) => keyOf(choice) === keyOf(text));
}

export function unchosen(label: Named<Label>, text: string): Complaint {
  return unknownWord(`'${label.name}' cannot be "${text}"`, text, label.choices ?? []);
}

/** What is wrong with coupling a value to a label of an object. */
export function miscoupling(object: ObjectType, key: string, value?: Type): Complaint | undefined {
  const label = lookUp(object.labels, key);
  if (!label) return unknownWord(`${object.name} has no label '${key}'`, key, Object.keys(object.labels));
  if (isFixed(label)) return [`'${label.name}' cannot change while ${withArticle(object.name)} is on stage.`];
  return value && misfit(label, value);
}

export function literalText(expression: Expression): string | undefined {
  return expression.kind === 'literal' && typeof expression.value === 'string' ? expression.value : undefined;
}

export interface Given {
  readonly label: Named<Label>;
  readonly type: Type;
  readonly value: Expression;
}

export interface Sentence {
  /** What a message calls the owner of the labels. */
  readonly owner: string;
  readonly span: Span;
  readonly labels: Labels;
  /** Whether its required labels may come in other sentences. */
  readonly isPartial?: boolean;
}

function tryLiteral(scope: Scope, { name, check }: Named<Label>, value: Expression): void {
  const isNegative = value.kind === 'prefix' && value.operator === '-';
  const literal = isNegative ? value.operand : value;
  if (!check || literal.kind !== 'literal') return;
  try {
    check(name, isNegative ? -literal.value : literal.value);
  } catch (thrown) {
    const { message, remedy } = asKinoraError(thrown);
    scope.fault(value, message, remedy);
  }
}

function checkValue(scope: Scope, label: Named<Label>, value: Expression): Given {
  const wantsString = ACCEPTED[label.type].includes('string');
  if (wantsString && value.kind === 'name' && !scope.knows(value)) {
    return {
      label,
      value,
      type: scope.fault(
        value,
        `'${value.text}' is not declared.`,
        `If it is no variable, write it in double quotes: "${value.text}".`,
      ),
    };
  }
  scope.parameters = label.of ?? [];
  const type = scope.typeOf(value);
  scope.parameters = [];
  const text = label.choices && literalText(value);
  const complaint =
    misfit(label, type) ?? (text !== undefined && !chosen(label, text) ? unchosen(label, text) : undefined);
  if (complaint) scope.fault(value, ...complaint);
  else tryLiteral(scope, label, value);
  return { label, type, value };
}

function checkKeys(scope: Scope, given: ReadonlyMap<string, Given>): void {
  for (const { label, value } of given.values()) {
    const [key, object] = [literalText(value), label.key && given.get(label.key.object)?.type.objects?.[0]];
    if (key === undefined || !object || object.name === 'OBJECT') continue;
    const complaint = miscoupling(object, key, given.get(label.key?.value ?? '')?.type);
    if (complaint) scope.fault(value, ...complaint);
  }
}

/** Checks the labels of one sentence, and gives those that it knows, by name. */
export function checkArguments(scope: Scope, all: readonly Argument[], sentence: Sentence): Map<string, Given> {
  const { owner, labels, span, isPartial } = sentence;
  const given = new Map<string, Given>();
  for (const { name, value } of all) {
    const label = lookUp(labels, name.text);
    if (!label && scope.variables.get(keyOf(name))?.type.objects && value.kind === 'name') {
      scope.fault(name, `${owner} has no label '${name.text}'.`, `Is a ';' missing before '${name.text}'?`);
      return given;
    }
    if (!label) scope.unknown(name, `${owner} has no label '${name.text}'`, Object.keys(labels));
    else if (given.has(label.name))
      scope.fault(name, `'${label.name}' is given twice in this sentence.`, 'Remove one.');
    else given.set(label.name, checkValue(scope, label, value));
  }
  checkKeys(scope, given);
  if (isPartial || given.size < all.length) return given;
  for (const [name, { required, help }] of Object.entries(labels)) {
    if (required && !given.has(name)) scope.fault(span, `This sentence needs '${name}'.`, `${name}: ${help}`);
  }
  return given;
}

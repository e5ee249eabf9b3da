// From a tree to text that reads back as the same tree.
import {
  type Argument,
  type Declaration,
  type Expression,
  type ExpressionOf,
  RANKS,
  type Script,
  type Statement,
  type StoryTree,
} from './tree.ts';

const [STEP, VALUE, NOT, COMPARISON, SIGN, POWER, PRIMARY] = [3, 4, 6, 7, 10, 11, 12];
const INDENT = '  ';

function rankOf(expression: Expression): number {
  if (expression.kind === 'chain') return RANKS.get(expression.operators[0].text) as number;
  if (expression.kind === 'prefix') return expression.operator === 'NOT' ? NOT : SIGN;
  return expression.kind === 'step' ? STEP : PRIMARY;
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const bracketed = (expression: Expression): string => `(${printExpression(expression)})`;
const listed = (items: readonly Expression[]): string => items.map(printExpression).join(', ');

function ranked(expression: Expression, least: number): string {
  return rankOf(expression) < least ? bracketed(expression) : printExpression(expression);
}

function printChain(chain: ExpressionOf<'chain'>): string {
  const rank = rankOf(chain);
  const texts = chain.items.map((item, i) => ranked(item, rank === POWER && i > 0 ? SIGN : rank + 1));
  return texts.map((text, i) => (i === 0 ? text : `${chain.operators[i - 1].text} ${text}`)).join(' ');
}

function printStep({ verb, items, lasts }: ExpressionOf<'step'>): string {
  const values = items.map((item, i) => {
    const isAxis = verb === 'ROT' && i === 0;
    return isAxis && item.kind !== 'list' && item.kind !== 'name' ? bracketed(item) : ranked(item, VALUE);
  });
  return [verb, ...values, ...(lasts ? ['LASTS', ranked(lasts, VALUE)] : [])].join(' ');
}

export function printExpression(expression: Expression): string {
  switch (expression.kind) {
    case 'literal': {
      const { value } = expression;
      if (typeof value === 'string') return quoted(value);
      return typeof value === 'boolean' ? String(value).toUpperCase() : String(value);
    }
    case 'time':
      return 'TIME';
    case 'name':
      return expression.text;
    case 'list':
      return `[${listed(expression.items)}]`;
    case 'call':
      return `${expression.name.text}(${listed(expression.items)})`;
    case 'member': {
      const { owner, name } = expression;
      return `${owner.kind === 'literal' ? bracketed(owner) : ranked(owner, PRIMARY)}.${name.text}`;
    }
    case 'prefix': {
      const { operator, operand } = expression;
      if (operator !== 'NOT') return operator + ranked(operand, SIGN);
      return `NOT ${ranked(operand, rankOf(operand) === NOT ? NOT : COMPARISON)}`;
    }
    case 'chain':
      return printChain(expression);
    case 'step':
      return printStep(expression);
  }
}

/** A movement would take a LASTS that follows it for its own. */
function before(value: Expression, next: Argument | undefined): string {
  return next?.name.text.toUpperCase() === 'LASTS' ? ranked(value, VALUE) : printExpression(value);
}

function printLabels(labels: readonly Argument[]): string {
  return labels.map(({ name, value }, i) => ` ${name.text} ${before(value, labels[i + 1])}`).join('');
}

const printBinding = ({ name, value }: Argument): string => `${name.text} := ${printExpression(value)}`;
const indented = (body: readonly Statement[]): string[] => body.flatMap(linesOf).map((line) => INDENT + line);

function linesOf(statement: Statement): string[] {
  switch (statement.kind) {
    case 'at':
      return [`AT ${printExpression(statement.time)}:`];
    case 'message':
      return [`${statement.subject.text} ${statement.verb.text}${printLabels(statement.labels)};`];
    case 'assignment':
      return [`${printBinding(statement)};`];
    case 'if': {
      const { condition, body, otherwise } = statement;
      const rest = otherwise.length > 0 ? ['ELSE', ...indented(otherwise)] : [];
      return [`IF ${printExpression(condition)} THEN`, ...indented(body), ...rest, 'ENDIF;'];
    }
    case 'loop':
      return ['LOOP', ...indented(statement.body), 'ENDLOOP;'];
    case 'exit':
      return [statement.condition ? `EXIT IF ${printExpression(statement.condition)};` : 'EXIT;'];
    case 'run': {
      const { script, labels, bindings } = statement;
      const given = bindings.length > 0 ? ` ARG ${bindings.map(printBinding).join(', ')}` : '';
      return [`RUN ${before(script, labels[0])}${printLabels(labels)}${given};`];
    }
  }
}

function printDeclaration({ name, type, initial }: Declaration): string[] {
  return type ? [`${INDENT}${type.text} ${initial ? printBinding({ name, value: initial }) : name.text};`] : [];
}

function printScript({ name, labels, declarations, moments }: Script, uses: readonly string[]): string {
  return [
    ...(name ? [`SCRIPT ${name.text}${printLabels(labels)};`] : []),
    ...uses,
    ...(declarations.length > 0 ? ['VAR', ...declarations.flatMap(printDeclaration)] : []),
    ...moments.flatMap(({ time, body }) => [`AT ${printExpression(time)}:`, ...indented(body)]),
  ].join('\n');
}

/** The text of a tree, laid out afresh and without its fill words. */
export function printStory({ uses, scripts }: StoryTree): string {
  const lines = uses.map(({ text }) => `USE ${quoted(text)};`);
  return `${scripts.map((script, i) => printScript(script, i === 0 ? lines : [])).join('\n\n')}\n`;
}

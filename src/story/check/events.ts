// `AT button:` and `AT drag.dropped:`, whose sentences are carried out whenever that happens.
import { type Expression, keyOf, type Statement, type StatementOf, type Word } from '../syntax/tree.ts';
import type { Verb } from '../types/row.ts';
import type { Type } from './shapes.ts';

/** The input that the expression after an AT names, and which of its events, unless that is its first. */
export interface EventName {
  readonly subject: Word;
  readonly event?: Word;
}

export function eventNamedBy(time: Expression, typeOf: (key: string) => Type | undefined): EventName | undefined {
  const subject = time.kind === 'member' ? time.owner : time;
  if (subject.kind !== 'name' || !typeOf(keyOf(subject))?.objects?.[0].events) return undefined;
  return { subject, event: time.kind === 'member' ? time.name : undefined };
}

/** Whether a handler can use a verb. It cannot wait for a file. */
export function isLive({ load }: Verb): boolean {
  return !load;
}

export function messagesIn(body: readonly Statement[]): StatementOf<'message'>[] {
  return body.flatMap((statement) => {
    if (statement.kind === 'if') return messagesIn([...statement.body, ...statement.otherwise]);
    if (statement.kind === 'loop') return messagesIn(statement.body);
    return statement.kind === 'message' ? statement : [];
  });
}

/** The keys of all the names in part of a tree. */
export function namesWithin(part: unknown, found = new Set<string>()): Set<string> {
  if (typeof part !== 'object' || part === null) return found;
  const node = part as Expression | Statement;
  if (node.kind === 'name') found.add(keyOf(node));
  if (node.kind === 'message') found.add(keyOf(node.subject));
  if (node.kind === 'assignment') found.add(keyOf(node.name));
  for (const child of Object.values(part)) namesWithin(child, found);
  return found;
}

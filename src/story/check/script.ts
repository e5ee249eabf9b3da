// Checks one script, and notes what it needs from other files.
import { OPERATIONS } from '../run/operations.ts';
import {
  type Declaration,
  type Fault,
  keyOf,
  type Script,
  type Span,
  type Statement,
  type StatementOf,
  type Word,
} from '../syntax/tree.ts';
import { RUN_LABELS, SCRIPT_LABELS } from '../types/labels.ts';
import { isFixed, lookUp, type ObjectType } from '../types/row.ts';
import type { TypeTable } from '../types/table.ts';
import { checkArguments, literalText, misassignment } from './arguments.ts';
import { type EventName, eventNamedBy, isLive } from './events.ts';
import { Scope, type Variable } from './expressions.ts';
import { describeType, type Type, UNKNOWN, VALUE_TYPES } from './shapes.ts';

export interface FileNeed {
  readonly kind: 'curve' | 'file';
  readonly name: string;
  readonly span: Span;
}

export interface CheckedScript {
  readonly script: Script;
  readonly variables: ReadonlyMap<string, Variable>;
  /** The variables that its sentences assign to. */
  readonly assigned: ReadonlySet<string>;
  /** The types of the values after each ARG. */
  readonly runs: ReadonlyMap<StatementOf<'run'>, readonly Type[]>;
  readonly files: readonly FileNeed[];
}

class Checker implements CheckedScript {
  readonly script: Script;
  readonly assigned = new Set<string>();
  readonly runs = new Map<StatementOf<'run'>, Type[]>();
  readonly files: FileNeed[] = [];
  readonly #scope: Scope;
  readonly #table: TypeTable;

  constructor(script: Script, table: TypeTable, faults: Fault[]) {
    this.script = script;
    this.#table = table;
    this.#scope = new Scope(faults);
    const header = (isSpan: boolean): void => {
      const given = script.labels.filter(({ name }) => (keyOf(name) === 'lasts') === isSpan);
      checkArguments(this.#scope, given, { owner: 'SCRIPT', labels: SCRIPT_LABELS, span: { from: 0, to: 0 } });
    };
    // Only the span may use variables: the rest is settled before the script has its arguments.
    header(false);
    for (const declaration of script.declarations) this.#declare(declaration);
    header(true);
    for (const { time, body } of script.moments) {
      const named = eventNamedBy(time, (key) => this.variables.get(key)?.type);
      if (named) this.#event(named);
      else this.#scope.expectSteady(time, 'The time after AT', 'real');
      this.#scope.isHandler = named !== undefined;
      this.#block(body, false);
      this.#scope.isHandler = false;
    }
  }

  #event({ subject, event }: EventName): void {
    const [{ name, events = {} }] = this.#scope.variable(subject).objects as readonly ObjectType[];
    if (event && !Object.hasOwn(events, keyOf(event)))
      this.#scope.unknown(event, `${name} has no event '${event.text}'`, Object.keys(events));
  }

  get variables(): ReadonlyMap<string, Variable> {
    return this.#scope.variables;
  }

  #typeNamed(word: Word): Type {
    const [value, object] = [VALUE_TYPES.get(word.text.toUpperCase()), this.#table.get(word.text)];
    if (value || object) return value ?? { shape: 'object', objects: object && [object] };
    const scope = this.#scope;
    if (scope.faults.at(-1)?.from === word.from) return UNKNOWN;
    if (scope.variables.has(keyOf(word))) {
      return scope.fault(
        word,
        `'${word.text}' is a variable, not a type.`,
        "Sentences come after a time, such as 'AT 0:'.",
      );
    }
    return scope.unknown(word, `There is no type '${word.text}'`, [...VALUE_TYPES.keys(), ...this.#table.names]);
  }

  #declare({ name, type: typeName, initial }: Declaration): void {
    const scope = this.#scope;
    const type = typeName ? this.#typeNamed(typeName) : UNKNOWN;
    if (initial) this.#assign(name, type, scope.typeOf(initial), initial);
    const earlier = scope.variables.get(keyOf(name))?.type.shape ?? 'unknown';
    if (earlier === 'unknown') scope.variables.set(keyOf(name), { name: name.text, type });
    else if (typeName)
      scope.fault(name, `'${name.text}' is declared twice.`, 'Rename one. Letter case does not tell names apart.');
  }

  #assign(name: Word, wanted: Type, given: Type, value: Span): void {
    if (wanted.objects) {
      this.#scope.fault(
        name,
        `'${name.text}' is an object, and cannot be assigned to.`,
        `Send it a message: ${name.text} set …;`,
      );
      return;
    }
    const complaint = misassignment(name.text, wanted, given);
    if (complaint) this.#scope.fault(value, ...complaint);
  }

  #block(body: readonly Statement[], isInLoop: boolean): void {
    for (const statement of body) this.#statement(statement, isInLoop);
  }

  #statement(statement: Statement, isInLoop: boolean): void {
    const scope = this.#scope;
    switch (statement.kind) {
      case 'at':
        scope.expectSteady(statement.time, 'The time after AT', 'real');
        break;
      case 'message':
        this.#message(statement);
        break;
      case 'assignment': {
        const { name, value } = statement;
        if (!scope.isHandler) this.assigned.add(keyOf(name));
        if (!scope.variables.has(keyOf(name)) && OPERATIONS.constant.has(name.text.toUpperCase())) {
          scope.fault(name, `'${name.text}' is a constant.`, 'Declare a variable of your own after VAR.');
        } else this.#assign(name, scope.variable(name), scope.typeOf(value), value);
        break;
      }
      case 'if':
        scope.expectSteady(statement.condition, 'The condition of IF', 'boolean');
        this.#block([...statement.body, ...statement.otherwise], isInLoop);
        break;
      case 'loop':
        this.#block(statement.body, true);
        break;
      case 'exit':
        if (!isInLoop)
          scope.fault(statement, 'EXIT is not inside a LOOP.', 'Write LOOP … EXIT IF condition; … ENDLOOP;');
        if (statement.condition) scope.expectSteady(statement.condition, 'The condition of EXIT', 'boolean');
        break;
      case 'run': {
        if (scope.isHandler) scope.fault(statement, 'A handler cannot RUN a subscript.', 'Write its sentences here.');
        scope.expectSteady(statement.script, 'The name after RUN', 'string');
        checkArguments(scope, statement.labels, { owner: 'RUN', labels: RUN_LABELS, span: statement });
        const types = statement.bindings.map(({ value }) => scope.typeOf(value));
        this.runs.set(statement, types);
      }
    }
  }

  #message(message: StatementOf<'message'>): void {
    const scope = this.#scope;
    const { subject, verb: word, labels } = message;
    const type = scope.variable(subject);
    const object = type.objects?.[0];
    const verb = object && lookUp(object.verbs, word.text);
    if (!object && type.shape !== 'unknown') {
      scope.fault(
        subject,
        `'${subject.text}' is ${describeType(type)}, and takes no messages.`,
        `Give it a value with ${subject.text} := …;`,
      );
    }
    if (object && !verb) scope.unknown(word, `${object.name} has no verb '${word.text}'`, Object.keys(object.verbs));
    if (!object || !verb) return;
    if (scope.isHandler && !isLive(verb))
      scope.fault(word, `A handler cannot use '${verb.name}'.`, 'Use set, with LASTS.');
    const isPartial = verb.does === 'set';
    const owner = isPartial ? object.name : `'${verb.name}' of ${object.name}`;
    const given = checkArguments(scope, labels, { owner, labels: verb.labels, span: message, isPartial });
    for (const { label, value } of given.values()) {
      if (scope.isHandler && isPartial && isFixed(label) && lookUp(object.labels, label.name)) {
        scope.fault(value, `A handler cannot change '${label.name}'.`, 'Set it at a time, such as AT 0.');
      }
      const name = label.type === 'file' ? literalText(value) : undefined;
      if (name !== undefined) this.files.push({ kind: verb.does === 'couple' ? 'curve' : 'file', name, span: value });
    }
  }
}

/** Adds what is wrong with a script to `faults`. */
export function checkScript(script: Script, table: TypeTable, faults: Fault[]): CheckedScript {
  return new Checker(script, table, faults);
}

// Carries out a script's sentences, and keeps only the messages and the runs that they come to.
import { KinoraError } from '../../math/error.ts';
import { formatLocation, type SourceLocation } from '../../math/site.ts';
import { checkSeconds } from '../../scene/limits.ts';
import { chosen, misfit, unchosen } from '../check/arguments.ts';
import { type EventName, eventNamedBy, namesWithin } from '../check/events.ts';
import type { Type } from '../check/shapes.ts';
import { pinned } from '../errors.ts';
import { grouped, STORY_LIMITS } from '../limits.ts';
import {
  type Argument,
  type Expression,
  keyOf,
  type Moment,
  type Span,
  type Statement,
  type StatementOf,
} from '../syntax/tree.ts';
import { RUN_LABELS } from '../types/labels.ts';
import { isFixed, type Label, type Labels, lookUp, type Named } from '../types/row.ts';
import { Evaluator } from './evaluate.ts';
import { Movement } from './movement.ts';
import type { Handler, Message, Occasion, Performance } from './performance.ts';
import { shapeOf, Term, Thing, thingsIn, type Value } from './values.ts';

/** A RUN whose subscript is yet to be read. */
export interface Request {
  readonly kind: 'request';
  readonly time: number;
  readonly at: SourceLocation;
  readonly statement: StatementOf<'run'>;
  readonly script: string;
  readonly values: Map<string, Value>;
  readonly given: ReadonlyMap<string, Value>;
}

/** The work that all the scripts of one film have done. */
export interface Tally {
  steps: number;
  messages: number;
  runs: number;
  /** Of sentences that were left out so as to find the others', by their place. */
  readonly errors: Map<string, KinoraError>;
}

const UNSET = new Map<Type['shape'], Value>([
  ['real', 0],
  ['boolean', false],
  ['string', ''],
  ['vector', [0, 0, 0]],
  ['quaternion', [0, 0, 0, 1]],
  ['movement', Movement.NONE],
]);

/** Gives a variable's argument, if it has one. `unset` is what it is otherwise. */
export type Arguments = (name: string, type: Type, unset: Value) => Value;

function namesIn(expression: Expression): string[] {
  if (expression.kind === 'name') return [keyOf(expression)];
  if (expression.kind === 'member') return namesIn(expression.owner);
  if (expression.kind === 'prefix') return namesIn(expression.operand);
  return 'items' in expression ? expression.items.flatMap(namesIn) : [];
}

/** What the checker could not know: a string that was worked out, and what was passed for an OBJECT. */
export function settled(label: Named<Label>, value: Value): Value {
  if (label.name === 'LASTS') checkSeconds('LASTS', value);
  if (value instanceof Thing || (Array.isArray(value) && value[0] instanceof Thing)) {
    const complaint = misfit(label, { shape: shapeOf(value), objects: [...thingsIn(value)].map(({ type }) => type) });
    if (complaint) throw new KinoraError(complaint[0], { remedy: complaint[1] });
  }
  if (!label.choices || typeof value !== 'string') return value;
  const choice = chosen(label, value);
  if (choice) return choice;
  const [message, remedy] = unchosen(label, value);
  throw new KinoraError(message, { remedy });
}

class Unroller {
  readonly commands: (Message | Request)[] = [];
  readonly #performance: Performance;
  #tally: Tally;
  /** The event that is being handled. */
  #occasion: Occasion | undefined;
  readonly #evaluator: Evaluator;
  #now = 0;
  /** The loops under way, with how often each has gone round. */
  readonly #loops: { readonly loop: Span; turns: number }[] = [];

  constructor(performance: Performance, tally: Tally) {
    this.#performance = performance;
    this.#tally = tally;
    this.#evaluator = new Evaluator(new Term({ kind: 'time', of: performance }, 'real'));
  }

  #locate(span: Span): SourceLocation {
    return this.#performance.program.unit.locate(span);
  }

  #value(expression: Expression, finish?: (value: Value) => Value, parameters?: readonly string[]): Value {
    try {
      const value = this.#evaluator.evaluate(expression, parameters);
      return finish ? finish(value) : value;
    } catch (thrown) {
      throw pinned(thrown, this.#locate(expression));
    }
  }

  #time(expression: Expression): number {
    return this.#value(expression, (time) => checkSeconds('The time after AT', time)) as number;
  }

  declare(argument: Arguments): void {
    const performance = this.#performance;
    const { script, variables } = performance.program.checked;
    for (const { name, initial } of script.declarations) {
      const { type } = variables.get(keyOf(name)) as { type: Type };
      const own = type.objects && new Thing(name.text, type.objects[0], performance, this.#locate(name));
      const value = argument(
        name.text,
        type,
        own ?? (initial ? this.#value(initial) : (UNSET.get(type.shape) as Value)),
      );
      if (own && value === own) performance.things.push(own);
      this.#evaluator.variables.set(keyOf(name), value);
      this.#tally.steps += 20;
    }
    const span = script.labels.find(({ name }) => keyOf(name) === 'lasts');
    performance.statedSpan = span && (this.#value(span.value, (lasts) => checkSeconds('LASTS', lasts)) as number);
  }

  /** Moments go by their time. One whose time the script works out follows the one that is written before it. */
  moments(): void {
    const { script, assigned, variables } = this.#performance.program.checked;
    let time = 0;
    const eventOf = (moment: Moment): EventName | undefined =>
      eventNamedBy(moment.time, (key) => variables.get(key)?.type);
    const timed = script.moments
      .filter((moment) => !eventOf(moment))
      .map((moment): [number, Moment] => {
        if (!namesIn(moment.time).some((name) => assigned.has(name)))
          this.#attempt(() => {
            time = this.#time(moment.time);
          });
        return [time, moment];
      });
    for (const [, moment] of timed.sort(([a], [b]) => a - b)) {
      this.#attempt(() => {
        this.#now = this.#time(moment.time);
      });
      this.#block(moment.body);
    }
    for (const moment of script.moments) {
      const named = eventOf(moment);
      if (named) this.#performance.handlers.push(this.#handler(moment, named));
    }
  }

  #handler(moment: Moment, { subject: name, event }: EventName): Handler {
    const evaluator = this.#evaluator;
    const subject = evaluator.variables.get(keyOf(name)) as Thing;
    const names = namesWithin(moment);
    const react = (occasion: Occasion): void => {
      this.#tally = { steps: 0, messages: 0, runs: 0, errors: new Map() };
      [this.#occasion, this.#now, evaluator.read, this.#loops.length] = [occasion, occasion.time, occasion.read, 0];
      this.#block(moment.body);
    };
    const variables = new Map([...evaluator.variables].filter(([key]) => names.has(key)));
    return {
      subject,
      event: event ? keyOf(event) : Object.keys(subject.type.events ?? {})[0],
      moment,
      variables,
      react,
    };
  }

  /** Gives whether it met an EXIT. */
  #block(body: readonly Statement[]): boolean {
    for (const statement of body) {
      this.#count(statement);
      if (statement.kind === 'if' || statement.kind === 'exit' || statement.kind === 'loop') {
        if (this.#statement(statement)) return true;
      } else this.#attempt(() => this.#statement(statement));
    }
    return false;
  }

  #attempt(work: () => unknown): void {
    try {
      work();
    } catch (thrown) {
      // A loop could repeat a failure without end.
      if (!(thrown instanceof KinoraError && thrown.location) || this.#loops.length > 0 || this.#occasion) throw thrown;
      this.#tally.errors.set(formatLocation(thrown.location), thrown);
    }
  }

  #count(span: Span): void {
    const tally = this.#tally;
    tally.steps += 1 + this.#evaluator.steps;
    this.#evaluator.steps = 0;
    if (tally.steps <= STORY_LIMITS.steps && tally.messages <= STORY_LIMITS.messages) return;
    const what = tally.steps > STORY_LIMITS.steps ? 'steps' : 'messages';
    const limit = `the limit of ${grouped(STORY_LIMITS[what])} ${what}`;
    const [busiest] = this.#loops.toSorted((a, b) => b.turns - a.turns);
    throw new KinoraError(busiest ? `This LOOP has not ended within ${limit}.` : `The scripts go past ${limit}.`, {
      remedy: busiest
        ? 'Give it an EXIT IF whose condition comes true.'
        : 'Look for a script that runs itself without end.',
      at: this.#locate(busiest?.loop ?? span),
    });
  }

  #statement(statement: Statement): boolean {
    switch (statement.kind) {
      case 'if':
        return this.#block(this.#value(statement.condition) ? statement.body : statement.otherwise);
      case 'exit':
        return !statement.condition || (this.#value(statement.condition) as boolean);
      case 'at':
        this.#now = this.#time(statement.time);
        break;
      case 'assignment':
        this.#evaluator.variables.set(keyOf(statement.name), this.#value(statement.value));
        break;
      case 'loop': {
        const progress = { loop: statement, turns: 0 };
        this.#loops.push(progress);
        for (; !this.#block(statement.body); progress.turns++) this.#count(statement);
        this.#loops.pop();
        break;
      }
      default:
        this.#tally.messages++;
        if (this.#occasion && statement.kind === 'message') this.#occasion.send(this.#message(statement));
        else this.commands.push(statement.kind === 'run' ? this.#request(statement) : this.#message(statement));
    }
    return false;
  }

  /** With `follows`, what may vary goes on varying, also in a handler. */
  #values(given: readonly Argument[], labels: Labels, owner: string, follows = false): Map<string, Value> {
    const values = new Map<string, Value>();
    for (const { name, value } of given) {
      const label = lookUp(labels, name.text);
      if (!label) throw new KinoraError(`${owner} has no label '${name.text}'.`, { at: this.#locate(name) });
      this.#evaluator.read = follows && !isFixed(label) ? undefined : this.#occasion?.read;
      values.set(
        label.name,
        this.#value(value, (result) => settled(label, result), label.of),
      );
    }
    this.#evaluator.read = this.#occasion?.read;
    return values;
  }

  #message(statement: StatementOf<'message'>): Message {
    const subject = this.#evaluator.variables.get(keyOf(statement.subject)) as Thing;
    const [{ type }, at] = [subject, this.#locate(statement)];
    const verb = lookUp(type.verbs, statement.verb.text);
    if (!verb) throw new KinoraError(`${type.name} has no verb '${statement.verb.text}'.`, { at });
    const values = this.#values(statement.labels, verb.labels, type.name, verb.does === 'couple');
    const locate = (label: string): SourceLocation =>
      this.#locate(
        statement.labels.find(({ name }) => lookUp(verb.labels, name.text)?.name === label)?.value ?? statement,
      );
    return { kind: 'message', time: this.#now, at, subject, verb, values, locate };
  }

  #request(statement: StatementOf<'run'>): Request {
    const script = this.#value(statement.script) as string;
    const values = this.#values(statement.labels, RUN_LABELS, 'RUN');
    const given = new Map(statement.bindings.map(({ name, value }) => [name.text, this.#value(value)]));
    return { kind: 'request', time: this.#now, at: this.#locate(statement), statement, script, values, given };
  }
}

/** The commands of one run, in order of time. */
export function unroll(performance: Performance, argument: Arguments, tally: Tally): (Message | Request)[] {
  const unroller = new Unroller(performance, tally);
  unroller.declare(argument);
  unroller.moments();
  return unroller.commands.sort((a, b) => a.time - b.time);
}

// Cyberscripts: what a run did, as a script with no loops, conditions or assignments.

import { KinoraError } from '../math/error.ts';
import { openTake } from '../scene/open-take.ts';
import { filmOf, type StorySource } from './compile.ts';
import { Movement } from './run/movement.ts';
import { type Call, type Command, type Handler, Performance } from './run/performance.ts';
import { Term, Thing, thingsIn, type Value } from './run/values.ts';
import { direct } from './staging/director.ts';
import { printStory } from './syntax/print.ts';
import {
  type Argument,
  type Declaration,
  type Expression,
  keyOf,
  type Moment,
  type Script,
  type Statement,
  type Word,
} from './syntax/tree.ts';
import { call, chain, literal, NOWHERE, name, word } from './tree-builders.ts';
import { lookUp } from './types/row.ts';

export interface FlattenOptions extends StorySource {
  /** The master script's arguments. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** Gives a path from the host as one from where the cyberscript will be. */
  readonly rebase?: (path: string) => string;
}

/** Hands out names that differ from each other in more than their letter case. */
class Names {
  readonly #counts = new Map<string, number>([['newline', 1]]);

  claim(wanted: string): string {
    const count = (this.#counts.get(keyOf(wanted)) ?? 0) + 1;
    this.#counts.set(keyOf(wanted), count);
    return count === 1 ? wanted : this.claim(`${wanted}_${count}`);
  }
}

interface Shared {
  readonly rebase: (path: string) => string;
  readonly scriptNames: Names;
  readonly scripts: Script[];
  readonly uses: Set<string>;
}

/** Writes one run. Each object or time of a caller's that it needs becomes an argument. */
class Writer {
  readonly #performance: Performance;
  readonly #shared: Shared;
  readonly #names = new Names();
  readonly #declarations: Declaration[] = [];
  readonly #known = new Map<Thing | Performance, string>();
  /** The names here of the variables that handlers keep. */
  readonly #kept = new Map<string, string>();
  /** What its caller must pass, by the name that it has here. */
  readonly borrowed = new Map<string, Value>();

  constructor(performance: Performance, shared: Shared) {
    this.#performance = performance;
    this.#shared = shared;
    for (const thing of performance.things) this.#declare(thing, thing.name, thing.type.name);
    for (const path of performance.program.unit.uses) shared.uses.add(shared.rebase(path));
  }

  #declare(what: Thing | Performance, wanted: string, type: string): string {
    const text = this.#names.claim(wanted);
    this.#known.set(what, text);
    this.#declarations.push({ name: word(text), type: word(type) });
    return text;
  }

  #borrow(what: Thing | Performance, value: Value): Expression {
    const known = this.#known.get(what);
    if (known) return name(known);
    const text =
      what instanceof Thing
        ? this.#declare(what, what.name, what.type.name)
        : this.#declare(what, 'outer_time', 'ANIREAL');
    this.borrowed.set(text, value);
    return name(text);
  }

  #expression(value: Value): Expression {
    if (typeof value !== 'object') return literal(value);
    if (value instanceof Thing) return this.#borrow(value, value);
    if (value instanceof Term) return this.#term(value);
    if (!(value instanceof Movement))
      return { ...NOWHERE, kind: 'list', items: value.map((item) => this.#expression(item)) };
    const { form, parts, lasts } = value;
    if (typeof form !== 'string') {
      return {
        ...NOWHERE,
        kind: 'step',
        verb: form.verb,
        items: form.values.map((item) => this.#expression(item)),
        lasts: literal(lasts),
      };
    }
    if (parts.length > 0)
      return chain(
        form,
        parts.map((part) => this.#expression(part)),
      );
    return name(this.#known.get(this.#performance) ?? this.#declare(this.#performance, 'stillness', 'LINTRAFO'));
  }

  #term(term: Term): Expression {
    const { source } = term;
    const items = term.operands.map((operand) => this.#expression(operand));
    const member = (owner: Expression, text: string): Expression => ({
      ...NOWHERE,
      kind: 'member',
      owner,
      name: word(text),
    });
    switch (source.kind) {
      case 'time':
        return source.of === this.#performance ? { ...NOWHERE, kind: 'time' } : this.#borrow(source.of, term);
      case 'parameter':
        return name(source.name);
      case 'reading':
        return member(this.#expression(source.thing), source.label);
      case 'list':
        return { ...NOWHERE, kind: 'list', items };
      case 'signal':
        throw new KinoraError('A signal from TypeScript cannot be written as a script.');
      case 'operation': {
        const { form, name: text } = source.operation;
        if (form === 'prefix') return { ...NOWHERE, kind: 'prefix', operator: text as '-', operand: items[0] };
        if (form === 'member') return member(items[0], text);
        return form === 'infix' ? chain(text, items) : call(text, items);
      }
    }
  }

  #pairs(values: Iterable<readonly [string, Value]>): Argument[] {
    return [...values].map(([text, value]) => ({ name: word(text), value: this.#expression(value) }));
  }

  #run({ callee, values, given, name: runName }: Call): Statement {
    const labels = this.#pairs(new Map([...values, ['name', runName]]));
    if (!(callee instanceof Performance)) {
      return {
        ...NOWHERE,
        kind: 'run',
        script: literal(this.#shared.rebase(callee.path)),
        labels,
        bindings: this.#pairs(given),
      };
    }
    const writer = new Writer(callee, this.#shared);
    // Its forces reach what it is given, whether or not a message names that.
    for (const thing of thingsIn([...given.values()])) writer.#borrow(thing, thing);
    const script = literal(writer.write(`${runName.replace(/\W+/g, '_').replace(/^(?=\d|$)/, '_')}_run`));
    return { ...NOWHERE, kind: 'run', script, labels, bindings: this.#pairs(writer.borrowed) };
  }

  #statement(command: Command): Statement {
    if (command.kind === 'run') return this.#run(command);
    const { subject, verb, values } = command;
    const given = [...values].map(([label, value]): [string, Value] => [
      label,
      lookUp(verb.labels, label)?.type === 'file' ? this.#shared.rebase(value as string) : value,
    ]);
    const text = (this.#expression(subject) as Word).text;
    return { ...NOWHERE, kind: 'message', subject: word(text), verb: word(verb.name), labels: this.#pairs(given) };
  }

  /** Adds its script, and after it those of its subscripts. Gives its name. */
  write(wanted: string): string {
    const { commands, handlers, statedSpan, program } = this.#performance;
    const moments: (Script['moments'][number] & { readonly body: Statement[] })[] = [];
    const text = this.#shared.scriptNames.claim(wanted);
    const settings = program.checked.script.labels.filter((label) => keyOf(label.name) !== 'lasts');
    const labels = [...this.#pairs(statedSpan === undefined ? [] : [['LASTS', statedSpan]]), ...settings];
    this.#shared.scripts.push({ name: word(text), labels, declarations: this.#declarations, moments });
    for (const [i, command] of commands.entries()) {
      if (command.time !== commands[i - 1]?.time) moments.push({ ...NOWHERE, time: literal(command.time), body: [] });
      moments[moments.length - 1].body.push(this.#statement(command));
    }
    for (const handler of handlers) moments.push(this.#handler(handler));
    return text;
  }

  /** What a handler will do is not known, so it stays as it was written, with the variables that it names. */
  #handler({ moment, variables }: Handler): Moment & { readonly body: Statement[] } {
    const { checked } = this.#performance.program;
    const names = new Map<string, string>();
    for (const [key, value] of variables) {
      const declared = checked.script.declarations.find((it) => keyOf(it.name) === key) as Declaration;
      if (!(value instanceof Thing) && !this.#kept.has(key)) {
        const [initial, text] = [this.#expression(value), this.#names.claim(declared.name.text)];
        this.#declarations.push({ name: word(text), type: declared.type, initial });
        this.#kept.set(key, text);
      }
      names.set(key, this.#kept.get(key) ?? (this.#expression(value) as Word).text);
    }
    const renamed = (it: Word): Word => ({ ...it, text: names.get(keyOf(it)) ?? it.text });
    return JSON.parse(JSON.stringify(moment), (_, part) => {
      if (part?.kind === 'name') return renamed(part);
      if (part?.kind === 'message') return { ...part, subject: renamed(part.subject) };
      return part?.kind === 'assignment' ? { ...part, name: renamed(part.name) } : part;
    });
  }
}

/** The text of one script, with its subscripts in it, that plays back what this one does with these arguments. */
export async function flattenStory(
  text: string,
  { params, rebase = (path) => path, ...source }: FlattenOptions,
): Promise<string> {
  const shared: Shared = { rebase, scriptNames: new Names(), scripts: [], uses: new Set() };
  const film = await filmOf(text, source, (performance, stage) => {
    new Writer(performance, shared).write(performance.program.checked.script.name?.text ?? 'Cyberscript');
    // It is staged too, so that a script which cannot play is refused here.
    return direct(performance, stage);
  });
  await openTake(film, { host: source.host, params });
  return printStory({ uses: [...shared.uses].map(word), scripts: shared.scripts });
}

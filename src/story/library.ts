// Reads and checks a script with all that it names: subscripts, films, curves and types.
import { type CurveFile, readCurve } from '../formats/curves/curve-file.ts';
import { decodeText } from '../formats/text-file.ts';
import { KinoraError, type Problem } from '../math/error.ts';
import type { Film } from '../scene/film.ts';
import type { Host } from '../scene/host.ts';
import { literalText, misassignment } from './check/arguments.ts';
import { type CheckedScript, checkScript } from './check/script.ts';
import { unknownWord } from './check/words.ts';
import { problemsOf } from './errors.ts';
import { beside, Files, isStory, stemOf } from './files.ts';
import { STORY_LIMITS } from './limits.ts';
import { parseStory } from './syntax/parse.ts';
import { type Fault, keyOf, type Span, type StatementOf, type Word } from './syntax/tree.ts';
import type { ObjectType } from './types/row.ts';
import { TypeLibrary, TypeTable } from './types/table.ts';
import { type Program, Unit } from './unit.ts';

/** Any other kind of film that a script runs. */
export interface OtherFilm {
  readonly path: string;
  readonly film: Film;
  readonly host: Host;
}

export type Subscript = { readonly name: string } & (Program | OtherFilm);

function once<T>(known: Map<string, T>, key: string, make: () => T): T {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as T;
}

/** What is wrong with the values after an ARG, for the script that they are given to. */
export function bindingFaults(
  run: StatementOf<'run'>,
  caller: CheckedScript,
  callee: Program & { name: string },
): Fault[] {
  const { variables } = callee.checked;
  const types = caller.runs.get(run) ?? [];
  return run.bindings.flatMap(({ name, value }, i) => {
    const fault = ({ from, to }: Span, message: string, remedy?: string): Fault[] => [{ from, to, message, remedy }];
    const variable = variables.get(keyOf(name));
    if (run.bindings.findIndex((other) => keyOf(other.name) === keyOf(name)) < i) {
      return fault(name, `'${name.text}' is given twice in this sentence.`, 'Remove one.');
    }
    if (!variable) {
      const names = [...variables.values()].map((each) => each.name);
      return fault(name, ...unknownWord(`"${callee.name}" has no variable '${name.text}'`, name.text, names));
    }
    const complaint = misassignment(variable.name, variable.type, types[i]);
    return complaint ? fault(value, ...complaint) : [];
  });
}

export class Library {
  readonly #host: Host;
  readonly #files: Files;
  readonly #units = new Map<string, Unit>();
  readonly #unlinked: Unit[] = [];
  readonly #films = new Map<string, Promise<OtherFilm>>();
  readonly #curves = new Map<string, Promise<CurveFile<unknown>>>();
  /** In files that are not scripts. */
  readonly #foreign = new Set<Problem>();
  #isFaulty = false;

  constructor(host: Host) {
    this.#host = host;
    this.#files = new Files(host);
  }

  /** Reads one file. `link` then follows what it names. */
  async add(path: string, text: string): Promise<Unit> {
    const unit = new Unit(path, this.#host.locate(path), text);
    this.#units.set(path, unit);
    const { tree, faults } = parseStory(text);
    unit.types = await this.#typesOf(unit, tree.uses);
    const table = new TypeTable(unit.types);
    const found: Fault[] = [];
    unit.scripts = tree.scripts.map((script) => checkScript(script, table, found));
    // What the parser made of the rest of a faulty line is a guess.
    const lines = new Map(faults.toReversed().map((fault) => [unit.locate(fault).line, fault]));
    const isGuess = (fault: Fault): boolean => fault.from >= (lines.get(unit.locate(fault).line)?.from ?? Infinity);
    unit.faults.push(...lines.values(), ...found.filter((fault) => !isGuess(fault)));
    this.#unlinked.push(unit);
    return unit;
  }

  /** Checks all that the files so far name, and gives every problem that there is. */
  async link(): Promise<Problem[]> {
    for (let unit = this.#unlinked.shift(); unit; unit = this.#unlinked.shift()) {
      for (const checked of unit.scripts) await this.#follow({ unit, checked });
      this.#isFaulty ||= unit.faults.length > 0;
    }
    if (!this.#isFaulty) return [];
    return [...[...this.#units.values()].flatMap(({ problems }) => problems), ...this.#foreign].slice(
      0,
      STORY_LIMITS.errors,
    );
  }

  async subscript(unit: Unit, name: string): Promise<Subscript> {
    const inner = unit.scripts
      .slice(1)
      .flatMap((checked) => (checked.script.name ? { unit, checked, name: checked.script.name.text } : []));
    const own = inner.find((program) => keyOf(program.name) === keyOf(name));
    if (own) return own;
    const path = await this.#files.find(
      'subscript',
      beside(unit.path, name),
      inner.map((program) => program.name),
    );
    if (!isStory(path)) return { name: stemOf(path), ...(await this.#film(path)) };
    const other =
      this.#units.get(path) ?? (await this.add(path, decodeText(await this.#host.read(path), this.#host.locate(path))));
    return { name: stemOf(path), unit: other, checked: other.scripts[0] };
  }

  /** The path of a file that a script names. */
  find(kind: 'curve' | 'file', unit: Unit, name: string): Promise<string> {
    return this.#files.find(kind, beside(unit.path, name));
  }

  curve(path: string): Promise<CurveFile<unknown>> {
    const options = /\.json$/i.test(path) ? {} : ({ curve: 'cubic' } as const);
    return once(this.#curves, path, async () =>
      readCurve(await this.#host.read(path), this.#host.locate(path), options),
    );
  }

  #film(path: string): Promise<OtherFilm> {
    return once(this.#films, path, async () => ({ path, ...(await this.#host.loadFilm(path)) }));
  }

  async #typesOf(unit: Unit, uses: readonly Word[]): Promise<ObjectType[]> {
    const types: ObjectType[] = [];
    for (const use of uses) {
      await this.#attempt(unit, use, async () => {
        const path = await this.find('file', unit, use.text);
        const film = isStory(path) ? undefined : (await this.#film(path)).film;
        if (!(film instanceof TypeLibrary)) {
          throw new KinoraError(`"${use.text}" defines no types.`, {
            remedy: 'Name a TypeScript file that ends with: export default storyTypes(…);',
          });
        }
        unit.uses.push(path);
        types.push(...film.types);
      });
    }
    return types;
  }

  async #follow({ unit, checked }: Program): Promise<void> {
    for (const { kind, name, span } of checked.files) {
      await this.#attempt(unit, span, async () => {
        const path = await this.find(kind, unit, name);
        if (kind === 'curve') await this.curve(path);
      });
    }
    for (const run of checked.runs.keys()) {
      const name = literalText(run.script);
      if (name === undefined) continue;
      await this.#attempt(unit, run.script, async () => {
        const callee = await this.subscript(unit, name);
        if ('unit' in callee) unit.faults.push(...bindingFaults(run, checked, callee));
      });
    }
  }

  /** A failure is a fault at `span`, unless it lies on a line of the file that was being read. */
  async #attempt(unit: Unit, { from, to }: Span, work: () => Promise<void>): Promise<void> {
    if (unit.faults.length >= STORY_LIMITS.errors) return;
    try {
      await work();
    } catch (thrown) {
      const [problem] = problemsOf(thrown, unit.locate({ from }));
      const { message, remedy, location } = problem;
      this.#isFaulty = true;
      if (location?.file !== unit.locate({ from }).file) this.#foreign.add(problem);
      else unit.faults.push({ from, to, message, remedy });
    }
  }
}

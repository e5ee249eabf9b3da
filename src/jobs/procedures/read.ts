// Reads a procedure and all that it calls, so that a mistake in any of them is found before the first step runs.
import { basename, dirname } from 'node:path';
import { decodeText } from '../../formats/text-file.ts';
import { asKinoraError, KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { pathFrom } from '../../output/paths.ts';
import { NodeHost } from '../node-host.ts';
import { parseCondition } from './condition.ts';
import { type Call, PROCEDURE_VERSION, type Procedure, type Run, type Step } from './procedure.ts';
import { namesIn, splitWords } from './words.ts';
import { readYaml, type YamlValue } from './yaml-file.ts';

const [LARGEST_FILE, DEEPEST_CALL] = [1 << 20, 32];
const NAME = /^[\p{L}\p{N}_-]+$/u;
const STEP_FIELDS = ['name', 'run', 'call', 'with', 'sweep', 'if', 'optional'];

/** What is wrong with the words of a command, if anything is. */
export type CommandCheck = (words: readonly string[]) => void;

/** Reads a text, in which only some parameters may stand. */
type TextReader = (value: YamlValue, what: string) => string;

function textReader(known: readonly string[]): TextReader {
  return (value, what) => {
    const text = value.text(what);
    const unknown = namesIn(text).find((name) => !known.includes(name));
    if (unknown !== undefined) throw value.error(`There is no parameter "${unknown}".`, suggest(unknown, known));
    return text;
  };
}

function checkVersion(value: YamlValue | undefined): void {
  const version = Number(value?.text('The version') ?? PROCEDURE_VERSION);
  if (!value || version === PROCEDURE_VERSION) return;
  if (!(version > PROCEDURE_VERSION))
    throw value.error('This is not a version of procedures.', `Write: version: ${PROCEDURE_VERSION}`);
  throw value.error(
    `This procedure has version ${version}, and this Kinora reads up to ${PROCEDURE_VERSION}.`,
    'Update Kinora.',
  );
}

function sweepOf(value: YamlValue | undefined, text: TextReader): Step['sweep'] {
  const pairs = Array.from(value?.fields('A sweep') ?? [], ([name, values]) => {
    const list = values.isList ? values.list(name).map((it) => text(it, 'Each value')) : undefined;
    if (values.isBlank || list?.length === 0)
      throw values.error(`The sweep gives "${name}" no values.`, `Write: ${name}: [1, 2]`);
    return [name, list ?? text(values, name)] as const;
  });
  return new Map(pairs);
}

function isTrue(value: YamlValue | undefined): boolean {
  const text = value?.text('optional').toLowerCase() ?? 'false';
  if (value && !/^(true|false|yes|no)$/.test(text)) throw value.error('optional must be true or false.');
  return text === 'true' || text === 'yes';
}

class Reader {
  readonly #check: CommandCheck;
  readonly #read = new Map<string, Procedure>();
  readonly #open: string[] = [];

  constructor(check: CommandCheck) {
    this.#check = check;
  }

  async procedure(file: string, caller?: YamlValue): Promise<Procedure> {
    const known = this.#read.get(file);
    if (known) return known;
    const bytes = await new NodeHost('.').read(file).catch((thrown) => {
      const { message, remedy } = asKinoraError(thrown);
      throw caller?.error(message, remedy) ?? thrown;
    });
    if (bytes.length > LARGEST_FILE) throw new KinoraError('A procedure may hold 1 MB at most.', { at: { file } });
    const whole = readYaml(decodeText(bytes, file), file);
    // A newer version may have fields that this one does not know.
    checkVersion(whole.fields('A procedure').get('version'));
    const fields = whole.fields('A procedure', ['version', 'description', 'parameters', 'steps']);
    const parameters = new Map<string, string | undefined>();
    for (const [name, value] of fields.get('parameters')?.fields('The parameters') ?? []) {
      if (!NAME.test(name) || name === 'here')
        throw value.error(`A parameter cannot be called "${name}".`, 'Choose another name.');
      parameters.set(name, value.isBlank ? undefined : textReader(['here', ...parameters.keys()])(value, 'A default'));
    }
    const listed = fields.get('steps')?.list('The steps') ?? [];
    if (listed.length === 0)
      throw whole.error('The procedure has no steps.', 'Under "steps:", give each a name and a command to run.');
    const steps: Step[] = [];
    this.#open.push(file);
    for (const step of listed)
      steps.push(
        await this.#step(
          step,
          ['here', ...parameters.keys()],
          steps.map(({ name }) => name),
        ),
      );
    this.#open.pop();
    this.#read.set(file, { file, parameters, steps });
    return { file, parameters, steps };
  }

  async #step(step: YamlValue, parameters: readonly string[], earlier: readonly string[]): Promise<Step> {
    const fields = step.fields('A step', STEP_FIELDS);
    const [name, run, call, test] = [
      fields.get('name')?.text('Its name'),
      fields.get('run'),
      fields.get('call'),
      fields.get('if'),
    ];
    if (!name || !NAME.test(name))
      throw step.error('A step needs a name of letters, digits, - and _.', 'Add one, such as: name: draft');
    if (earlier.includes(name)) throw step.error(`Two steps are called "${name}".`, 'Rename one.');
    if (!run === !call) throw step.error(`The step "${name}" needs either "run" or "call".`);
    if (run && fields.has('with'))
      throw step.error('"with" is for a call.', 'Give a film its values with --set, or "sweep".');
    const sweep = sweepOf(fields.get('sweep'), textReader(parameters));
    const text = textReader([...parameters, ...sweep.keys()]);
    return {
      name,
      at: step.at,
      action: run
        ? this.#run(run, text)
        : await this.#call(call as YamlValue, fields.get('with'), [...sweep.keys()], text),
      sweep,
      condition: test && parseCondition(test.text('A condition'), earlier, test.at),
      isOptional: isTrue(fields.get('optional')),
    };
  }

  #run(value: YamlValue, text: TextReader): Run {
    const all = value.isList
      ? value.list('run').map((it) => text(it, 'Each word'))
      : splitWords(text(value, 'A command'), value.at);
    const words = all[0] === 'kinora' ? all.slice(1) : all;
    const operator = value.isList ? undefined : words.find((word) => /^(\|\|?|&&?|;|\d?>>?|<)$/.test(word));
    if (operator)
      throw value.error(`Steps have no shell, so "${operator}" means nothing.`, 'Give each command a step of its own.');
    try {
      this.#check(words);
    } catch (thrown) {
      throw value.error(asKinoraError(thrown).message, asKinoraError(thrown).remedy);
    }
    return { words };
  }

  async #call(
    value: YamlValue,
    given: YamlValue | undefined,
    swept: readonly string[],
    text: TextReader,
  ): Promise<Call> {
    const file = pathFrom(dirname(value.at.file), value.text('A call'));
    if (this.#open.includes(file)) {
      const chain = [...this.#open.slice(this.#open.indexOf(file)), file].map((it) => basename(it));
      throw value.error(`A procedure cannot call itself: ${chain.join(' calls ')}.`);
    }
    if (this.#open.length >= DEEPEST_CALL) throw value.error(`Calls may be nested ${DEEPEST_CALL} deep at most.`);
    const procedure = await this.procedure(file, value);
    const values = new Map<string, string>();
    for (const [name, each] of given?.fields('"with"') ?? []) {
      if (!procedure.parameters.has(name))
        throw each.error(`${basename(file)} has no parameter "${name}".`, suggest(name, procedure.parameters.keys()));
      values.set(name, text(each, name));
    }
    for (const [name, fallback] of procedure.parameters) {
      if (!values.has(name) && swept.includes(name)) values.set(name, `\${${name}}`);
      if (!values.has(name) && fallback === undefined)
        throw value.error(`${basename(file)} needs "${name}".`, 'Give it under "with".');
    }
    return { procedure, values };
  }
}

/** The procedure in a file. */
export function readProcedure(file: string, check: CommandCheck): Promise<Procedure> {
  return new Reader(check).procedure(pathFrom('.', file));
}

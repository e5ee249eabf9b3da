// Finds shaders' sources and compiles them. Everything heavy hangs from this module, which loads with the first shader.
import { findFile, type Listings } from '../formats/find-file.ts';
import { decodeText } from '../formats/text-file.ts';
import type { Host } from '../scene/host.ts';
import type { BoundShader } from '../scene/shaders.ts';
import { compileShader } from './compile/shader.ts';
import { composesNames, namesAskedBy } from './composed-names.ts';
import { programOf } from './engine.ts';
import { EFFECTS, MIRRORS } from './library/effects.ts';
import { PATTERNS } from './library/patterns.ts';
import { STANDARD } from './library/standard.ts';
import type { Code, Program } from './program.ts';
import { SPACE_NAMES } from './run/spaces.ts';
import { stringOfNumber } from './strings.ts';
import { includedNames, type Source } from './syntax/preprocess.ts';

export { lightOfShader } from './nearest-light.ts';

const LIBRARY: Source = { file: "Kinora's shaders", text: STANDARD + MIRRORS + PATTERNS + EFFECTS };
const compiled = new Map<string, Program>();

/** One of `libraryNames`. */
export function libraryProgram(name: string): Program {
  if (!compiled.has(name)) compiled.set(name, programOf(compileShader(LIBRARY, name)));
  return compiled.get(name) as Program;
}

export const isFromLibrary = (program: Program): boolean => compiled.get(program.name) === program;

/** A shader can include only headers, and only by relative names, so that no error can quote any other file. */
const isHeader = (name: string): boolean => /\.(h|sl|slh|inc)$/i.test(name) && !/^([\\/]|\w:)/.test(name);

/** Compiles a file. What it includes is sought beside the file that names it, and then in `folders`. */
export async function loadProgram(
  host: Host,
  path: string,
  folders: readonly string[] = [],
  listings?: Listings,
): Promise<Program> {
  const sources = new Map<string, Source>();
  const read = async (own: string): Promise<Source> => {
    const file = host.locate(own);
    const known = sources.get(file);
    if (known) return known;
    const includes = new Map<string, Source>();
    const source = { file, text: decodeText(await host.read(own), file), includes };
    sources.set(file, source);
    const home = own.replace(/[^\\/]*$/, '');
    for (const name of includedNames(source.text).filter(isHeader)) {
      const found = await findFile(host, name, [home, ...folders], listings);
      if (found !== undefined) includes.set(name, await read(found));
    }
    return source;
  };
  return programOf(compileShader(await read(path), /([^\\/]*?)(\.sl)?$/i.exec(path)?.[1]));
}

/**
 * The names that a shader may look for as textures: those that it puts together, its parameters' values, and those of
 * its constants that are like files'.
 */
export function textureNamesOf(program: Program, values: BoundShader['values']): string[] {
  const { needs, parameters, strings } = program.code;
  if (!needs.has('textures')) return [];
  const isMap = (name: string): boolean => !/^__|shadow|^sf[np][xyz]|space|coord/i.test(name);
  const replaced = [...parameters.values()].filter(
    ({ name, type }) => type === 'string' && (name in values || !isMap(name)),
  );
  const unused = new Set(replaced.flatMap(({ usual = [] }) => usual.map(stringOfNumber)));
  const given = replaced.flatMap(({ name }) => (isMap(name) ? (values[name] as string[]) : []));
  const own = [...strings].filter((text) => /^[^%\n]+\.[a-z]\w{1,4}$/i.test(text) && !unused.has(text));
  const asked = composesNames(program) ? namesAskedBy(program, values) : [];
  const whole = [...given, ...own].filter((part) => !asked.some((name) => name.includes(part)));
  return [...new Set([...asked, ...whole])].filter((name) => name !== '' && name !== 'raytrace');
}

/** The spaces that a shader names and that not every scene has. */
export function ownSpacesOf({ spaces }: Code): Code['spaces'] {
  return new Map([...spaces].filter(([name]) => !SPACE_NAMES.includes(name)));
}

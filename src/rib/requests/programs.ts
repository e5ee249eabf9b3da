// Shaders that have source: beside the file, on its search path, or among Kinora's own.
import { describe, problem } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Image } from '../../scene/frame.ts';
import type { BoundShader, ShaderKind } from '../../scene/shaders.ts';
import { libraryNames } from '../../shading/library/names.ts';
import { codeOf, type Parameter, type Program } from '../../shading/program.ts';
import { STANDARD_NAMES } from '../primitives/variables.ts';
import type { Compiled, CoordinateSystem, Finish, Shader } from '../scene.ts';
import type { State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { findPicture, foldersFor, locate } from './files.ts';

type Values = BoundShader['values'];

const KINDS: Readonly<Record<string, ShaderKind>> = {
  Surface: 'surface',
  Displacement: 'displacement',
  LightSource: 'light',
  Imager: 'imager',
};

export const kindOf = (request: string): ShaderKind => KINDS[request] ?? 'volume';

const loadShading = (): Promise<typeof import('../../shading/load.ts')> => import('../../shading/load.ts');

/** Without a file of its own, a shader that `isBuiltIn` has none: renderers have quicker code for it. */
async function findProgram(
  state: State,
  args: Arguments,
  request: string,
  name: string,
  isBuiltIn: boolean,
): Promise<Program | undefined> {
  const stem = name.replace(/\.(sl[ocxb]?|sdl|sdr)$/i, '');
  const bare = stem.replace(/^.*[\\/]/, '');
  const path = await locate(state, `${stem}.sl`, 'shader');
  if (path === undefined)
    return !isBuiltIn && libraryNames(kindOf(request)).includes(bare)
      ? (await loadShading()).libraryProgram(bare)
      : undefined;
  const program = await (await loadShading()).loadProgram(
    state.host,
    path,
    foldersFor(state, 'shader'),
    state.made.listings,
  );
  if (program.kind === kindOf(request)) return program;
  throw args.error(`${describe(name)} is a ${program.kind} shader, but this needs a ${kindOf(request)} shader.`);
}

/** A promise only the first time that a name is met, since files name the same few shaders over and over. */
export function programFor(
  state: State,
  args: Arguments,
  request: string,
  name: string,
  isBuiltIn: boolean,
): Program | undefined | Promise<Program | undefined> {
  const { programs } = state.made;
  const { shader, resource } = state.options.searchPaths;
  const key = `${request} ${isBuiltIn} ${name}\n${shader}\n${resource}\n${state.reading.at(-1)?.path}`;
  if (programs.has(key)) return programs.get(key);
  return findProgram(state, args, request, name, isBuiltIn).then((program) => programs.set(key, program).get(key));
}

/** One number serves for a colour or a point. */
function fitted({ type, size }: Parameter, values: ArrayLike<number | string>): Values[string] | undefined {
  if ((typeof values[0] === 'string') !== (type === 'string')) return undefined;
  if (values.length === 1 && size === 3 && type !== 'float') return Array(3).fill(values[0]);
  return values.length === size ? (Array.from(values) as number[]) : undefined;
}

/** Kinora's own versions of a shader have only the parameters that matter most, so others are passed over quietly. */
function valuesFor(
  state: State,
  args: Arguments,
  shader: Shader,
  { code }: Program,
  isOwn: boolean,
): Record<string, Values[string]> {
  const entries = [...shader.values].flatMap(([name, given]) => {
    const parameter = code.parameters.get(name);
    const values = parameter && fitted(parameter, given);
    if (values) return [[name, values]];
    const which = `The shader ${describe(shader.name)}`;
    if (parameter) {
      const wanted = parameter.length ? `an array of ${parameter.length} ${parameter.type}s` : `a ${parameter.type}`;
      state.warn(
        args.request,
        `${which} takes ${wanted} for ${describe(name)}, not ${describe(given)}; that is left out.`,
      );
    } else if (!isOwn && !name.startsWith('__'))
      state.warn(args.request, `${which} has no parameter ${describe(name)}.`, suggest(name, code.parameters.keys()));
    return [];
  });
  return Object.fromEntries(entries);
}

/** A shader whose texture is missing is told that it has none. */
async function loadTextures(
  state: State,
  args: Arguments,
  names: readonly string[],
  values: Record<string, Values[string]>,
): Promise<Map<string, Image>> {
  const { maps } = state.made;
  const textures = new Map<string, Image>();
  for (const name of names) {
    if (!maps.has(name)) maps.set(name, await findPicture(state, name));
    const image = maps.get(name);
    if (image) textures.set(name, image);
    if (image || !/\.\w+$/.test(name)) continue;
    const remedy = 'Put it beside the RIB file, as TIFF, PNG or JPEG.';
    state.warn(args.request, `The texture ${describe(name)} is missing or cannot be read, and is left out.`, remedy);
    for (const [key, given] of Object.entries(values)) if (given.length === 1 && given[0] === name) values[key] = [''];
  }
  return textures;
}

/** Gives a program the request's values and textures. Its spaces are added by `placed`. */
export async function compiledOf(state: State, args: Arguments, shader: Shader, program: Program): Promise<Compiled> {
  const { isFromLibrary, lightOfShader, ownSpacesOf, textureNamesOf } = await loadShading();
  const { code } = program;
  const values = valuesFor(state, args, shader, program, isFromLibrary(program));
  const textures = await loadTextures(state, args, textureNamesOf(program, values), values);
  for (const [name, at] of ownSpacesOf(code)) {
    const message = `There is no coordinate system ${describe(name)}; the current one stands in for it.`;
    state.wantedSpaces.set(name, problem(message, { at, remedy: 'Name it with CoordinateSystem.' }));
  }
  const parameters = [...code.parameters.values()];
  const hasSpaces =
    code.needs.has('spaces') || parameters.some(({ name, type }) => name in values && /point|vector|normal/.test(type));
  return {
    bound: { program, values, textures, isSrgb: false },
    systems: hasSpaces ? new Map() : undefined,
    keepsOpacity: code.keepsOpacity,
    isParametric: hasSpaces || code.needs.has('parameters') || parameters.some(({ planes }) => planes !== undefined),
    lightOf: lightOfShader,
  };
}

/** A shader that uses spaces keeps the current transformation, and the systems that it may name, as they are now. */
export function placed(state: State, shader: Shader): Shader {
  const { compiled } = shader;
  if (!compiled?.systems) return shader;
  const names = new Set([...codeOf(compiled.bound).strings, ...Object.values(compiled.bound.values).flat()]);
  const here: CoordinateSystem = { placement: state.placement, isBeforeWorld: !state.world };
  const systems = new Map([...state.systems].filter(([name]) => names.has(name))).set('shader', here);
  // This one is only a mark: each primitive has its own.
  if (names.has('object')) systems.set('object', here);
  return { ...shader, compiled: { ...compiled, systems } };
}

/** A primitive may give one value, for the whole of it, to a parameter of its shaders. */
export function withOwnValues(finish: Finish, { request }: Arguments): Finish {
  if (!finish.shaders.Surface?.compiled && !finish.shaders.Displacement?.compiled) return finish;
  const given = request.values.flatMap((token, i) => {
    const name = typeof token === 'string' ? (/(\w+)(\[\d+\])?\s*$/.exec(token)?.[1] ?? '') : '';
    const value = request.values[i + 1];
    return name && value !== undefined && !STANDARD_NAMES.test(name)
      ? [{ name, values: typeof value === 'object' ? value : [value] }]
      : [];
  });
  const shaders = { ...finish.shaders };
  for (const [request, shader] of Object.entries(shaders) as [keyof typeof shaders, Shader | undefined][]) {
    const { compiled } = shader ?? {};
    if (!shader || !compiled) continue;
    const own = given.flatMap(({ name, values }) => {
      const parameter = codeOf(compiled.bound).parameters.get(name);
      return parameter?.size === values.length && fitted(parameter, values)
        ? [[name, Array.from<number | string>(values)]]
        : [];
    });
    if (own.length === 0) continue;
    const bound = { ...compiled.bound, values: { ...compiled.bound.values, ...Object.fromEntries(own) } };
    shaders[request] = { ...shader, compiled: { ...compiled, bound } };
  }
  return Object.entries(shaders).every(([key, it]) => it === finish.shaders[key as keyof typeof shaders])
    ? finish
    : { ...finish, shaders };
}

// Shaders for films in TypeScript. The compiler loads with the first of them.
import { checkOptions, checkPositive } from '../math/check.ts';
import type { ColorLike } from '../math/css-color.ts';
import { KinoraError, problem } from '../math/error.ts';
import { suggest } from '../math/suggest.ts';
import { loadAsset } from '../scene/assets.ts';
import type { Image } from '../scene/frame.ts';
import type { Host } from '../scene/host.ts';
import type { LookSignals, SurfaceShader } from '../scene/look.ts';
import { type Node, nodeOf } from '../scene/node.ts';
import type { ShaderKind } from '../scene/shaders.ts';
import { stageBeingBuilt } from '../scene/stage.ts';
import { checked, Lifted, type Signal, time, type Varying } from '../time/signal.ts';
import { checkArgument, usedOf } from './arguments.ts';
import { libraryNames } from './library/names.ts';
import type { Program } from './program.ts';

/** A float; a colour; the numbers of a point, a matrix or an array; a string; or a picture for a texture's name. */
export type ShaderValue = number | boolean | ColorLike | Image | readonly (number | ColorLike | readonly number[])[];

/** By the names of the shader's parameters. A displacement also takes `shadingRate`, the area in pixels that it dices to. */
export type ShaderValues = Readonly<Record<string, Varying<ShaderValue> | undefined>>;

interface Loaded {
  readonly program: Program;
  readonly textures: ReadonlyMap<string, Image>;
  readonly lightOfShader: typeof import('./load.ts').lightOfShader;
}

/** A compiled shader, with values for its parameters. It is immutable. */
export class Shader implements SurfaceShader {
  readonly kind: ShaderKind;
  readonly name: string;
  readonly #loaded: Loaded;
  readonly #signals: Readonly<Record<string, Signal<unknown>>>;

  /** @internal */
  constructor(loaded: Loaded, signals: Readonly<Record<string, Signal<unknown>>> = {}) {
    this.kind = loaded.program.kind;
    this.name = loaded.program.name;
    this.#loaded = loaded;
    this.#signals = signals;
  }

  /** The same shader, with other values for some parameters. Each may vary with time. */
  with(values: ShaderValues): Shader {
    const { parameters } = this.#loaded.program.code;
    const caller = `shader "${this.name}"`;
    checkOptions(caller, values, [...parameters.keys(), ...(this.kind === 'displacement' ? ['shadingRate'] : [])]);
    const signals = Object.entries(values).flatMap(([name, value]) => {
      const parameter = parameters.get(name);
      const check = parameter ? checkArgument(parameter) : checkPositive;
      return value === undefined ? [] : [[name, checked<unknown>(`${caller}: ${name}`, value, check)]];
    });
    return new Shader(this.#loaded, { ...this.#signals, ...Object.fromEntries(signals) });
  }

  /** A light shader as a light, which shines from its own origin, or an imager as something to put on stage. */
  node(): Node {
    if (this.kind !== 'light' && this.kind !== 'imager')
      throw new KinoraError(`"${this.name}" is a ${this.kind} shader, and has no node.`, {
        remedy: 'Give it to a shape: sphere().shader(…).',
      });
    const used = this.#used;
    const { lightOfShader } = this.#loaded;
    const draw: Parameters<typeof nodeOf>[0]['draw'] = (pen, _, t) => {
      const shader = { ...used.at(t).bound, spaces: { shader: pen.matrix, object: pen.matrix } };
      if (this.kind === 'imager') pen.imager(shader);
      else pen.light(lightOfShader(shader, pen.look.shadows ?? true));
    };
    return nodeOf({ kind: `${this.kind} shader`, draw });
  }

  get #used(): Signal<ReturnType<typeof usedOf>> {
    const { program, textures } = this.#loaded;
    const names = Object.keys(this.#signals);
    const clock = program.code.needs.has('time') ? [time] : [];
    return new Lifted(
      (...values: unknown[]) =>
        usedOf(
          program,
          textures,
          Object.fromEntries(names.map((name, i) => [name, values[i]])),
          values[names.length] as number,
        ),
      [...Object.values(this.#signals), ...clock],
    );
  }

  /** @internal */
  get parameters(): Program['code']['parameters'] {
    return this.#loaded.program.code.parameters;
  }

  /** @internal */
  get look(): LookSignals {
    if (this.kind !== 'light' && this.kind !== 'imager') return { [`${this.kind}Shader`]: this.#used };
    throw new KinoraError(
      `"${this.name}" is a${this.kind === 'light' ? ' light' : 'n imager'} shader, which no shape can take.`,
      {
        remedy: 'Put it on stage: stage.add(it.node()).',
      },
    );
  }
}

async function open(
  host: Host,
  path: string,
  values: ShaderValues,
  warn: (key: string, make: () => ReturnType<typeof problem>) => void,
): Promise<Shader> {
  const { libraryProgram, lightOfShader, loadProgram, ownSpacesOf, textureNamesOf } = await import('./load.ts');
  const isFile = /\.sl$/i.test(path);
  if (!isFile && !libraryNames().includes(path))
    throw new KinoraError(`Kinora has no shader "${path}".`, {
      remedy: `${suggest(path, libraryNames())} A file's name ends in .sl.`,
    });
  const program = isFile ? await loadProgram(host, path) : libraryProgram(path);
  const given = Object.entries(values ?? {}).map(([name, value]) => [
    name,
    [value].flat().filter((it) => typeof it === 'string' || typeof it === 'number'),
  ]);
  const textures = new Map<string, Image>();
  for (const name of textureNamesOf(program, Object.fromEntries(given)).filter((it) => /\.\w+$/.test(it))) {
    // What the shader names itself lies beside it, and what the film names lies beside the film.
    const file = program.code.strings.has(name) ? path.replace(/[^\\/]*$/, '') + name : name;
    textures.set(name, await host.decodeImage(await host.read(file), file));
  }
  for (const [name, at] of ownSpacesOf(program.code)) {
    const remedy = 'A film has "shader", "object", "world", "camera", "screen", "raster" and "NDC".';
    warn(`${at.file} ${name}`, () =>
      problem(`There is no coordinate system "${name}"; the current one stands in for it.`, { at, remedy }),
    );
  }
  return new Shader({ program, textures, lightOfShader }).with(values);
}

/** A shader in the RenderMan shading language: a `.sl` file, relative to the film, or the name of one of Kinora's own. */
export function shader(path: string, values: ShaderValues = {}): Promise<Shader> {
  const { score } = stageBeingBuilt('shader()').current.timeline;
  return loadAsset('shader', path, (host) => open(host, path, values, (key, make) => score.warn(key, make)));
}

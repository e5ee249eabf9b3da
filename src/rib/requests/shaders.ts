// The requests that name shaders, lights among them.
import { describe } from '../../math/error.ts';
import { nearest } from '../../math/suggest.ts';
import type { ShaderCall } from '../../scene/frame.ts';
import { libraryNames } from '../../shading/library/names.ts';
import { codeOf, type Program } from '../../shading/program.ts';
import { Digest } from '../digest.ts';
import { LIGHT_NAMES, lightKindOf } from '../film/lights.ts';
import { SURFACE_NAMES } from '../film/surfaces.ts';
import type { LightSource, Shader } from '../scene.ts';
import type { Handler, Handlers, State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { loadTexture } from './files.ts';
import { compiledOf, kindOf, placed, programFor } from './programs.ts';

/** Renderers have code of their own for these. */
const BUILT_IN: Readonly<Record<string, readonly string[]>> = {
  Surface: SURFACE_NAMES,
  LightSource: LIGHT_NAMES,
  Atmosphere: ['fog', 'depthcue'],
  Imager: ['background', 'clamptoalpha'],
};

/** Goes on at once unless there is something to wait for, as there seldom is. */
function after<T, U>(value: T | Promise<T>, next: (value: T) => U | Promise<U>): U | Promise<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

function warnOfUnknown(state: State, args: Arguments, request: string, shader: Shader): void {
  const standIn = { Surface: 'a plain surface', LightSource: `a ${lightKindOf(shader)} light` }[request];
  const meant = nearest(shader.name, [...(BUILT_IN[request] ?? []), ...libraryNames(kindOf(request))]);
  state.warn(
    args.request,
    `The ${request} shader ${describe(shader.name)} is not known${standIn ? `; ${standIn} stands in for it` : ', and is left out'}.`,
    meant ? `Did you mean "${meant}"?` : 'Put its .sl file beside the RIB file, or on the search path for shaders.',
  );
}

async function completed(
  state: State,
  args: Arguments,
  request: string,
  shader: Shader,
  program?: Program,
): Promise<Shader> {
  const [texture] = shader.values.get('texturename') ?? [];
  if (program) return { ...shader, compiled: await compiledOf(state, args, shader, program) };
  return request === 'Surface' && texture
    ? { ...shader, texture: await loadTexture(state, String(texture), args) }
    : shader;
}

/** The same name and values give the same object, so that surfaces can be seen to look alike. */
function readShader(state: State, args: Arguments, request: string, name: string): Shader | Promise<Shader> {
  const given = [...args.parameters()];
  const [texture] = given.find(([bare]) => bare === 'texturename')?.[1].values ?? [];
  const hasTexture = typeof texture === 'string' && texture !== '';
  // The built-in metal has no reflections.
  const isBuiltIn = !!BUILT_IN[request]?.includes(name) && !(name === 'shinymetal' && hasTexture);
  const read = (program: Program | undefined): Shader | Promise<Shader> => {
    const digest = new Digest()
      .add(request)
      .add(name)
      .add(program?.code.at.file ?? '');
    for (const [, { token, values }] of given) digest.add(token).add(values);
    const made = state.made.shaders.get(digest.toString());
    if (made) return made;
    const values = new Map(given.map(([bare, it]) => [bare, [...it.values] as number[] | string[]]));
    const declared = given.map(([bare, { token }]) => [state.declarations.spell(token), values.get(bare)]);
    const shader = { name, values, parameters: Object.fromEntries(declared) };
    if (!program && !isBuiltIn) warnOfUnknown(state, args, request, shader);
    return after(program || hasTexture ? completed(state, args, request, shader, program) : shader, (whole) => {
      state.made.shaders.set(digest.toString(), whole);
      return whole;
    });
  };
  return after(after(programFor(state, args, request, name, isBuiltIn), read), (shader) => placed(state, shader));
}

const isNone = (name: string): boolean => name === '' || name === 'null';

function setShader(state: State, request: ShaderCall['request'], shader: Shader | undefined): void {
  if (state.attributes.finish.shaders[request] === shader) return;
  const shaders = { ...state.attributes.finish.shaders, [request]: shader };
  const isShaded = Object.values(shaders).some((it) => it?.compiled?.isParametric);
  state.setFinish({ shaders });
  state.setModelling({ isShaded, isTextured: shaders.Surface?.texture !== undefined });
}

const attaching =
  (request: ShaderCall['request']): Handler =>
  (state, args) => {
    const name = args.isDone ? '' : args.string('the name');
    return after(isNone(name) ? undefined : readShader(state, args, request, name), (it) =>
      setShader(state, request, it),
    );
  };

function illuminate(state: State, light: LightSource, isOn: boolean): void {
  const { lights } = state.attributes.finish;
  if (lights.includes(light) === isOn) return;
  state.setFinish({ lights: isOn ? [...lights, light] : lights.filter((it) => it !== light) });
}

/** Whether a light names a shadow map: in a parameter that is called so, or to a shader that calls `shadow`. */
function hasMap({ values, compiled }: Shader): boolean {
  const code = compiled && codeOf(compiled.bound);
  const mapNames = code?.needs.has('shadows') ? /shad|^sf[np][xyz]|^map/i : /^(shadow(name|map|file)|sf[np][xyz])/;
  const isNamed = [...values].some(([key, [map]]) => mapNames.test(key) && typeof map === 'string' && map !== '');
  return isNamed || (!!code?.needs.has('shadows') && [...code.strings].some((it) => /\.(sh\w+|z|sm|tx)$/.test(it)));
}

function addLight(state: State, args: Arguments): LightSource | undefined | Promise<LightSource> {
  const name = args.string('the name');
  if (isNone(name)) return undefined;
  const handle = args.handle();
  return after(readShader(state, args, 'LightSource', name), (shader): LightSource => {
    const { block, lightsCastShadows } = state.attributes;
    const shadows = lightsCastShadows || hasMap(shader);
    const light = { shader, placement: state.placement, isBeforeWorld: !state.world, shadows };
    if (block?.isEmpty) block.placement = state.placement;
    state.lights.set(handle, light);
    illuminate(state, light, true);
    return light;
  });
}

export const SHADERS: Handlers = {
  Surface: attaching('Surface'),
  Displacement: attaching('Displacement'),
  Atmosphere: attaching('Atmosphere'),
  Interior: attaching('Interior'),
  Exterior: attaching('Exterior'),
  Imager(state, args): Promise<void> | void {
    const name = args.string('the name');
    return after(isNone(name) ? undefined : readShader(state, args, 'Imager', name), (imager) => {
      if (name !== 'clamptoalpha' || imager?.compiled) state.setOptions({ imager });
    });
  },
  LightSource: (state, args) => after(addLight(state, args), () => undefined),
  AreaLightSource: (state, args) => after(addLight(state, args), (areaLight) => state.setAttributes({ areaLight })),
  Illuminate(state, args): void {
    const handle = args.handle();
    const [light, isOn] = [state.lights.get(handle), args.number('on or off') !== 0];
    if (light) illuminate(state, light, isOn);
    else state.warn(args.request, `There is no light ${describe(handle)} to turn on or off.`);
  },
};

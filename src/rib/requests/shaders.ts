// The requests that name shaders, lights among them.
import { describe } from '../../math/error.ts';
import { nearest } from '../../math/suggest.ts';
import type { ShaderCall } from '../../scene/frame.ts';
import { Digest } from '../digest.ts';
import { LIGHT_NAMES, lightKindOf } from '../film/lights.ts';
import { SURFACE_NAMES } from '../film/surfaces.ts';
import type { LightSource, Shader } from '../scene.ts';
import type { Handler, Handlers, State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { loadTexture } from './files.ts';

const KNOWN: Readonly<Record<string, readonly string[]>> = {
  Surface: SURFACE_NAMES,
  LightSource: LIGHT_NAMES,
  Atmosphere: ['fog', 'depthcue'],
  Imager: ['background', 'clamptoalpha'],
};

function warnIfUnknown(state: State, args: Arguments, request: string, shader: Shader): void {
  const known = KNOWN[request] ?? [];
  if (known.includes(shader.name)) return;
  const standIn = { Surface: 'a plain surface', LightSource: `a ${lightKindOf(shader)} light` }[request];
  const meant = nearest(shader.name, known);
  state.warn(
    args.request,
    `The ${request} shader ${describe(shader.name)} is not known${standIn ? `; ${standIn} stands in for it` : ', and is left out'}.`,
    meant && `Did you mean "${meant}"?`,
  );
}

/** The same name and values give the same object, so that surfaces can be seen to look alike. */
function readShader(state: State, args: Arguments, request: string, name: string): Shader {
  const given = [...args.parameters()];
  const digest = new Digest().add(request).add(name);
  for (const [, { token, values }] of given) digest.add(token).add(values);
  const made = state.made.shaders.get(digest.toString());
  if (made) return made;
  const values = new Map(given.map(([bare, it]) => [bare, [...it.values] as number[] | string[]]));
  const declared = given.map(([bare, { token }]) => [state.declarations.spell(token), values.get(bare)]);
  const shader = { name, values, parameters: Object.fromEntries(declared) };
  warnIfUnknown(state, args, request, shader);
  state.made.shaders.set(digest.toString(), shader);
  return shader;
}

const isNone = (name: string): boolean => name === '' || name === 'null';

function setShader(state: State, request: ShaderCall['request'], shader: Shader | undefined): void {
  const { shaders } = state.attributes.finish;
  if (shaders[request] === shader) return;
  state.setFinish({ shaders: { ...shaders, [request]: shader } });
  if (request === 'Surface') state.setModelling({ isTextured: shader?.texture !== undefined });
}

const attaching =
  (request: ShaderCall['request']): Handler =>
  (state, args) => {
    const name = args.isDone ? '' : args.string('the name');
    const shader = isNone(name) ? undefined : readShader(state, args, request, name);
    const [texture] = shader?.values.get('texturename') ?? [];
    if (request !== 'Surface' || !shader || typeof texture !== 'string' || texture === '')
      return setShader(state, request, shader);
    return loadTexture(state, texture, args).then((image) => {
      shader.texture = image;
      setShader(state, request, shader);
    });
  };

function illuminate(state: State, light: LightSource, isOn: boolean): void {
  const { lights } = state.attributes.finish;
  if (lights.includes(light) === isOn) return;
  state.setFinish({ lights: isOn ? [...lights, light] : lights.filter((it) => it !== light) });
}

function addLight(state: State, args: Arguments): LightSource | undefined {
  const name = args.string('the name');
  if (isNone(name)) return undefined;
  const handle = args.handle();
  const shader = readShader(state, args, 'LightSource', name);
  const { block, lightsCastShadows } = state.attributes;
  const hasMap = [...shader.values].some(([key, [map]]) => /^(shadow(name|map|file)|sf[np][xyz])/.test(key) && map);
  const light = {
    shader,
    placement: state.placement,
    isBeforeWorld: !state.world,
    shadows: lightsCastShadows || hasMap,
  };
  if (block?.isEmpty) block.placement = state.placement;
  state.lights.set(handle, light);
  illuminate(state, light, true);
  return light;
}

export const SHADERS: Handlers = {
  Surface: attaching('Surface'),
  Displacement: attaching('Displacement'),
  Atmosphere: attaching('Atmosphere'),
  Interior: attaching('Interior'),
  Exterior: attaching('Exterior'),
  Imager(state, args): void {
    const name = args.string('the name');
    const imager = isNone(name) ? undefined : readShader(state, args, 'Imager', name);
    if (name !== 'clamptoalpha') state.setOptions({ imager });
  },
  LightSource(state, args): void {
    addLight(state, args);
  },
  AreaLightSource: (state, args) => state.setAttributes({ areaLight: addLight(state, args) }),
  Illuminate(state, args): void {
    const handle = args.handle();
    const [light, isOn] = [state.lights.get(handle), args.number('on or off') !== 0];
    if (light) illuminate(state, light, isOn);
    else state.warn(args.request, `There is no light ${describe(handle)} to turn on or off.`);
  },
};

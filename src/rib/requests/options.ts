// The requests that describe the camera and the picture.
import { describe } from '../../math/error.ts';
import { LIMITS } from '../../scene/limits.ts';
import { ORIGIN } from '../placement.ts';
import type { Options } from '../scene.ts';
import type { Handler, Handlers, State } from '../state.ts';
import { type Arguments, numbersIn, type Parameters, stringIn } from '../syntax/arguments.ts';
import { parseDeclaration } from '../syntax/declarations.ts';

const DEPTH_DRIVERS = /^(zfile|zframebuffer|shadow|deepshad|dsm|tsm)$/;

/** A request that only sets options. */
const setting =
  (read: (args: Arguments, options: Options) => Partial<Options>): Handler =>
  (state, args) =>
    state.setOptions(read(args, state.options));

function positive(args: Arguments, what: string): number {
  const value = args.number(what);
  if (value > 0) return value;
  throw args.error(`${what} must be more than 0, not ${value}.`);
}

function setSearchPaths(state: State, parameters: Parameters): void {
  const searchPaths = { ...state.options.searchPaths };
  for (const kind of ['archive', 'texture', 'resource', 'shader']) {
    // A colon parts folders, unless it follows the letter of a drive.
    const folders = stringIn(parameters, kind)?.match(/(?:\b[A-Za-z]:(?=[\\/]))?[^:;]+/g);
    if (folders)
      searchPaths[kind] = folders.flatMap((it) => (it === '&' ? (searchPaths[kind] ?? []) : it === '@' ? [] : it));
  }
  state.setOptions({ searchPaths });
}

function project(state: State, args: Arguments, fov: number | undefined): void {
  if (fov !== undefined && !(fov > 0 && fov < 180)) throw args.error(`"fov" must be between 0 and 180, not ${fov}.`);
  if (state.world) state.warn(args.request, `${args.request.name} is skipped inside a world block.`);
  else {
    state.setOptions({ fov, screenMatrix: state.placement.fixed });
    state.placement = ORIGIN;
  }
}

/** Notes that a picture is only a step towards a map. Nothing is written. */
const makeMap =
  (pictures: number): Handler =>
  (state, args) => {
    const names = Array.from({ length: pictures }, () => args.string('the picture'));
    for (const name of names) state.maps.add(name);
    state.textureSources.set(args.string('the map'), names[0]);
  };

export const OPTIONS: Handlers = {
  Format: setting((args, { format }) => {
    const [width, height, pixelAspect] = args.numbers('the width', 'the height', "the pixels' aspect");
    if (Math.max(width, height) > LIMITS.side) throw args.error(`a side may be ${LIMITS.side} pixels at most.`);
    const side = (given: number, usual: number): number => (given >= 1 ? Math.round(given) : usual);
    return { format: [side(width, format[0]), side(height, format[1]), pixelAspect > 0 ? pixelAspect : 1] };
  }),
  FrameAspectRatio: setting((args) => ({ frameAspect: positive(args, 'the ratio') })),
  ScreenWindow: setting((args) => {
    const screenWindow = args.numbers('left', 'right', 'bottom', 'top');
    if (screenWindow[0] !== screenWindow[1] && screenWindow[2] !== screenWindow[3]) return { screenWindow };
    throw args.error('the window is empty.', 'Give left, right, bottom and top.');
  }),
  CropWindow: setting((args) => {
    const cropWindow = args.numbers('xmin', 'xmax', 'ymin', 'ymax');
    if (cropWindow[0] < Math.min(1, cropWindow[1]) && cropWindow[2] < Math.min(1, cropWindow[3])) return { cropWindow };
    throw args.error('the window is empty.', 'Give xmin, xmax, ymin and ymax, from 0 to 1.');
  }),
  Projection(state, args): void {
    const name = args.string('the name');
    if (name === 'perspective') project(state, args, numbersIn(args.parameters(), 'fov')?.[0] ?? 90);
    else if (name === 'orthographic') project(state, args, undefined);
    else if (name !== 'null' && name !== '')
      state.warn(args.request, `The projection ${describe(name)} is not known, and is skipped.`);
  },
  Perspective: (state, args) => project(state, args, args.number('the field of view')),
  Clipping: setting((args) => {
    const [near, far] = args.numbers('near', 'far');
    if (near < far && far > 0) return { clipping: [Math.max(0, near), far] };
    throw args.error(`far must be more than near and than 0, but they are ${far} and ${near}.`);
  }),
  DepthOfField: setting((args) => ({
    depthOfField: typeof args.upcoming === 'number' ? args.vector('the lens') : undefined,
  })),
  Shutter: setting((args) => ({ shutter: [args.number('the opening'), args.number('the closing')] })),
  Exposure: setting((args) => ({ exposure: { gain: args.number('the gain'), gamma: positive(args, 'gamma') } })),
  Display: setting((args, { displays }) => {
    const [name, driver, mode] = ['the name', 'the type', 'the mode'].map((what) => args.string(what));
    const isPicture = !DEPTH_DRIVERS.test(driver) && !/^(z|null|deepopacity)$/.test(mode);
    const display = { name: name.replace(/^\+/, ''), isPicture };
    return { displays: name.startsWith('+') ? [...displays, display] : [display] };
  }),
  Option(state, args): void {
    const [name, parameters] = [args.string('the name'), args.parameters()];
    if (name === 'searchpath') setSearchPaths(state, parameters);
    if (name !== 'user') return;
    const [curve, fps] = [stringIn(parameters, 'kinora_curve'), numbersIn(parameters, 'kinora_fps')?.[0]];
    if (curve) state.setOptions({ isSrgb: curve === 'srgb' });
    if (fps && fps > 0 && fps <= LIMITS.fps) state.setOptions({ fps });
  },
  Declare(state, args): void {
    const [name, type] = [args.string('the name'), args.string('the type')];
    if (parseDeclaration(type)) state.declarations.declare(name, type);
    else state.warn(args.request, `${describe(type)} is not a type.`, 'Write one such as "varying color".');
  },
  MakeShadow: makeMap(1),
  MakeTexture: makeMap(1),
  MakeLatLongEnvironment: makeMap(1),
  MakeCubeFaceEnvironment: makeMap(6),
};

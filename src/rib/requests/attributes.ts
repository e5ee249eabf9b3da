import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import { Projection } from '../../scene/projection.ts';
import { cameraOf, sizeOf } from '../film/camera.ts';
import { readBasis } from '../primitives/bases.ts';
import { readTrimLoops } from '../primitives/patches.ts';
import type { Block, Extras } from '../scene.ts';
import type { Handlers, State } from '../state.ts';
import { numbersIn, type Parameters, stringIn } from '../syntax/arguments.ts';
import { toneOf } from '../tone.ts';

/** A name given in an attribute block lies within the name that was current when that block began. */
function setName(state: State, name: string): void {
  const { outerBlock: parent, block: current } = state.attributes;
  if (name === '' || (current !== parent && current?.name === name)) return;
  const block: Block = { name, parent, placement: state.placement, isEmpty: true, parts: [], children: [] };
  state.setAttributes({ block });
  state.named.push(block);
}

/** Renderers spell a switch as a number, or as a word. */
function switchIn(parameters: Parameters, name: string): boolean | undefined {
  const value = parameters.get(name)?.values[0];
  return value === undefined ? undefined : !['0', 'off', 'none', 'false', 'transparent'].includes(String(value));
}

function extrasIn(parameters: Parameters): Extras {
  const numbers = (name: string): number[] | undefined => {
    const values = numbersIn(parameters, `kinora_${name}`);
    return values && [...values];
  };
  const [edges, dash] = [numbers('edges'), numbers('dash')];
  const extras: Extras = {
    width: numbers('width')?.map(Math.abs)[0],
    dash:
      dash?.every((length) => length >= 0) && dash.length % 2 === 0 && dash.reduce((sum, length) => sum + length) >= 0.5
        ? dash
        : undefined,
    layer: numbers('layer')?.[0],
    onTop: switchIn(parameters, 'kinora_ontop'),
    shadows: switchIn(parameters, 'kinora_shadows'),
    shadowOnly: switchIn(parameters, 'kinora_shadowonly'),
    edges: edges?.length === 4 ? { color: vec.read(edges, 0), width: Math.abs(edges[3]) } : undefined,
    style: (['shaded', 'flat', 'wire', 'points'] as const).find((it) => it === stringIn(parameters, 'kinora_style')),
  };
  return Object.fromEntries(Object.entries(extras).filter(([, value]) => value !== undefined));
}

const CATEGORIES: Readonly<Record<string, (state: State, parameters: Parameters) => void>> = {
  identifier: (state, parameters) => setName(state, stringIn(parameters, 'name') ?? ''),
  light(state, parameters): void {
    state.setAttributes({ lightsCastShadows: switchIn(parameters, 'shadows') ?? state.attributes.lightsCastShadows });
  },
  render(state, parameters): void {
    state.setFinish({ shadows: switchIn(parameters, 'casts_shadows') ?? state.attributes.finish.shadows });
  },
  visibility(state, parameters): void {
    state.setAttributes({ isHidden: !(switchIn(parameters, 'camera') ?? !state.attributes.isHidden) });
  },
  trimcurve(state, parameters): void {
    state.setModelling({ trimKeeps: stringIn(parameters, 'sense') === 'outside' ? 'outside' : 'inside' });
  },
  user(state, parameters): void {
    const extras = extrasIn(parameters);
    if (Object.keys(extras).length > 0) state.setFinish({ extras: { ...state.attributes.finish.extras, ...extras } });
    if (extras.width !== undefined) state.setModelling({ isInPixels: true });
  },
};

/** The area in pixels of the rectangle around a box. */
function areaOnScreen(state: State, bounds: box.Bounds): number {
  const { options, world } = state;
  if (!world) return Number.MAX_VALUE;
  const projection = new Projection(cameraOf(options, mat.IDENTITY), sizeOf(options));
  const corners = box.corners(bounds).map((corner) => projection.project(mat.transformPoint(state.toCamera, corner)));
  const [width, height] = box.size(box.ofPoints(corners.flat()));
  return corners.some(([, , depth]) => depth <= 0) ? Number.MAX_VALUE : width * height;
}

export const ATTRIBUTES: Handlers = {
  AttributeBegin: (state, args) => state.beginScope('Attribute', args),
  AttributeEnd(state, args): void {
    state.endScope('Attribute', args);
  },
  Attribute(state, args): void {
    const [name, parameters] = [args.string('the name'), args.parameters()];
    if (Object.hasOwn(CATEGORIES, name)) CATEGORIES[name](state, parameters);
  },
  Color(state, args): void {
    const [red, green, blue] = args.vector('the colour').map(toneOf(state.options, state.isModel));
    state.setAttributes({ color: [red, green, blue] });
  },
  Opacity(state, args): void {
    const opacity = args.vector('the opacity').map((channel) => clamp(channel, 0, 1));
    state.setFinish({ opacity: vec.read(opacity, 0) });
  },
  ShadingRate(state, args): void {
    const rate = args.number('the area');
    // Finer than this shows nothing more, and files often ask for it to make up for their renderer.
    if (rate > 0) state.setFinish({ shadingRate: Math.max(rate, 0.25) });
  },
  Matte: (state, args) => state.setFinish({ isMatte: args.number('on or off') !== 0 }),
  Sides: (state, args) => state.setFinish({ isOneSided: args.integer('the number of sides', 1, 2) === 1 }),
  Orientation(state, args): void {
    const orientation = args.choice('the orientation', ['outside', 'inside', 'lh', 'rh']);
    const opposite = mat.determinant(state.toCamera) < 0 ? 'lh' : 'rh';
    state.setFinish({ isReversed: orientation === 'inside' || orientation === opposite });
  },
  ReverseOrientation: (state) => state.setFinish({ isReversed: !state.attributes.finish.isReversed }),
  Basis: (state, args) => state.setModelling({ bases: [readBasis(args, 'u'), readBasis(args, 'v')] }),
  TextureCoordinates(state, args): void {
    state.setModelling({ textureCorners: args.numbers('s1', 't1', 's2', 't2', 's3', 't3', 's4', 't4') });
  },
  TrimCurve: (state, args) => state.setModelling({ trimLoops: args.isDone ? undefined : readTrimLoops(args) }),
  Detail(state, args): void {
    const [left, right, bottom, top, near, far] = args.numbers('xmin', 'xmax', 'ymin', 'ymax', 'zmin', 'zmax');
    const bounds: box.Bounds = [
      [left, bottom, near],
      [right, top, far],
    ];
    state.setAttributes({ detail: areaOnScreen(state, bounds) });
  },
  DetailRange(state, args): void {
    const [least, low, high, most] = args.numbers('minvisible', 'lowertransition', 'uppertransition', 'maxvisible');
    // Where two levels would fade into each other, the change comes half way.
    const detail = Math.min(state.attributes.detail, 1e29);
    state.setAttributes({ isOutOfRange: detail < (least + low) / 2 || detail >= (high + most) / 2 });
  },
};

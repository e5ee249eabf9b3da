// RenderMan's graphics state, and what has been made of a file so far.
import type { Listings } from '../formats/find-file.ts';
import type { Problem } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Image } from '../scene/frame.ts';
import type { Host } from '../scene/host.ts';
import type { Program } from '../shading/program.ts';
import { RIB_LIMITS } from './limits.ts';
import { matrixAt, ORIGIN, type Placement } from './placement.ts';
import { BEZIER } from './primitives/bases.ts';
import type { Modelling, Shape } from './primitives/shape.ts';
import type { Block, CoordinateSystem, Finish, LightSource, Options, Scene, Shader, Solid } from './scene.ts';
import type { Arguments } from './syntax/arguments.ts';
import { Declarations } from './syntax/declarations.ts';
import { placeName, problemAt, type RibPlace, type RibRequest } from './syntax/request.ts';

export type Handler = (state: State, args: Arguments) => Promise<void> | void;
export type Handlers = Readonly<Record<string, Handler>>;

export interface Attributes {
  readonly finish: Finish;
  readonly modelling: Modelling;
  readonly color?: Vec3;
  /** What the current name covers, and what was current when this attribute block began. */
  readonly block?: Block;
  readonly outerBlock?: Block;
  readonly scope: number;
  readonly isHidden: boolean;
  /** The area on screen, in pixels, that Detail found, and whether DetailRange has ruled out what follows. */
  readonly detail: number;
  readonly isOutOfRange: boolean;
  readonly lightsCastShadows: boolean;
  /** The light that the primitives which follow give off. */
  readonly areaLight?: LightSource;
}

/** The requests of an object, a macro or an archive. */
export interface Recording {
  readonly requests: RibRequest[];
  /** An object keeps the bases that were current where it was defined. */
  readonly bases?: Modelling['bases'];
}

/** A block that has begun, with all that its end may restore. */
export interface OpenBlock {
  /** `Attribute`, for AttributeBegin. */
  readonly kind: string;
  readonly request: RibRequest;
  readonly options: Options;
  readonly attributes: Attributes;
  readonly placement: Placement;
}

const MOST_WARNINGS = 200;

export function newScene(options: Options, toCamera?: Placement): Scene {
  return {
    options,
    toCamera,
    root: { placement: ORIGIN, isEmpty: false, parts: [], children: [] },
    lightLists: new Set(),
  };
}

export class State {
  readonly host: Host;
  /** Whether it is read to be placed in another film, where colours go through the sRGB curve. */
  readonly isModel: boolean;
  options: Options = {
    format: [640, 480, 1],
    cropWindow: [0, 1, 0, 1],
    screenMatrix: mat.IDENTITY,
    shutter: [0, 0],
    exposure: { gain: 1, gamma: 1 },
    isSrgb: false,
    displays: [],
    searchPaths: {},
  };
  attributes: Attributes = {
    finish: {
      shaders: {},
      lights: [],
      opacity: [1, 1, 1],
      isOneSided: false,
      isReversed: false,
      isMatte: false,
      shadows: true,
      extras: {},
      shadingRate: 1,
    },
    modelling: { bases: [BEZIER, BEZIER], trimKeeps: 'inside', isTextured: false, isShaded: false, isInPixels: false },
    scope: 0,
    isHidden: false,
    detail: Number.MAX_VALUE,
    isOutOfRange: false,
    lightsCastShadows: false,
  };
  placement: Placement = ORIGIN;
  /** What Identity goes back to: within an object, the place of its instance. */
  base: Placement = ORIGIN;
  readonly open: OpenBlock[] = [];
  /** The world block that is open. */
  world: Scene | undefined;
  /** What stands outside any world, as all does in a file that is meant for ReadArchive. */
  loose: Scene | undefined;
  readonly scenes: Scene[] = [];
  /** The blocks that have been named since the last world ended. */
  readonly named: Block[] = [];
  readonly solids: Solid[] = [];
  hasSolids = false;
  /** While this is set, requests are kept, up to the end of the block that is open. */
  recording: { readonly into: RibRequest[]; readonly finish: () => Promise<void> | void; depth: number } | undefined;
  /** The archives and objects that are being read, the outermost first. */
  readonly reading: { readonly title: string; readonly path?: string; readonly recording?: Recording }[] = [];
  readonly counts = { repeats: 0, primitives: 0, scopes: 0 };

  readonly declarations = new Declarations();
  readonly systems = new Map<string, CoordinateSystem>();
  readonly lights = new Map<string, LightSource>();
  readonly objects = new Map<string, Recording>();
  readonly archives = new Map<string, Recording>();
  /** The names of pictures that are made only to become maps. */
  readonly maps = new Set<string>();
  /** The picture that MakeTexture would have made each texture from. */
  readonly textureSources = new Map<string, string>();

  /** What has been made once, to be used again by whatever asks for the same. */
  readonly made = {
    shapes: new Map<string, Shape>(),
    shaders: new Map<string, Shader>(),
    /** By the request, the name and the search path. */
    programs: new Map<string, Program | undefined>(),
    /** Pictures as shaders take them. */
    maps: new Map<string, Image | undefined>(),
    textures: new Map<string, Image | undefined>(),
    /** Small archives, by their paths, and by the names that last led to them. */
    files: new Map<string, Recording>(),
    filesByName: new Map<string, Recording>(),
    listings: new Map() as Listings,
    paths: new Map<string, string | undefined>(),
  };
  /** The spaces that shaders name, each with the warning to give if the file never defines it. */
  readonly wantedSpaces = new Map<string, Problem>();
  readonly warnings = new Map<string, Problem>();
  /** Carries out requests in turn. */
  readonly perform: (requests: Iterable<RibRequest>) => Promise<void>;

  constructor(host: Host, isModel: boolean, perform: (state: State, requests: Iterable<RibRequest>) => Promise<void>) {
    this.host = host;
    this.isModel = isModel;
    this.perform = (requests) => perform(this, requests);
  }

  /** Each message is given once, at the first place that causes it. */
  warn(place: RibPlace, message: string, remedy?: string): void {
    if (this.takesWarning(message)) this.warnings.set(message, problemAt(place, message, remedy));
  }

  takesWarning(message: string): boolean {
    return !this.warnings.has(message) && this.warnings.size < MOST_WARNINGS;
  }

  get scene(): Scene {
    if (this.world) return this.world;
    this.loose ??= newScene(this.options);
    return this.loose;
  }

  /** From the current coordinates to the camera's, as the shutter opens. */
  get toCamera(): Mat4 {
    const [time] = this.options.shutter;
    return mat.multiply(matrixAt(this.world?.toCamera ?? ORIGIN, time), matrixAt(this.placement, time));
  }

  setOptions(changes: Partial<Options>): void {
    this.options = { ...this.options, ...changes };
  }

  setAttributes(changes: Partial<Attributes>): void {
    this.attributes = { ...this.attributes, ...changes };
  }

  setFinish(changes: Partial<Finish>): void {
    const { finish } = this.attributes;
    const keys = Object.keys(changes) as (keyof Finish)[];
    if (keys.some((key) => changes[key] !== finish[key])) this.setAttributes({ finish: { ...finish, ...changes } });
  }

  setModelling(changes: Partial<Modelling>): void {
    this.setAttributes({ modelling: { ...this.attributes.modelling, ...changes } });
  }

  begin(kind: string, args: Arguments): void {
    if (this.open.length >= RIB_LIMITS.nesting)
      throw args.error(`blocks may be ${RIB_LIMITS.nesting} deep at most.`, `Is a ${kind}End missing?`);
    const { options, attributes, placement } = this;
    this.open.push({ kind, request: args.request, options, attributes, placement });
  }

  /** Begins a block that has attributes of its own. */
  beginScope(kind: string, args: Arguments): void {
    this.begin(kind, args);
    this.setAttributes({ outerBlock: this.attributes.block, scope: ++this.counts.scopes });
  }

  end(kind: string, args: Arguments): OpenBlock {
    const block = this.open.pop();
    if (block?.kind === kind) return block;
    if (!block || !this.open.some((outer) => outer.kind === kind))
      throw args.error(`there is no ${kind}Begin for it to close.`, `Remove it, or add the ${kind}Begin.`);
    const { request } = block;
    throw args.error(
      `the ${request.name} at ${placeName(request, args.request)} is still open.`,
      `Close that first, with ${block.kind}End.`,
    );
  }

  endScope(kind: string, args: Arguments): OpenBlock {
    const block = this.end(kind, args);
    this.attributes = block.attributes;
    this.placement = block.placement;
    return block;
  }
}

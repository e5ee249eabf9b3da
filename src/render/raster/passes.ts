// Writes one view into the kernel's memory: its draws, its lights, and the passes that draw them.
import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Rect, Size, SurfaceStyle, View } from '../../scene/frame.ts';
import { Projection } from '../../scene/projection.ts';
import { type Casters, castersAmong, type DirectLight, tints } from './casters.ts';
import type { DrawWriter } from './draws.ts';
import type { History } from './history.ts';
import * as layout from './kernel.generated.ts';
import type { Address, Kernel } from './kernel.ts';
import { type Clip, inOwnOrder, lightFields, writeSheets } from './lights.ts';
import { comparePieces } from './order.ts';
import { type Piece, piecesOf } from './pieces.ts';
import { shadingOf, ViewPrograms } from './programs.ts';
import { occludes, writeRelief } from './relief.ts';
import { lightingOf, vistaOf } from './surroundings/lighting.ts';
import { writeSurroundings, writeVista } from './surroundings/write.ts';
import type { Uploads } from './uploads.ts';
import { columnsOf, ViewSpace } from './view-space.ts';

export const QUALITIES = {
  draft: { coarse: true, texelPixels: 3.5, textureProbes: 1, reliefTexels: 360 },
  standard: { coarse: false, texelPixels: 1.45, textureProbes: 4, reliefTexels: 720 },
} as const;

/** Shadows are mapped as for a height in this range: small pictures can afford more, and large ones need a bound. */
const SHADOW_HEIGHTS = [1080, 2160] as const;
/** Any finer than this, and the filter would be narrower than two pixels, so that shadows' edges were jagged. */
const FINEST_SHADOWS = 0.6;

const LOWEST_LAYER = -(2 ** 31);

/** What holds for all the views of a picture. */
export interface Drawing {
  readonly kernel: Kernel;
  readonly uploads: Uploads;
  readonly writer: DrawWriter;
  readonly history: History;
  /** The tables of shadow maps that have been written so far. */
  readonly sheetTables: Address[];
  readonly size: Size;
  readonly rows: readonly [number, number];
  /** Pixels drawn for each of the Frame's. */
  readonly scale: number;
  readonly quality: (typeof QUALITIES)[keyof typeof QUALITIES];
  readonly ambientOcclusion: boolean;
}

export interface Subject extends Pick<View, 'camera' | 'lights' | 'items' | 'shading'> {
  /** What a shader's rays see. */
  readonly behind?: vec.Vec3;
  /** In pixels. */
  readonly rect: Rect;
  readonly style: SurfaceStyle;
  /** Each item is in front of the one before, as in an overlay. */
  readonly painted: boolean;
}

/** From front to back. */
function orderedPieces({ camera, lights, items, rect, style, painted }: Subject, scale: number): Piece[] {
  const shadowed = lights.some((light) => light.kind !== 'ambient' && light.shadows);
  const look = { projection: new Projection(camera, [rect[2] / scale, rect[3] / scale]), scale, style, shadowed };
  const pieces = items.flatMap((item) => piecesOf(item, look));
  return painted ? pieces.reverse() : pieces.sort(comparePieces);
}

function drawsOf(
  drawing: Drawing,
  subject: Subject,
  pieces: readonly Piece[],
  space: ViewSpace,
  casters?: Casters,
  programs?: ViewPrograms,
): layout.Draw[] {
  const layers = [...new Set(pieces.map(({ material }) => material.layer))].sort((a, b) => a - b);
  const lifts = new Map(layers.map((layer, lift) => [layer, lift]));
  return pieces.map((piece, rank) => {
    const lift = subject.painted ? 0 : (lifts.get(piece.material.layer) as number);
    const seen = piece.material.onTop && !subject.painted ? layout.IN_FRONT : layout.IN_SCENE;
    const cast = casters?.pieces.has(piece) ? layout.IN_SHADOW | (tints(piece) ? layout.IN_TINT : 0) : 0;
    const isRaised = drawing.ambientOcclusion && occludes(piece) && !drawing.writer.textureOf(piece)?.seeThrough;
    const [passes, layer] = [seen | cast | (isRaised ? layout.IN_RELIEF : 0), subject.painted ? -rank : lift];
    return drawing.writer.draw(piece, {
      passes,
      stamp: drawing.history.stampOf(piece, [passes, layer]),
      rank,
      layer,
      lift,
      matrix: drawing.kernel.doubles(space.affine(piece.matrix)),
      program: piece.material.programs?.surface && programs?.programFor(piece),
    });
  });
}

function shadowedFields(
  drawing: Drawing,
  scene: Address,
  light: DirectLight,
  space: ViewSpace,
  casters: Casters,
): layout.Light {
  const { kernel, quality, size } = drawing;
  const texelPixels = quality.texelPixels * Math.max(FINEST_SHADOWS, size[1] / clamp(size[1], ...SHADOW_HEIGHTS));
  const withSheets = (selects: number, bounds: box.Bounds): layout.Light => {
    const shadowing = { space, casters: { bounds, receivers: casters.receivers }, texelPixels };
    return { ...lightFields(light, space), sheets: writeSheets(drawing, { scene, selects }, light, shadowing) };
  };
  const { opaque, seeThrough } = casters;
  const tinting = box.isEmpty(seeThrough) ? 0 : kernel.struct(layout.Light, withSheets(layout.IN_TINT, seeThrough));
  return { ...withSheets(layout.IN_SHADOW, opaque), tinting };
}

function clipOf({ camera: { clip } }: Subject, space: ViewSpace): Clip {
  return { clips: !!clip, nearest: clip ? space.depthAt(clip[0]) : 0, farthest: clip ? space.depthAt(clip[1]) : 0 };
}

function writeScene(drawing: Drawing, subject: Subject, space: ViewSpace): { scene: Address; draws: layout.Draw[] } {
  const { kernel, quality, history } = drawing;
  history.beginScene();
  const { lights: unordered, sky } = lightingOf(subject.lights);
  const lights = inOwnOrder(unordered);
  const ambients = lights.filter((light) => light.kind === 'ambient').filter((light) => light !== sky);
  const direct = lights.filter((light) => light.kind !== 'ambient');
  const casting = direct.filter((light) => light.shadows);
  const pieces = orderedPieces({ ...subject, lights }, drawing.scale);
  const casters = casting.length > 0 ? castersAmong(pieces, casting) : undefined;
  const shading = subject.shading && shadingOf({ ...subject, lights }, space, subject.behind ?? vec.ZERO);
  const programs = shading && new ViewPrograms(kernel, shading, direct.length);
  const draws = drawsOf(drawing, subject, pieces, space, casters, programs);

  const scene = kernel.exports.takeForFrame(layout.Scene.bytes);
  const fields = direct.map((light, index) => {
    if (!light.shadows || !casters?.pieces.size) return lightFields(light, space);
    programs?.shadows(light, index, !box.isEmpty(casters.seeThrough));
    return shadowedFields(drawing, scene, light, space, casters);
  });
  const isOccluded = !subject.painted && draws.some(({ passes }) => passes & layout.IN_RELIEF);
  const [cornerX, cornerY] = space.unproject(0, 0, space.perspective ? 1 : 0);
  const [skyX, skyY, skyZ] = space.direction(ambients.find(({ sky }) => sky)?.sky ?? vec.ZERO);
  const whole: layout.Scene = {
    perspective: space.perspective,
    focal: space.focal,
    focalAcross: space.focalAcross,
    unit: space.unit,
    eyeZ: space.eyeZ,
    cornerX,
    cornerY,
    leanX: space.lean[0],
    leanY: space.lean[1],
    worldAxes: kernel.floats([vec.X, vec.Y, vec.Z].flatMap((axis) => space.direction(axis))),
    ambients: kernel.structs(
      layout.Light,
      ambients.map((light) => lightFields(light, space)),
    ),
    ambientCount: ambients.length,
    skyX,
    skyY,
    skyZ,
    surroundings: sky && draws.length > 0 ? writeSurroundings(drawing, sky, space) : 0,
    relief: isOccluded ? writeRelief(drawing, space, scene, clipOf(subject, space)) : 0,
    lights: kernel.structs(layout.Light, fields),
    lightCount: fields.length,
    visibilities: programs?.visibilities ?? 0,
    draws: kernel.structs(layout.Draw, draws),
    drawCount: draws.length,
    topLayer: draws.reduce((top, { surface, layer }) => (surface ? Math.max(top, layer) : top), LOWEST_LAYER),
    textureProbes: quality.textureProbes,
    ...(subject.camera.exposure ?? { gain: 1, gamma: 0 }),
  };
  const shadowKinds = fields.map(({ sheets, tinting }) => [sheets !== 0, tinting !== 0]);
  const occluders = isOccluded && draws.filter(({ passes }) => passes & layout.IN_RELIEF).map(({ stamp }) => stamp);
  history.dependOn(whole.topLayer, shadowKinds, occluders);
  layout.Scene.write(kernel.view, scene, whole);
  return { scene, draws };
}

/** The part of a rectangle that is being drawn. */
export function edgesOf(
  [x, y, width, height]: Rect,
  { size, rows }: Drawing,
): Pick<layout.Pass, 'left' | 'top' | 'right' | 'bottom'> {
  return {
    left: Math.max(x, 0),
    top: Math.max(y, rows[0]),
    right: Math.min(x + width, size[0]),
    bottom: Math.min(y + height, rows[1]),
  };
}

/** What the kernel draws of a subject. */
export interface Staged {
  readonly passes: layout.Pass[];
  readonly vista: Address;
}

export const NOTHING_STAGED: Staged = { passes: [], vista: 0 };

export function stage(drawing: Drawing, subject: Subject): Staged {
  const { rect } = subject;
  drawing.history.dependOn(rect, subject.camera, subject.lights, subject.painted);
  const space = new ViewSpace(subject.camera, rect);
  const vista = vistaOf(subject.lights, space);
  if (subject.items.length === 0 && !vista) return NOTHING_STAGED;
  const { scene, draws } = writeScene(drawing, subject, space);
  const pass = {
    ...edgesOf(rect, drawing),
    scene,
    projection: drawing.kernel.doubles(columnsOf(space.projection)),
    depthRate: space.perspective ? 1 / space.focal : 0,
    depthStep: space.perspective ? 0 : 1,
    ...clipOf(subject, space),
    viewTop: Math.max(rect[1], 0),
    viewBottom: Math.min(rect[1] + rect[3], drawing.size[1]),
    coarse: drawing.quality.coarse,
  };
  const passes = [layout.IN_SCENE, layout.IN_FRONT]
    .filter((selects) => draws.some(({ passes }) => passes & selects))
    .map((selects) => ({ ...pass, selects }));
  return { passes, vista: vista ? writeVista(drawing, vista, space, scene) : 0 };
}

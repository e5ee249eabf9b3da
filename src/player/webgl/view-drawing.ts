// Draws the items of one view, or of one overlay.
import type { BufferGeometry, WebGLRenderer } from 'three';
import * as box from '../../math/bounds.ts';
import * as vec from '../../math/vec3.ts';
import { castersAmong, tints } from '../../render/raster/casters.ts';
import { comparePieces } from '../../render/raster/order.ts';
import { piecesOf } from '../../render/raster/pieces.ts';
import { lightingOf, vistaOf } from '../../render/raster/surroundings/lighting.ts';
import { ViewSpace } from '../../render/raster/view-space.ts';
import type { Camera, Rect, SurfaceStyle, View } from '../../scene/frame.ts';
import { Projection } from '../../scene/projection.ts';
import { boundsOfPiece, type Draws, drawsOf, type Placed } from './draws.ts';
import { depthRange, lensOf, toViewSpace } from './lens.ts';
import type { Draw, Programs } from './programs.ts';
import { drawShadows, sheetsOf } from './shadows.ts';
import type { Store } from './store.ts';
import { skyUniforms, vistaUniforms } from './surroundings.ts';
import { lightUniforms } from './uniforms.ts';

/** What holds for all the views of a picture. */
export interface Drawing {
  readonly renderer: WebGLRenderer;
  readonly programs: Programs;
  readonly store: Store;
  /** Pixels drawn for each of the Frame's. */
  readonly scale: number;
}

export interface Subject extends Pick<View, 'camera' | 'lights' | 'items'> {
  /** In the target's pixels, from its bottom left. */
  readonly rect: Rect;
  readonly style: SurfaceStyle;
  /** Each item is in front of the one before, as in an overlay. */
  readonly painted: boolean;
}

/** What the uniforms of the smallest graphics cards have room for. */
const MOST_LIGHTS = 16;
const MOST_SHEETS = 16;
/** In pixels: enough to part layers whose depths differ by rounding alone. */
const LIFT_A_LAYER = 0.25;
const MOST_LIFTS = 12;

/** From back to front, as they would be if they all lay in one plane. */
function placedPieces(
  { camera, lights, items, rect, style, painted }: Subject,
  space: ViewSpace,
  scale: number,
): Placed[] {
  const shadowed = lights.some((light) => light.kind !== 'ambient' && light.shadows);
  const look = { projection: new Projection(camera, [rect[2] / scale, rect[3] / scale]), scale, style, shadowed };
  const pieces = items.flatMap((item) => piecesOf(item, look));
  if (!painted) pieces.sort((a, b) => comparePieces(b, a));
  const layers = [...new Set(pieces.map(({ material }) => material.layer))];
  const step = LIFT_A_LAYER * Math.min(1, MOST_LIFTS / layers.length);
  const lifts = new Map(layers.map((layer, index) => [layer, painted ? 0 : step * (index + 0.01)]));
  return pieces
    .map((piece) => ({
      piece,
      toView: toViewSpace(space, piece.matrix),
      local: boundsOfPiece(piece),
      lift: lifts.get(piece.material.layer) as number,
    }))
    .filter(({ local }) => !box.isEmpty(local));
}

type Drawn = Placed & Draws & { readonly nearness: number };

function inOrder(all: readonly Drawn[], painted: boolean): Draw[] {
  if (painted) return all.flatMap(({ opaque, seeThrough }) => [opaque ?? [], seeThrough ?? []].flat());
  const rank = ({ piece: { material } }: Drawn): number => (material.shadowOnly ? -1e9 : material.layer);
  const late = all.filter((it) => it.seeThrough).sort((a, b) => rank(a) - rank(b) || a.nearness - b.nearness);
  return [...all.flatMap(({ opaque }) => opaque ?? []), ...late.flatMap(({ seeThrough }) => seeThrough ?? [])];
}

const drawsAmong = (some: readonly Drawn[]): Draw[] =>
  some.flatMap(({ opaque, seeThrough }) => opaque ?? seeThrough ?? []);

const exposureOf = ({ exposure }: Camera): number[] => [exposure?.gain ?? 1, exposure?.gamma ?? 0];

/** Covers the viewport with a view's environment, if that is to be seen. */
export function drawVista(
  { programs, store }: Drawing,
  { camera, lights }: View,
  rect: Rect,
  square: BufferGeometry,
): void {
  const space = new ViewSpace(camera, [0, 0, rect[2], rect[3]]);
  const vista = vistaOf(lights, space);
  if (!vista) return;
  const uniforms = { ...vistaUniforms(store, vista, space), exposure: exposureOf(camera) };
  programs.run([{ shader: 'vista', geometry: square, switches: {}, uniforms, writesDepth: false }]);
}

/** `aim` points the renderer at the view's rectangle, and is called again after its shadows are drawn. */
export function drawItems(drawing: Drawing, subject: Subject, aim: () => void): void {
  const { camera, rect, painted } = subject;
  const { lights: all, sky } = lightingOf(subject.lights);
  const lights = all.filter((light) => light !== sky);
  const space = new ViewSpace(camera, [0, 0, rect[2], rect[3]]);
  const placed = placedPieces({ ...subject, lights }, space, drawing.scale);
  const boxes = placed.map(({ local, toView }) => box.transform(local, toView));
  const range = depthRange(space, camera, boxes.reduce(box.union, box.EMPTY));
  if (placed.length === 0 || !(range[0] < range[1]) || (space.perspective && range[0] <= 0)) return;

  const direct = lights.filter((light) => light.kind !== 'ambient').slice(0, MOST_LIGHTS);
  const casting = direct.filter((light) => light.shadows);
  const casters =
    casting.length > 0
      ? castersAmong(
          placed.map(({ piece }) => piece),
          casting,
        )
      : undefined;
  let room = MOST_SHEETS;
  const sheets = direct.map((light) => {
    const own = light.shadows && casters?.pieces.size ? sheetsOf(light, space, casters.bounds, range) : [];
    room -= own.length;
    return room >= 0 ? own : [];
  });
  const lens = lensOf(space, range);
  const TINTS = casters !== undefined && !box.isEmpty(casters.seeThrough);
  const counts = { LIGHTS: direct.length, SHEETS: sheets.flat().length, TINTS, SURROUNDINGS: sky !== undefined };
  const setting = { store: drawing.store, scale: drawing.scale, space, lights, lens, counts, users: new Map() };
  const drawn = placed.map((it, i): Drawn => ({ ...it, ...drawsOf(it, setting), nearness: box.centre(boxes[i])[2] }));
  const cast = drawn.filter(({ piece }) => casters?.pieces.has(piece));
  const casts = {
    opaque: drawsAmong(cast.filter(({ piece }) => piece.material.opacity >= 1)),
    seeThrough: drawsAmong(cast.filter(({ piece }) => tints(piece))),
  };
  const shared = {
    ...(counts.SHEETS > 0 ? drawShadows(drawing, sheets.flat(), casts, rect[3]) : {}),
    ...lightUniforms(
      direct,
      sheets.map((own) => own.length),
      space,
    ),
    ...(sky && skyUniforms(drawing.store, sky, space)),
    projection: lens,
    pixels: rect,
    eye: space.perspective ? [0, 0, 0, 0] : [-space.lean[0], -space.lean[1], 1, space.eyeZ],
    sky: space.direction(
      lights.flatMap((light) => (light.kind === 'ambient' && light.sky ? [light.sky] : []))[0] ?? vec.ZERO,
    ),
    exposure: exposureOf(camera),
  };
  aim();
  for (const onTop of [false, true]) {
    const draws = inOrder(
      drawn.filter(({ piece }) => (piece.material.onTop && !painted) === onTop),
      painted,
    );
    if (draws.length === 0) continue;
    drawing.renderer.clear(false, true);
    drawing.programs.run(draws, shared);
  }
}

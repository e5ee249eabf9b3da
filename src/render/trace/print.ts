// One picture, written into the tracer's memory once, of which any parts can then be drawn.
import type { Vec3 } from '../../math/vec3.ts';
import type { Frame, Rect, Size, SurfaceStyle, View } from '../../scene/frame.ts';
import { pixelRect } from '../../scene/projection.ts';
import { BAND_ALIGNMENT, type Rasteriser } from '../raster/rasteriser.ts';
import * as layout from './kernel.generated.ts';
import { hasMarks, marksAmong, pinnedTo } from './marks.ts';
import { areaOf, eachRow, type Plane, type Region, tilesOf, widthOf, within } from './region.ts';
import { type StagedView, stageView } from './scenes.ts';
import { setupOf } from './shaders.ts';
import { CLEAR, lightBehind, over, type Quality, type Shown, shotOf } from './shots.ts';
import type { Store } from './store.ts';

/** All that decides what is written. */
export interface Subject {
  readonly frames: readonly Frame[];
  readonly size: Size;
  readonly style: SurfaceStyle;
  readonly hasBounces: boolean;
  readonly exposure: number;
}

/** A view, and its place in the picture. */
export interface Panel {
  /** In the middle of the shutter's time, which is when its marks are drawn. */
  readonly middle: View;
  readonly rect: Rect;
  readonly staged: StagedView;
  /** It is drawn straight onto the picture, and its backdrop has the picture's in it. */
  readonly isDirect: boolean;
  readonly backdrop: Shown;
  readonly behind: Vec3;
}

const FLOAT_PIXEL = 16;
/** The work on a tile of this size stays in the cache, and the pixels that are traced around it take little time. */
const TILE: Size = [480, 128];

function panelOf(store: Store, view: View, isLowest: boolean, subject: Subject): Panel {
  const { frames, size, style, hasBounces, exposure } = subject;
  const views: View[] = [];
  for (const frame of frames) views.push(frame.views.find(({ id }) => id === view.id) ?? views[views.length - 1]);
  views[0] = view;
  const rect = pixelRect(view.rect, size);
  const fills = rect[0] <= 0 && rect[1] <= 0 && rect[0] + rect[2] >= size[0] && rect[1] + rect[3] >= size[1];
  const isPlain = view.opacity >= 1 && view.blend === 'over' && view.channels.every(Boolean) && !view.imager;
  const isDirect = isLowest && fills && isPlain;
  const { background } = frames[0];
  // Even where the background is left out, it is what the scene was made to be seen against.
  const behind = lightBehind(over(view.background, over({ ...background, opacity: 1 })), view.camera, exposure);
  return {
    middle: views[(views.length - 1) >> 1],
    rect,
    staged: stageView(store, views, { rect, scale: size[1] / frames[0].size[1], style, hasBounces, behind }),
    isDirect,
    backdrop: view.imager ? CLEAR : over(view.background, isDirect ? over(background) : CLEAR),
    behind,
  };
}

/** A picture that is ready to be drawn. It lasts until the next is made in the same store. */
export class Print {
  readonly subject: Subject;
  /** The lowest first. */
  readonly panels: readonly Panel[];
  readonly whole: Region;
  readonly #store: Store;
  readonly #rasteriser: Rasteriser;

  constructor(store: Store, rasteriser: Rasteriser, subject: Subject) {
    this.subject = subject;
    this.whole = { left: 0, top: 0, right: subject.size[0], bottom: subject.size[1] };
    this.#store = store;
    this.#rasteriser = rasteriser;
    store.beginFrame();
    this.panels = subject.frames[0].views
      .filter(({ opacity, rect }) => opacity > 0 && within(this.whole, pixelRect(rect, subject.size)))
      .map((view, index) => panelOf(store, view, index === 0, subject));
    store.sweep();
  }

  /** Four floats for each pixel: see `Shown`. They are valid until it draws again. */
  draw(region: Region, quality: Quality): Plane {
    const { kernel } = this.#store;
    const [frame] = this.subject.frames;
    const picture = this.#plane('picture', region);
    if (!this.panels[0]?.isDirect)
      kernel.exports.fillPixels(picture.address, areaOf(region), ...over(frame.background));
    for (const panel of this.panels) {
      const part = within(region, panel.rect);
      if (!part) continue;
      const layer = panel.isDirect ? picture : this.#plane('view', part);
      this.#drawView(panel, layer, quality);
      if (panel.isDirect) continue;
      const { opacity, blend, channels } = panel.staged.opening.view;
      const bits = channels.reduce((sum, isOn, k) => sum + (Number(isOn) << k), 0);
      eachRow(part, [picture, layer], ([to, from], width) =>
        kernel.exports.layView(to, from, width, Math.min(opacity, 1), blend === 'add', bits),
      );
    }
    if (frame.overlay.length > 0) this.#pin(undefined, picture);
    return picture;
  }

  /** The same as bytes, with straight alpha. */
  drawWords(region: Region, quality: Quality): Plane {
    const { kernel } = this.#store;
    const words = { address: kernel.block('words', 4 * areaOf(region)), region, pixelBytes: 4 };
    for (const part of this.#isCheapToCut() ? tilesOf(region, TILE) : [region])
      eachRow(part, [words, this.draw(part, quality)], ([to, from], width) => kernel.exports.toWords(to, from, width));
    return words;
  }

  /** The address of a Shot for a part of a view, valid until the next is made. */
  shotFor({ staged, rect, backdrop, behind }: Panel, output: Plane, quality: Quality): number {
    const { kernel } = this.#store;
    const framing = { region: output.region, whole: within(this.whole, rect) as Region, output, backdrop, behind };
    const shot = kernel.block('shot', layout.Shot.bytes);
    layout.Shot.write(kernel.view, shot, shotOf(staged, framing, quality));
    return shot;
  }

  /** The denoiser traces far around each part, shaders want long batches, and the rasteriser starts afresh for each. */
  #isCheapToCut(): boolean {
    const { frames, style } = this.subject;
    const isPlain = ({ staged, middle }: Panel): boolean =>
      !staged.isGrainy && !staged.hasShaders && !hasMarks(middle, style) && middle.overlay.length === 0;
    return frames[0].overlay.length === 0 && this.panels.every(isPlain);
  }

  #plane(purpose: string, region: Region): Plane {
    return {
      address: this.#store.kernel.block(purpose, FLOAT_PIXEL * areaOf(region)),
      region,
      pixelBytes: FLOAT_PIXEL,
    };
  }

  #drawView(panel: Panel, layer: Plane, quality: Quality): void {
    const { exports } = this.#store.kernel;
    const { frames, style } = this.subject;
    const { staged, middle } = panel;
    const { view } = staged.opening;
    if (staged.isEmpty) exports.fillPixels(layer.address, areaOf(layer.region), ...panel.backdrop);
    else exports.drawShot(this.shotFor(panel, layer, quality));
    if (hasMarks(middle, style)) {
      const drawn = (['black', 'white'] as const).map((shade) =>
        this.#rasterise(shade, marksAmong(shade, { ...middle, rect: view.rect }, frames[0], style), layer.region),
      );
      eachRow(layer.region, [layer, ...drawn], ([to, black, white], width) =>
        exports.layMarks(to, black, white, width),
      );
    }
    if (view.imager) this.#runImager(panel, layer);
    if (view.overlay.length > 0) this.#pin(view, layer);
  }

  #runImager({ staged: { opening }, rect, behind }: Panel, { address, region }: Plane): void {
    const { view } = opening;
    const pixels = this.#store.kernel.floatsAt(address, 4 * areaOf(region));
    const shading = view.shading?.begin(view, setupOf(opening, behind));
    shading?.image(pixels, region.left - rect[0], region.top - rect[1], widthOf(region), region.bottom - region.top);
    const backdrop = over(view.background);
    for (let i = 0; i < pixels.length; i++) pixels[i] += backdrop[i & 3] * (1 - pixels[i | 3]);
  }

  #pin(view: View | undefined, layer: Plane): void {
    const words = this.#rasterise('black', pinnedTo(view, this.subject.frames[0]), layer.region);
    eachRow(layer.region, [layer, words], ([to, from], width) => this.#store.kernel.exports.layWords(to, from, width));
  }

  /** The rasteriser draws whole bands. */
  #rasterise(purpose: string, frame: Frame, region: Region): Plane {
    const { size, style } = this.subject;
    const top = BAND_ALIGNMENT * Math.floor(region.top / BAND_ALIGNMENT);
    const bottom = Math.min(size[1], BAND_ALIGNMENT * Math.ceil(region.bottom / BAND_ALIGNMENT));
    const words = this.#rasteriser.drawRgba(frame, { size, style, rows: [top, bottom] });
    return { address: this.#store.kernel.copy(purpose, words), region: { ...this.whole, top, bottom }, pixelBytes: 4 };
  }
}

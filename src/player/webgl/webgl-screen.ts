// Draws Frames with three.js. The choice of detail, the order and the shading are the rasteriser's, so the two agree.
import { BufferGeometry, WebGLRenderer, WebGLRenderTarget } from 'three';
import { linearToSrgb } from '../../math/color.ts';
import type { Backdrop, Frame, Item, Rect, Size, SurfaceStyle, View } from '../../scene/frame.ts';
import { overlayView } from '../../scene/frame-defaults.ts';
import { pixelRect } from '../../scene/projection.ts';
import type { Screen } from '../viewport/screen.ts';
import { withSquare } from './marks.ts';
import { Programs } from './programs.ts';
import { Store } from './store.ts';
import { type Drawing, drawItems, drawVista } from './view-drawing.ts';

class WebglScreen implements Screen {
  readonly kind = 'webgl';
  readonly canvas: HTMLCanvasElement;
  readonly #renderer: WebGLRenderer;
  readonly #programs: Programs;
  readonly #store = new Store();
  readonly #square = withSquare(new BufferGeometry());
  readonly #isEmulated: boolean;
  readonly #listening = new AbortController();

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext, onLost: () => void) {
    this.canvas = canvas;
    this.#renderer = Object.assign(new WebGLRenderer({ canvas, context }), { autoClear: false, sortObjects: false });
    this.#renderer.setClearColor(0, 0);
    this.#programs = new Programs(this.#renderer);
    const card = context.getExtension('WEBGL_debug_renderer_info');
    this.#isEmulated = /swiftshader|llvmpipe|software|basic render/i.test(
      context.getParameter(card?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER),
    );
    canvas.addEventListener('webglcontextlost', onLost, { signal: this.#listening.signal });
  }

  /** Four samples a pixel leave small text rough, so a graphics card draws more pixels than a coarse screen has. */
  get density(): number {
    return this.#isEmulated ? devicePixelRatio : Math.max(devicePixelRatio, 2);
  }

  draw(frame: Frame, size: Size, style: SurfaceStyle): void {
    const renderer = this.#renderer;
    if (this.canvas.width !== size[0] || this.canvas.height !== size[1]) renderer.setSize(...size, false);
    const drawing = { renderer, programs: this.#programs, store: this.#store, scale: size[1] / frame.size[1] };
    const whole: Rect = [0, 0, ...size];
    this.#aim(null, whole);
    renderer.clear();
    this.#fill(frame.background);
    for (const view of frame.views) {
      const [left, top, width, height] = pixelRect(view.rect, size);
      const rect: Rect = [left, size[1] - top - height, width, height];
      if (width <= 0 || height <= 0 || !(view.opacity > 0)) continue;
      const isPlain = view.opacity >= 1 && view.blend === 'over' && view.channels.every(Boolean);
      if (isPlain) this.#drawView(drawing, view, style, null, rect);
      else this.#layView(drawing, view, style, rect);
    }
    this.#drawOverlay(drawing, frame.overlay, null, whole);
    this.#store.sweep();
  }

  close(): void {
    this.#listening.abort();
    this.#renderer.dispose();
    if (!this.#renderer.getContext().isContextLost()) this.#renderer.forceContextLoss();
  }

  #aim(target: WebGLRenderTarget | null, rect: Rect): void {
    this.#renderer.setRenderTarget(target);
    if (!target) this.#renderer.setViewport(...rect);
  }

  #fill({ color, opacity }: Backdrop): void {
    const paint = [...color.map((value) => linearToSrgb(value) * opacity), opacity];
    if (opacity > 0) this.#cover({ paint, picture: null }, false);
  }

  #cover(uniforms: { paint: number[]; picture: unknown }, adds: boolean): void {
    const switches = { TEXTURE: uniforms.picture !== null };
    this.#programs.run([{ shader: 'sheet', geometry: this.#square, switches, uniforms, writesDepth: false, adds }]);
  }

  #drawView(drawing: Drawing, view: View, style: SurfaceStyle, target: WebGLRenderTarget | null, rect: Rect): void {
    this.#aim(target, rect);
    this.#fill(view.background);
    drawVista(drawing, view, rect, this.#square);
    drawItems(drawing, { ...view, rect, style, painted: false }, () => this.#aim(target, rect));
    this.#drawOverlay(drawing, view.overlay, target, rect);
  }

  #drawOverlay(drawing: Drawing, items: readonly Item[], target: WebGLRenderTarget | null, rect: Rect): void {
    const { camera, lights } = overlayView([], [rect[2] / drawing.scale, rect[3] / drawing.scale]);
    drawItems(drawing, { camera, lights, items, rect, style: 'shaded', painted: true }, () => this.#aim(target, rect));
  }

  /** Draws a view by itself, and then lays it on the picture. */
  #layView(drawing: Drawing, view: View, style: SurfaceStyle, rect: Rect): void {
    const [, , width, height] = rect;
    const target = this.#store.get(
      this,
      `${width} ${height}`,
      () => new WebGLRenderTarget(width, height, { samples: 4 }),
    );
    this.#aim(target, rect);
    this.#renderer.clear();
    // Samples are resolved only after a draw, which a view with nothing in it would lack.
    this.#cover({ paint: [0, 0, 0, 0], picture: null }, false);
    this.#drawView(drawing, view, style, target, [0, 0, width, height]);
    this.#aim(null, rect);
    const context = this.#renderer.getContext();
    context.colorMask(...view.channels, true);
    this.#cover({ paint: Array(4).fill(Math.min(view.opacity, 1)), picture: target.texture }, view.blend === 'add');
    context.colorMask(true, true, true, true);
  }
}

/** A canvas drawn with WebGL 2, if the browser can have one. `onLost` is called if it can no longer. */
export function webglScreen(onLost: () => void): Screen | undefined {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { antialias: true, powerPreference: 'high-performance' });
  return context ? new WebglScreen(canvas, context, onLost) : undefined;
}

import { problemOf } from '../../jobs/page/questions.ts';
import { checkColor } from '../../math/css-color.ts';
import type { Problem } from '../../math/error.ts';
import type { Vec2 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { lineFrame } from '../../render/vector/line-frame.ts';
import type { Frame, Size } from '../../scene/frame.ts';
import { Emitter } from '../emitter.ts';
import { webglScreen } from '../webgl/webgl-screen.ts';
import { inLook, throughOrbits, type Viewpoint } from './develop.ts';
import { type Highlight, highlighted } from './highlight.ts';
import { rasterScreen, type Screen } from './screen.ts';
import { workerScreen } from './worker-screen.ts';

export type { ViewportLook } from './develop.ts';

/** All that decides the picture, beside the Frame. */
export interface ViewportState extends Viewpoint {
  readonly highlight: Highlight | undefined;
  /** Changes the Frame after it has been orbited, as by adding handles or others' pointers. */
  readonly decorate: ((frame: Frame) => Frame) | undefined;
  /** Draws in place of WebGL, as `Session.picture` does for a film with shaders. It shows no highlight or decoration. */
  readonly paint?: (time: number, size: Size, viewpoint: Viewpoint) => Promise<Uint8Array>;
}

export interface ViewportEvents {
  /** A picture has been drawn, of this Frame. */
  readonly drawn: Frame;
  readonly problem: Problem;
}

const MOST_PIXELS = 2560 * 1600;

/** Shows Frames, as large as fits in its element: with WebGL where there is any, or else with the rasteriser. */
export class Viewport extends Emitter<ViewportEvents> {
  /** Give it a size. The canvas is centred in it. */
  readonly element = document.createElement('div');
  #state: ViewportState = { look: {}, orbits: new Map(), up: vec.Y, highlight: undefined, decorate: undefined };
  readonly #observer = new ResizeObserver(() => this.redraw());
  #mayUseWebgl: boolean;
  #frame?: Frame;
  #screen?: Screen;
  #isStarting = false;
  #isAsleep = false;
  #request = 0;
  #drawn = 0;

  constructor({ webgl = true }: { readonly webgl?: boolean } = {}) {
    super();
    this.#mayUseWebgl = webgl;
    this.element.style.cssText = 'position:relative;overflow:hidden;user-select:none;-webkit-user-select:none';
    this.#observer.observe(this.element);
  }

  get state(): ViewportState {
    return this.#state;
  }

  /** What draws, once something has been drawn. */
  get renderer(): Screen['kind'] | undefined {
    return this.#screen?.kind;
  }

  /** The Frame as it was given. */
  get frame(): Frame | undefined {
    return this.#frame;
  }

  /** The Frame through the viewer's cameras, for one eye: what picks are made in. */
  get shown(): Frame | undefined {
    return this.#frame && throughOrbits(this.#frame, this.#state);
  }

  /** Draws a Frame when the browser next paints. */
  show(frame: Frame): void {
    this.#frame = frame;
    this.redraw();
  }

  set(changes: Partial<ViewportState>): void {
    if ('paint' in changes && changes.paint !== this.#state.paint) this.#release();
    this.#state = { ...this.#state, ...changes };
    this.redraw();
  }

  redraw(): void {
    this.#request ||= requestAnimationFrame(() => this.drawNow());
  }

  /** The pixel of `shown` that a pointer is over. In a pair of stereo pictures, it may be over either. */
  locate({ clientX, clientY }: { readonly clientX: number; readonly clientY: number }): Vec2 {
    const { left, top, width, height } = (this.#screen?.canvas ?? this.element).getBoundingClientRect();
    const [across, down] = this.#frame?.size ?? [width, height];
    const within = (share: number, isPair: boolean): number => (isPair ? 2 * share - (share < 0.5 ? 0 : 1) : share);
    const { stereo } = this.#state.look;
    return [
      across * within((clientX - left) / width, stereo === 'side-by-side'),
      down * within((clientY - top) / height, stereo === 'over-under'),
    ];
  }

  /** Draws without waiting, so that the canvas can be read before the browser paints. */
  drawNow(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { shown } = this;
    if (!shown || this.#isAsleep || this.element.clientWidth === 0 || this.element.clientHeight === 0) return;
    const screen = this.#screen ?? this.#start();
    if (!screen) return;
    try {
      const frame = this.#developed(shown);
      const { style = 'shaded' } = this.#state.look;
      screen.draw(frame, this.#fit(screen, frame.size), style === 'lines' ? 'shaded' : style);
      this.emit('drawn', frame);
    } catch (thrown) {
      this.emit('problem', { ...problemOf(thrown), location: undefined });
    }
  }

  /** While it is asleep it has no canvas, since a page can have only a few WebGL contexts. */
  set asleep(isAsleep: boolean) {
    this.#isAsleep = isAsleep;
    if (isAsleep) this.#release();
    else this.redraw();
  }

  #release(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#screen?.canvas.remove();
    this.#screen?.close();
    this.#screen = undefined;
  }

  close(): void {
    this.#frame = undefined;
    this.#observer.disconnect();
    this.#release();
  }

  #developed(shown: Frame): Frame {
    const { look, highlight, decorate } = this.#state;
    let frame = highlight ? highlighted(shown, highlight) : shown;
    frame = decorate?.(frame) ?? frame;
    frame = inLook(frame, look, this.#drawn++);
    if (look.style !== 'lines') return frame;
    return lineFrame(frame, { hidden: look.hidden, paper: look.paper ? checkColor('paper', look.paper) : undefined });
  }

  /** Sizes the canvas on the page, and says how many pixels it is to have. */
  #fit({ canvas, density }: Screen, [width, height]: Size): Size {
    const scale = Math.min(this.element.clientWidth / width, this.element.clientHeight / height);
    const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
    canvas.style.cssText = `position:absolute;inset:0;margin:auto;width:${across}px;height:${down}px`;
    const fine = Math.min(density, Math.sqrt(MOST_PIXELS / (across * down)));
    return [Math.max(1, Math.round(across * fine)), Math.max(1, Math.round(down * fine))];
  }

  #start(): Screen | undefined {
    const mount = (screen: Screen): Screen => {
      this.#screen = screen;
      this.element.prepend(screen.canvas);
      this.element.dataset.renderer = screen.kind;
      return screen;
    };
    const fallBack = (): void => {
      this.#mayUseWebgl = false;
      this.#release();
      this.redraw();
    };
    const { paint } = this.#state;
    if (paint) {
      const viewpoint = ({ look, orbits, up }: Viewpoint): Viewpoint => ({ look, orbits, up });
      return mount(workerScreen((time, size) => paint(time, size, viewpoint(this.#state))));
    }
    const webgl = this.#mayUseWebgl ? webglScreen(fallBack) : undefined;
    if (webgl) return mount(webgl);
    this.#mayUseWebgl = false;
    if (this.#isStarting) return undefined;
    this.#isStarting = true;
    rasterScreen().then(
      (screen) => {
        this.#isStarting = false;
        if (!this.#screen && !this.#isAsleep) mount(screen);
        this.redraw();
      },
      () => this.emit('problem', { message: 'This browser has neither WebGL 2 nor WebAssembly SIMD to draw with.' }),
    );
    return undefined;
  }
}

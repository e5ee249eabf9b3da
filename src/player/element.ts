import type { Problem } from '../math/error.ts';
import type { Sample } from '../scene/take.ts';
import { errorOf, Stopped } from './session/channel.ts';
import { reelAt, reelWithin } from './session/reel-session.ts';
import { make } from './ui/dom.ts';
import { Notice } from './ui/notice.ts';
import { STYLE } from './ui/style.ts';
import { type House, Theatre } from './ui/theatre.ts';

/** A server that renders pages may import this module, and has no DOM. */
const Element: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/**
 * `<kinora-player src="orbit.html">` plays an exported page within another. Its attributes are `src`, `autoplay`,
 * `loop`, `muted` and `renderer="raster"`; its events are `load`, `play`, `pause`, `timeupdate` and `error`.
 */
export class KinoraPlayer extends Element {
  /** @internal */
  static readonly observedAttributes = ['src', 'loop', 'muted'];
  readonly #house: House;
  readonly #spinner = make('div', { class: 'spinner' });
  readonly #observer = new IntersectionObserver((entries) => this.#see(entries.at(-1)?.isIntersecting ?? false));
  #theatre?: Theatre;
  #loading?: Promise<Theatre>;
  #isSeen = false;
  /** It is not playing only because it cannot be seen. */
  #playsWhenSeen = false;

  constructor() {
    super();
    const notice = new Notice();
    const stage = make('div', { class: 'stage', part: 'picture' }, this.#spinner, notice.element);
    const root = make('div', { class: 'player' }, stage);
    this.#house = { host: this, root, stage, notice, report: (problem) => this.#report(problem) };
    this.attachShadow({ mode: 'open' }).append(make('style', {}, STYLE), root);
  }

  /** Resolves when the film is open. One that is off screen is not opened until this is read. */
  get ready(): Promise<void> {
    return this.#load().then(() => undefined);
  }

  /** In seconds. */
  get currentTime(): number {
    return this.#theatre?.playback.time ?? 0;
  }

  set currentTime(time: number) {
    this.#whenOpen(({ playback }) => playback.seek(time));
  }

  /** In seconds, or NaN until the film is open. */
  get duration(): number {
    return this.#theatre?.session.info?.duration ?? Number.NaN;
  }

  get paused(): boolean {
    return !this.#theatre?.playback.playing;
  }

  /** What draws the picture, while it is on screen. */
  get renderer(): 'webgl' | 'raster' | undefined {
    return this.#theatre?.viewport.renderer;
  }

  /** Off screen, it waits until it is seen. */
  play(): void {
    this.#whenOpen(({ playback }) => {
      if (this.#isSeen) playback.play();
      else this.#playsWhenSeen = true;
    });
  }

  pause(): void {
    this.#whenOpen(({ playback }) => {
      this.#playsWhenSeen = false;
      playback.pause();
    });
  }

  /** Gives an input to a control, as if the viewer had: a number for a slider, `true` for a button, text for a field. */
  send(control: string, value: unknown): void {
    this.#whenOpen(({ playback }) => playback.send(control, value));
  }

  /** Where everything is, as `kinora sample` prints it: by default, now. */
  async sample(time?: number): Promise<Sample> {
    const { session, playback } = this.#theatre ?? (await this.#load());
    return session.sample(time ?? playback.time);
  }

  /** The take so far, as the text of a file for `--input`. */
  async recording(): Promise<string> {
    return (await this.#load()).recording();
  }

  /** @internal */
  connectedCallback(): void {
    this.#observer.observe(this);
  }

  /** @internal One that is only moved is back in the page by the time that this looks. */
  disconnectedCallback(): void {
    this.#observer.disconnect();
    queueMicrotask(() => this.isConnected || this.#unload());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (name !== 'src') this.#followAttributes();
    else if (before !== now && this.#loading) {
      this.#unload();
      this.#see(this.#isSeen);
    }
  }

  #whenOpen(act: (theatre: Theatre) => void): void {
    // A film that fails to open has said so already.
    if (this.#theatre) act(this.#theatre);
    else this.#load().then(act, () => undefined);
  }

  #see(isSeen: boolean): void {
    this.#isSeen = isSeen;
    if (isSeen) this.#load().catch(() => undefined);
    if (!this.#theatre) return;
    const { playback, viewport } = this.#theatre;
    viewport.asleep = !isSeen;
    const plays = this.#playsWhenSeen || playback.playing;
    this.#playsWhenSeen = plays && !isSeen;
    if (plays && isSeen) playback.play();
    else playback.pause();
  }

  #load(): Promise<Theatre> {
    if (this.#loading) return this.#loading;
    const loading = this.#open(() => this.#loading === loading);
    this.#loading = loading;
    loading.catch((problem) => problem instanceof Stopped || this.#report(problem));
    return loading;
  }

  async #open(isWanted: () => boolean): Promise<Theatre> {
    const src = this.getAttribute('src');
    this.#spinner.hidden = false;
    this.#house.notice.hide();
    let theatre: Theatre | undefined;
    try {
      theatre = new Theatre(await (src ? reelAt(src) : reelWithin(this, 'This player')), this.#house);
      await theatre.open();
      if (!isWanted()) throw errorOf({ message: 'The film was replaced before it opened.' }, Stopped);
    } catch (thrown) {
      theatre?.close();
      throw thrown;
    } finally {
      this.#spinner.hidden = true;
    }
    this.#present(theatre);
    return theatre;
  }

  #present(theatre: Theatre): void {
    const { playback, viewport, session } = theatre;
    this.#theatre = theatre;
    let wasPlaying = false;
    playback.on('state', () => {
      if (playback.playing === wasPlaying) return;
      wasPlaying = playback.playing;
      this.dispatchEvent(new Event(wasPlaying ? 'play' : 'pause'));
    });
    playback.on('moment', () => this.dispatchEvent(new Event('timeupdate')));
    this.#followAttributes();
    // Browsers allow no sound before a click, and a film should not start without its own.
    const mayStart =
      (playback.muted || !session.info?.hasSound) && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.#playsWhenSeen = this.hasAttribute('autoplay') && mayStart && playback.end > 0;
    if (this.hasAttribute('autofocus')) viewport.element.focus({ preventScroll: true });
    this.#see(this.#isSeen);
    this.dispatchEvent(new Event('load'));
  }

  #followAttributes(): void {
    const playback = this.#theatre?.playback;
    if (playback) Object.assign(playback, { loops: this.hasAttribute('loop'), muted: this.hasAttribute('muted') });
  }

  #unload(): void {
    this.#theatre?.close();
    this.#theatre = this.#loading = undefined;
  }

  #report(problem: Problem): void {
    this.#house.notice.show(problem);
    this.dispatchEvent(new ErrorEvent('error', { message: problem.message, error: problem }));
  }
}

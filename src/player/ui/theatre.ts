// One film on show: its session, its picture and its controls, wired together.
import type { Reel } from '../../jobs/page/reel.ts';
import { linearToSrgb } from '../../math/color.ts';
import type { Problem } from '../../math/error.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame } from '../../scene/frame.ts';
import { writeRecording } from '../../scene/input/recording.ts';
import { Stopped } from '../session/channel.ts';
import type { Moment } from '../session/messages.ts';
import { Playback } from '../session/playback.ts';
import { sessionOfReel } from '../session/reel-session.ts';
import type { Session } from '../session/session.ts';
import { Tape } from '../session/tape.ts';
import { connectInput } from '../viewport/film-input.ts';
import { connectOrbit } from '../viewport/gestures.ts';
import { Viewport } from '../viewport/viewport.ts';
import { controlPanel } from './control-panel.ts';
import { iconButton, make } from './dom.ts';
import { answerKey } from './keys.ts';
import type { Notice } from './notice.ts';
import { readouts } from './readouts.ts';
import { transport } from './transport.ts';

/** The parts of a player that are there before its film, and after it. */
export interface House {
  readonly host: HTMLElement;
  readonly root: HTMLElement;
  readonly stage: HTMLElement;
  readonly notice: Notice;
  readonly report: (problem: Problem) => void;
}

const SLOW: Problem = { message: 'The film is still working.' };

export class Theatre {
  readonly session: Session;
  readonly playback: Playback;
  readonly viewport: Viewport;
  readonly #house: House;
  readonly #reel: Reel;
  readonly #elements: HTMLElement[] = [];
  #tape?: Tape;
  #told = new Set<string>();

  constructor(reel: Reel, house: House) {
    this.#house = house;
    this.#reel = reel;
    this.session = sessionOfReel(reel);
    this.playback = new Playback(this.session);
    this.viewport = new Viewport({ webgl: house.host.getAttribute('renderer') !== 'raster' });
    const { session, playback, viewport } = this;
    playback.on('moment', (moment) => this.#show(moment));
    viewport.on('drawn', (frame) => this.#blendInWith(frame));
    playback.on('problem', house.report);
    viewport.on('problem', house.report);
    session.on('info', ({ errors }) => this.#tellOf(errors));
    session.on('busy', (isBusy) => {
      if (isBusy && session.info) house.notice.show(SLOW, { label: 'Stop', run: () => session.stop() });
      else house.notice.hide(SLOW);
    });
    session.on('problem', (problem) => house.notice.show(problem, { label: 'Start again', run: () => this.#reopen() }));
  }

  /** Opens the film, and resolves once its first moment is on show. */
  async open(): Promise<void> {
    const { session, playback, viewport } = this;
    const { host, root, stage } = this.#house;
    const { file, settings, look, inputs } = this.#reel;
    await session.give(inputs);
    const { up, runsOn } = await session.open(file, settings);
    const tape = new Tape(playback);
    this.#tape = tape;
    viewport.set({ look, up });
    Object.assign(viewport.element, { className: 'viewport', tabIndex: 0, role: 'img', ariaLabel: host.title || file });
    connectInput(viewport, playback, { keysFrom: root });
    connectOrbit(viewport, () => viewport.element.matches(':focus'));
    root.classList.toggle('live', runsOn);
    const panel = make('div', { class: 'panel' }, controlPanel(playback), readouts(playback));
    const bar = transport({ playback, viewport, tape, host, save: () => this.#save() });
    const start = iconButton('play', 'Start the film', () => playback.play());
    start.classList.add('start');
    start.hidden = playback.end === 0;
    playback.on('state', () => start.remove());
    viewport.element.addEventListener('pointerdown', () => start.remove());
    panel.addEventListener('input', () => start.remove());
    this.#elements.push(viewport.element, start, panel, bar);
    stage.prepend(viewport.element, start);
    root.append(panel, bar);
    root.onkeydown = (event) => answerKey(event, { playback, viewport, host });
    this.#show(await session.moment(playback.time));
    viewport.drawNow();
  }

  close(): void {
    for (const element of this.#elements) element.remove();
    this.playback.close();
    this.session.close();
    this.viewport.close();
  }

  /** The take so far, as the text of a file for `--input`. */
  recording(): string {
    const { file, settings } = this.#reel;
    const duration = this.#tape?.length || undefined;
    return writeRecording({ film: file, duration, params: settings.params, inputs: this.session.inputs });
  }

  #show({ frame, hasShaders }: Moment): void {
    const { session, viewport } = this;
    if (hasShaders && !('paint' in viewport.state) && viewport.state.look.style !== 'lines') {
      const report = (thrown: Problem): never => {
        // The stand-ins are better than no picture.
        viewport.set({ paint: undefined });
        if (!(thrown instanceof Stopped)) this.#house.report(thrown);
        throw thrown;
      };
      viewport.set({ paint: (...request) => session.picture(...request).catch(report) });
    }
    viewport.show(frame);
  }

  #save(): void {
    const href = URL.createObjectURL(new Blob([this.recording()], { type: 'application/json' }));
    make('a', { href, download: 'take.json' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Without the viewer's inputs, since one of them may have been what it never came back from. */
  #reopen(): void {
    const { session, playback } = this;
    void session.drop(session.inputs);
    playback.seek(0);
    session.open(this.#reel.file, this.#reel.settings).catch(this.#house.report);
  }

  #tellOf(errors: readonly Problem[]): void {
    const fresh = errors.findLast((error) => !this.#told.has(JSON.stringify(error)));
    this.#told = new Set(errors.map((error) => JSON.stringify(error)));
    if (fresh) this.#house.report(fresh);
  }

  #blendInWith({ background: { color, opacity }, size }: Frame): void {
    const { style, classList } = this.#house.root;
    const channels = color.map((value) => Math.round(255 * linearToSrgb(value))).join(' ');
    style.setProperty('--paper', `rgb(${channels} / ${opacity < 1 ? 0 : 1})`);
    style.setProperty('--solid', `rgb(${channels})`);
    style.setProperty('--shape', size.join(' / '));
    classList.toggle('light', vec.dot(color, [0.2126, 0.7152, 0.0722]) > 0.2);
  }
}

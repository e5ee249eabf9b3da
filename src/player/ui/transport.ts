// The bar below the picture: play, scrub, record, and the rest.
import type { Playback } from '../session/playback.ts';
import type { Tape } from '../session/tape.ts';
import type { Viewport } from '../viewport/viewport.ts';
import { dress, iconButton, make, say, slide } from './dom.ts';

export interface TransportParts {
  readonly playback: Playback;
  readonly viewport: Viewport;
  readonly tape: Tape;
  /** What fills the screen. */
  readonly host: HTMLElement;
  readonly save: () => void;
}

function clockText(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** Scrubbing holds the film still, and it plays on afterwards if it was playing. */
function scrubberOf(playback: Playback): HTMLInputElement {
  const range = make('input', { type: 'range', min: 0, max: 1, step: 'any', 'aria-label': 'Time' });
  let wasPlaying = false;
  range.onpointerdown = () => {
    wasPlaying = playback.playing;
    playback.pause();
  };
  range.oninput = () => playback.seek(range.valueAsNumber);
  range.onpointerup = range.onpointercancel = () => {
    if (wasPlaying && playback.time < playback.end) playback.play();
    wasPlaying = false;
  };
  return range;
}

/** Fills the screen with an element, or gives it back. */
export function toggleFullScreen(host: HTMLElement): void {
  const enter = async (): Promise<void> => {
    await host.requestFullscreen();
    const { width = 0, height = 0 } = host.shadowRoot?.querySelector('canvas') ?? {};
    if (width > height) await (screen.orientation as unknown as { lock(way: string): Promise<void> }).lock('landscape');
  };
  // Only phones turn, and not all of those fill their screens.
  (document.fullscreenElement ? document.exitFullscreen() : enter()).catch(() => undefined);
}

/** An element that follows a playback, and shows only what its film has a use for. */
export function transport({ playback, viewport, tape, host, save }: TransportParts): HTMLElement {
  const { session } = playback;
  const play = iconButton('play', 'Play', () => playback.toggle());
  const scrubber = scrubberOf(playback);
  const marks = make('div', { class: 'marks' });
  const track = make('div', { class: 'track' }, scrubber, marks);
  const [now, whole] = [make('span'), make('span', { class: 'whole' })];
  const clock = make('span', { class: 'clock' }, now, whole);
  const camera = iconButton('camera', "Back to the film's camera", () => viewport.set({ orbits: new Map() }));
  const restart = iconButton('restart', 'Start afresh', () => tape.erase());
  const record = iconButton('record', 'Record a take', () => (tape.isRecording ? tape.stop() : tape.record()));
  const download = iconButton('save', 'Save take', save);
  const sound = iconButton('sound', 'Mute', () => {
    playback.muted = !playback.muted;
  });
  const enlarge = iconButton('enlarge', 'Full screen', () => toggleFullScreen(host));
  enlarge.hidden = !document.fullscreenEnabled;
  const tools = make('div', { class: 'tools' }, camera, restart, record, download, sound, enlarge);
  const bar = make('div', { class: 'bar', part: 'bar' }, play, clock, track, tools);

  const update = (): void => {
    const { hasSound, controls = [], runsOn, pauses = [] } = session.info ?? {};
    const { length } = tape;
    dress(
      play,
      playback.playing ? 'pause' : 'play',
      playback.playing ? 'Pause' : playback.waiting ? 'Continue' : 'Play',
    );
    dress(record, tape.isRecording ? 'stop' : 'record', tape.isRecording ? 'Stop recording' : 'Record a take');
    dress(sound, playback.muted ? 'muted' : 'sound', playback.muted ? 'Unmute' : 'Mute');
    play.classList.toggle('beckons', playback.waiting);
    bar.classList.toggle('recording', tape.isRecording);
    bar.classList.toggle('still', playback.end === 0);
    restart.hidden = download.hidden = record.hidden = !runsOn && controls.length === 0;
    download.disabled = session.inputCount === 0;
    camera.hidden = viewport.state.orbits.size === 0;
    sound.hidden = !hasSound;
    scrubber.max = String(length);
    slide(scrubber, playback.time);
    scrubber.setAttribute('aria-valuetext', clockText(playback.time));
    say(now, clockText(playback.time));
    say(whole, ` / ${clockText(length)}`);
    if (marks.children.length !== pauses.length) marks.replaceChildren(...pauses.map(() => make('i')));
    for (const [i, time] of pauses.entries())
      (marks.children[i] as HTMLElement).style.left = `${(100 * time) / length}%`;
  };
  playback.on('state', update);
  viewport.on('drawn', update);
  bar.addEventListener('click', update);
  update();
  return bar;
}

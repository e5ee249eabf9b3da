import { orbitByKey } from '../viewport/gestures.ts';
import { type TransportParts, toggleFullScreen } from './transport.ts';

/** Works the player by keyboard, with the keys that the film has not taken. A presenter's remote sends PageDown and PageUp. */
export function answerKey(
  event: KeyboardEvent,
  { playback, viewport, host }: Pick<TransportParts, 'playback' | 'viewport' | 'host'>,
): void {
  const target = event.target as HTMLElement;
  const isOwnKey =
    target.matches('.controls input') || (target.matches('button') && [' ', 'Enter'].includes(event.key));
  if (isOwnKey || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const pauses = playback.session.info?.pauses ?? [];
  const jump = (time: number): void => {
    playback.pause();
    playback.seek(time);
  };
  const next = (): void => {
    const pause = pauses.find((time) => time > playback.time);
    if (playback.playing && pause !== undefined) jump(pause);
    else playback.play();
  };
  const back = (): void => jump(pauses.findLast((time) => time < playback.time) ?? 0);
  const actions: Record<string, () => void> = {
    ' ': () => playback.toggle(),
    ArrowRight: pauses.length > 0 ? next : () => playback.step(1),
    ArrowLeft: pauses.length > 0 ? back : () => playback.step(-1),
    '.': () => playback.step(1),
    ',': () => playback.step(-1),
    PageDown: next,
    PageUp: back,
    Home: () => jump(0),
    End: () => jump(playback.session.info?.duration ?? 0),
    f: () => toggleFullScreen(host),
  };
  if (!orbitByKey(viewport, event)) {
    if (!Object.hasOwn(actions, event.key)) return;
    actions[event.key]();
  }
  event.preventDefault();
}

// What pointers and keys do on the timeline.
import { signal } from '@preact/signals';
import { clamp } from '../../math/scalar.ts';
import { drag, roundStep, snapped } from '../parts/drag.ts';
import { duration, fps, playback, survey, time } from '../state/film.ts';
import { canMove, choose, chosen, refuse, remove, retime, showSource } from './cues.ts';
import { cueAt, type Grab, inView, RULER, type Scale, zoom } from './layout.ts';
import type { Scene } from './paint.ts';
import { loop, setLoop } from './transport.tsx';

export const dragged = signal<Scene['dragged']>(undefined);

/** Pixels within which an edge is grabbed, or drawn to the playhead. */
const NEAR = 6;
const SHORTEST_VIEW = 0.1;

/** Shows more or less of the film, with one time kept in its place. */
export function zoomAbout(t: number, factor: number, shift = 0): void {
  const [from, to] = inView.value;
  const span = clamp((to - from) * factor, SHORTEST_VIEW, 4 * Math.max(duration.value, 1));
  const start = Math.max(0, t - ((t - from) * span) / (to - from) + shift);
  zoom.value = [start, start + span];
}

export class TimelineGestures {
  readonly #scale: Scale;
  readonly #canvas: () => HTMLElement;
  readonly #scroll: number;

  constructor(scale: Scale, scroll: number, canvas: () => HTMLElement) {
    this.#scale = scale;
    this.#scroll = scroll;
    this.#canvas = canvas;
  }

  point(event: PointerEvent): void {
    const grab = this.#grab(event);
    const isEdge = this.#loopEdge(event) >= 0 || (grab && grab.part !== 'middle' && canMove(grab.cue));
    Object.assign(this.#canvas().style, {
      cursor: isEdge ? 'ew-resize' : grab ? (canMove(grab.cue) ? 'grab' : 'pointer') : '',
    });
    this.#canvas().title = grab ? `${grab.track.name}: ${grab.cue.label}` : '';
  }

  press(press: PointerEvent): void {
    const [grab, edge] = [this.#grab(press), this.#loopEdge(press)];
    if (press.button !== 0) return;
    choose(grab?.track, grab?.cue);
    if (grab) this.#dragCue(press, grab);
    else if (edge >= 0 || press.shiftKey) {
      const anchor = edge >= 0 ? (loop.value?.[1 - edge] as number) : this.#frameAt(press);
      drag(press, { move: (at) => setLoop(anchor, this.#frameAt(at)) });
    } else {
      playback.pause();
      playback.seek(this.#frameAt(press));
      drag(press, { move: (at) => playback.seek(this.#frameAt(at)) });
    }
  }

  open(event: MouseEvent): void {
    const grab = this.#grab(event);
    if (grab) void showSource(grab.cue, true);
  }

  wheel(event: WheelEvent): void {
    const across = event.shiftKey ? event.deltaY + event.deltaX : event.deltaX;
    if (event.ctrlKey || event.metaKey)
      zoomAbout(this.#scale.t(this.#pixelOf(event)[0]), Math.exp(clamp(event.deltaY, -40, 40) / 150));
    else if (event.shiftKey || Math.abs(across) > Math.abs(event.deltaY))
      zoomAbout(0, 1, across / this.#scale.perSecond);
    else return;
    event.preventDefault();
  }

  /** Up and down go through the cues. Left and right then move the chosen one, or with Shift its end. */
  key(event: KeyboardEvent): void {
    const [next, nudge] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], { ArrowRight: 0.1, ArrowLeft: -0.1 }[event.key]];
    const { track, cue } = chosen.value ?? {};
    if (next) {
      const all = survey.value.tracks.flatMap((each) => each.cues.map((one) => [each, one] as const));
      choose(...(all[all.findIndex(([, one]) => one === cue) + next] ?? []));
    } else if (!track || !cue) return;
    else if (nudge && event.shiftKey) retime(track, cue, cue.start, cue.lasts + (cue.stretches ? nudge : 0));
    else if (nudge) retime(track, cue, cue.start + nudge, cue.lasts);
    else if (event.key === 'Delete' || event.key === 'Backspace') remove(cue);
    else if (event.key === 'Enter') void showSource(cue, true);
    else if (event.key === 'Escape') choose();
    else return;
    event.preventDefault();
  }

  #pixelOf({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = this.#canvas().getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** The time of the nearest frame, or of a round time that is nearly as near. */
  #frameAt(event: MouseEvent): number {
    const t = this.#scale.t(this.#pixelOf(event)[0]);
    const round = snapped(t, roundStep(30 / this.#scale.perSecond));
    const chosenTime = Math.abs(round - t) * this.#scale.perSecond < NEAR / 2 ? round : t;
    return clamp(Math.round(chosenTime * fps.value) / fps.value, 0, Math.max(duration.value, inView.value[1]));
  }

  #grab(event: MouseEvent): Grab | undefined {
    const [x, y] = this.#pixelOf(event);
    return y > RULER ? cueAt(this.#scale, x, y - RULER + this.#scroll) : undefined;
  }

  #loopEdge(event: MouseEvent): number {
    const [x, y] = this.#pixelOf(event);
    return y < RULER * 0.6 ? (loop.value?.findIndex((t) => Math.abs(this.#scale.x(t) - x) < NEAR) ?? -1) : -1;
  }

  #dragCue(press: PointerEvent, { track, cue, part: held }: Grab): void {
    const { perSecond } = this.#scale;
    const part = cue.lasts === 0 && cue.stretches && press.shiftKey ? 'end' : held;
    const end = cue.start + cue.lasts;
    const move = ({ clientX }: PointerEvent, isFinal: boolean): void => {
      const loose = (part === 'end' ? end : cue.start) + (clientX - press.clientX) / perSecond;
      const t = Math.max(
        0,
        Math.abs(loose - time.value) * perSecond < NEAR ? time.value : snapped(loose, roundStep(NEAR / perSecond)),
      );
      const start = { start: Math.min(t, end), middle: t, end: cue.start }[part];
      const lasts = { start: end - start, middle: cue.lasts, end: Math.max(0, t - start) }[part];
      dragged.value = isFinal ? undefined : { cue, start, lasts };
      if (isFinal) retime(track, cue, start, lasts);
    };
    const cancel = (): void => {
      dragged.value = undefined;
    };
    drag(press, { move: canMove(cue) ? move : () => refuse(cue), click: () => showSource(cue, false), cancel });
  }
}

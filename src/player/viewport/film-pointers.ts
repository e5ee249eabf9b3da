import { clamp } from '../../math/scalar.ts';
import { type Hit, POINTER, type PointerValue } from '../../scene/input/input.ts';
import { nodeOfItem, type Pointing, pointerAt } from '../../scene/input/pick.ts';
import type { Playback } from '../session/playback.ts';
import type { Viewport } from './viewport.ts';

/** A pointer that is down. */
interface Press {
  readonly finger: string;
  readonly view: string | undefined;
  /** The time of its last input, and a move that waits for a later one. */
  sentAt: number;
  waiting?: PointerValue;
}

/** In the page's pixels: how far beside a line or a dot still counts as on it. */
const SLACK = { touch: 14, mouse: 5 };
const CURSORS = { drag: 'move', pick: 'pointer', anywhere: 'crosshair' };

/** Six digits tell a pixel from the next, in a third of the bytes. `size` is that of what the camera sees. */
export function shortened({ screen, ray, ...rest }: PointerValue, size: number, hasScreen: boolean): PointerValue {
  const round = (value: number, unit = 1): number =>
    Number(value.toPrecision(clamp(6 + Math.ceil(Math.log10(Math.abs(value) / unit)), 6, 17)));
  return {
    ...rest,
    ...(ray && { ray: ray.map((value, i) => round(value, i < 3 ? size : 1)) as unknown as typeof ray }),
    ...(screen && hasScreen && { screen: [round(screen[0]), round(screen[1])] }),
  };
}

/** Gives a film the pointers that it listens to. */
export function connectPointers(viewport: Viewport, playback: Playback, isOn: () => boolean): void {
  const { element } = viewport;
  const presses = new Map<number, Press>();
  /** What the film last heard that the mouse was over, and what is lit here in its place. */
  let [told, lit] = ['', ''];
  const listen = (type: string, listener: (event: PointerEvent) => void): void =>
    element.addEventListener(type, listener as EventListener, { capture: true });

  const sense = (event: PointerEvent, pointing: Pointing = {}): ReturnType<typeof pointerAt> | undefined => {
    const { shown } = viewport;
    const { hits, presses: anywhere, moves } = playback.session.info?.wants ?? {};
    if (!shown || !(hits || anywhere || moves)) return undefined;
    const scale = shown.size[1] / (element.querySelector('canvas') ?? element).clientHeight;
    const slack = scale * (event.pointerType === 'touch' ? SLACK.touch : SLACK.mouse);
    const sensed = pointerAt(shown, viewport.locate(event), { ...pointing, slack });
    const size = shown.views.find(({ id }) => id === sensed.view)?.camera.screen.size ?? 1;
    return { ...sensed, value: shortened(sensed.value, size, moves === true) };
  };

  const light = (hit: Hit | undefined): void => {
    const key = hit ? `${hit.node} ${hit.instance}` : '';
    if (key !== lit)
      viewport.set({ highlight: hit && ((item) => nodeOfItem(item) === hit.node && (hit.instance ?? true)) });
    lit = key;
  };

  const hover = (event: PointerEvent): void => {
    const sensed = isOn() ? sense(event) : undefined;
    if (!sensed) return;
    const { wants } = playback.session.info ?? {};
    const { value, item } = sensed;
    const touch = item?.touch === 'none' ? undefined : item?.touch;
    element.style.cursor = touch ? CURSORS[touch] : wants?.presses ? CURSORS.anywhere : '';
    const hit = touch && value.hit;
    // Merely pointing must not record over a take that is being watched.
    light(playback.replaying ? hit : undefined);
    const key = hit ? [hit.node, hit.instance, hit.segment, hit.character].join() : wants?.moves ? 'nothing' : '';
    if (playback.replaying || (key === told && !wants?.moves)) return;
    playback.send(POINTER, value);
    told = key;
  };

  listen('pointerdown', (event) => {
    const sensed =
      isOn() && !event.altKey
        ? sense(event, { phase: 'down', secondary: event.button === 2 || event.shiftKey })
        : undefined;
    if (!sensed) return;
    const { wants } = playback.session.info ?? {};
    const isTaken = wants?.presses || sensed.item?.touch === 'drag' || sensed.item?.touch === 'pick';
    if (!isTaken && (!wants?.moves || playback.replaying)) return;
    const used = [...presses.values()].map(({ finger }) => finger);
    const finger = ['', ...used.map((_, i) => `-${i + 2}`)].find((it) => !used.includes(it)) as string;
    presses.set(event.pointerId, { finger, view: sensed.view, sentAt: playback.time });
    element.setPointerCapture(event.pointerId);
    playback.send(POINTER, sensed.value, finger);
    light(undefined);
    told = 'pressed';
    if (!isTaken) return;
    event.preventDefault();
    playback.stir();
  });

  /** While the film plays, a pointer moves at most once for each picture. */
  const sendMoves = (): void => {
    for (const press of presses.values()) {
      if (!press.waiting || (playback.playing && press.sentAt === playback.time)) continue;
      playback.send(POINTER, press.waiting, press.finger);
      [press.waiting, press.sentAt] = [undefined, playback.time];
    }
  };

  listen('pointermove', (event) => {
    const press = presses.get(event.pointerId);
    const sensed = press && sense(event, { heldIn: press.view });
    if (press) press.waiting = sensed?.value;
    else if (event.buttons === 0) hover(event);
    sendMoves();
  });
  playback.on('state', sendMoves);

  const release = (event: PointerEvent): void => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    const sensed = event.type === 'pointerup' ? sense(event, { phase: 'up', heldIn: press.view }) : undefined;
    if (sensed) playback.send(POINTER, sensed.value, press.finger);
    if (!sensed || event.pointerType === 'touch') playback.send(POINTER, { phase: 'leave' }, press.finger);
    else hover(event);
  };
  listen('pointerup', release);
  listen('pointercancel', release);

  element.addEventListener('pointerleave', ({ pointerType }) => {
    if (told !== '' && pointerType !== 'touch' && !playback.replaying) playback.send(POINTER, { phase: 'leave' });
    told = '';
    light(undefined);
  });
}

/** Pixels that a pointer may stray and still click. */
const STILL = 3;

export interface DragListeners {
  /** `isFinal` comes once, as the pointer lets go. */
  readonly move: (event: PointerEvent, isFinal: boolean) => void;
  /** It let go where it was pressed. */
  readonly click?: (event: PointerEvent) => void;
  /** Escape was pressed, or the browser took the pointer away. */
  readonly cancel?: () => void;
}

/** Follows a pointer from its press until it lets go, wherever it goes. */
export function drag(press: PointerEvent, { move, click, cancel }: DragListeners): void {
  const ending = new AbortController();
  const options = { signal: ending.signal, capture: true };
  let hasMoved = false;
  const follow = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    const isFinal = event.type === 'pointerup';
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > STILL;
    if (isFinal) ending.abort();
    if (hasMoved) move(event, isFinal);
    else if (isFinal) click?.(event);
  };
  const giveUp = (event: Event): void => {
    if (event instanceof KeyboardEvent && event.key !== 'Escape') return;
    event.stopPropagation();
    ending.abort();
    cancel?.();
  };
  press.stopPropagation();
  addEventListener('pointermove', follow, options);
  addEventListener('pointerup', follow, options);
  addEventListener('pointercancel', giveUp, options);
  addEventListener('keydown', giveUp, options);
  addEventListener('selectstart', (event) => event.preventDefault(), options);
}

/** The round number, 1, 2 or 5 times a power of ten, that is next above a size. */
export function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

/** The nearest multiple of a step, without the dust of its arithmetic. */
export const snapped = (value: number, step: number): number =>
  Number((Math.round(value / step) * step).toPrecision(10)) + 0;

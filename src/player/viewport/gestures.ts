// Lets a viewer move the camera: by mouse, by touch and by keyboard.
import type { Vec2 } from '../../math/vec3.ts';
import type { View } from '../../scene/frame.ts';
import { NO_ORBIT, type Orbit, panned, turned, zoomed } from './orbit.ts';
import type { Viewport } from './viewport.ts';

/** A press that moves fewer pixels than this is a click. */
const SLOP = 3;
const KEY_TURNS: Readonly<Record<string, Vec2>> = {
  ArrowLeft: [-0.03, 0],
  ArrowRight: [0.03, 0],
  ArrowUp: [0, -0.03],
  ArrowDown: [0, 0.03],
};
const KEY_ZOOMS: Readonly<Record<string, number>> = { '+': 0.9, '=': 0.9, '-': 1 / 0.9 };

function viewAt(viewport: Viewport, event: MouseEvent): View | undefined {
  const { views = [], size = [1, 1] } = viewport.frame ?? {};
  const [x, y] = viewport.locate(event).map((pixels, axis) => pixels / size[axis]);
  const isUnder = ({ items, rect: [left, top, width, height] }: View): boolean =>
    items.length > 0 && x >= left && x <= left + width && y >= top && y <= top + height;
  return views.findLast(isUnder) ?? views[0];
}

function change(viewport: Viewport, view: View | undefined, how: (orbit: Orbit, view: View) => Orbit): void {
  const { orbits } = viewport.state;
  if (view) viewport.set({ orbits: new Map(orbits).set(view.id, how(orbits.get(view.id) ?? NO_ORBIT, view)) });
}

/** Shift with the arrows turns the first view, + and - zoom it, and 0 goes back to the film's. Says if it was such a key. */
export function orbitByKey(viewport: Viewport, { key, shiftKey }: KeyboardEvent): boolean {
  const [view, { up }] = [viewport.frame?.views[0], viewport.state];
  if (shiftKey && key in KEY_TURNS)
    change(viewport, view, (orbit, { camera }) => turned(orbit, KEY_TURNS[key], camera, up));
  else if (key in KEY_ZOOMS) change(viewport, view, (orbit) => zoomed(orbit, KEY_ZOOMS[key]));
  else if (key === '0') viewport.set({ orbits: new Map() });
  else return false;
  return true;
}

/**
 * A drag turns the view under it; with the other button, shift or two fingers it slides; the wheel and a pinch zoom.
 * A press whose default has been prevented is someone else's. `ownsWheel` says whether the page need not scroll.
 */
export function connectOrbit(viewport: Viewport, ownsWheel: () => boolean = () => true): void {
  const { element } = viewport;
  const fingers = new Map<number, Vec2>();
  let [view, hasMoved]: [View | undefined, boolean] = [undefined, false];
  element.addEventListener('pointerdown', (event) => {
    if (event.defaultPrevented) return;
    if (fingers.size === 0) [view, hasMoved] = [viewAt(viewport, event), false];
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener('pointermove', ({ pointerId, clientX, clientY, buttons, shiftKey }) => {
    const last = fingers.get(pointerId);
    if (!last || (!hasMoved && Math.hypot(clientX - last[0], clientY - last[1]) < SLOP)) return;
    hasMoved = true;
    fingers.set(pointerId, [clientX, clientY]);
    const height = (element.querySelector('canvas') ?? element).clientHeight * (view?.rect[3] ?? 1) * fingers.size;
    const drag: Vec2 = [(clientX - last[0]) / height, (clientY - last[1]) / height];
    const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    const spread = ([x, y]: Vec2): number => (other ? Math.max(1, Math.hypot(x - other[0], y - other[1])) : 1);
    const { up } = viewport.state;
    change(viewport, view, (orbit, { camera }) =>
      other || shiftKey || buttons > 1
        ? zoomed(panned(orbit, drag, camera, up), spread(last) / spread([clientX, clientY]))
        : turned(orbit, drag, camera, up),
    );
  });
  for (const end of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(end, ({ pointerId }) => fingers.delete(pointerId));
  }
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  const onWheel = (event: WheelEvent): void => {
    // A pinch on a trackpad comes as a wheel with the control key.
    if (!event.ctrlKey && !ownsWheel()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    change(viewport, viewAt(viewport, event), (orbit) =>
      zoomed(orbit, Math.exp(pixels * (event.ctrlKey ? 0.005 : 0.0012))),
    );
  };
  element.addEventListener('wheel', onWheel, { passive: false });
}

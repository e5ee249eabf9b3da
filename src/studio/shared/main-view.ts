import { seenThrough } from '../../player/viewport/orbit.ts';
import type { Camera, Frame, View } from '../../scene/frame.ts';

/** The view that has most in it, which is the one whose camera the user's replaces. */
export function mainViewOf({ views }: Frame): View {
  return views.reduce((best, view) => (view.items.length > best.items.length ? view : best));
}

/** A Frame with another main view. */
export function withMainView(frame: Frame, change: (view: View) => View): Frame {
  const main = mainViewOf(frame);
  return { ...frame, views: frame.views.map((view) => (view === main ? change(view) : view)) };
}

/** A Frame through the user's camera, if there is one. */
export function through(frame: Frame, camera: Camera | undefined): Frame {
  return camera ? withMainView(frame, (view) => seenThrough(view, camera)) : frame;
}

// From the Frame that a film gives to the one that is drawn.
import type { Vec3 } from '../../math/vec3.ts';
import { type Primary, separationOf } from '../../render/separation.ts';
import { type StereoMode, stereoFrame } from '../../render/stereo.ts';
import type { Frame, SurfaceStyle } from '../../scene/frame.ts';
import { type Orbit, orbited, seenThrough } from './orbit.ts';

/** How Frames are drawn, as the options of `render` say. */
export interface ViewportLook {
  readonly style?: SurfaceStyle | 'lines';
  readonly hidden?: 'removed' | 'dashed';
  readonly paper?: string;
  readonly separation?: Primary;
  readonly stereo?: StereoMode;
}

/** How one viewer sees a film, as plain data. */
export interface Viewpoint {
  readonly look: ViewportLook;
  /** How the viewer has moved each view's camera, by the view's id. */
  readonly orbits: ReadonlyMap<string, Orbit>;
  /** What orbits turn about. */
  readonly up: Vec3;
}

/** A Frame through the viewer's cameras. */
export function throughOrbits(frame: Frame, { orbits, up }: Viewpoint): Frame {
  if (orbits.size === 0) return frame;
  const views = frame.views.map((view) => {
    const orbit = orbits.get(view.id);
    return orbit ? seenThrough(view, orbited(view.camera, orbit, up)) : view;
  });
  return { ...frame, views };
}

/** A Frame in its separation and its stereo. `index` counts the pictures, for eyes that take turns. */
export function inLook(frame: Frame, { separation, stereo }: ViewportLook, index: number): Frame {
  const separated = separation ? separationOf(frame, separation) : frame;
  return stereo ? stereoFrame(separated, stereo, { index }) : separated;
}

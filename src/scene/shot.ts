import { byIdentity } from '../geometry/memo.ts';
import { KinoraError } from '../math/error.ts';
import * as mat from '../math/mat4.ts';
import { axisAngle } from '../math/quat.ts';
import { degrees, TAU } from '../math/scalar.ts';
import type { Site } from '../math/site.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { hasReached } from '../time/timeline.ts';
import { type Act, actAt, actOf } from './acts.ts';
import { type CameraOptions, type CameraValues, checkOrbit, readCameraOptions } from './camera.ts';
import { frameClearOf } from './clear-of-pins.ts';
import type { Camera } from './frame.ts';
import {
  AZIMUTH,
  directionFor,
  directionFrom,
  elevationFor,
  type Framing,
  frameAllRound,
  frameFrom,
} from './framing.ts';
import { pinnedBoxesOf, type Survey, surveyOf } from './measure.ts';
import { Overrides } from './overrides.ts';
import type { Run } from './run.ts';
import type { Settings } from './settings.ts';
import type { Space } from './space.ts';

export interface ShotPlace {
  readonly id: string;
  readonly run: Run;
  readonly space: Space;
  /** When the film cuts to it. */
  readonly since: number;
  readonly site: Site;
}

/** The azimuths from which an orbit is checked against what is pinned. */
const SIDES = Array.from({ length: 16 }, (_, i) => (TAU * i) / 16);

/** One camera of one view. Its times are those of the film that set it up. */
export class Shot {
  readonly place: ShotPlace;
  readonly settings: Settings<CameraValues>;
  readonly overrides: Overrides;
  readonly orbit: ReturnType<typeof checkOrbit> | undefined;
  /** When the film cuts to it, in order. A script's handler may do so again, or be the first to. */
  readonly cuts: number[];
  readonly #exact: CameraOptions['exact'];

  constructor(options: CameraOptions, place: ShotPlace) {
    this.place = place;
    this.cuts = [place.since];
    this.settings = readCameraOptions(options);
    this.overrides = new Overrides(place.run.timeline);
    this.orbit = options.orbit && checkOrbit(options.orbit);
    this.#exact = options.exact;
  }

  /** A setting as the film wrote it, or as it is worked out where the film left it open. */
  written(name: keyof CameraValues, t: number): unknown {
    const value = this.settings[name].signal?.at(t);
    if (name === 'focus') return this.depthOf((value ?? this.#value('lookAt', t)) as number | Vec3, t);
    if (value !== undefined) return value;
    if (name === 'at') return this.#automaticPosition(t);
    if (name === 'lookAt') return this.settings.at.signal ? vec.ZERO : this.#framing().target;
    return name === 'up' ? this.place.run.up : undefined;
  }

  #value<K extends keyof CameraValues>(name: K, t: number): CameraValues[K] {
    return this.overrides.at<CameraValues[K]>(name, t) ?? (this.written(name, t) as CameraValues[K]);
  }

  /** A focus as a distance ahead, so that a place and a distance can blend. */
  depthOf(focus: number | Vec3, t: number): number {
    if (typeof focus === 'number') return focus;
    const at = this.position(t);
    const ahead = vec.sub(this.#value('lookAt', t) as Vec3, at);
    return Math.max(vec.dot(vec.sub(focus, at), vec.normalize(ahead)), 1e-3 * vec.length(ahead));
  }

  position(t: number): Vec3 {
    return this.#exact ? mat.origin(this.#exact(t).matrix) : (this.#value('at', t) as Vec3);
  }

  cameraAt(t: number): Camera {
    if (this.#exact) return this.#exact(t);
    const [at, target] = [this.position(t), this.#value('lookAt', t) as Vec3];
    const distance = vec.distance(at, target);
    if (distance === 0) {
      throw new KinoraError(`At t = ${Number(t.toFixed(4))}, the camera stands at the point that it looks at.`, {
        remedy: 'Keep at and lookAt apart.',
        at: this.place.site,
      });
    }
    const [height, screen] = [this.#value('height', t), this.#value('screen', t)];
    const aperture = this.#value('aperture', t);
    const roll = mat.rotation(axisAngle(vec.Z, this.#value('roll', t)));
    return {
      matrix: mat.multiply(mat.lookAt(at, target, this.#value('up', t) as Vec3), roll),
      projection: height === undefined ? 'perspective' : 'orthographic',
      screen: screen ?? { distance, size: height ?? 2 * distance * Math.tan(degrees(this.#value('fov', t)) / 2) },
      shift: [0, 0],
      eyes: this.#value('eyes', t),
      lens: aperture > 0 ? { aperture, focus: this.#value('focus', t) as number } : undefined,
    };
  }

  #automaticPosition(t: number): Vec3 {
    const { target, distance, direction, elevation } = this.#framing();
    const { orbit } = this;
    if (!orbit) return vec.addScaled(target, direction, distance);
    const azimuth = AZIMUTH + (TAU * (t - this.place.since)) / orbit.period;
    const centre = this.settings.lookAt.signal?.at(t) ?? target;
    return vec.addScaled(centre, directionFrom(this.place.run.up, azimuth, elevation), orbit.distance ?? distance);
  }

  #framing(): Framing & { readonly direction: Vec3; readonly elevation: number } {
    const { id, run, space, since } = this.place;
    const act = actOf(space, run);
    const survey = surveyOf(act);
    const key = `${id} framing of ${survey.rooms.length}`;
    return run.timeline.score.fact(key, () => {
      const { screen, fov, lookAt } = this.settings;
      const window = screen.signal?.at(since);
      const slope = window ? window.size / 2 / window.distance : Math.tan(degrees(fov.signal?.at(since) ?? 0) / 2);
      const lens = { slope, size: space.sizeAt(survey.time), up: run.up };
      const [direction, elevation] = [
        directionFor(survey, run.up),
        this.orbit?.elevation ?? elevationFor(survey, run.up),
      ];
      const frame = (seen: Survey): Framing =>
        this.orbit ? frameAllRound(seen, lens, elevation) : frameFrom(seen, lens, direction, lookAt.signal?.at(since));
      const directions = this.orbit ? SIDES.map((azimuth) => directionFrom(run.up, azimuth, elevation)) : [direction];
      return { ...frameClearOf(() => pinnedBoxesOf(act), { survey, lens, directions, frame }), direction, elevation };
    });
  }
}

const automaticShotOf = byIdentity(
  ({ id, run, space }: Act) => new Shot({}, { id, run, space, since: 0, site: run.film.site }),
);

/** The shot that a view is in at a time of the take: that of the latest cut in any film that is playing. */
export function shotAt(space: Space, t: number): Shot {
  let [latest, latestCut]: [Shot | undefined, number] = [undefined, 0];
  for (const shot of space.shots) {
    const { run } = shot.place;
    const own = run.isPlaying(t) ? shot.cuts.findLast((cut) => hasReached(run.timeline.fromTake(t), cut)) : undefined;
    if (own === undefined) continue;
    const cut = run.timeline.convert(own, run.timeline.score.root);
    if (!latest || hasReached(cut, latestCut)) [latest, latestCut] = [shot, cut];
  }
  return latest ?? automaticShotOf(actAt(space, t));
}

/** A view's camera at a time of the take. */
export function cameraOf(space: Space, t: number): Camera {
  const shot = shotAt(space, t);
  return shot.cameraAt(shot.place.run.timeline.fromTake(t));
}

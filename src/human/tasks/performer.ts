// One person on stage: their tracks, and the pose that those add up to at any time.

import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { turnAbout } from '../../math/quat.ts';
import { countWhile, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { evaluation } from '../../time/evaluation.ts';
import type { Attitude } from '../figure/figure.ts';
import { ramp } from '../figure/loft.ts';
import { LAYOUTS } from '../reach/chain.ts';
import type { Restraint } from '../reach/reach.ts';
import type { Angles } from '../skeleton/angles.ts';
import type { Body } from '../skeleton/body.ts';
import { SIDES, type Side } from '../skeleton/joints.ts';
import { blendPoses, limitPose, type Pose, place, type Rotations, turned } from '../skeleton/pose.ts';
import { BodyTrack } from './body-track.ts';
import { Hands } from './carrying.ts';
import { grounded } from './feet.ts';
import type { Carriage } from './moves.ts';
import { type Layer, remembered, type TrackName } from './task.ts';

export type PartTrack = Exclude<TrackName, 'body'>;

/** What a person is, apart from what they are told to do. */
export interface Character {
  readonly body: Body;
  readonly first: Carriage;
  readonly restraint: Restraint;
  readonly stances: Readonly<Record<string, Angles>>;
  /** How deep a collision must be to count. */
  readonly tolerance: number;
}

/** Seconds in which a part lets go of its task when the whole body moves. */
const RELAXING = 0.7;
/** How far a hand at rest is closed. */
const RESTING_CURL = 0.25;

const chestOf = ({ pelvis, waist, chest }: Rotations): Rotations['chest'] => pelvis.times(waist).times(chest);

export class Performer {
  readonly placed: Placed;
  readonly character: Character;
  readonly body: Body;
  readonly moves: BodyTrack;
  readonly hands: Hands = new Hands(this);
  readonly #written: { readonly track: PartTrack; readonly layer: Layer }[] = [];
  readonly #tracks = remembered(() => {
    const tracks = new Map<PartTrack, Layer[]>();
    for (const { track, layer } of this.#written.toSorted((a, b) => a.layer.slot.start - b.layer.slot.start))
      tracks.get(track)?.push(layer) ?? tracks.set(track, [layer]);
    return tracks;
  });
  /** For each time that is being worked out, the pose so far. A target that depends on this person is given that. */
  readonly #unfinished = new Map<number, Pose>();
  #last: { readonly t: number; readonly context: number; readonly pose: Pose; attitude?: Attitude } | undefined;

  constructor(placed: Placed, character: Character) {
    this.placed = placed;
    this.character = character;
    this.body = character.body;
    this.moves = new BodyTrack(character.first);
  }

  add(track: PartTrack, layer: Layer): void {
    this.#written.push({ track, layer });
  }

  /** All the layers of a track, in order of their start. */
  layersOf(track: PartTrack): readonly Layer[] {
    return this.#tracks().get(track) ?? [];
  }

  /** Those that show at `t`. */
  layersAt(track: PartTrack, t: number): readonly Layer[] {
    const layers = this.layersOf(track);
    const begun = layers
      .slice(
        0,
        countWhile(layers.length, (i) => layers[i].slot.start <= t + 1e-5),
      )
      .filter(({ slot }) => slot.hasBegun(t));
    return begun.slice(
      Math.max(
        0,
        begun.findLastIndex(({ covers, slot }) => covers && slot.progress(t) === 1),
      ),
    );
  }

  /** From 1 while a layer holds, to 0 once the whole body has moved on. */
  holdOf({ persists, slot }: Layer, t: number): number {
    const move = persists ? undefined : this.moves.moveAfter(slot, t);
    if (!move) return 1;
    return move.end > move.start ? ramp(t - move.start, Math.min(RELAXING, move.end - move.start), 0) : 0;
  }

  /** From the figure's axes, in which it starts at the origin facing +Z with Y up, to the world. */
  toWorld(t: number): Mat4 {
    return mat.multiply(this.placed.parentMatrix(t), this.placed.scriptedMatrix(t));
  }

  fromWorld(t: number): Mat4 {
    return mat.invert(this.toWorld(t)) ?? mat.IDENTITY;
  }

  /** From the floor under them, facing as they do, to the world. */
  footingAt(t: number): Mat4 {
    const { at, heading } = this.moves.at(t);
    return mat.multiply(this.toWorld(t), mat.compose({ position: at, rotation: turnAbout(vec.Y, heading) }));
  }

  /** In the figure's axes. */
  poseAt(t: number): Pose {
    const { context } = evaluation;
    const known = this.#unfinished.get(t) ?? (this.#last?.t === t && this.#last.context === context && this.#last.pose);
    if (known) return known;
    try {
      this.#last = { t, context, pose: this.#workOut(t) };
      return this.#last.pose;
    } finally {
      this.#unfinished.delete(t);
    }
  }

  /** In the axes of their footing. */
  attitudeAt(t: number): Attitude {
    const whole = this.poseAt(t);
    const last = this.#last?.t === t && this.#last.pose === whole ? this.#last : undefined;
    if (last?.attitude) return last.attitude;
    const { at, heading } = this.moves.at(t);
    const back = turnAbout(vec.Y, -heading);
    const position = back.rotate(vec.sub(whole.position, at));
    const pose = turned({ ...whole, position }, { pelvis: back.times(whole.rotations.pelvis) });
    const curls = { left: this.#curlAt('left', t), right: this.#curlAt('right', t) };
    const attitude = { pose, posed: place(this.body, pose), curls };
    if (last) last.attitude = attitude;
    return attitude;
  }

  /** The direction of sight, in the figure's axes. */
  gazeAt(t: number): Vec3 {
    const pose = this.poseAt(t);
    const ahead = place(this.body, pose).frames.head.rotate(vec.Z);
    return this.layersAt('head', t).reduce((below, layer) => layer.gaze?.(t, below, pose) ?? below, ahead);
  }

  #layered(track: PartTrack, input: Pose, t: number, mayLean = false): Pose {
    let below = input;
    for (const layer of this.layersAt(track, t)) {
      const hold = this.holdOf(layer, t);
      if (hold === 0 && !layer.covers) continue;
      const pose = hold > 0 ? layer.apply({ t, input, below, mayLean }) : input;
      below = hold === 0 || hold === 1 ? pose : blendPoses(layer.covers ? input : below, pose, hold);
    }
    this.#unfinished.set(t, below);
    return below;
  }

  #workOut(t: number): Pose {
    const { pose: base, state } = this.moves.at(t);
    this.#unfinished.set(t, base);
    const legs = this.#layered('rightLeg', this.#layered('leftLeg', base, t), t);
    const stance = this.#layered(
      'trunk',
      legs === base || state === 'sitting' ? legs : grounded(this.body, base, legs),
      t,
    );
    // The hand that carries a thing goes first, since the other may be holding that thing too.
    const sides: readonly Side[] = this.hands.loadAt('left', t) ? SIDES : ['right', 'left'];
    const arms = (from: Pose, mayLean: boolean): Pose =>
      sides.reduce((pose, side) => this.#layered(`${side}Arm`, this.hands.resting(side, pose, t), t, mayLean), from);
    const leaning = arms(stance, true);
    const pose = leaning === base ? base : arms(this.#hanging(leaning, stance, base), false);
    return limitPose(this.body, this.#layered('head', pose, t));
  }

  /** A leaning trunk with the arms of another pose, which go on hanging as they did while it was `upright`. */
  #hanging(leaning: Pose, { rotations }: Pose, upright: Pose): Pose {
    const tipped = chestOf(leaning.rotations).inverse().times(chestOf(upright.rotations));
    return SIDES.reduce((pose, side) => {
      const [shoulder, elbow, wrist] = LAYOUTS[`${side}Arm`].joints;
      // Only forward, since a sideways lean would hang the upper arm through the chest.
      const hung = turnAbout(vec.X, 1.6 * Math.asin(Math.min(0, tipped.x * Math.sign(tipped.w)))).times(
        rotations[shoulder],
      );
      return turned(pose, { [shoulder]: hung, [elbow]: rotations[elbow], [wrist]: rotations[wrist] });
    }, leaning);
  }

  #curlAt(side: Side, t: number): number {
    const resting = mix(RESTING_CURL, 1, this.hands.gripAt(side, t));
    return this.layersAt(`${side}Arm`, t).reduce(
      (below, layer) => (layer.curl ? mix(resting, layer.curl(t, below, resting), this.holdOf(layer, t)) : below),
      resting,
    );
  }
}

const performers = new WeakMap<Placed, Performer>();

/** The performer of a person's node, which is made the first time that it is asked for. */
export function performerAt(placed: Placed | undefined): Performer | undefined {
  const { character } = (placed?.spec.content ?? {}) as { character?: Character };
  if (!placed || !character) return undefined;
  const performer = performers.get(placed) ?? new Performer(placed, character);
  performers.set(placed, performer);
  return performer;
}

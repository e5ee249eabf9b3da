import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { type Piece, piecesOf } from '../contacts/pieces.ts';
import type { Layout, Opening } from '../world/layout.ts';
import { lineage } from '../world/member.ts';
import type { State } from '../world/state.ts';
import type { World } from '../world/world.ts';
import type { Span } from './body.ts';
import { Mover, type MoverTraits, rateAhead, remainderOf } from './mover.ts';
import type { Glide } from './orders.ts';

/** Where a solid's numbers lie among its notes. The last five are the engine's. */
export const SolidNote = {
  /** The centre of mass, in its own axes. */
  centre: 0,
  /** The principal moments of inertia for each kilogram, and the quaternion of their axes. */
  gyration: 3,
  axes: 6,
  turnGap: 10,
  spinGap: 13,
  handle: 16,
  mass: 17,
  flight: 18,
  isForced: 19,
  velocity: 20,
} as const;
const NOTE_LENGTH = 23;

export interface SolidTraits extends MoverTraits {
  readonly isObstacle: boolean;
  /** Replaces the pieces that its shape would give. */
  readonly pieces?: (up: Vec3) => Piece[];
}

/** A rigid body or an obstacle. Its point is its centre of mass. */
export class Solid extends Mover {
  readonly isObstacle: boolean;
  /** Its place among the solids, and that of its notes. */
  index = 0;
  notes = 0;
  /** Its shape as it came on stage, in its own axes and in metres. */
  pieces: readonly Piece[] = [];
  /** The diagonal of the box around that. */
  size = 0;
  readonly #ownPieces: SolidTraits['pieces'];
  /** Its scale and shear, if they never change. */
  #stretch: Mat4 | undefined;

  constructor(placed: Placed, world: World, traits: SolidTraits) {
    super(placed, world, traits);
    this.isObstacle = traits.isObstacle;
    this.#ownPieces = traits.pieces;
  }

  protected override get hasRotation(): boolean {
    return true;
  }

  override get feelsForces(): boolean {
    return !this.isObstacle;
  }

  override touches(): undefined {
    return undefined;
  }

  override layOut(layout: Layout): void {
    super.layOut(layout);
    this.index = layout.reserve('solids', 1);
    this.notes = layout.reserve('notes', NOTE_LENGTH);
    const stretch = this.#stretchAt(this.since);
    const { pieces, bounds } = this.#ownPieces
      ? { pieces: this.#ownPieces(this.world.up), bounds: box.EMPTY }
      : piecesOf(this.placed, stretch);
    this.pieces = pieces;
    this.size = box.diagonal(bounds);
    const isRigid =
      this.hasSteadyScript(this.since) && [...lineage(this.placed)].every((it) => it.drives('scale').length === 0);
    this.#stretch = isRigid ? stretch : undefined;
  }

  #stretchAt(t: number): Mat4 {
    const { scale, shear } = mat.decompose(this.scriptedMatrix(t));
    const isPlain = vec.distance(scale, vec.ONE) + vec.length(shear) < 1e-14;
    return isPlain ? mat.IDENTITY : mat.compose({ scale, shear });
  }

  note(state: State, name: keyof typeof SolidNote): Vec3 {
    const at = this.notes + SolidNote[name];
    return [state.notes[at], state.notes[at + 1], state.notes[at + 2]];
  }

  /** Its angular momentum about its centre of mass, for each kilogram. */
  spinMomentum(state: State, t: number): Vec3 {
    const [x, y, z, w] = state.notes.subarray(this.notes + SolidNote.axes);
    const axes = state.turn(this.index, t).times(new Quat(x, y, z, w));
    const [spin, gyration] = [axes.inverse().rotate(state.spin(this.index, t)), this.note(state, 'gyration')];
    return axes.rotate([spin[0] * gyration[0], spin[1] * gyration[1], spin[2] * gyration[2]]);
  }

  protected override scriptedPoint(state: State, t: number): Vec3 {
    const { position, rotation } = mat.decompose(this.scriptedMatrix(t));
    return vec.add(position, rotation.rotate(this.note(state, 'centre')));
  }

  #guidedTurn(state: State, glide: Glide | undefined, t: number): Quat {
    const { rotation } = mat.decompose(this.scriptedMatrix(t));
    if (!glide) return rotation;
    const [gap, rate] = remainderOf(glide, glide.turns, t);
    return Quat.fromRotationVector(vec.scale(this.note(state, 'spinGap'), rate))
      .times(Quat.fromRotationVector(vec.scale(this.note(state, 'turnGap'), gap)))
      .times(rotation);
  }

  /** In radians for each second of film. */
  #guidedSpin({ state, t, glance }: Opening, glide: Glide | undefined): Vec3 {
    const back = this.#guidedTurn(state, glide, t).inverse();
    const turned = (seconds: number): Vec3 =>
      this.#guidedTurn(state, glide, t + seconds)
        .times(back)
        .toRotationVector();
    return rateAhead(turned, glance);
  }

  protected override enter(opening: Opening): void {
    const { state, t } = opening;
    const { spin = vec.ZERO } = this.values(t);
    const followsScript = vec.length(spin) === 0 && !this.hasSteadyScript(t);
    const scripted = (): Vec3 => vec.scale(this.#guidedSpin(opening, undefined), 1 / this.world.clock.speed);
    super.enter(opening);
    state.now.setTurn(this.index, this.#guidedTurn(state, undefined, t));
    vec.write(state.now.spins, this.index, followsScript ? scripted() : spin);
  }

  protected override startGlide(opening: Opening, glide: Glide): void {
    const { state, t } = opening;
    const { now, notes } = state;
    super.startGlide(opening, glide);
    const gap = now.turn(this.index).times(this.#guidedTurn(state, undefined, t).inverse());
    notes.set([...gap.toRotationVector(), ...vec.ZERO], this.notes + SolidNote.turnGap);
    const spin = vec.scale(vec.read(now.spins, this.index), this.world.clock.speed);
    notes.set(vec.sub(spin, this.#guidedSpin(opening, glide)), this.notes + SolidNote.spinGap);
  }

  override open(opening: Opening): void {
    super.open(opening);
    const { state, t, begins } = opening;
    const { isScripted, glide, jumps, start } = this.phaseAt(t);
    if (!this.isPresent(t)) return;
    if (isScripted || (jumps?.turns && begins(start))) state.now.setTurn(this.index, this.#guidedTurn(state, glide, t));
    if (isScripted) vec.write(state.now.spins, this.index, vec.ZERO);
    else this.steer('spin', state.now.spins.subarray(3 * this.index), opening);
  }

  override needsScript(t: number): boolean {
    return this.phaseAt(t).isScripted ? !this.isAtRest(t) : super.needsScript(t) || this.isSteered('spin', t);
  }

  override follow(state: State, span: Span): void {
    const { before, now } = state;
    const { isScripted, glide } = this.phaseAt(span.from);
    super.follow(state, span);
    if (isScripted) {
      const turn = this.#guidedTurn(state, glide, span.to);
      const turned = turn.times(before.turn(this.index).inverse()).toRotationVector();
      now.setTurn(this.index, turn);
      vec.write(now.spins, this.index, vec.scale(turned, 1 / span.h));
    } else this.steer('spin', now.spins.subarray(3 * this.index), span);
  }

  protected override matrixIn(state: State, t: number): Mat4 | undefined {
    const turn = state.turn(this.index, t);
    const origin = vec.sub(state.position(this.first, t), turn.rotate(this.note(state, 'centre')));
    const stretch = (this.placed.drives('scale').length === 0 && this.#stretch) || this.#stretchAt(t);
    return mat.withOrigin(mat.multiply(mat.rotation(turn), stretch), origin);
  }
}

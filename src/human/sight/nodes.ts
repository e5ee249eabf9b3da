// Nodes that show what a person on stage can reach and see.
import type { Mesh } from '../../geometry/geometry.ts';
import { Color } from '../../math/color.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { Handle } from '../../scene/handle.ts';
import { Node } from '../../scene/node.ts';
import { reuseLast } from '../../time/reuse.ts';
import { asPerson } from '../person-handle.ts';
import { type Pose, turned } from '../skeleton/pose.ts';
import { type Performer, performerAt } from '../tasks/performer.ts';
import type { Target } from '../tasks/targets.ts';
import { checkEnvelope, type EnvelopeOptions, envelopeOf } from './envelope.ts';

const [CLEAR, BLOCKED, GLASS] = [new Color(0.13, 0.68, 0.3), new Color(0.92, 0.18, 0.15), new Color(0.25, 0.6, 0.95)];
const ENVELOPE_OPACITY = 0.15;

/** From the world to the node that is being drawn, whose own transforms do not move what follows a person. */
const fromWorld = ({ placed }: Pen, t: number): Mat4 => mat.invert(placed.worldMatrix(t)) ?? mat.IDENTITY;

/** The surface of all that a limb can touch from where a person sits or stands. It goes along with them. */
export function reachEnvelope(who: Handle, options: EnvelopeOptions = {}): Node {
  const performer = performerAt(asPerson(who).placed) as Performer;
  const goal = checkEnvelope('reachEnvelope', options);
  const meshFor = reuseLast((pose: Pose): Mesh => envelopeOf(performer.body, pose, goal));
  return new Node({
    kind: 'reach envelope',
    defaultColor: () => GLASS,
    draw(pen, _, t) {
      const own = pen.placed.run.timeline.convert(t, performer.placed.run.timeline);
      // It hangs from the pelvis, so that it is worked out again only when the spine bends.
      const { position, rotations } = performer.moves.at(own).pose;
      const mesh = meshFor(
        turned(
          { position: vec.ZERO, rotations: performer.character.first.pose.rotations },
          { pelvis: Quat.IDENTITY, waist: rotations.waist, chest: rotations.chest },
        ),
      );
      const matrix = [
        fromWorld(pen, t),
        performer.toWorld(own),
        mat.compose({ position, rotation: rotations.pelvis }),
      ].reduce(mat.multiply);
      pen.draw(mesh, { matrix, opacity: ENVELOPE_OPACITY, material: { shadows: false } });
    },
  });
}

/** A line from a person's eyes to a target: green if they can see it, or else red, and dashed beyond what hides it. */
export function sightLine(who: Handle, target: Target): Node {
  const person = asPerson(who);
  const sight = person.sees(target);
  return new Node({
    kind: 'line of sight',
    draws: 'lines',
    draw(pen, _, t) {
      const { from, to, visible, distance, blockedBy } = sight.at(pen.placed.run.timeline.convert(t, person.timeline));
      const color = pen.look.color ?? (visible ? CLEAR : BLOCKED);
      const line = (a: Vec3, b: Vec3, dash: 'solid' | 'dashed'): void =>
        pen.draw(
          { kind: 'lines', positions: Float64Array.of(...a, ...b) },
          { matrix: fromWorld(pen, t), look: { color, dash } },
        );
      line(from, to, 'solid');
      if (blockedBy !== undefined) line(to, vec.addScaled(from, vec.normalize(vec.sub(to, from)), distance), 'dashed');
    },
  });
}

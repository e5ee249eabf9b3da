// Which stretch of each loft belongs to which part, and what covers it.
import { byIdentity } from '../../geometry/memo.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { armOf, bustOf, footOf, legOf, neckOf, trunkLevels, trunkOf } from './anatomy.ts';
import { packOf } from './headgear.ts';
import { bell, type Loft, ramp } from './loft.ts';
import type { Cloth } from './palette.ts';
import { type BodyPart, boneTo } from './parts.ts';

/** A stretch of a loft between two heights. Limbs are the left ones. */
export interface Span {
  readonly part: BodyPart;
  readonly cloth: Cloth;
  readonly loft: Loft;
  readonly from: number;
  readonly to: number;
  /** From the loft's coordinates to the part's. */
  readonly matrix: Mat4;
  /** How far it stands out, as a belt or a sleeve does. */
  readonly swell?: number;
  /** In place of `relief` while the hip is straight: flesh that sitting flattens. */
  readonly slack?: (point: Vec3, angle: number) => Vec3;
  /** It does not bend with the joints beside it. */
  readonly isStiff?: boolean;
  readonly relief?: (point: Vec3, angle: number) => Vec3;
}

/** A part, its cloth, the height at which it ends, and its swell. */
type Stretch = readonly [BodyPart, Cloth, number, number?];

/** From the lowest up. `levels` gives the heights of the parts' joints, where they are not 0. */
function spansOf(
  loft: Loft,
  stretches: readonly Stretch[],
  levels: Partial<Record<BodyPart, number>>,
  relief?: Span['relief'],
): Span[] {
  return stretches.map(([part, cloth, to, swell], i) => {
    const matrix = mat.translation([0, -(levels[part] ?? 0), 0]);
    return { part, cloth, loft, from: stretches[i - 1]?.[2] ?? -Infinity, to, matrix, swell, relief };
  });
}

/** The folds of a thick suit round a joint at this height. */
function bellows({ suit }: Body, level: number): NonNullable<Span['relief']> {
  const depth = 0.14 * (suit?.thickness ?? 0);
  return ([x, y, z], angle) => {
    const fold = depth * bell(y, level, 0.11) * (Math.cos((y - level) / 0.0072) - 1) * 0.5;
    return [x + fold * Math.sin(angle), y, z + fold * Math.cos(angle)];
  };
}

function trunkSpans(body: Body): Span[] {
  const { waist, chest, shoulder } = trunkLevels(body);
  const [bust, apart] = [bustOf(body) * (body.suit?.helmet ? 0 : 1), 0.26 * body.measures.chestbreadth];
  const relief: Span['relief'] = ([x, y, z], angle) => {
    const across = Math.abs(x) < apart ? 1 - 0.22 * ramp(Math.abs(x), apart, 0) : bell(Math.abs(x), apart, 0.055);
    const along = bell(y, 0.74 * shoulder, y > 0.74 * shoulder ? 0.08 : 0.05);
    return [x, y, z + bust * across * along * ramp(Math.abs(angle), 1.6, 0.9)];
  };
  const stretches: Stretch[] = [
    ['pelvis', body.suit ? 'top' : 'trousers', waist - 0.012],
    ['abdomen', 'trim', waist + 0.022, 0.002],
    ['abdomen', 'top', chest],
    ['chest', 'top', Infinity],
  ];
  return spansOf(trunkOf(body), stretches, { abdomen: waist, chest }, relief);
}

function armSpans(body: Body): Span[] {
  const elbow = -boneTo(body, 'leftElbow');
  const cuff = elbow - boneTo(body, 'leftWrist') + 0.035;
  const stretches: Stretch[] = body.suit
    ? [
        ['leftForearm', 'trim', cuff],
        ['leftForearm', 'top', elbow],
        ['leftUpperArm', 'top', Infinity],
      ]
    : [
        ['leftForearm', 'skin', elbow],
        ['leftUpperArm', 'skin', 0.5 * elbow],
        ['leftUpperArm', 'top', 0.44 * elbow, 0.003],
        ['leftUpperArm', 'top', Infinity],
      ];
  return spansOf(armOf(body), stretches, { leftForearm: elbow }, bellows(body, elbow));
}

function legSpans(body: Body): Span[] {
  const knee = -boneTo(body, 'leftKnee');
  const cloth = body.suit ? 'top' : 'trousers';
  const stretches: Stretch[] = [
    ['leftShin', body.suit ? 'trim' : cloth, knee - boneTo(body, 'leftAnkle') + 0.05],
    ['leftShin', cloth, knee],
    ['leftThigh', cloth, Infinity],
  ];
  const folds = bellows(body, knee);
  const [hem, shin, thigh] = spansOf(legOf(body), stretches, { leftShin: knee }, folds);
  const buttock = 0.52 * body.measures.buttockdepth + body.landmarks.seat[1] + (body.suit?.thickness ?? 0);
  const slack: Span['relief'] = (point, angle) => {
    const share = bell(point[1], -0.02, point[1] < -0.02 ? 0.11 : 0.07) * Math.min(0, Math.cos(angle));
    return vec.addScaled(folds(point, angle), vec.Z, buttock * share);
  };
  return [hem, shin, { ...thigh, slack }];
}

function footSpans(body: Body): Span[] {
  const shoe = footOf(body);
  const thickness = 0.016 + 0.5 * (body.suit?.sole ?? 0);
  const sole: Loft = {
    sections: shoe.sections.map(([y, half, floor]) => [y, half + 0.002, floor, floor - thickness, 0]),
    domes: shoe.domes,
    squareness: 8,
  };
  const upper: Loft = {
    ...shoe,
    sections: shoe.sections.map(([y, half, floor, top]) => [y, half, floor - 0.002, top, 0]),
  };
  const matrix = mat.rotation(axisAngle(vec.X, Math.PI / 2));
  // The ends round off towards the floor, not towards their own middle.
  const settle =
    (loft: Loft): Span['relief'] =>
    ([x, y, z]) => {
      const [first, last] = [loft.sections[0], loft.sections[loft.sections.length - 1]];
      const [end, dome] = y < first[0] ? [first, -loft.domes[0]] : [last, loft.domes[1]];
      const shrink = Math.sqrt(Math.max(0, 1 - Math.max(0, (y - end[0]) / dome) ** 2));
      return [x, y, z + (1 - shrink) * ((end[2] - end[3]) / 2 - thickness / 2 + (loft === sole ? 0.004 : 0))];
    };
  const whole = { part: 'leftFoot', from: -Infinity, to: Infinity, matrix } as const;
  return [
    { ...whole, cloth: 'shoes', loft: upper, relief: settle(upper) },
    { ...whole, cloth: 'sole', loft: sole },
  ];
}

/** All of a body but its head and hands. */
export const outfitOf: (body: Body) => readonly Span[] = byIdentity((body: Body) => {
  const pack = packOf(body);
  return [
    ...trunkSpans(body),
    ...(pack ? spansOf(pack, [['chest', 'shoes', Infinity]], {}) : []).map((span) => ({ ...span, isStiff: true })),
    ...spansOf(neckOf(body), [['neck', 'skin', Infinity]], {}),
    ...armSpans(body),
    ...legSpans(body),
    ...footSpans(body),
  ];
});

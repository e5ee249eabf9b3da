// A person as a node: a figure whose pose comes from the tasks in the score.

import { checkBoolean, checkChoice, checkNonNegative, checkOptions, checkPositive, mustBe } from '../math/check.ts';
import { KinoraError, problem } from '../math/error.ts';
import * as vec from '../math/vec3.ts';
import { inWords } from '../math/words.ts';
import type { Content } from '../scene/content.ts';
import { Node } from '../scene/node.ts';
import type { Placed } from '../scene/placed.ts';
import { TOLERANCE } from './contact/collisions.ts';
import { watchOf } from './contact/watch.ts';
import { type Appearance, partNodes, upright } from './figure/figure.ts';
import { paletteOf } from './figure/palette.ts';
import { PersonHandle } from './person-handle.ts';
import { bodySize, SIZE_OPTIONS, type SizeOptions } from './population/size.ts';
import { LIMBS } from './reach/chain.ts';
import { RESTRAINTS, type Restraint } from './reach/reach.ts';
import type { Angles } from './skeleton/angles.ts';
import type { Body } from './skeleton/body.ts';
import { POSTURES, type Posture } from './skeleton/postures.ts';
import { missesAt, missOf } from './tasks/misses.ts';
import { sittingOn, standingOn } from './tasks/moves.ts';
import { type Character, type Performer, performerAt } from './tasks/performer.ts';
import { checkStance, STANCES } from './tasks/stances.ts';

/** Their size is given as for `bodySize`, or as a `body`. */
export interface PersonOptions extends SizeOptions, Appearance {
  readonly body?: Body;
  /** How they start: `'standing'` unless given. */
  readonly posture?: Posture;
  /** For someone who starts seated, the height of the seat. Unless given, it suits them. */
  readonly seat?: number;
  /** What is held still when they reach: nothing unless given. */
  readonly restraint?: Restraint;
  /** More stances for `pose`, by name. */
  readonly stances?: Readonly<Record<string, Angles>>;
  /** Paints the parts that collide red, and warns of each collision. */
  readonly highlight?: boolean;
  /** Metres by which they may sink into something without colliding: 0.01 unless given. */
  readonly tolerance?: number;
}

/** A person, who stands at the origin facing the front. `stage.add` gives a `PersonHandle`, which has their verbs. */
export class Person extends Node {
  /** Only a type, which tells `stage.add` what it returns. */
  declare readonly handleType: PersonHandle;
}

const OWN_OPTIONS = [
  'body',
  'look',
  'colors',
  'posture',
  'seat',
  'restraint',
  'stances',
  'highlight',
  'tolerance',
] as const;
const MOST_COLLISION_WARNINGS = 12;

const performerOf = (placed: Placed): Performer => performerAt(placed) as Performer;
const centimetres = (metres: number): string => `${(100 * metres).toFixed(1)} cm`;

/** Says which reaches fail, at their own lines, and which parts collide. */
function warn(placed: Placed, isHighlighted: boolean): void {
  const { id, title, run, spec } = placed;
  const { score } = run.timeline;
  const performer = performerOf(placed);
  const reaches = LIMBS.flatMap((limb) =>
    performer.layersOf(limb).flatMap(({ slot, goal }) => (goal ? { limb, slot } : [])),
  );
  const misses = score.fact(`${id} misses`, () => reaches.map(({ limb, slot }) => missOf(performer, limb, slot.end)));
  for (const [i, failure] of misses.entries()) {
    if (!failure) continue;
    const { cue } = reaches[i].slot;
    const message = `${title}: the ${inWords(failure.limb)} misses by ${centimetres(failure.miss)}, stopped by ${failure.limit}.`;
    score.warn(`${cue.id} miss`, () =>
      problem(message, { remedy: 'Move the target or the person, or loosen the restraint.', at: cue.site }),
    );
  }
  if (!isHighlighted) return;
  const deepest = watchOf(performer)
    .log()
    .toSorted((a, b) => b.depth - a.depth)
    .slice(0, MOST_COLLISION_WARNINGS);
  for (const [i, { part, carrying, with: other, depth, from, to }] of deepest.entries()) {
    const message = `${title}: ${carrying ? `${carrying}, in ${part},` : part} is up to ${centimetres(depth)} into ${other}, from ${from.toFixed(2)} to ${to.toFixed(2)} s.`;
    score.warn(`${id} collision ${i}`, () => problem(message, { at: spec.site }));
  }
}

function characterOf(options: PersonOptions): Character {
  const { body: given, posture = 'standing', seat, restraint = 'free', stances = {}, tolerance = TOLERANCE } = options;
  const size = Object.entries(options).filter(
    ([name, value]) => value !== undefined && (SIZE_OPTIONS as readonly string[]).includes(name),
  );
  if (given !== undefined && !given?.offsets) throw mustBe('person: body', 'what bodySize(…) gives', given);
  if (given && size.length > 0)
    throw new KinoraError(`person: body and ${size[0][0]} cannot both be given.`, {
      remedy: `Give ${size[0][0]} to bodySize.`,
    });
  const body = given ?? bodySize(Object.fromEntries(size));
  const origin = { at: vec.ZERO, heading: 0 };
  const isSeated = checkChoice('person: posture', posture, POSTURES) === 'sitting';
  for (const name of Object.keys(checkOptions('person: stances', stances, Object.keys(stances ?? {}))))
    checkStance(`person: stance "${name}"`, body, stances[name], {});
  return {
    body,
    first: isSeated
      ? sittingOn(body, origin, seat === undefined ? seat : checkPositive('person: seat', seat))
      : standingOn(body, origin),
    restraint: checkChoice('person: restraint', restraint, RESTRAINTS),
    stances: { ...STANCES, ...stances },
    tolerance: checkNonNegative('person: tolerance', tolerance),
  };
}

/** A person of any size, who can be given tasks: `const pat = stage.add(person({ sex: 'female', percentile: 5 }))`. */
export function person(options: PersonOptions = {}): Person {
  const { look, colors, highlight = false } = checkOptions('person', options, [...SIZE_OPTIONS, ...OWN_OPTIONS]);
  checkBoolean('person: highlight', highlight);
  const character = characterOf(options);
  const content: Content & { readonly character: Character } = {
    kind: 'person',
    character,
    place: upright,
    children: partNodes(
      character.body,
      { look, colors },
      {
        attitudeAt: (placed, t) => performerOf(placed).attitudeAt(t),
        isHighlighted: (placed, part, t) =>
          highlight &&
          placed.run.production.isOpen &&
          watchOf(performerOf(placed))
            .at(t)
            .some((collision) => collision.part === part || collision.with === part),
      },
    ),
    defaultColor: () => paletteOf(character.body, colors).top.color,
    mount(placed): void {
      placed.mover = (t) => performerOf(placed).footingAt(t);
    },
    handle: (placed) => new PersonHandle(placed),
    report: (placed, t) => ({
      misses: missesAt(performerOf(placed), t),
      ...(highlight && { collisions: watchOf(performerOf(placed)).at(t) }),
    }),
    draw({ placed }): void {
      if (placed.run.production.isOpen) warn(placed, highlight);
    },
  };
  return new Person(content);
}

// Watches one person on stage for collisions, at one time and over the whole film.
import { byIdentity } from '../../geometry/memo.ts';
import { surroundingsOf } from '../../scene/measure.ts';
import { topLevel, visit } from '../../scene/pen.ts';
import type { Placed } from '../../scene/placed.ts';
import { Sheet } from '../../scene/sheet.ts';
import { evaluation } from '../../time/evaluation.ts';
import type { BodyPart } from '../figure/parts.ts';
import { SIDES, type Side } from '../skeleton/joints.ts';
import { type Performer, performerAt } from '../tasks/performer.ts';
import {
  type Collision,
  deeperThan,
  overlapOf,
  type PlacedCluster,
  placeClusters,
  selfCollisions,
  workplaceCollisions,
} from './collisions.ts';
import { loadCollisions } from './loads.ts';
import { type CollisionSpell, spellsOf } from './spells.ts';
import { type Obstacle, Workplace } from './workplace.ts';

/** Nodes that only illustrate. */
const INTANGIBLE = new Set(['exposures', 'reach envelope', 'line of sight']);
/** For this many seconds before it has a thing and after it has let go, a hand may be round it. */
const LETTING_GO = 0.6;

const isWithin = (placed: Placed | undefined, outer: Placed): boolean =>
  placed !== undefined && (placed === outer || isWithin(placed.parent, outer));

const isDrawnBy = ({ id }: Obstacle, placed: Placed): boolean =>
  id.startsWith(placed.id) && !/\d/.test(id[placed.id.length]);

function clustersAt(performer: Performer, t: number): PlacedCluster[] {
  return placeClusters(performer.body, performer.attitudeAt(t).posed, performer.footingAt(t));
}

class Watch {
  /** What the person may touch as they please. */
  readonly ignored: Set<Placed> = new Set();
  readonly #performer: Performer;
  #workplace: Workplace | undefined;
  #last: { readonly t: number; readonly context: number; collisions: readonly Collision[] } | undefined;

  constructor(performer: Performer) {
    this.#performer = performer;
  }

  /** The things and the other people who are on stage, but for those that are `skipped`. */
  around(t: number, skipped: ReadonlySet<Placed>): { workplace: Workplace; people: (readonly [Performer, number])[] } {
    const { placed: own } = this.#performer;
    const { timeline } = own.run;
    const takeTime = timeline.convert(t, timeline.score.root);
    const [sheet, people] = [new Sheet(), [] as (readonly [Performer, number])[]];
    const top = topLevel(sheet, surroundingsOf(own.space, takeTime));
    const isApart = (placed: Placed): boolean => skipped.has(placed) || INTANGIBLE.has(placed.spec.content.kind);
    const gather = (placed: Placed, time: number): void => {
      if (isApart(placed) || !placed.isShown(time)) return;
      const performer = performerAt(placed);
      if (performer) people.push([performer, time]);
      else if ([...placed.tree()].some((below) => isApart(below) || performerAt(below)))
        for (const child of placed.children) gather(child, time);
      else visit(placed, time, { ...top, matrix: placed.parentMatrix(time) });
    };
    for (const root of own.space.roots)
      if (root.run.isPlaying(takeTime)) gather(root, root.run.timeline.fromTake(takeTime));
    const items = sheet.items.filter((item) => !sheet.unbounded.has(item));
    this.#workplace = new Workplace(items, this.#workplace);
    return { workplace: this.#workplace, people: people.filter(([other]) => other !== this.#performer) };
  }

  at(t: number): readonly Collision[] {
    if (this.#last?.t === t && this.#last.context === evaluation.context) return this.#last.collisions;
    // Something on stage may itself show these collisions, and is told of none.
    const last = { t, context: evaluation.context, collisions: [] as Collision[] };
    this.#last = last;
    const performer = this.#performer;
    const clusters = clustersAt(performer, t);
    const { workplace, people } = this.around(t, this.ignored);
    const withThings = clusters.flatMap((cluster) => {
      const touched = touchedBy(performer, cluster.part, t);
      const obstacles = workplace.obstacles.filter((each) => !touched.some((placed) => isDrawnBy(each, placed)));
      return workplaceCollisions(cluster, obstacles);
    });
    const loads = new Map(SIDES.map((side) => [performer.hands.loadAt(side, t)?.thing.placed, side]));
    const ofLoads = [...loads].flatMap(([thing, side]) => {
      if (!thing) return [];
      const [own, others] = [true, false].map((is) =>
        workplace.obstacles.filter((each) => isDrawnBy(each, thing) === is),
      );
      return loadCollisions(`${side}Hand`, own, others);
    });
    const withPeople = people.flatMap(([other, time]) => {
      const isMeant = (by: Performer, part: BodyPart, at: number, whom: Performer): boolean =>
        touchedBy(by, part, at).some((placed) => isWithin(placed, whom.placed));
      const theirs = clustersAt(other, time).filter(({ part }) => !isMeant(other, part, time, performer));
      return clusters
        .filter(({ part }) => !isMeant(performer, part, t, other))
        .flatMap((own) =>
          theirs.flatMap(
            (cluster) => overlapOf(own, cluster, `${other.placed.path ?? 'person'}/${cluster.part}`) ?? [],
          ),
        );
    });
    last.collisions = deeperThan(performer.character.tolerance, [
      ...withThings,
      ...ofLoads,
      ...withPeople,
      ...selfCollisions(performer.body, clusters),
    ]);
    return last.collisions;
  }

  /** Every collision of the person's stay on stage, in order of its start. */
  log(): readonly CollisionSpell[] {
    const { id, since, until, run } = this.#performer.placed;
    const end = Math.max(since, Math.min(until, run.production.isOpen ? run.duration : run.timeline.end));
    return run.timeline.score.fact(`${id} collisions`, () => spellsOf((t) => this.at(t), since, end));
  }
}

/** The one watch of a person. */
export const watchOf: (performer: Performer) => Watch = byIdentity((performer: Performer) => new Watch(performer));

/** What a part touches on purpose: a hand or a foot what it reaches for, and hands and forearms what they carry. */
function touchedBy(performer: Performer, part: BodyPart, t: number): Placed[] {
  const [, side, end] = /^(left|right)(Hand|Forearm|Foot)$/.exec(part) ?? [];
  if (!side) return [];
  const track = `${side as Side}${end === 'Foot' ? 'Leg' : 'Arm'}` as const;
  return [t - LETTING_GO, t, t + LETTING_GO].flatMap((time) => {
    const layers = end === 'Forearm' || time > t ? [] : performer.layersAt(track, time);
    const loads = end === 'Foot' ? [] : SIDES.map((hand) => performer.hands.loadAt(hand, time));
    return [
      ...layers.map((layer) => (performer.holdOf(layer, time) > 0 ? layer.touches : undefined)),
      ...loads.map((load) => load?.thing.placed),
    ].filter((placed) => placed !== undefined);
  });
}

// The two ends of a morph, for pairing their parts by hand.
import type { Item } from '../../scene/frame.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Take } from '../../scene/take.ts';

/** A named part of one end, in the morph's own coordinates. */
export interface MorphPart {
  readonly name: string;
  readonly items: readonly Item[];
}

export interface MorphEnds {
  readonly ends: readonly (readonly MorphPart[])[];
  /** The names on either side that go to each other, whether asked for or worked out. */
  readonly groups: readonly (readonly (readonly string[])[])[];
}

export async function morphEnds(take: Take, placed: Placed): Promise<MorphEnds | undefined> {
  const { plannedFor } = await import('../../morph/morpher.ts');
  const { timeline } = placed.run;
  // It is planned when it is first drawn.
  if (!plannedFor(placed)) take.at(timeline.convert(placed.since, timeline.score.root));
  const { sides, plan } = plannedFor(placed) ?? {};
  return (
    sides &&
    plan && {
      ends: sides.slice(0, 2).map((parts) => parts.map(({ name, items }) => ({ name, items }))),
      groups: plan.explain().map(({ parts }) => parts),
    }
  );
}

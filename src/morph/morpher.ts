// Draws a morph node, and keeps its plan for each place that it has on a stage.
import { byIdentity } from '../geometry/memo.ts';
import type { Pen } from '../scene/content.ts';
import type { Node } from '../scene/node.ts';
import type { Placed } from '../scene/placed.ts';
import type { Run } from '../scene/run.ts';
import { isSame } from '../time/reuse.ts';
import { meanLights, transformLight } from './blend/lights.ts';
import { heaviest, type Weights } from './blend/weights.ts';
import type { Part } from './method.ts';
import type { Rules } from './options.ts';
import { partsOf } from './parts.ts';
import { Plan } from './plan.ts';
import { explained } from './words.ts';

type Sides = readonly (readonly Part[])[];

export interface Planned {
  /** The parts of the source and of each target, as they were matched. */
  readonly sides: Sides;
  readonly plan: Plan;
  /** It was made while the scene was being measured, when what has a default size had none yet. */
  readonly isProvisional: boolean;
}

/** By the ids of the nodes, since one that is drawn within another is placed afresh each time. */
const plansOf = byIdentity(
  (_: Run) => new Map<string, Planned & { readonly by: Morpher; readonly isLasting: boolean }>(),
);

/** What a morph that has been drawn made of its sides, for an editor that shows or changes its pairs. */
export function plannedFor({ run, id }: Placed): Planned | undefined {
  return plansOf(run).get(id);
}

/** In seconds. */
const LOOK_INTERVAL = 0.25;

const idsOf = (sides: Sides): string[][] => sides.map((parts) => parts.map(({ id }) => id));
const placesOf = (sides: Sides): unknown[] =>
  sides.flat().map(({ id, items }) => [id, items.map(({ matrix }) => matrix)]);

export class Morpher {
  readonly #nodes: readonly Node[];
  readonly #rules: Rules;

  constructor(nodes: readonly Node[], rules: Rules) {
    this.#nodes = nodes;
    this.#rules = rules;
  }

  #sidesAt(pen: Pen, t?: number): Sides {
    return this.#nodes.map((node, side) => partsOf(pen.gather(node, String(side), { t }).items));
  }

  /** The sides when they first had these parts. The times are fixed, so that it does not matter which frame asks first. */
  #firstLike(pen: Pen, now: Sides, t: number): Sides | undefined {
    for (let look = 0; look === 0 || pen.since + (look - 1) * LOOK_INTERVAL < t; look++) {
      const sides = this.#sidesAt(pen, pen.since + look * LOOK_INTERVAL);
      if (isSame(idsOf(sides), idsOf(now))) return sides;
    }
    return undefined;
  }

  /** Parts are matched as they are when it comes on stage, so that they keep their partners as they move. */
  #planFor(pen: Pen, now: Sides, t: number): Plan {
    const { run, id } = pen.placed;
    const isProvisional = pen.isFraming || !run.production.isOpen;
    const found = plansOf(run).get(id);
    const known = found?.by === this && isSame(idsOf(found.sides), idsOf(now)) ? found : undefined;
    if (known?.isLasting && (isProvisional || !known.isProvisional)) return known.plan;
    const first = this.#firstLike(pen, now, t);
    const sides = first ?? now;
    const plan = known && isSame(placesOf(known.sides), placesOf(sides)) ? known.plan : new Plan(sides, this.#rules);
    // A method that was forced and cannot apply is refused now, and not when the amount first leaves 0.
    const pairings = this.#rules.explain || this.#rules.method ? plan.explain() : [];
    for (const line of this.#rules.explain && !isProvisional ? explained(pairings) : []) pen.warn(line);
    plansOf(run).set(id, { by: this, sides, plan, isProvisional, isLasting: !!first });
    return plan;
  }

  draw(pen: Pen, weights: Weights, t: number): void {
    const lead = heaviest(weights);
    if (weights[lead] === 1) {
      // An empty side or an unknown name is reported at once.
      if (plannedFor(pen.placed)?.isProvisional !== false) this.#planFor(pen, this.#sidesAt(pen), t);
      pen.node(this.#nodes[lead], String(lead));
      return;
    }
    const gathered = this.#nodes.map((node, side) => pen.gather(node, String(side), { standsIn: side === lead }));
    const sides = gathered.map(({ items }) => partsOf(items));
    const { id, nearestPath: name } = pen.placed;
    const items = this.#planFor(pen, sides, t).itemsAt(sides, weights, {
      warn: (note) => pen.warn(note),
      isFraming: pen.isFraming,
    });
    for (const item of items) pen.item({ ...item, id: `${id}:${item.id}`, name });
    const lights = gathered.map((side) => side.lights);
    for (const light of meanLights(lights, weights)) pen.light(transformLight(light, pen.matrix));
  }
}

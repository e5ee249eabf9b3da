import { checkList, checkNumber, mustBe } from '../math/check.ts';
import { clamp } from '../math/scalar.ts';
import type { Pen } from '../scene/content.ts';
import { checkNode, loadTree, type Node, nodeOf } from '../scene/node.ts';
import type { Run } from '../scene/run.ts';
import { REQUIRED, readSettings } from '../scene/settings.ts';
import { isSame } from '../time/reuse.ts';
import { lift, signal, type Varying } from '../time/signal.ts';
import { meanLights, transformLight } from './blend/lights.ts';
import { heaviest, type Weights } from './blend/weights.ts';
import type { Part } from './method.ts';
import { type MorphOptions, type Rules, readRules } from './options.ts';
import { partsOf } from './parts.ts';
import { Plan } from './plan.ts';

/** The source takes what the targets leave of 1. Targets that ask for more share it. */
function weightsOf(targets: readonly number[]): Weights {
  const own = targets.map((weight) => clamp(weight, 0, 1));
  const total = own.reduce((sum, weight) => sum + weight, 0);
  return [Math.max(0, 1 - total), ...own.map((weight) => weight / Math.max(1, total))];
}

const idsOf = (sides: readonly (readonly Part[])[]): string[][] => sides.map((parts) => parts.map(({ id }) => id));

/** Draws one morph node, and keeps its plan for each place that it has on a stage. */
class Morpher {
  readonly #nodes: readonly Node[];
  readonly #rules: Rules;
  readonly #plans = new WeakMap<Run, Map<string, { readonly ids: string[][]; readonly plan: Plan }>>();

  constructor(nodes: readonly Node[], rules: Rules) {
    this.#nodes = nodes;
    this.#rules = rules;
  }

  /** Parts are matched as they are when it comes on stage, so that they keep their partners as they move. */
  #planFor(pen: Pen, now: readonly (readonly Part[])[]): Plan {
    const { run, id } = pen.placed;
    const plans = this.#plans.get(run) ?? new Map();
    this.#plans.set(run, plans);
    const ids = idsOf(now);
    if (!isSame(plans.get(id)?.ids, ids)) {
      const first = this.#nodes.map((node, side) => partsOf(pen.gather(node, String(side), pen.since).items));
      plans.set(id, { ids, plan: new Plan(isSame(idsOf(first), ids) ? first : now, this.#rules) });
    }
    return plans.get(id).plan;
  }

  draw(pen: Pen, weights: Weights): void {
    const lead = heaviest(weights);
    if (weights[lead] === 1) {
      if (!this.#plans.get(pen.placed.run)?.has(pen.placed.id)) this.#check(pen);
      pen.node(this.#nodes[lead], String(lead));
      return;
    }
    const gathered = this.#nodes.map((node, side) => pen.gather(node, String(side)));
    const sides = gathered.map(({ items }) => partsOf(items));
    const { id, nearestPath: name } = pen.placed;
    const items = this.#planFor(pen, sides).itemsAt(sides, weights, (note) => pen.warn(note));
    for (const item of items) pen.item({ ...item, id: `${id}:${item.id}`, name });
    const lights = gathered.map((side) => side.lights);
    for (const light of meanLights(lights, weights)) pen.light(transformLight(light, pen.matrix));
  }

  /** An empty side or an unknown name is reported at once, and not when the amount first leaves 0. */
  #check(pen: Pen): void {
    const sides = this.#nodes.map((node, side) => partsOf(pen.gather(node, String(side)).items));
    this.#planFor(pen, sides);
  }
}

/**
 * What lies between two nodes: `from` at an amount of 0, and `to` at 1. Its handle can animate `amount`.
 *
 * ```ts
 * stage.play(stage.add(morph(box(), sphere(), 0)).to({ amount: 1 }));
 * ```
 */
export function morph(from: Node, to: Node, amount: Varying<number>, options?: MorphOptions): Node;
/** A blend of several targets, each by its weight. The source has what they leave of 1. Its handle can animate `weights`. */
export function morph(
  from: Node,
  targets: readonly Node[],
  weights: Varying<readonly number[]> | readonly Varying<number>[],
  options?: MorphOptions,
): Node;
export function morph(from: Node, to: Node | readonly Node[], amount: unknown, options: MorphOptions = {}): Node {
  const targets = Array.isArray(to)
    ? checkList(checkNode, 1)('morph: the targets', to)
    : [checkNode('morph: the target', to)];
  const nodes = [checkNode('morph: the source', from), ...targets];
  const morpher = new Morpher(nodes, readRules(options, nodes.length));
  const checkWeights = (what: string, value: unknown): readonly number[] => {
    const weights = checkList(checkNumber, 1)(what, value);
    if (weights.length !== targets.length) throw mustBe(what, `${targets.length} numbers, one for each target`, value);
    return weights;
  };
  const weights = Array.isArray(amount) ? lift((...all: unknown[]) => all)(...amount.map((it) => signal(it))) : amount;
  const settings = Array.isArray(to)
    ? readSettings<{ weights: readonly number[] }>('morph', { weights }, { weights: [checkWeights, REQUIRED] })
    : readSettings<{ amount: number }>('morph', { amount }, { amount: [checkNumber, REQUIRED] });
  return nodeOf<{ amount?: number; weights?: readonly number[] }>({
    kind: 'morph',
    draws: from.spec.content.draws,
    settings: settings as never,
    async load(host) {
      for (const node of nodes) await loadTree(node, host);
    },
    draw: (pen, values) => morpher.draw(pen, weightsOf(values.weights ?? [values.amount ?? 0])),
  });
}

import { checkList, checkNumber, mustBe } from '../math/check.ts';
import { clamp } from '../math/scalar.ts';
import { checkNode, loadTree, type Node, nodeOf } from '../scene/node.ts';
import { REQUIRED, readSettings } from '../scene/settings.ts';
import { lift, signal, type Varying } from '../time/signal.ts';
import type { Weights } from './blend/weights.ts';
import { Morpher } from './morpher.ts';
import { type MorphOptions, readRules } from './options.ts';

/** The source takes what the targets leave of 1. Targets that ask for more share it. */
function weightsOf(targets: readonly number[]): Weights {
  const own = targets.map((weight) => clamp(weight, 0, 1));
  const total = own.reduce((sum, weight) => sum + weight, 0);
  return [Math.max(0, 1 - total), ...own.map((weight) => weight / Math.max(1, total))];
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
    draw: (pen, values, t) => morpher.draw(pen, weightsOf(values.weights ?? [values.amount ?? 0]), t),
  });
}

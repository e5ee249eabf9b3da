import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Demand, Slot, strongestFirst } from '../../src/constraints/planner/graph.ts';
import { Planner } from '../../src/constraints/planner/planner.ts';
import { random } from '../../src/math/random.ts';

function canAllHold(demands: Demand[], taken: Slot[] = []): boolean {
  const [first, ...rest] = demands;
  if (!first) return true;
  return first.methods.some((m) => m.every((slot) => !taken.includes(slot)) && canAllHold(rest, [...taken, ...m]));
}

/** The best set by definition: each demand that can hold with the stronger ones chosen. */
function exhaustive(demands: Demand[]): Demand[] {
  const chosen: Demand[] = [];
  for (const demand of [...demands].sort(strongestFirst)) if (canAllHold([...chosen, demand])) chosen.push(demand);
  return chosen;
}

function scripts(mostOutputs: number) {
  const method = fc.uniqueArray(fc.nat(7), { minLength: 1, maxLength: mostOutputs });
  const step = fc.record({
    methods: fc.array(method, { minLength: 1, maxLength: 3 }),
    strength: fc.nat(3),
    removes: fc.option(fc.nat(20), { freq: 2 }),
    solves: fc.boolean(),
  });
  return fc.array(step, { minLength: 1, maxLength: 22, size: 'max' });
}

describe('the planner', () => {
  it.each([1, 2, 3])('agrees with exhaustive search, with up to %i outputs for a method', (mostOutputs) => {
    const agrees = fc.property(scripts(mostOutputs), (script) => {
      const planner = new Planner();
      const slots = Array.from({ length: 8 }, () => new Slot());
      const present: Demand[] = [];
      return script.every(({ methods, strength, removes, solves }, rank) => {
        const outputs = methods.map((method) => method.map((i) => slots[i]));
        present.push(new Demand(outputs, strength, rank));
        planner.add(present[present.length - 1]);
        if (removes !== null) for (const gone of present.splice(removes, 1)) planner.remove(gone);
        if (!solves && rank < script.length - 1) return true;
        planner.solve();
        const best = exhaustive(present);
        const written = present.flatMap((demand) => demand.method ?? []);
        return (
          present.every((demand) => best.includes(demand) === demand.methods.includes(demand.method as Slot[])) &&
          new Set(written).size === written.length
        );
      });
    });
    expect(fc.check(agrees, { seed: 1994, numRuns: 2500 }).counterexample).toBeNull();
  });

  it.each([1, 3])('turns a shuffled chain of 10,000 round, with %i outputs for a method', (width) => {
    const planner = new Planner();
    const ends = Array.from({ length: 10_001 }, () => Array.from({ length: width }, () => new Slot()));
    const links = ends.slice(1).map((end, i) => new Demand([end, ends[i]], 0, i));
    const next = random(1);
    const shuffled = links.map((link) => [next(), link] as const).sort(([a], [b]) => a - b);
    for (const [, link] of shuffled) planner.add(link);
    for (const [i, slot] of ends.flat().entries()) planner.add(new Demand([slot.alone], 4, i));
    planner.solve();
    expect(links.every((link, i) => link.method === ends[i + 1])).toBe(true);

    const drive = new Demand([ends[10_000]], 1, 0);
    planner.add(drive);
    planner.solve();
    expect(links.every((link, i) => link.method === ends[i])).toBe(true);
    planner.remove(drive);
    planner.solve();
    expect(links.every((link, i) => link.method === ends[i + 1])).toBe(true);
  });
});

// An incremental planner after SkyBlue (Sannella, University of Washington TR-92-07-02). It enforces each demand that
// can hold along with the stronger ones that do, with no slot written twice. Cycles are left to its caller.
import { type Demand, type Slot, strongestFirst } from './graph.ts';
import { type Marks, Vine } from './vine.ts';

export class Planner {
  readonly #marks: Marks = { search: 0, round: 0 };
  readonly #added = new Set<Demand>();
  /** Those removed while enforced. Weaker ones may now fit where they were. */
  #vacated: Demand[] = [];
  #unenforced = new Set<Demand>();

  add(demand: Demand): void {
    for (const method of demand.methods) for (const slot of method) slot.demands.add(demand);
    this.#added.add(demand);
  }

  remove(demand: Demand): void {
    for (const method of demand.methods) for (const slot of method) slot.demands.delete(demand);
    this.#added.delete(demand);
    this.#unenforced.delete(demand);
    if (!demand.method) return;
    demand.use(undefined);
    this.#vacated.push(demand);
    this.#marks.round++;
  }

  /** Brings each demand's `method` up to date. It touches only what is connected to a change, and is weaker. */
  solve(): void {
    const added = [...this.#added].sort(strongestFirst);
    const changes = this.#unenforced.size > 0 ? this.#vacated : [];
    this.#added.clear();
    this.#vacated = [];
    // One that fits beside all that are enforced changes the fate of no other. After one that does not, the rest wait.
    const misfit = added.findIndex((demand) => !this.#enforce(demand));
    for (const demand of misfit < 0 ? [] : added.slice(misfit)) {
      this.#unenforced.add(demand);
      changes.push(demand);
    }
    if (changes.length === 0) return;
    const strongest = changes.reduce((a, b) => (strongestFirst(a, b) <= 0 ? a : b));
    const region = this.#connectedTo(changes);
    const doubtful = region.filter((demand) => strongestFirst(demand, strongest) >= 0).sort(strongestFirst);
    for (const demand of doubtful) demand.use(undefined);
    this.#marks.round++;
    this.#lockForced(region);
    for (const demand of doubtful) this.#enforce(demand);
  }

  /** The enforced demands, at least as strong, that leave no room for one that is not enforced; nearest first. */
  rivalsOf(loser: Demand): Demand[] {
    const found = new Set([loser]);
    for (const { methods } of found) {
      for (const { writer } of methods.flat()) if (writer && writer.strength <= loser.strength) found.add(writer);
    }
    return [...found].slice(1);
  }

  #enforce(demand: Demand): boolean {
    const fits = new Vine(this.#marks).grow(demand);
    if (fits) this.#unenforced.delete(demand);
    else this.#unenforced.add(demand);
    // A search that failed has locked the slots that it came to, which may leave their other demands no choice.
    this.#lockForced(fits ? [demand] : demand.methods.flat().flatMap(({ demands }) => [...demands]));
    return fits;
  }

  /** Locks the slots of each enforced demand that has no other method left, and so on from there. */
  #lockForced(demands: readonly Demand[]): void {
    const { round } = this.#marks;
    const pending = [...demands];
    for (let demand = pending.pop(); demand; demand = pending.pop()) {
      const { method, methods } = demand;
      const isTaken = (slot: Slot): boolean => slot.lockedIn === round && slot.writer !== demand;
      if (!method || !methods.every((other) => other === method || other.some(isTaken))) continue;
      for (const slot of method) {
        if (slot.lockedIn === round) continue;
        slot.lockedIn = round;
        for (const neighbour of slot.demands) if (neighbour !== demand) pending.push(neighbour);
      }
    }
  }

  /** The demands in the planner that share slots with these, however indirectly. */
  #connectedTo(starts: readonly Demand[]): Demand[] {
    const slots = new Set(starts.flatMap(({ methods }) => methods.flat()));
    const region = new Set(starts.filter((demand) => this.#unenforced.has(demand)));
    for (const slot of slots) {
      for (const demand of slot.demands) {
        if (region.has(demand)) continue;
        region.add(demand);
        for (const method of demand.methods) for (const other of method) slots.add(other);
      }
    }
    return [...region];
  }
}

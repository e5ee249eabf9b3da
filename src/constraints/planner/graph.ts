// The graph that the planner works on. It knows nothing of values or of time.

/** Something that at most one enforced demand writes. */
export class Slot {
  /** The demands that have a method which writes it. */
  readonly demands: Set<Demand> = new Set();
  writer: Demand | undefined;
  /** Equals the planner's round while no plan of the enforced demands leaves it to another. */
  lockedIn = -1;
  /** The same as a method of its own, which all demands that write only this can share. */
  readonly alone: Method = [this];
}

/** One way to satisfy a demand: the slots that it writes. */
export type Method = readonly Slot[];

/** A constraint, as the planner sees it. */
export class Demand {
  /** The better liked come first. */
  readonly methods: readonly Method[];
  /** Lower is stronger. No number of weaker demands outweighs a stronger one. */
  readonly strength: number;
  /** Among those of one strength, lower is stronger. */
  readonly rank: number;
  /** Whether each of its methods writes one slot. */
  readonly isSimple: boolean;
  /** The method that satisfies it, while it is enforced. */
  method: Method | undefined;
  /** The last search that came to it, and from where. */
  seenIn = -1;
  cameFrom: Demand | undefined;

  constructor(methods: readonly Method[], strength: number, rank: number) {
    this.methods = methods;
    this.strength = strength;
    this.rank = rank;
    this.isSimple = methods.every((method) => method.length === 1);
  }

  /** Changes its method. The slots that it takes must have no other writer. */
  use(method: Method | undefined): void {
    for (const slot of this.method ?? []) if (slot.writer === this) slot.writer = undefined;
    this.method = method;
    for (const slot of method ?? []) slot.writer = this;
  }
}

export function strongestFirst(a: Demand, b: Demand): number {
  return a.strength - b.strength || a.rank - b.rank;
}

// Makes room for one more demand by moving enforced ones to other methods: SkyBlue's method vine. Demands with one
// output for each method move along a shortest path, found breadth first, so only the others need backtracking.
import { KinoraError } from '../../math/error.ts';
import type { Demand, Method } from './graph.ts';

/** Choosing among methods with several outputs is NP-complete, so one search gives up after this many dead ends. */
const MOST_DEAD_ENDS = 200_000;

/** The demands that still need a method, as a list that choices share. */
interface Homeless {
  readonly demand: Demand;
  readonly next: Homeless | undefined;
}

interface Choice {
  /** The moves not yet tried, last first. */
  readonly moves: (readonly [Demand, Method])[];
  readonly homeless: Homeless | undefined;
  readonly changes: number;
  made?: Demand;
}

/** Counts that tell the marks of one search, and of one round of locks, from those of earlier ones. */
export interface Marks {
  search: number;
  round: number;
}

export class Vine {
  readonly #marks: Marks;
  readonly #changes: (readonly [Demand, Method | undefined])[] = [];
  readonly #choices: Choice[] = [];
  /** The demands whose method this search has chosen. */
  readonly #fixed = new Set<Demand>();
  #deadEnds = 0;

  constructor(marks: Marks) {
    this.#marks = marks;
  }

  /** Enforces `root` along with all that are enforced, or changes nothing and gives false. */
  grow(root: Demand): boolean {
    let homeless: Homeless | undefined = { demand: root, next: undefined };
    while (homeless) {
      const { demand, next }: Homeless = homeless;
      const inTheWay = demand.isSimple ? this.#shiftAlongPath(demand) : [demand];
      if (!inTheWay) {
        homeless = next;
        continue;
      }
      const moves = inTheWay.flatMap((it) => this.#openMethods(it).map((method) => [it, method] as const)).reverse();
      this.#choices.push({ moves, homeless: demand.isSimple ? homeless : next, changes: this.#changes.length });
      const choice = this.#nextChoice();
      if (!choice) {
        this.#undoTo(0);
        return false;
      }
      homeless = this.#makeMove(choice);
    }
    return true;
  }

  /** The other methods that a demand could move to, those that disturb nothing first. */
  #openMethods(demand: Demand): Method[] {
    const open = demand.methods.filter(
      (method) =>
        method !== demand.method &&
        method.every(
          ({ writer, lockedIn }) =>
            writer === demand || (lockedIn !== this.#marks.round && !(writer && this.#fixed.has(writer))),
        ),
    );
    const disturbs = (method: Method): number => Number(method.some(({ writer }) => writer && writer !== demand));
    return open.sort((a, b) => disturbs(a) - disturbs(b));
  }

  /** Backs up to the latest choice that has a move left. */
  #nextChoice(): Choice | undefined {
    for (let choice = this.#choices.at(-1); choice; choice = this.#choices.at(-1)) {
      this.#undoTo(choice.changes);
      if (choice.made) this.#fixed.delete(choice.made);
      if (choice.moves.length > 0) return choice;
      this.#choices.pop();
      if (++this.#deadEnds > MOST_DEAD_ENDS) {
        throw new KinoraError('These constraints can be combined in too many ways to search.', {
          remedy: 'Give them fewer methods with several outputs, or fix more of their variables.',
        });
      }
    }
    return undefined;
  }

  #makeMove(choice: Choice): Homeless | undefined {
    const [demand, method] = choice.moves.pop() as readonly [Demand, Method];
    let { homeless } = choice;
    for (const { writer } of method) {
      if (!writer || writer === demand) continue;
      this.#change(writer, undefined);
      homeless = { demand: writer, next: homeless };
    }
    this.#change(demand, method);
    this.#fixed.add(demand);
    choice.made = demand;
    return homeless;
  }

  /**
   * Finds a slot for a simple demand, by shifting other simple ones along. If there is none, it gives the demands
   * with several outputs that stand in the way, one of which must move.
   */
  #shiftAlongPath(start: Demand): Demand[] | undefined {
    const search = ++this.#marks.search;
    const { round } = this.#marks;
    const reached = [start];
    const inTheWay: Demand[] = [];
    start.cameFrom = undefined;
    for (const demand of reached) {
      for (const method of demand.methods) {
        const { writer, lockedIn } = method[0];
        if (lockedIn === round) continue;
        if (!writer) return this.#shift(demand, method);
        if (writer.seenIn === search || this.#fixed.has(writer)) continue;
        writer.seenIn = search;
        writer.cameFrom = demand;
        (writer.isSimple ? reached : inTheWay).push(writer);
      }
    }
    // Those reached have only each other's slots to choose from, so no later search need come this way.
    if (inTheWay.length === 0 && this.#choices.length === 0) {
      for (const { method } of reached) if (method) method[0].lockedIn = round;
    }
    return inTheWay;
  }

  #shift(last: Demand, free: Method): undefined {
    let method: Method | undefined = free;
    for (let demand: Demand | undefined = last; demand; demand = demand.cameFrom) {
      const vacated = demand.method?.[0];
      this.#change(demand, method);
      method = demand.cameFrom?.methods.find(([slot]) => slot === vacated);
    }
  }

  #change(demand: Demand, method: Method | undefined): void {
    this.#changes.push([demand, demand.method]);
    demand.use(method);
  }

  #undoTo(count: number): void {
    for (const [demand, method] of this.#changes.splice(count).reverse()) demand.use(method);
  }
}

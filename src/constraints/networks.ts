// Sorts the assertions of one take into networks, and answers for the variables that they can change.
import type { Drive } from '../time/drive.ts';
import type { Entry } from '../time/journal.ts';
import type { Score } from '../time/score.ts';
import { hasReached, type Timeline } from '../time/timeline.ts';
import type { Governor } from '../time/track.ts';
import { Assertion, type Moment } from './assertion.ts';
import { NETWORK_ID, Network } from './network.ts';
import { components } from './planner/components.ts';
import { tracksOf } from './relations/relation.ts';
import type { AnyTrack } from './relations/terms.ts';

export function writableIn({ rules }: Assertion): AnyTrack[] {
  return rules.flatMap(({ relation }) => relation.ways.flatMap(tracksOf));
}

function readIn({ rules }: Assertion): AnyTrack[] {
  return rules.flatMap(({ relation }) => relation.references.map(({ track }) => track));
}

/** The assertions and variables that are connected. A variable that no constraint can change connects nothing. */
function groupsOf(assertions: readonly Assertion[]): (Assertion | AnyTrack)[][] {
  const links = new Map<Assertion | AnyTrack, (Assertion | AnyTrack)[]>();
  for (const assertion of assertions) {
    const tracks = readIn(assertion).filter(({ governor }) => governor);
    links.set(assertion, tracks);
    for (const track of tracks) if (!links.get(track)?.push(assertion)) links.set(track, [assertion]);
  }
  return components<Assertion | AnyTrack>(assertions, (it) => links.get(it) ?? []);
}

export class Networks implements Governor {
  readonly assertions: Assertion[] = [];
  readonly #score: Score;
  readonly #isBuilt: () => boolean;
  #networks = new Map<AnyTrack, Network>();
  /** That of the score for which they were sorted. */
  #edition = -1;
  #cueCount = 0;

  constructor(score: Score, isBuilt: () => boolean) {
    this.#score = score;
    this.#isBuilt = isBuilt;
  }

  of(track: AnyTrack): Network {
    if (this.#edition !== this.#score.edition) this.#regroup();
    return this.#networks.get(track) as Network;
  }

  valueAt(track: AnyTrack, t: number, order: number): unknown {
    return this.of(track).valueAt(track, t, order);
  }

  check(track: AnyTrack, t: number): void {
    this.of(track).check(t, track.timeline as Timeline);
  }

  redrive(track: AnyTrack, drive: Drive<unknown>, isPlayed: boolean): void {
    this.#sorted(track)?.redrive(track, drive, isPlayed);
  }

  add(assertion: Assertion): void {
    const { journal } = this.#score;
    const tell = journal.current && this.#wayToAdd(assertion, journal.current);
    journal.append(this.assertions, assertion);
    for (const track of writableIn(assertion)) if (!track.governor) journal.assign(track, 'governor', this);
    if (tell) journal.perform({ redo: () => tell(true), undo: () => tell(false) });
  }

  retract(assertion: Assertion, retraction: Moment): void {
    const set = (moment: Moment | undefined) => (): void => {
      const network = this.#sorted(writableIn(assertion)[0]);
      network?.reassert(assertion, false);
      assertion.retraction = moment;
      network?.reassert(assertion, true);
    };
    this.#score.journal.perform({ redo: set(retraction), undo: set(assertion.retraction) });
  }

  /** Those that an assertion would be in one network with, itself included. */
  connectedTo(assertion: Assertion): Assertion[] {
    const group = groupsOf([...this.assertions, assertion]).find((members) => members.includes(assertion)) ?? [];
    return group.filter((it) => it instanceof Assertion);
  }

  /** A variable's network, unless all are about to be made again. */
  #sorted(track: AnyTrack): Network | undefined {
    return this.#edition === this.#score.edition ? this.#networks.get(track) : undefined;
  }

  /** How to put a live assertion in, or take it out. Only one that joins two pasts has them worked out again. */
  #wayToAdd(assertion: Assertion, entry: Entry): (isAdded: boolean) => void {
    const writable = [...new Set(writableIn(assertion))];
    const fresh = new Set(writable.filter(({ governor }) => !governor));
    const known = new Set(readIn(assertion).flatMap((track) => (track.governor ? this.of(track) : [])));
    if (fresh.size === 0 && known.size <= 1 && [...known].every((network) => network.canHold(assertion))) {
      return (isAdded) => this.#sorted(writable[0])?.reassert(assertion, isAdded);
    }
    const areUnread = !this.assertions.some((other) => readIn(other).some((track) => fresh.has(track)));
    const isToCome = ({ timeline }: Assertion | AnyTrack, start: number): boolean =>
      hasReached((timeline as Timeline).convert(start, this.#score.root), entry.time);
    const [only] = known.size === 1 ? known : [];
    const canEnlist = (track: AnyTrack): boolean =>
      only.canHold(track) && track.drives.every(({ start }) => isToCome(track, start));
    const { start } = assertion.spanIn(assertion.timeline);
    if (only?.canHold(assertion) && areUnread && isToCome(assertion, start) && [...fresh].every(canEnlist)) {
      const member = readIn(assertion).find(({ governor }) => governor) as AnyTrack;
      return (isAdded) => {
        const network = this.#sorted(member);
        if (!network) return;
        network.reassert(assertion, isAdded);
        for (const track of fresh) {
          network.enlist(track, isAdded);
          if (isAdded) this.#networks.set(track, network);
          else this.#networks.delete(track);
        }
      };
    }
    if (known.size === 0 && areUnread) {
      return (isAdded) => {
        const network = isAdded ? new Network([assertion], writable, true) : undefined;
        for (const track of writable) network ? this.#networks.set(track, network) : this.#networks.delete(track);
      };
    }
    entry.from = -Infinity;
    return () => {
      this.#edition = -1;
    };
  }

  #regroup(): void {
    const { cues, edition, simulations, journal } = this.#score;
    const added = cues.slice(this.#cueCount);
    // A cue changes nothing before its time. Any other change to the score may change everything.
    const earlier = edition - this.#edition === added.length ? this.#networks : undefined;
    if (journal.entries.length === 0) {
      for (const kept of simulations.splice(0)) if (!kept.id.startsWith(NETWORK_ID)) simulations.push(kept);
    }
    this.#networks = new Map();
    for (const members of groupsOf(this.assertions)) {
      const tracks = members.filter((it): it is AnyTrack => !(it instanceof Assertion));
      if (tracks.length === 0) continue;
      const assertions = members.filter((it) => it instanceof Assertion);
      const network = new Network(assertions, tracks, this.#isBuilt());
      const before = earlier?.get(tracks[0]);
      if (before) network.resume(before, added);
      for (const track of tracks) this.#networks.set(track, network);
    }
    [this.#edition, this.#cueCount] = [edition, cues.length];
  }
}

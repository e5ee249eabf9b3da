// When the rules of a network change, and so where one plan ends and the next begins.
import { countWhile } from '../math/scalar.ts';
import type { Drive } from '../time/drive.ts';
import { hasReached, type Timeline } from '../time/timeline.ts';
import type { Assertion } from './assertion.ts';
import type { AnyTrack } from './relations/terms.ts';

export type Change = { readonly time: number; readonly sequence: number } & (
  | { readonly kind: 'assert' | 'retract' | 'expire'; readonly assertion: Assertion }
  | { readonly kind: 'drive' | 'set' | 'arrive'; readonly track: AnyTrack; readonly drive: Drive<unknown> }
);

/** A time with one plan. One of no length lets the changes of one moment see each other's results, as written. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly changes: readonly Change[];
  /** Whether it is the instant in which variables are set. */
  readonly isJump: boolean;
  /** The variables that animations take up at its moment. */
  readonly played: ReadonlySet<AnyTrack>;
}

/** What runs out comes before what is written for the same moment. */
const FIRST = -1;

export function changesOfAssertion(assertion: Assertion, timeline: Timeline): Change[] {
  const { start, retracted, expires } = assertion.spanIn(timeline);
  if (hasReached(start, expires) || !hasReached(retracted, start)) return [];
  const changes: Change[] = [{ kind: 'assert', assertion, time: start, sequence: assertion.sequence }];
  const { retraction } = assertion;
  if (retraction) changes.push({ kind: 'retract', assertion, time: retracted, sequence: retraction.sequence });
  if (expires < retracted) changes.push({ kind: 'expire', assertion, time: expires, sequence: FIRST });
  return changes;
}

export function changesOfDrive(track: AnyTrack, drive: Drive<unknown>, timeline: Timeline): Change[] {
  const own = track.timeline as Timeline;
  const [time, end] = [own.convert(drive.start, timeline), own.convert(drive.end, timeline)];
  const { sequence } = drive;
  if (hasReached(time, end)) return [{ kind: 'set', track, drive, time, sequence }];
  return [
    { kind: 'drive', track, drive, time, sequence },
    { kind: 'arrive', track, drive, time: end, sequence: FIRST },
  ];
}

function momentsOf(changes: Change[]): Change[][] {
  const moments: Change[][] = [];
  for (const change of changes) {
    const last = moments.at(-1);
    if (last && hasReached(last[0].time, change.time)) last.push(change);
    else moments.push([change]);
  }
  return moments;
}

function stretchesAt(moment: Change[], end: number): Stretch[] {
  const start = moment[0].time;
  const played = new Set(moment.flatMap((it) => (it.kind === 'drive' || it.kind === 'set' ? [it.track] : [])));
  const isStructural = (change: Change | undefined): boolean => change?.kind === 'assert' || change?.kind === 'retract';
  const stretches: Stretch[] = [];
  let changes: Change[] = [];
  for (const [i, change] of moment.sort((a, b) => a.sequence - b.sequence).entries()) {
    const next: Change | undefined = moment[i + 1];
    changes.push(change);
    const isJump = change.kind === 'set' && next?.kind !== 'set';
    if (!isJump && !(isStructural(change) && next && !isStructural(next))) continue;
    stretches.push({ start, end: start, changes, isJump, played });
    changes = [];
  }
  return [...stretches, { start, end, changes, isJump: false, played }];
}

function isAlike(a: Change, b: Change): boolean {
  const subjectOf = (it: Change): unknown => ('drive' in it ? it.drive : it.assertion);
  return a.kind === b.kind && subjectOf(a) === subjectOf(b);
}

export class Schedule {
  /** In order, from before anything has happened. */
  readonly stretches: Stretch[] = [{ start: -Infinity, end: Infinity, changes: [], isJump: false, played: new Set() }];
  readonly #changes: Change[];
  #isAmended = true;

  constructor(changes: Change[]) {
    this.#changes = changes.sort((a, b) => a.time - b.time);
    this.update(-Infinity);
  }

  /** Adds changes, or takes them out. The stretches wait for `update`. */
  amend(changes: readonly Change[], areAdded: boolean): void {
    const all = this.#changes;
    for (const change of changes) {
      let index = countWhile(all.length, (i) => all[i].time <= change.time);
      if (areAdded) all.splice(index, 0, change);
      else {
        while (!isAlike(all[--index], change));
        all.splice(index, 1);
      }
    }
    this.#isAmended = true;
  }

  /** Works out the stretches again from a time before which nothing was amended. */
  update(from: number): void {
    if (!this.#isAmended) return;
    const [all, { stretches }] = [this.#changes, this];
    stretches.length = Math.max(
      1,
      countWhile(stretches.length, (i) => !hasReached(stretches[i].start, from)),
    );
    const last = stretches.pop() as Stretch;
    const moments = momentsOf(all.slice(countWhile(all.length, (i) => hasReached(last.start, all[i].time))));
    const starts = [...moments.map(([{ time }]) => time), Infinity];
    stretches.push({ ...last, end: starts[0] });
    for (const [i, moment] of moments.entries()) stretches.push(...stretchesAt(moment, starts[i + 1]));
    this.#isAmended = false;
  }
}

// What a text says through a film, and that set in type.
import { describe, KinoraError } from '../../math/error.ts';
import { inTrial } from '../../time/evaluation.ts';
import type { Signal } from '../../time/signal.ts';
import { timesAcross } from '../film-times.ts';
import type { Host } from '../host.ts';
import type { Placed } from '../placed.ts';
import type { AnyOptions, Kind, Values } from './options.ts';
import { findTerm, Pieces } from './terms.ts';
import type { Typeset } from './typeset.ts';
import { loadTypesetter, needsTex, type SetOptions, type Typesetter } from './typesetter.ts';
import { type Notation, notationFor, partsOf, type Saying, spell } from './wording.ts';

const OVERRIDE = 'setting text';

export interface ScriptParts {
  readonly kind: Kind;
  readonly options: AnyOptions;
  readonly saying: Signal<Saying>;
  readonly terms: readonly string[];
  /** Whether there is reason to expect formulas that cannot be seen yet. */
  readonly expectsTex: boolean;
}

/** The box that holds a text, whatever its numbers are. */
export type Room = Pick<Typeset, 'advance' | 'ascent' | 'descent'>;

/** Strings that differ only in their numbers have the same pattern. */
const patternOf = (source: string): string => source.replace(/[-−]?\d[\d.]*/g, '0');

/** Something worked out from what a text says at fixed times of its film. Until the film is whole, from now alone. */
function overFilm<T>(placed: Placed, t: number, key: string, work: (sayings: Saying[]) => T): T {
  const { id, since, until, run } = placed;
  const at = (times: number[]): T => inTrial(() => work(times.map((time) => (placed.values(time) as Values).text)));
  if (!run.production.isOpen) return at([t]);
  return run.timeline.score.fact(`${id} ${key}`, () => at(timesAcross(since, Math.min(until, run.duration))));
}

export class Script {
  readonly #parts: ScriptParts;
  readonly #markup: SetOptions['markup'];
  /** Its uses that have been put on stage since it last loaded. */
  readonly #arrivals: Placed[] = [];
  #loadsAllOfTex: boolean;
  #typesetter: Typesetter | undefined;
  #last: { readonly source: string; readonly align: number; readonly pieces: Pieces } | undefined;

  constructor(parts: ScriptParts) {
    const { kind, options, saying, expectsTex } = parts;
    this.#parts = parts;
    this.#markup = kind === 'tex' ? 'tex' : options.math === false ? 'plain' : 'mixed';
    this.#loadsAllOfTex = !saying.isConstant && (kind === 'tex' || (options.math ?? expectsTex));
  }

  get isLoaded(): boolean {
    return this.#typesetter !== undefined;
  }

  mount(placed: Placed): void {
    this.#arrivals.push(placed);
  }

  async load(host: Host): Promise<void> {
    const { options, saying, terms } = this.#parts;
    const spelt = (value: Saying): string => spell(value, this.#markup === 'tex', () => options);
    const live = this.#arrivals.splice(0).filter((placed) => this.#isLive(placed));
    const later = this.#loadsAllOfTex ? [] : live.flatMap((placed) => this.#glimpses(placed).map(spelt));
    this.#loadsAllOfTex ||= later.some((source) => options.math || needsTex(source, this.#markup));
    const fixed = saying.isConstant ? [spelt(saying.at(0))] : [];
    const needs = { ...options, markup: this.#markup, strings: [...fixed, ...terms], tex: this.#loadsAllOfTex };
    this.#typesetter = await loadTypesetter(host, needs);
    this.#last = undefined;
    if (live.length === 0) for (const source of fixed) this.#checkTerms(source);
  }

  /** What a use of it says, cut into its terms. */
  piecesAt(placed: Placed, t: number, saying: Saying, align: number): Pieces {
    const source = this.#spell(placed, t, saying);
    if (this.#last?.source !== source || this.#last.align !== align) {
      const terms = this.#parts.terms.map((term) => this.#set(term).tokens);
      this.#last = { source, align, pieces: Pieces.of(this.#set(source, align), terms) };
    }
    return this.#last.pieces;
  }

  /** The most room that what it now says ever takes, as its numbers change. */
  roomAt(placed: Placed, t: number, now: Typeset): Room {
    if (!this.#isLive(placed)) return now;
    const rooms = overFilm(placed, t, 'rooms', (sayings) => {
      const largest = new Map<string, Room>();
      for (const source of sayings.map((saying) => this.#spell(placed, t, saying))) {
        largest.set(patternOf(source), larger(this.#set(source), largest.get(patternOf(source))));
      }
      return largest;
    });
    return larger(now, rooms.get(patternOf(now.outline.text ?? '')));
  }

  #isLive(placed: Placed): boolean {
    return !this.#parts.saying.isConstant || placed.override(OVERRIDE, placed.run.duration) !== undefined;
  }

  /** How it begins, and what its handle makes it say. To look further would run the film's simulations. */
  #glimpses(placed: Placed): Saying[] {
    const { timeline, duration } = placed.run;
    try {
      const cues = placed.override(OVERRIDE, duration) === undefined ? [] : timeline.score.cues;
      const times = cues.map((cue) => cue.timeline.convert(cue.start + cue.lasts, timeline));
      return [this.#parts.saying.at(placed.since), ...times.flatMap((t) => placed.override<Saying>(OVERRIDE, t) ?? [])];
    } catch {
      // It fails again when it is drawn, and is then reported with its time.
      return [''];
    }
  }

  #spell(placed: Placed, t: number, saying: Saying): string {
    const notationOf = (part: number): Notation => {
      const { options } = this.#parts;
      if (options.digits !== undefined || !this.#isLive(placed)) return options;
      return overFilm(placed, t, `notation ${part}`, (all) => notationFor(all.map((each) => partsOf(each)[part])));
    };
    return spell(saying, this.#markup === 'tex', notationOf);
  }

  #set(source: string, align?: number): Typeset {
    const { lineSpacing, wrap } = this.#parts.options;
    return (this.#typesetter as Typesetter).set(source, { markup: this.#markup, align, lineSpacing, wrap });
  }

  #checkTerms(source: string): void {
    const { kind, terms } = this.#parts;
    const absent = terms.find((term) => findTerm(this.#set(source).tokens, this.#set(term).tokens).length === 0);
    if (absent === undefined) return;
    throw new KinoraError(`${kind}: there is no term ${describe(absent)} in ${describe(source)}.`, {
      remedy: `Write it as it stands there${kind === 'tex' ? ', with each backslash doubled' : ', and a formula with its dollars'}.`,
    });
  }
}

function larger(a: Room, b: Room = a): Room {
  const most = (side: keyof Room): number => Math.max(a[side], b[side]);
  return { advance: most('advance'), ascent: most('ascent'), descent: most('descent') };
}

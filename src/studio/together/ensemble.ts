import type { InputId } from '../../player/session/messages.ts';
import type { Conductor, Playback } from '../../player/session/playback.ts';
import type { Input } from '../../scene/input/input.ts';
import { checkSharedInput } from './check.ts';
import { SAME_TIME } from './clock.ts';
import { Foresight } from './foresight.ts';
import type { Member } from './member.ts';
import { Thinner } from './thinner.ts';

/** Seconds: how far past the present drags are foreseen, and the silence after which a hand is taken to have stopped. */
const [LEAD, SILENCE] = [0.1, 0.16];
/** Seconds by which a paused film moves on, so that a new input comes after another's of the same instant. */
const NUDGE = 1e-6;
/** A page that is no further ahead than this waits for the room, since going back would record over its drag. */
const WAITS_FOR = 0.05;

export interface EnsembleListeners {
  /** A viewer has tried to touch the film. */
  readonly refuse: () => void;
  /** A viewer has left the room's clock, or has come back to it. */
  readonly stray: (isAstray: boolean) => void;
  readonly complain: (thrown: unknown) => void;
}

/** Makes a page's playback one with its room: the same inputs, and the same clock. */
export class Ensemble implements Conductor {
  readonly foresight: Foresight = new Foresight();
  /** Whether the latest thing that was done to the film was done here. */
  hasActed = false;
  readonly #playback: Playback;
  readonly #member: Member;
  readonly #mayWrite: boolean;
  readonly #listeners: EnsembleListeners;
  readonly #thinner = new Thinner();
  readonly #silences = new Map<string, ReturnType<typeof setTimeout>>();
  #isAstray = false;
  #isFollowing = false;
  /** The time of the input that last came from anyone else. */
  #othersTime = -1;

  constructor(playback: Playback, member: Member, mayWrite: boolean, listeners: EnsembleListeners) {
    [this.#playback, this.#member, this.#mayWrite, this.#listeners] = [playback, member, mayWrite, listeners];
    const { session } = playback;
    playback.conductor = this;
    session.on('input', (inputs) => this.#isFollowing || this.#tell(inputs, []));
    session.on('drop', (ids) => this.#isFollowing || this.#tell([], ids));
    session.on('open', () => this.#isAstray || this.follow());
    member.on('inputs', ({ give, drop }) => this.#take(give, drop));
    member.on('clock', () => {
      this.hasActed = false;
      this.follow();
    });
  }

  now(): number | undefined {
    return this.#isAstray ? undefined : this.#member.time;
  }

  steered(): void {
    const { time, playing, rate, end } = this.#playback;
    if (this.#mayWrite) this.#member.steer({ time, rate: playing ? rate : 0, end: end < Infinity ? end : undefined });
    else this.#setAstray(true);
    this.hasActed = this.#mayWrite;
  }

  admit(target: string, value: unknown, finger: string, send: (value: unknown) => void): void {
    if (!this.#mayWrite) {
      this.#listeners.refuse();
      return;
    }
    this.#thinner.pass(target, value, finger, () => {
      const { playing, time } = this.#playback;
      const behind = this.#othersTime - time;
      if (!playing && behind >= 0 && behind < SAME_TIME / 2) this.#playback.seek(this.#othersTime + NUDGE);
      try {
        checkSharedInput({ time, source: finger, sequence: 0, target, value });
        // It must be here just what it will be for the others, down to the sign of a zero.
        send(JSON.parse(JSON.stringify(value)));
      } catch (thrown) {
        this.#listeners.complain(thrown);
      }
    });
  }

  /** Goes to where the room is. */
  follow(): void {
    const [{ time, isRunning }, playback] = [this.#member, this.#playback];
    this.#setAstray(false);
    const waits = isRunning && playback.time > time && playback.time - time < WAITS_FOR;
    playback.follow(waits ? playback.time : time, isRunning);
  }

  #setAstray(isAstray: boolean): void {
    this.#isAstray = isAstray;
    this.#listeners.stray(isAstray);
  }

  #tell(give: readonly Input[], drop: readonly InputId[]): void {
    this.#member.change(give, drop);
    this.hasActed = true;
  }

  #take(give: readonly Input[], drop: readonly InputId[]): void {
    const { session } = this.#playback;
    this.#isFollowing = true;
    // A stopped worker has been told of already, and is given all inputs when it is started again.
    Promise.all([session.give(give), session.drop(drop)]).catch(() => undefined);
    this.#isFollowing = false;
    if (give.length === 0) return;
    this.hasActed = false;
    this.#othersTime = give[give.length - 1].time;
    this.foresight.hear(give);
    for (const source of new Set(give.map((input) => input.source))) {
      const rest = (): void => {
        this.#silences.delete(source);
        this.foresight.rest(source);
        this.#foresee();
      };
      clearTimeout(this.#silences.get(source));
      this.#silences.set(source, setTimeout(rest, 1000 * SILENCE));
    }
    this.#foresee();
  }

  #foresee(): void {
    const { playing, session } = this.#playback;
    session.foresee(playing && !this.#isAstray ? this.foresight.guesses(this.#member.time + LEAD) : []);
  }
}

/** Does something at once, but no sooner than a gap after the last. Of what comes meanwhile, the latest is done. */
export class Pace {
  readonly #gap: number;
  #resting: ReturnType<typeof setTimeout> | undefined;
  #waiting: (() => void) | undefined;

  /** In milliseconds. */
  constructor(gap: number) {
    this.#gap = gap;
  }

  run(action: () => void): void {
    this.#waiting = action;
    if (this.#resting === undefined) this.flush();
  }

  /** Does now what is waiting, if anything. */
  flush(): void {
    const action = this.#waiting;
    this.stop();
    if (!action) return;
    this.#resting = setTimeout(() => this.flush(), this.#gap);
    action();
  }

  stop(): void {
    clearTimeout(this.#resting);
    [this.#resting, this.#waiting] = [undefined, undefined];
  }
}

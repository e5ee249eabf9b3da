// Keeps a take's production in step with a set of inputs that may grow and shrink anywhere.
import { mustBe } from '../../math/check.ts';
import { countWhile } from '../../math/scalar.ts';
import type { Entry } from '../../time/journal.ts';
import type { Run } from '../run.ts';
import { checkInput, INPUT_LIMITS } from './check-input.ts';
import { compareInputs, type Input, idOfInput } from './input.ts';

export class Feed {
  /** In the order in which they take effect. */
  readonly inputs: Input[] = [];
  revision = 0;
  /** The film as it is shown, and how many of its inputs are ready to be. */
  shown: { readonly run: Run; readonly ready: number };
  readonly #byId = new Map<string, Input>();
  readonly #rebuild: () => Promise<Run>;
  /** The film that inputs are being applied to, and how many of the first it has as they now stand. */
  #run: Run;
  #agreed = 0;
  #waiting: Promise<void> | undefined;

  /** `rebuild` opens the film again, with no input. */
  constructor(run: Run, rebuild: () => Promise<Run>) {
    this.shown = { run, ready: 0 };
    this.#run = run;
    this.#rebuild = rebuild;
  }

  give(given: readonly Input[]): Promise<void> {
    if (!Array.isArray(given)) throw mustBe('give: its argument', 'a list of inputs', given);
    const checked = given.map((input, i) => checkInput(`Input ${i + 1}`, input));
    if (this.inputs.length + checked.length > INPUT_LIMITS.inputs) {
      throw mustBe(
        'the number of inputs',
        `at most ${INPUT_LIMITS.inputs.toLocaleString('en')}`,
        this.inputs.length + checked.length,
      );
    }
    for (const input of checked.sort(compareInputs)) {
      if (this.#byId.has(idOfInput(input))) continue;
      this.#byId.set(idOfInput(input), input);
      const index = this.#placeOf(input);
      this.inputs.splice(index, 0, input);
      this.#agreed = Math.min(this.#agreed, index);
    }
    return this.#settle();
  }

  drop(given: readonly Pick<Input, 'source' | 'sequence'>[]): Promise<void> {
    const gone = new Set(given.flatMap((it) => this.#byId.get(idOfInput(it)) ?? []));
    const first = [...gone].reduce((least, input) => Math.min(least, this.#placeOf(input)), this.inputs.length);
    for (const input of this.inputs.splice(first)) {
      if (gone.has(input)) this.#byId.delete(idOfInput(input));
      else this.inputs.push(input);
    }
    this.#agreed = Math.min(this.#agreed, first);
    return this.#settle();
  }

  #placeOf(input: Input): number {
    return countWhile(this.inputs.length, (i) => compareInputs(this.inputs[i], input) < 0);
  }

  /** Does at once all that it need not wait for. */
  #settle(): Promise<void> {
    this.#waiting ??= this.#catchUp()
      ?.finally(() => {
        this.#waiting = undefined;
      })
      .then(() => this.#settle());
    return this.#waiting ?? Promise.resolve();
  }

  /** Applies inputs until there are none left, or until it has something to wait for. */
  #catchUp(): Promise<void> | undefined {
    const run = this.#run;
    const { desk, loads } = run.production;
    if (this.#agreed < desk.irrevocable) {
      return this.#rebuild().then((fresh) => {
        [this.#run, this.#agreed] = [fresh, 0];
      });
    }
    desk.truncate(this.#agreed);
    while (this.#agreed < this.inputs.length && loads.length === 0) desk.apply(this.inputs[this.#agreed++]);
    const isLoading = loads.length > 0;
    // A film that is being opened again is shown only once it has caught up.
    if (!isLoading || run === this.shown.run) this.shown = { run, ready: this.#agreed - Number(isLoading) };
    this.revision++;
    return isLoading ? this.#load(run) : undefined;
  }

  /** Fetches the fonts and the like of what a handler added. If that fails, so does the handler. */
  async #load({ production: { loads, desk, score } }: Run): Promise<void> {
    try {
      for (const load of loads.splice(0)) await load();
    } catch (thrown) {
      score.journal.revoke(score.journal.entries.at(-1) as Entry);
      desk.blame(thrown);
    }
  }
}

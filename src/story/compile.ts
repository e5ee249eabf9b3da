// A script as an ordinary film.
import type { Problem } from '../math/error.ts';
import { atLocation } from '../math/site.ts';
import { type Film, type FilmOptions, film } from '../scene/film.ts';
import type { Host } from '../scene/host.ts';
import type { Stage } from '../scene/stage.ts';
import { byPlace, pinned, problemsOf, StoryError } from './errors.ts';
import { Library } from './library.ts';
import { STORY_LIMITS } from './limits.ts';
import { Evaluator } from './run/evaluate.ts';
import { Performer } from './run/perform.ts';
import type { Performance } from './run/performance.ts';
import { settled } from './run/unroll.ts';
import { direct } from './staging/director.ts';
import { argumentsOf, measureWith } from './staging/outside.ts';
import { SCRIPT_LABELS } from './types/labels.ts';
import { lookUp } from './types/row.ts';
import type { Program } from './unit.ts';

/** Where a script's text comes from. */
export interface StorySource {
  /** Supplies the files that it names. */
  readonly host: Host;
  /** Of the script itself, from the host. */
  readonly path: string;
}

/** Every mistake that can be found in a script, its subscripts and its curves without running it. */
export async function checkStory(text: string, { host, path }: StorySource): Promise<Problem[]> {
  const library = new Library(host);
  await library.add(path, text);
  return library.link();
}

function filmOptions({ unit, checked }: Program): FilmOptions {
  const options = checked.script.labels.map(({ name, value }) => {
    const label = lookUp(SCRIPT_LABELS, name.text);
    if (!label || label.name === 'LASTS') return {};
    try {
      const option = { [label.name]: settled(label, new Evaluator(0).evaluate(value)) };
      // Each is tried alone, so that an error points at its own value.
      film(option, () => undefined);
      return option;
    } catch (thrown) {
      throw pinned(thrown, unit.locate(value));
    }
  });
  return Object.assign({}, ...options);
}

/** The film whose build unrolls a script, and gives the result to `use`. */
export async function filmOf(
  text: string,
  { host, path }: StorySource,
  use: (performance: Performance, stage: Stage) => unknown,
): Promise<Film> {
  const library = new Library(host);
  const unit = await library.add(path, text);
  const problems = await library.link();
  if (problems.length > 0) throw new StoryError(problems);
  const program = { unit, checked: unit.scripts[0] };
  const build = async (stage: Stage): Promise<void> => {
    const performer = new Performer(library, measureWith(stage));
    const later: Problem[] = [];
    try {
      await use(await performer.perform(program, argumentsOf(stage)), stage);
    } catch (thrown) {
      later.push(...problemsOf(thrown, unit.locate({ from: 0 })));
    }
    const all = [...performer.errors, ...later].slice(0, STORY_LIMITS.errors);
    if (all.length > 0) throw new StoryError(all.sort(byPlace));
  };
  return atLocation(unit.locate({ from: 0 }), () => film(filmOptions(program), build));
}

/** The film of a script. It rejects with a StoryError that holds all that `checkStory` finds. */
export function compileStory(text: string, source: StorySource): Promise<Film> {
  return filmOf(text, source, direct);
}

import { writeFileSync } from 'node:fs';
import { crowdingOf } from '../../human/fit/crowding.ts';
import { accommodation, type Fit, type Share } from '../../human/fit/fit.ts';
import { fitAsCsv } from '../../human/fit/report-csv.ts';
import { causesOf, count, percent, shortfallInWords } from '../../human/fit/summary.ts';
import { SEXES } from '../../human/population/measures.ts';
import { Population } from '../../human/population/population.ts';
import { bodySize, type SizeOptions } from '../../human/population/size.ts';
import type { LengthUnit } from '../../human/population/units.ts';
import { UsageError } from '../../jobs/usage.ts';
import { problem } from '../../math/error.ts';
import { pathFrom } from '../../output/paths.ts';
import { writeWhole } from '../../output/staging.ts';
import { reportWarning } from '../report.ts';
import { say } from '../terminal.ts';
import { type Flags, unitOf } from './flags.ts';
import { aligned, checkOutput, endsIn, printJson, printText } from './output.ts';
import { selectionOf, sizeOf } from './people.ts';
import { studyOf } from './study.ts';

const MOST_CAUSES = 12;

/** Everyone of the chosen sex; or, where the flags give a size, one figure of that size for each sex. */
function peopleToTry(population: Population, size: SizeOptions): Population {
  const { sex, individual, percentile, measure, measures, segments } = size;
  const sexes = population.sexes(sex);
  if ([individual, percentile, measure, measures, segments].every((given) => given === undefined))
    return sex ? population.where(`sex = ${sex}`) : population;
  const people = (individual === undefined ? sexes : [sex]).map((each) => {
    const { sex, measures } = bodySize({ ...size, sex: each, population });
    return { id: String(individual ?? sex), sex, measures, predicted: new Set<string>(), fields: {} };
  });
  return new Population(`figures sized from ${population.name}`, people);
}

function printSummary(result: Fit, name: string, skipped: number, unit: LengthUnit): void {
  const sexes = SEXES.filter((sex) => result.bySex[sex]);
  const row = (label: string, of: Share & Pick<Fit, 'bySex'>): string[] => [
    label,
    ...[of, ...sexes.map((sex) => of.bySex[sex] as Share)].map(({ accommodated }) => percent(accommodated)),
  ];
  const causes = causesOf(result);
  const lines = causes.slice(0, MOST_CAUSES).map(({ people, target, worst, ...cause }) => {
    const words = shortfallInWords({ ...cause, by: worst }, unit);
    return `  ${count(people).padStart(count(causes[0].people).length)} at ${target}; at worst ${words}`;
  });
  if (causes.length > lines.length) lines.push(`  and ${causes.length - lines.length} other causes`);
  printText(
    `${percent(result.accommodated)} accommodated: ${count(result.people - result.failures.length)} of ${count(result.people)} people, from ${name}.`,
    skipped > 0 ? `Left out of the survey: ${count(skipped)} more.` : '',
    aligned([
      ['target', 'everyone', ...sexes],
      ...result.byTarget.map((target) => row(target.name, target)),
      ...(result.byTarget.length > 1 ? [row('all', result)] : []),
    ]),
    lines.length > 0 ? `Who fails (--json or -o names them):\n${lines.join('\n')}` : '',
  );
}

/** `kinora human fit`. */
export async function run(flags: Flags): Promise<void> {
  const { output, clear, see } = flags;
  checkOutput(flags, ['.html', '.htm', '.csv']);
  if ((clear || see) && flags.model === undefined)
    throw new UsageError(`${clear ? '--clear' : '--see'} needs a workplace.`, { remedy: 'Add --model FILE.' });
  const [size, unit] = [sizeOf(flags), unitOf(flags)];
  const study = await studyOf(flags);
  const { skipped, filled, ...selection } = await selectionOf(flags);
  const population = peopleToTry(selection.population, size);
  const options = { ...study.setup, targets: study.targets, suit: size.suit, clear, see };
  const result = accommodation(population, options);
  const crowding = crowdingOf(population, result, options);
  if (crowding) reportWarning(problem(crowding, { remedy: 'Add --clear to count that as failing.' }));
  if (output !== undefined) {
    await writeWhole(pathFrom('.', output), async (path) => {
      if (endsIn(path, ['.csv'])) return writeFileSync(path, fitAsCsv(result, population.people, unit));
      const { writePage } = await import('./page.ts');
      return writePage(path, { result, population, study, flags, suit: size.suit, skipped, crowding });
    });
    say(`Wrote ${output}`);
  }
  if (!flags.json) return printSummary(result, population.name, skipped, unit);
  const failures = result.failures.map(({ person: { id, sex, measures }, reasons }) => ({
    id,
    sex,
    stature: measures.stature,
    reasons,
  }));
  const { people, accommodated, bySex, byTarget } = result;
  printJson({ people, accommodated, population: population.name, skipped, filled, bySex, byTarget, failures });
}

// The HTML report of a study: its pictures, and its conditions in words.

import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Fit } from '../../human/fit/fit.ts';
import { fitAsHtml, type Report } from '../../human/fit/report-html.ts';
import { count, lengthIn, shortfallInWords } from '../../human/fit/summary.ts';
import { type FitTarget, obstructionsAt, relaxed, startPose, trialsOf } from '../../human/fit/trial.ts';
import type { Individual } from '../../human/population/conditions.ts';
import type { Population } from '../../human/population/population.ts';
import { bodySize, type SizeOptions } from '../../human/population/size.ts';
import { inWords } from '../../math/words.ts';
import { type Flags, unitOf } from './flags.ts';
import { draw } from './output.ts';
import type { Study } from './study.ts';

export interface Findings {
  readonly result: Fit;
  readonly population: Population;
  readonly study: Study;
  readonly flags: Flags;
  readonly suit: SizeOptions['suit'];
  readonly skipped: number;
  /** The collisions that the study does not count, in words. */
  readonly crowding: string | undefined;
}

const HARDEST_SHOWN = 2;
const BUILT_IN =
  'Drawn from that survey’s means and covariances (Gordon et al., NATICK/TR-15/007). It is a military sample, not the general public.';

/** Three people for a target: whoever fails by most, the median, and the largest or smallest, whichever is left. */
function casesAt({ result, population }: Findings, target: FitTarget): [string, Individual][] {
  const byStature = population.people.toSorted((a, b) => a.measures.stature - b.measures.stature);
  const median = byStature[byStature.length >> 1];
  const [worst] = result.failures
    .flatMap(({ person, reasons }) =>
      reasons.filter((reason) => reason.target === target.name).map(({ by }) => ({ person, by })),
    )
    .sort((a, b) => b.by - a.by);
  const cases: [string, Individual][] = [
    ['The shortest', byStature[0]],
    ['The median', median],
    ['The tallest', byStature[byStature.length - 1]],
  ];
  if (worst) cases[worst.person.measures.stature > median.measures.stature ? 2 : 0] = ['The worst off', worst.person];
  return cases.filter(([, person], i) => cases.findIndex(([, other]) => other === person) === i);
}

async function picturesOf(findings: Findings, scratch: string): Promise<Report['pictures']> {
  const { result, study, flags, suit } = findings;
  const { setup, model } = study;
  const unit = unitOf(flags);
  const pictures: Report['pictures'][number][] = [];
  for (const target of result.byTarget.toSorted((a, b) => a.accommodated - b.accommodated).slice(0, HARDEST_SHOWN)) {
    const cases = casesAt(findings, target);
    const top = setup.posture === 'sitting' ? 0.8 : 1;
    const tallest = top * Math.max(...cases.map(([, { measures }]) => measures.stature));
    const height = Math.max(tallest, Math.min(target.point[1] - (setup.at?.[1] ?? 0), 1.5 * tallest));
    for (const [title, person] of cases) {
      const body = bodySize({ individual: person, suit });
      const start = startPose(body, setup);
      const [trial] = trialsOf(body, start, target, setup);
      const pose = relaxed(body, start, trial, setup);
      const collisions = obstructionsAt(body, pose, trial, target, setup);
      const scene = { body, pose, setup, model, collisions, height, attempt: { target, trial } };
      await draw(scene, scratch, flags, flags.size ?? [600, 600]);
      const reason = result.failures
        .find((each) => each.person === person)
        ?.reasons.find((each) => each.target === target.name);
      const who = `${title}, a ${person.sex === 'female' ? 'woman' : 'man'} of ${lengthIn(person.measures.stature, unit)} ${unit}`;
      const caption = `${who}, at ${target.name}: ${reason ? shortfallInWords(reason, unit) : 'reaches it'}.`;
      pictures.push({ png: readFileSync(scratch, 'base64'), caption });
    }
  }
  return pictures;
}

function conditionsOf({ population, study: { setup }, flags, skipped }: Findings): Report['conditions'] {
  const unit = unitOf(flags);
  const seat = setup.seat === undefined ? 'set to each person' : `${lengthIn(setup.seat, unit)} ${unit} high`;
  const place = (setup.at ?? [0, 0, 0]).map((value) => lengthIn(value, unit)).join(', ');
  const asks = ['reach each target', flags.clear && 'keep clear of the workplace', flags.see && 'see each target'];
  const rows: [string, string | undefined | false][] = [
    ['People', `${population.name}. ${flags.survey ? '' : BUILT_IN}`],
    ['Left out', skipped > 0 && `${count(skipped)} of the survey’s rows, for gaps or impossible measures`],
    ['Workplace', flags.model && basename(flags.model)],
    ['Posture', `${setup.posture === 'sitting' ? `sitting on a seat ${seat}` : 'standing'}, at ${place} ${unit}`],
    ['Restraint', setup.restraint],
    [
      'Reaching with',
      `the ${flags.effector ? `${flags.effector} of the ` : ''}${setup.limbs?.map(inWords).join(' or ')}`,
    ],
    ['Suit', flags.suit],
    ['Everyone must', asks.filter(Boolean).join(', ')],
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}

/** Writes the page at a path whose folder may be used for scratch. */
export async function writePage(path: string, findings: Findings): Promise<void> {
  const { result, population, flags } = findings;
  const pictures = await picturesOf(findings, `${path}.png`);
  const conditions = conditionsOf(findings);
  writeFileSync(
    path,
    fitAsHtml({
      fit: result,
      people: population.people,
      unit: unitOf(flags),
      conditions,
      pictures,
      caution: findings.crowding,
    }),
  );
}

import { escaped } from '../../math/words.ts';
import type { Individual } from '../population/conditions.ts';
import { SEXES } from '../population/measures.ts';
import type { LengthUnit } from '../population/units.ts';
import type { Fit, Share } from './fit.ts';
import { statureChart } from './report-chart.ts';
import { causesOf, count, lengthIn, percent, shortfallInWords } from './summary.ts';

/** All that the page of a study shows. */
export interface Report {
  readonly fit: Fit;
  readonly people: readonly Individual[];
  readonly unit: LengthUnit;
  /** What was tried, as pairs of a heading and its words. */
  readonly conditions: readonly (readonly [string, string])[];
  /** What the share leaves out of account. */
  readonly caution?: string;
  /** Each PNG is in base 64. */
  readonly pictures: readonly { readonly png: string; readonly caption: string }[];
}

const [MOST_LISTED, MOST_REASONS] = [200, 4];

const STYLE = `
:root { --good: #2f8f83; --bad: #d9622b; --ink: #1c2430; --soft: #5d6877; --rule: #dfe3e9; }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: #fff; max-width: 960px; margin: 0 auto; padding: 32px 20px; }
h1 { font-size: 28px; margin: 0; } h2 { font-size: 18px; margin: 36px 0 8px; }
p, figcaption, dt { color: var(--soft); } p { margin: 4px 0 12px; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: 6px 16px 6px 0; border-bottom: 1px solid var(--rule); vertical-align: top; }
th { font-size: 13px; color: var(--soft); }
.bar { display: inline-block; width: 110px; height: 10px; margin-right: 8px; background: var(--bad); }
.bar i { display: block; height: 100%; background: var(--good); }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); gap: 16px; margin-top: 24px; }
figure { margin: 0; } img { width: 100%; border-radius: 6px; } figcaption { font-size: 13px; }
svg text { font-size: 13px; fill: var(--soft); } svg path { stroke: var(--rule); }
.good { fill: var(--good); color: var(--good); } .bad { fill: var(--bad); color: var(--bad); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 24px; } dd { margin: 0; }
@media print { * { print-color-adjust: exact; } figure, tr { break-inside: avoid; } }`;

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return `<table>\n${[row('th', heading), ...rows.map((cells) => row('td', cells))].join('\n')}\n</table>`;
}

function bar({ accommodated }: Share): string {
  return `<span class="bar"><i style="width:${percent(accommodated)}"></i></span>${percent(accommodated)}`;
}

function shares({ fit, unit }: Report): string {
  const sexes = SEXES.filter((sex) => fit.bySex[sex]);
  const bars = (of: Share & Pick<Fit, 'bySex'>): string[] =>
    [of, ...sexes.map((sex) => of.bySex[sex] as Share)].map(bar);
  const rows = fit.byTarget.map((target) => [
    escaped(target.name),
    target.point.map((value) => lengthIn(value, unit)).join(', '),
    ...bars(target),
  ]);
  const groups = sexes.map((sex) => `${sex === 'female' ? 'Women' : 'Men'} (${count(fit.bySex[sex]?.people ?? 0)})`);
  const total = rows.length > 1 ? [['<b>All targets</b>', '', ...bars(fit)]] : [];
  return table(['Target', `At (${unit})`, 'Everyone', ...groups], [...rows, ...total]);
}

function failures({ fit, unit }: Report): string[] {
  if (fit.failures.length === 0) return [];
  const causes = causesOf(fit).map(({ target, why, people, worst }) => [
    ...[escaped(target), escaped(why), count(people)],
    worst > 0 ? lengthIn(worst, unit) : '',
  ]);
  const worstOf = ({ reasons }: Fit['failures'][number]): number => Math.max(...reasons.map(({ by }) => by));
  const listed = fit.failures.toSorted((a, b) => worstOf(b) - worstOf(a)).slice(0, MOST_LISTED);
  const rows = listed.map(({ person: { id, sex, measures }, reasons }) => {
    const worst = reasons.toSorted((a, b) => b.by - a.by).slice(0, MOST_REASONS);
    const lines = worst.map((reason) => `<b>${escaped(reason.target)}</b> ${escaped(shortfallInWords(reason, unit))}`);
    if (reasons.length > worst.length) lines.push(`and ${reasons.length - worst.length} more`);
    return [escaped(id), sex, lengthIn(measures.stature, unit), lines.join('<br>')];
  });
  const more = `The ${listed.length} of ${count(fit.failures.length)} who fail by most. A CSV report lists everyone.`;
  return [
    '<h2>Why people fail</h2>',
    table(['Target', 'What binds', 'People', `By at most (${unit})`], causes),
    '<h2>Who fails</h2>',
    fit.failures.length > listed.length ? `<p>${more}</p>` : '',
    table(['Id', 'Sex', `Stature (${unit})`, 'Where and why'], rows),
  ];
}

/** A study as one page that needs no other file. */
export function fitAsHtml(report: Report): string {
  const { fit, people, unit, conditions, pictures } = report;
  const title = `${percent(fit.accommodated)} of ${count(fit.people)} ${fit.people === 1 ? 'person' : 'people'} accommodated`;
  const figures = pictures.map(({ png, caption }) => {
    const words = escaped(caption);
    return `<figure><img alt="${words}" src="data:image/png;base64,${png}"><figcaption>${words}</figcaption></figure>`;
  });
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${title}</title>\n<style>${STYLE}\n</style>\n<h1>${title}</h1>`,
    `<p>${count(fit.people - fit.failures.length)} manage every target, and ${count(fit.failures.length)} do not.</p>`,
    report.caution ? `<p class="bad">${escaped(report.caution)} That is not counted here.</p>` : '',
    shares(report),
    `<div class="pictures">\n${figures.join('\n')}\n</div>`,
    '<h2>By stature</h2>\n<p><span class="good">■</span> accommodated &nbsp; <span class="bad">■</span> not</p>',
    statureChart(people, new Set(fit.failures.map(({ person }) => person)), unit),
    '<h2>What was tried</h2>',
    `<dl>${conditions.map(([name, words]) => `<dt>${escaped(name)}</dt><dd>${escaped(words)}</dd>`).join('\n')}</dl>`,
    ...failures(report),
    '</html>\n',
  ].join('\n');
}

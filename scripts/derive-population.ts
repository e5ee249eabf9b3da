// Derives the built-in population from the two public files of ANSUR II:
//   npx tsx scripts/derive-population.ts FOLDER
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { MEASURES, SEXES, type Sex } from '../src/human/population/measures.ts';
import { momentsOf } from '../src/human/population/moments.ts';

const HEADING = `// Written by scripts/derive-population.ts. Means and covariances of ANSUR II, the 2012 anthropometric survey of US Army
// personnel (Gordon et al., NATICK/TR-15/007; a US government work, approved for public release). It is a military
// sample, not the general population. Units are the survey's; the covariances are the lower triangle, row by row.
`;

function derive(folder: string, sex: Sex): string {
  const records = csvParse(readFileSync(join(folder, `ANSUR_II_${sex.toUpperCase()}_Public.csv`), 'latin1'));
  const { count, mean, covariance } = momentsOf(records.map((record) => MEASURES.map((name) => Number(record[name]))));
  const spell = (values: readonly number[]): string => `'${values.map((value) => +value.toFixed(2)).join(' ')}'`;
  const rows = covariance.map((row, i) => `      ${spell(row.slice(0, i + 1))},\n`).join('');
  return `  ${sex}: {\n    count: ${count},\n    mean: ${spell(mean)},\n    covariance: [\n${rows}    ],\n  },\n`;
}

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error('Give the folder that holds ANSUR_II_FEMALE_Public.csv and its twin.');
const type = "Record<'female' | 'male', { count: number; mean: string; covariance: string[] }>";
writeFileSync(
  new URL('../src/human/population/ansur-moments.ts', import.meta.url),
  `${HEADING}export const ANSUR: ${type} = {\n${SEXES.map((sex) => derive(folder, sex)).join('')}};\n`,
);

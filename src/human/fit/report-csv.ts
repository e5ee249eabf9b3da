import { csvFormatRows } from 'd3-dsv';
import type { Individual } from '../population/conditions.ts';
import type { LengthUnit } from '../population/units.ts';
import type { Fit } from './fit.ts';
import { lengthIn } from './summary.ts';

/** A spreadsheet would run text that starts as a formula does. */
const asText = (text: string): string => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

/** A row for each person, and for each target whether they manage it, by how much not, and why. */
export function fitAsCsv({ byTarget, failures }: Fit, people: readonly Individual[], unit: LengthUnit): string {
  const reasonsOf = new Map(failures.map(({ person, reasons }) => [person, reasons]));
  const heading = [
    ...['id', 'sex', `stature (${unit})`, 'accommodated'],
    ...byTarget.flatMap(({ name }) => [`manages ${name}`, `miss at ${name} (${unit})`, `reason at ${name}`]),
  ];
  const rows = people.map((person) => {
    const reasons = new Map(reasonsOf.get(person)?.map((reason) => [reason.target, reason]));
    return [
      ...[person.id, person.sex, lengthIn(person.measures.stature, unit), String(reasons.size === 0)],
      ...byTarget.flatMap(({ name }) => {
        const reason = reasons.get(name);
        return [String(!reason), lengthIn(reason?.by ?? 0, unit), reason?.why ?? ''];
      }),
    ];
  });
  return `${csvFormatRows([heading, ...rows].map((row) => row.map(asText)))}\n`;
}

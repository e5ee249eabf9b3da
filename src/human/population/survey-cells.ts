// The cells of a survey's column as people type them: 1750, "175 cm", "1,75 m", 5'9", or a spreadsheet's #VALUE!.
import { markOf, parseNumber } from '../../formats/data/numerals.ts';
import type { Table } from '../../formats/data/table.ts';
import { KinoraError } from '../../math/error.ts';
import type { Measure } from './measures.ts';
import { LENGTH_UNITS, unitSize } from './units.ts';

/** A column's numbers, with NaN for a gap, and the size of the unit of each cell that names its own. */
export interface SurveyCells {
  readonly numbers: Float64Array;
  readonly sizes: ReadonlyMap<number, number>;
}

const SPREADSHEET_ERROR = /^#[\p{Lu}/0]+[!?]$/u;
const FEET_AND_INCHES = /^(\d)\s*(?:['’′]|ft|feet)\s*(?:(\d+(?:\.\d+)?)\s*(?:["”″]|''|in|inch|inches)?)?$/i;
const WITH_UNIT = /^(.*\d)\s*([a-z]+|")\.?$/i;

function typedCells(table: Table, index: number, measure: Measure): SurveyCells {
  const cells = table.strings(index).map((cell) => WITH_UNIT.exec(cell) ?? [cell, cell]);
  // Where no cell says, 1,750 is ambiguous, and is left for the check of what a person can measure.
  const mark = cells.map(([, numeral]) => markOf(numeral)).find(Boolean) ?? '.';
  const sizes = new Map<number, number>();
  const numbers = Float64Array.from(cells, ([cell, numeral, unit], row) => {
    if (SPREADSHEET_ERROR.test(cell)) return Number.NaN;
    const [, feet, inches = 0] = (measure !== 'weightkg' && FEET_AND_INCHES.exec(cell)) || [];
    if (feet) {
      sizes.set(row, LENGTH_UNITS.in);
      return 12 * Number(feet) + Number(inches);
    }
    const number = parseNumber(numeral, markOf(numeral) ?? mark);
    if (number === undefined) {
      throw new KinoraError(`"${cell}" in column "${table.columns[index]}" is not a number.`, {
        remedy: 'Correct it, or empty the cell to leave a gap.',
        at: table.locate(row, index),
      });
    }
    if (unit)
      sizes.set(
        row,
        unitSize(unit, measure, () => table.locate(row, index)),
      );
    return number;
  });
  return { numbers, sizes };
}

export function surveyCells(table: Table, index: number, measure: Measure): SurveyCells {
  try {
    return { numbers: table.column(index), sizes: new Map() };
  } catch (error) {
    if (!(error instanceof KinoraError)) throw error;
    return typedCells(table, index, measure);
  }
}

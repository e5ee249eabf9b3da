// Numbers as people and programs write them in tables.

export type DecimalMark = '.' | ',';

/** What follows the `#` of a spreadsheet's "not available", which it saves in its user's language. */
export const NOT_AVAILABLE = '(?:N/[ABD]|NV|I/T|Н/Д|Δ/Υ|YOK|SAKNAS|PUUTTUU|HIÁNYZIK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ)!?';
const GAP = new RegExp(`^(?:|[-+]?nan|#?n/?a|#${NOT_AVAILABLE}|null|none|missing|\\?|\\.|-+|[–—])$`, 'i');
const INFINITY = /^([-+]?)(?:inf|infinity|∞)$/i;
/** `d` is Fortran's exponent. */
const numeral = (point: string, thousands: string): RegExp =>
  new RegExp(
    String.raw`^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[${thousands}'’\s]\d{3})+)(?:[${point}]\d*)?|[${point}]\d+)(?:[ed][-+]?\d+)?$`,
    'i',
  );
const NUMERALS = { '.': numeral('.', ','), ',': numeral(',', '.') };
const DATE = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)([.,]\d+)? ?(Z|UTC|[-+]\d\d(?::?\d\d)?)?)?$/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** Dates whose order is in no doubt: 13.03.2024, 13 Mar 2024 and March 13, 2024. */
const YEAR_LAST = [
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4}),?(?<rest> .*|)$/,
  /^(?<day>\d\d?)[ -](?<month>[a-z]{3})[a-z]{0,6}\.?[ -](?<year>\d{4}),?(?<rest> .*|)$/i,
  /^(?<month>[a-z]{3})[a-z]{0,6}\.? (?<day>\d\d?),? (?<year>\d{4}),?(?<rest> .*|)$/i,
];
const CLOCK = /^(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/;

/** With a plain minus, and full-width digits as ordinary ones. */
function plainSpelling(cell: string): string {
  return cell.replace(/^[−–]|(?<=e)−/gi, '-').replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
}

export function isGap(cell: string): boolean {
  return GAP.test(cell);
}

function withYearFirst(cell: string): string {
  for (const pattern of YEAR_LAST) {
    const { year, month, day, rest } = pattern.exec(cell)?.groups ?? {};
    if (!year) continue;
    const number = Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1;
    return `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}${rest}`;
  }
  return cell;
}

/** Seconds since 1970 for a date; in UTC unless it names a zone. */
export function parseDate(cell: string): number | undefined {
  const [, year, month, day, clock = '00:00', fraction = '', zone = 'Z'] = DATE.exec(withYearFirst(cell)) ?? [];
  if (year === undefined) return undefined;
  const date = `${year}-${month}-${day}`;
  if (new Date(date).getUTCDate() !== Number(day)) return undefined;
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
  const seconds = Date.parse(`${date}T${clock}${offset}`) / 1000 + Number(`0${fraction.replace(',', '.')}`);
  return Number.isNaN(seconds) ? undefined : seconds;
}

/** NaN for a gap, and nothing for what is no number. Dates and clock times are in seconds. */
export function parseNumber(cell: string, mark: DecimalMark): number | undefined {
  if (isGap(cell)) return Number.NaN;
  const text = plainSpelling(cell);
  if (NUMERALS[mark].test(text)) {
    const bare = text.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '');
    return Number(bare.replace(',', '.').replace(/d/i, 'e'));
  }
  const [infinity, sign] = INFINITY.exec(text) ?? [];
  if (infinity) return sign === '-' ? -Infinity : Infinity;
  const [clock, hours, minutes, seconds] = CLOCK.exec(text) ?? [];
  return clock ? 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds.replace(',', '.')) : parseDate(text);
}

/** A cell without what a spreadsheet's formats add: its column's own unit, a sign of money or percent, an accountant's minus. */
export function undressed(cell: string, unit = ''): string {
  const bare = (unit && cell.endsWith(unit) ? cell.slice(0, -unit.length) : cell).replace(/[\p{Sc}%]/u, '').trim();
  return bare.replace(/^\((\d[^()]*)\)$|^(\d[^-]*)-$/, '-$1$2');
}

export function isNumber(cell: string): boolean {
  return !isGap(cell) && !cell.endsWith(',') && (parseNumber(cell, '.') ?? parseNumber(cell, ',')) !== undefined;
}

/** The decimal mark that a cell gives away: `1,5` and `1.234,5` do, but `1,234` does not. */
export function markOf(cell: string): DecimalMark | undefined {
  const text = plainSpelling(cell);
  const [point, comma] = [NUMERALS['.'].test(text), NUMERALS[','].test(text)];
  if (point === comma) return undefined;
  return point ? '.' : ',';
}

const [PLUS, MINUS, ZERO] = [43, 45, 48];
/** Up to here a power of ten is exact, so that one division rounds correctly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The usual spelling of a number, read in place. NaN for any other, which `parseNumber` may still read. */
export function quickNumber(text: string, start: number, end: number, mark: DecimalMark): number {
  const [first, point] = [text.charCodeAt(start), mark.charCodeAt(0)];
  let whole = 0;
  let digits = 0;
  let pointAt = -1;
  let at = first === MINUS || first === PLUS ? start + 1 : start;
  for (; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) {
      whole = 10 * whole + digit;
      digits++;
    } else if (digit + ZERO === point && pointAt < 0) pointAt = digits;
    else break;
  }
  if (digits === 0 || (at < end && text[at] !== 'e' && text[at] !== 'E')) return Number.NaN;
  if (at < end || whole > Number.MAX_SAFE_INTEGER || digits >= POWERS_OF_TEN.length) {
    return Number(mark === '.' ? text.slice(start, end) : text.slice(start, end).replace(',', '.'));
  }
  return (first === MINUS ? -whole : whole) / POWERS_OF_TEN[pointAt < 0 ? 0 : digits - pointAt];
}

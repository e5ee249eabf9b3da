import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { MEASURES, type Measures, type Sex } from './measures.ts';
import { checkPossible, foldedName, LENGTH_UNITS, type LengthUnit, measureCalled, quantityOf } from './units.ts';

/** One person of a population. */
export interface Individual {
  readonly id: string;
  readonly sex: Sex;
  readonly measures: Measures;
  /** The measures that the survey lacks for this person, which were predicted from the others. */
  readonly predicted: ReadonlySet<string>;
  /** The survey's other columns as written, by their names in lower case without spaces; `survey` is the file. */
  readonly fields: Readonly<Record<string, string>>;
}

type Test = (person: Individual) => boolean;

/** Each is given the sign of the difference. */
const COMPARISONS: Readonly<Record<string, (sign: number) => boolean>> = {
  '<': (sign) => sign < 0,
  '<=': (sign) => sign <= 0,
  '>': (sign) => sign > 0,
  '>=': (sign) => sign >= 0,
  '=': (sign) => sign === 0,
  '==': (sign) => sign === 0,
  '!=': (sign) => sign !== 0,
};

const SEX_WORDS: readonly (readonly [RegExp, Sex])[] = [
  [/^(f|w|females?|wom[ae]n|weiblich|femme|mujer)$/i, 'female'],
  [/^(m|males?|m[ae]n|männlich|homme|hombre)$/i, 'male'],
];

export function sexCalled(word: string): Sex | undefined {
  return SEX_WORDS.find(([pattern]) => pattern.test(word.trim()))?.[1];
}

/** Lengths within this many metres are equal, whatever units they came through. */
const SAME_LENGTH = 1e-9;

const numberIn = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text.replace(',', '.')));

function fieldTest(name: string, operator: string, wanted: string, people: readonly Individual[]): Test {
  const key = foldedName(name);
  const passes = COMPARISONS[operator];
  if (key === 'sex' || key === 'gender') {
    const sex = sexCalled(wanted);
    if (!sex) throw new KinoraError(`"${wanted}" is not a sex.`, { remedy: 'Choose from: female, male.' });
    return (person) => passes(Number(person.sex !== sex));
  }
  if (key !== 'id' && !people.some(({ fields }) => Object.hasOwn(fields, key))) {
    const known = new Set(['sex', 'id', ...people.flatMap(({ fields }) => Object.keys(fields)), ...MEASURES]);
    throw new KinoraError(`There is no column called "${name}".`, { remedy: suggest(key, known) });
  }
  const number = numberIn(wanted);
  if (Number.isNaN(number) && /[<>]/.test(operator))
    throw new KinoraError(`${name} ${operator} ${wanted} compares sizes, but "${wanted}" is not a number.`);
  return ({ id, fields }) => {
    const cell = key === 'id' ? id : Object.hasOwn(fields, key) && fields[key];
    // A gap meets no condition.
    if (!cell) return false;
    const difference = numberIn(cell) - number;
    if (!Number.isNaN(difference)) return passes(difference);
    return !/[<>]/.test(operator) && passes(Number(foldedName(cell) !== foldedName(wanted)));
  };
}

function clauseTest(clause: string, people: readonly Individual[], unit: LengthUnit): Test {
  const [, name, operator, quoted] = /^([^<>=!]+)(<=|>=|==|!=|<|>|=)([^<>=]+)$/.exec(clause.trim()) ?? [];
  if (name === undefined) {
    const remedy = 'Write a column, one of < <= = != >= >, and a value, as in "age >= 30 and stature < 170cm".';
    throw new KinoraError(`"${clause.trim()}" is not a condition.`, { remedy });
  }
  const wanted = quoted.trim().replace(/^(["'])(.*)\1$/, '$2');
  const measure = measureCalled(name);
  if (!measure) return fieldTest(name.trim(), operator, wanted, people);
  const bound = quantityOf(wanted, measure, unit);
  if (bound === undefined) throw new KinoraError(`${measure} is a number, and cannot be compared with "${wanted}".`);
  if (bound !== 0) checkPossible(measure, bound, LENGTH_UNITS[unit]);
  return ({ measures }) => {
    const difference = measures[measure] - bound;
    return COMPARISONS[operator](Math.abs(difference) < SAME_LENGTH ? 0 : difference);
  };
}

/** The test for a condition such as "age >= 30 and branch = Combat Arms". `and` binds more tightly than `or`. */
export function conditionTest(condition: string, people: readonly Individual[], unit: LengthUnit): Test {
  // A joining word counts only before another comparison, so that a value may hold one: "Trinidad and Tobago".
  const split = (text: string, word: string): string[] =>
    text.split(new RegExp(String.raw`(?:${word})(?=(?:(?!\s(?:and|or)\s)[^,&|])*[<>=])`, 'i'));
  const options = split(condition, String.raw`\sor\s|\|\|`).map((option) =>
    split(option, String.raw`\sand\s|&&|,`).map((clause) => clauseTest(clause, people, unit)),
  );
  return (person) => options.some((tests) => tests.every((test) => test(person)));
}

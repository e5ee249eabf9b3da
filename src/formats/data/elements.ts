// What is needed to draw each chemical element. Lengths are in ångströms.

/** In order of atomic number, each with its covalent radius in picometres. Beyond curium, that is a guess. */
const TABLE = `H31 He28 Li128 Be96 B84 C76 N71 O66 F57 Ne58 Na166 Mg141 Al121 Si111 P107 S105 Cl102 Ar106 K203 Ca176
Sc170 Ti160 V153 Cr139 Mn139 Fe132 Co126 Ni124 Cu132 Zn122 Ga122 Ge120 As119 Se120 Br120 Kr116 Rb220 Sr195 Y190 Zr175
Nb164 Mo154 Tc147 Ru146 Rh142 Pd139 Ag145 Cd144 In142 Sn139 Sb139 Te138 I139 Xe140 Cs244 Ba215 La207 Ce204 Pr203 Nd201
Pm199 Sm198 Eu198 Gd196 Tb194 Dy192 Ho192 Er189 Tm190 Yb187 Lu187 Hf175 Ta170 W162 Re151 Os144 Ir141 Pt136 Au136 Hg132
Tl145 Pb146 Bi148 Po140 At150 Rn150 Fr260 Ra221 Ac215 Th206 Pa200 U196 Np190 Pu187 Am180 Cm169 Bk170 Cf170 Es170 Fm170
Md170 No170 Lr170`;

/** Van der Waals radii in picometres. For other elements it is taken as the covalent radius and 80 more. */
const CONTACT_RADII = 'H120 He140 C170 N155 O152 F147 Ne154 Si210 P180 S180 Cl175 Ar188 Se190 Br185 Kr202 I198 Xe216';

/** The customary hues, in shades that show on dark and on light backgrounds. */
const COLORS: Readonly<Record<string, string>> = {
  H: '#ececec',
  C: '#6b7078',
  N: '#3d63e8',
  O: '#e8392e',
  'F Cl': '#5fd048',
  Br: '#a8332a',
  I: '#8a2fb0',
  'He Ne Ar Kr Xe Rn': '#6fd6e0',
  P: '#f58a1f',
  S: '#f0cf33',
  B: '#f2ac9c',
  Si: '#dbb98c',
  'Li Na K Rb Cs Fr': '#9d5fe0',
  'Be Mg Ca Sr Ba Ra': '#3fa34d',
  Fe: '#d1672f',
  Cu: '#c47f45',
  Au: '#e6b92e',
  'Al Ti Cr Ni Zn Pd Ag Sn Pt Hg Pb': '#aeb4bf',
};
const OTHER_COLOR = '#d98cb3';

export interface Element {
  readonly symbol: string;
  readonly color: string;
  /** 0 for a dummy atom, which has no bonds. */
  readonly covalentRadius: number;
  readonly contactRadius: number;
}

const DUMMY: Element = { symbol: 'X', color: OTHER_COLOR, covalentRadius: 0, contactRadius: 1 };

function radiiIn(list: string): Map<string, number> {
  return new Map(
    Array.from(list.matchAll(/([A-Za-z]+)(\d+)/g), ([, symbol, radius]) => [symbol, Number(radius) / 100]),
  );
}

/** For a symbol in any letter case, an atomic number, or a label that starts with a symbol, such as `C12` or `OW`. */
export function elementOf(label: string): Element | undefined {
  const radii = radiiIn(TABLE);
  const [, first = '', second = ''] = /^([a-z])([a-z])?/i.exec(label) ?? [];
  const letter = first.toUpperCase();
  // Deuterium and tritium are hydrogen. A second letter that spells no element is part of a label only as a capital.
  const short = second === second.toUpperCase() ? letter.replace(/[DT]/, 'H') : '';
  const candidates = /^\d+$/.test(label)
    ? [[...radii.keys()][Number(label) - 1]]
    : [letter + second.toLowerCase(), short];
  const symbol = candidates.find((candidate) => radii.has(candidate));
  if (symbol === undefined) return /^(?:xx?|bq|du)\d*$/i.test(label) ? DUMMY : undefined;
  const covalentRadius = radii.get(symbol) as number;
  return {
    symbol,
    color: Object.entries(COLORS).find(([symbols]) => symbols.split(' ').includes(symbol))?.[1] ?? OTHER_COLOR,
    covalentRadius,
    contactRadius: radiiIn(CONTACT_RADII).get(symbol) ?? covalentRadius + 0.8,
  };
}

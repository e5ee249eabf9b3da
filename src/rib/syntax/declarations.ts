// The types of parameters, from Declare or written in line.
const STORAGES = ['constant', 'uniform', 'varying', 'vertex', 'facevarying', 'facevertex'] as const;
export type Storage = (typeof STORAGES)[number];

export interface Declaration {
  readonly storage: Storage;
  readonly type: string;
  /** Numbers or strings in one value. */
  readonly width: number;
}

const WIDTHS: Readonly<Record<string, number>> = {
  float: 1,
  integer: 1,
  int: 1,
  string: 1,
  color: 3,
  point: 3,
  vector: 3,
  normal: 3,
  hpoint: 4,
  matrix: 16,
  mpoint: 16,
};

const FORM = new RegExp(
  `^(?:(${STORAGES.join('|')}) )?(${Object.keys(WIDTHS).join('|')})(?: ?\\[ ?(\\d+) ?\\])?(?: [^ []+(?:\\[(\\d+)\\])?)?$`,
);

/** Reads `varying float[2]`, with or without a name after it. */
export function parseDeclaration(text: string): Declaration | undefined {
  const [, storage = 'uniform', type, count, countAfterName] = FORM.exec(text.trim().replace(/\s+/g, ' ')) ?? [];
  if (type === undefined) return undefined;
  return { storage: storage as Storage, type, width: WIDTHS[type] * Number(count ?? countAfterName ?? 1) };
}

const STANDARD: Readonly<Record<string, string>> = {
  'vertex point': 'P',
  'vertex float': 'Pz',
  'vertex hpoint': 'Pw',
  'varying normal': 'N',
  'uniform normal': 'Np',
  'varying color': 'Cs Os',
  'varying float': 's t width',
  'varying float[2]': 'st',
  'constant float': 'constantwidth',
  'uniform float':
    'Ka Kd Ks Kr roughness intensity coneangle conedeltaangle beamdistribution mindistance maxdistance distance amplitude',
  'uniform color': 'specularcolor lightcolor background',
  'uniform point': 'from to',
  'uniform string': 'texturename',
};

export class Declarations {
  readonly #texts = new Map(
    Object.entries(STANDARD).flatMap(([type, names]) => names.split(' ').map((name) => [name, type] as const)),
  );
  readonly #parsed = new Map<string, Declaration | undefined>();

  declare(name: string, type: string): void {
    this.#texts.set(name, type);
  }

  /** A parameter's token with its type in line, where that is known. */
  spell(token: string): string {
    const type = this.#texts.get(token);
    return type === undefined ? token : `${type} ${token}`;
  }

  of(token: string): Declaration | undefined {
    const text = this.#texts.get(token) ?? (token.includes(' ') ? token : '');
    if (!this.#parsed.has(text)) this.#parsed.set(text, parseDeclaration(text));
    return this.#parsed.get(text);
  }
}

// Damage to a file: to its bytes, its words, its numbers, its lines, or the values of its JSON.
import { random } from '../../src/math/random.ts';

/** A file as a string with one character for each byte, so that text and binary are damaged alike. */
export type Bytes = string;

export const bytesOf = (file: string | Uint8Array): Bytes => Buffer.from(file).toString('latin1');

const NUMBERS = `0 -0 1 -1 2 3 4 7 0.5 -0.5 255 256 360 1000 65536 1e9 -1e9 2147483647 2147483648 4294967295 4294967296
  9007199254740993 1e-9 1e-45 1e-320 1e20 1e38 1e39 1e308 -1e308 1e999 NaN Infinity 1,5 0x10 . - 1e`.split(/\s+/);
const WORDS = [
  ...'"\'`\\/()[]{}<>,;:.#%$&*?=+-^|~@! \t\n\r\0€é𝑥\u2028\ufeff',
  ...'"" [] {} () /* */ // null true __proto__ constructor toString valueOf length'.split(' '),
].map(bytesOf);
const FIELDS = [
  '\0',
  '\x7f',
  '\x80',
  '\xff',
  '\xff\xff',
  '\0\0\0\0',
  '\xff\xff\xff\xff',
  '\xff\xff\xff\x7f',
  '\x7f\x80\0\0',
];
const VALUES = [null, true, '', 'x', '__proto__', 'constructor', [], {}, [[]], [null], [{}], { constructor: null }];
/** Takes whole strings, so that a file's names are exchanged for each other. */
const TOKEN = /"[^"\n]{0,40}"|[A-Za-z_]\w*|-?\d+(?:\.\d+)?(?:e-?\d+)?|\s+|[\s\S]/g;

const tokensOf = (file: Bytes): string[] => file.match(TOKEN) ?? [];
const kindOf = (token: string): string => (/^-?\d/.test(token) ? '0' : /^\w/.test(token) ? 'a' : token[0]);

class Damage {
  readonly #next: () => number;
  /** Another seed, to take pieces from. */
  readonly #donor: Bytes;

  constructor(next: () => number, seeds: readonly Bytes[]) {
    this.#next = next;
    this.#donor = this.pick(seeds);
  }

  below(count: number): number {
    return Math.floor(this.#next() * count);
  }

  pick<T>(list: readonly T[]): T {
    return list[this.below(list.length)];
  }

  inBytes(file: Bytes): Bytes {
    const at = this.below(file.length);
    const field = this.pick(FIELDS);
    const [put, cut] = this.pick<() => [string, number]>([
      () => [String.fromCharCode(file.charCodeAt(at) ^ (1 << this.below(8))), 1],
      () => [String.fromCharCode(this.below(256)), 1],
      () => [field, field.length],
      () => [this.#donor.slice(this.below(this.#donor.length)).slice(0, 30), this.below(30)],
      () => ['', this.pick([1, 4, 20, file.length])],
    ])();
    return file.slice(0, at) + put + file.slice(at + cut);
  }

  inWords(file: Bytes): Bytes {
    const tokens = tokensOf(file);
    const put = this.pick(['', this.pick(WORDS), this.pick(WORDS), this.pick(tokensOf(this.#donor))]);
    tokens.splice(this.below(tokens.length), this.below(3), put);
    return tokens.join('');
  }

  /** A number for a number, or a name for a name, gets past the syntax to what lies behind it. */
  inKind(file: Bytes): Bytes {
    const tokens = tokensOf(file);
    const kind = this.pick(['0', '0', 'a', '"']);
    const at = this.pick([...tokens.keys()].filter((i) => kindOf(tokens[i]) === kind));
    const like = () => [...tokens, ...tokensOf(this.#donor)].filter((token) => kindOf(token) === kind);
    if (at !== undefined) tokens[at] = this.pick(kind === '0' ? NUMBERS : like());
    return tokens.join('');
  }

  inLines(file: Bytes): Bytes {
    const lines = file.split('\n');
    const put = this.pick([[], [this.pick(lines)], [this.pick(this.#donor.split('\n'))]]);
    lines.splice(this.below(lines.length), this.below(2), ...put);
    return lines.join('\n');
  }

  /** A few tokens many times over make long lists and deep nests. */
  repeated(file: Bytes): Bytes {
    const tokens = tokensOf(file);
    const at = this.below(tokens.length);
    const piece = tokens.slice(at, at + 1 + this.below(4)).join('');
    const times = this.below(200) === 0 ? 20_000 : this.pick([2, 3, 10, 40, 300]);
    tokens.splice(at, 0, piece.repeat(Math.min(times, 60_000 / (piece.length || 1))));
    return tokens.join('');
  }

  /** What stands in one pair of brackets goes into many. */
  nested(file: Bytes): Bytes {
    const { 0: inner = '', index = 0 } = this.pick([...file.matchAll(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g)]) ?? {};
    const times = this.below(200) === 0 ? 10_000 : this.pick([1, 1, 2, 3, 30, 190]);
    return (
      file.slice(0, index) +
      inner.slice(0, 1).repeat(times) +
      inner +
      inner.slice(-1).repeat(times) +
      file.slice(index + inner.length)
    );
  }

  inJson(file: Bytes): Bytes {
    const places: [Record<string, unknown>, string][] = [];
    try {
      const whole = JSON.parse(file, function (key, value) {
        places.push([this, key]);
        return value;
      });
      const [[owner, key], [other, otherKey]] = [this.pick(places), this.pick(places)];
      owner[key] = structuredClone(this.pick([undefined, this.pick(VALUES), this.pick(VALUES), other[otherKey]]));
      return JSON.stringify(whole);
    } catch {
      return this.inWords(file);
    }
  }
}

type Way = 'inBytes' | 'inWords' | 'inKind' | 'inLines' | 'repeated' | 'nested' | 'inJson';

const TEXT: readonly Way[] = [
  'inBytes',
  'inWords',
  'inWords',
  'inKind',
  'inKind',
  'inKind',
  'inKind',
  'inLines',
  'inLines',
  'repeated',
  'nested',
];

function waysFor(seed: Bytes): readonly Way[] {
  if (seed.includes('\0')) return [...TEXT, ...Array<Way>(10).fill('inBytes')];
  return /^[[{]/.test(seed) ? [...TEXT, ...Array<Way>(6).fill('inJson')] : TEXT;
}

/** The input of a number: a seed with one to four kinds of damage. The first ones are the seeds themselves. */
export function mutant(seeds: readonly Bytes[], number: number): Bytes {
  const damage = new Damage(random(number), seeds);
  let file = seeds[number % seeds.length];
  const ways = waysFor(file);
  const times = number < seeds.length ? 0 : damage.pick([1, 1, 1, 2, 2, 3, 4]);
  for (let i = 0; i < times; i++) file = damage[damage.pick(ways)](file);
  return file;
}

// The values that a primitive carries: positions, normals, colours and texture coordinates.
import { describe } from '../../math/error.ts';
import { placeInRamp } from '../images.ts';
import { spelled } from '../limits.ts';
import type { Arguments, Parameters } from '../syntax/arguments.ts';
import type { Storage } from '../syntax/declarations.ts';
import { type Context, sumOf } from './shape.ts';

export interface Variable {
  readonly storage: Storage;
  readonly width: number;
  readonly values: Float64Array;
}

/** How many values of each storage class a primitive takes. Those by face are as many as the others unless given. */
export interface Counts {
  readonly uniform: number;
  readonly varying: number;
  readonly vertex: number;
  readonly facevarying?: number;
}

/** `count` values, each a copy of the one that `indexOf` names. */
export function gather({ width, values }: Variable, count: number, indexOf: (i: number) => number): Float64Array {
  const gathered = new Float64Array(width * count);
  for (let i = 0; i < count; i++) {
    for (let k = 0, from = width * indexOf(i); k < width; k++) gathered[width * i + k] = values[from + k];
  }
  return gathered;
}

/** The variables that the specification gives a meaning, and Kinora's own. */
export const STANDARD_NAMES = /^(P[wz]?|Np?|[CO]s|s|t|st|(constant)?width|kinora_.*)$/;

/** Where a patch's texture coordinates are not its parameters, shaders find those in a variable of this name. */
export const PARAMETERS = { name: 'u v', width: 2, at: 'corners', values: [0, 0, 1, 0, 0, 1, 1, 1] } as const;

const POSITIONS = [
  ['P', 3],
  ['Pw', 4],
  ['Pz', 1],
] as const;

/** How many control points a primitive gives, for those that say so in no other way. */
export function pointCountOf(args: Arguments, parameters: Parameters): number {
  const [name, width] = POSITIONS.find(([it]) => parameters.has(it)) ?? [];
  if (!name || !width) throw args.error('it has no points.', 'Add "P" and an array of x, y and z for each.');
  const length = parameters.get(name)?.values.length ?? 0;
  if (length % width === 0) return length / width;
  throw args.error(`"${name}" holds ${spelled(length)} numbers, which is not ${width} for each point.`);
}

export class Variables {
  readonly #args: Arguments;
  readonly #context: Context;
  readonly #counts: Counts;
  readonly #parameters: Parameters;

  constructor(args: Arguments, context: Context, counts: Counts, parameters: Parameters = args.parameters()) {
    this.#args = args;
    this.#context = context;
    this.#counts = counts;
    this.#parameters = parameters;
    for (const { token } of parameters.values()) {
      if (!context.declarations.of(token))
        context.warn(`${describe(token)} has no type that is known, and is left out.`, 'Give it one with Declare.');
    }
  }

  #countOf(storage: Storage): number {
    const counts = this.#counts;
    if (storage === 'facevertex') return counts.facevarying ?? counts.vertex;
    return storage === 'constant' ? 1 : (counts[storage] ?? counts.varying);
  }

  get(name: string, width: number): Variable | undefined {
    const { token, values } = this.#parameters.get(name) ?? {};
    const declared = token === undefined ? undefined : this.#context.declarations.of(token);
    if (!declared || !values) return undefined;
    if (!(values instanceof Float64Array)) throw this.#args.error(`"${name}" must hold numbers, not strings.`);
    const storage = name.startsWith('P') ? 'vertex' : declared.storage;
    const count = this.#countOf(storage);
    if (values.length !== width * count) {
      throw this.#args.error(
        `"${name}" holds ${spelled(values.length)} numbers, but needs ${spelled(width * count)}.`,
        `It takes ${width} for each of ${spelled(count)} ${storage} values: check the counts and the array.`,
      );
    }
    if (storage === 'facevertex')
      return { storage: this.#counts.facevarying ? 'facevarying' : 'vertex', width, values };
    return { storage, width, values };
  }

  /** Three numbers for each point, four with weights, or one for a field of heights. */
  get controlPoints(): Variable {
    pointCountOf(this.#args, this.#parameters);
    const points = this.get('P', 3) ?? this.get('Pw', 4) ?? this.get('Pz', 1);
    if (points) return points;
    throw this.#args.error('its points have a type that is not known.', 'Write just "P".');
  }

  /** Three numbers for each point, in an array of their own. */
  get positions(): Float64Array {
    const { width, values } = this.controlPoints;
    if (width === 1) throw this.#args.error('only patches take "Pz".', 'Use "P".');
    if (width === 3) return values.slice();
    return Float64Array.from({ length: 0.75 * values.length }, (_, i) => {
      const first = 4 * Math.floor(i / 3);
      return values[first + (i % 3)] / (values[first + 3] || 1);
    });
  }

  /** Those that only a shader can have a use for, by their names. */
  get others(): [string, Variable][] {
    if (!this.#context.isShaded) return [];
    return [...this.#parameters].flatMap(([name, { token, values }]): [string, Variable][] => {
      const { width = 0, storage = 'constant' } = this.#context.declarations.of(token) ?? {};
      const isOwn = !STANDARD_NAMES.test(name) && values instanceof Float64Array;
      const fits = isOwn && width > 0 && values.length === width * this.#countOf(storage) && values.length > width;
      return fits ? [[name, this.get(name, width) as Variable]] : [];
    });
  }

  get normals(): Variable | undefined {
    return this.get('N', 3);
  }

  get colors(): Variable | undefined {
    const colors = this.get('Cs', 3);
    return colors && { ...colors, values: colors.values.map(this.#context.tone) };
  }

  get meanOpacity(): number | undefined {
    const { values } = this.get('Os', 3) ?? {};
    return values && values.length > 0 ? sumOf(values) / values.length : undefined;
  }

  /** `Os`, if it varies and the surface has no texture to keep the ramp from being its own. */
  get #fading(): Variable | undefined {
    const opacities = this.#context.isTextured || this.#context.isShaded ? undefined : this.get('Os', 3);
    return opacities?.values.some((value, i, all) => value !== all[i % 3]) ? opacities : undefined;
  }

  get opacity(): number | 'varies' | undefined {
    return this.#fading ? 'varies' : this.meanOpacity;
  }

  get textureCoordinates(): Variable | undefined {
    const fading = this.#fading;
    if (fading) {
      const values = new Float64Array((2 * fading.values.length) / 3);
      for (let i = 0; i < values.length / 2; i++)
        values[2 * i] = placeInRamp(sumOf(fading.values.subarray(3 * i, 3 * i + 3)) / 3);
      return { storage: fading.storage, width: 2, values };
    }
    const [s, t] = [this.get('s', 1), this.get('t', 1)];
    if (!s || !t || s.storage !== t.storage) return this.get('st', 2);
    const values = Float64Array.from({ length: 2 * s.values.length }, (_, i) => (i % 2 ? t : s).values[i >> 1]);
    return { storage: s.storage, width: 2, values };
  }
}

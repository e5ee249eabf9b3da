// A reel is a film with all that it needs in a browser. A page holds it packed, deflated and in base 64.
import type { Input } from '../../scene/input/input.ts';
import type { TakeOptions } from '../../scene/take.ts';
import type { Look } from '../drawing/look.ts';
import type { Answer } from './questions.ts';

/** Covers the reel's fields, and the messages between its worker and a player. */
export const REEL_VERSION = 1;
/** The type of the script element that holds a reel. */
export const REEL_TYPE = 'application/x-kinora-reel';

export interface Reel {
  /** The name of the film's file. */
  readonly file: string;
  readonly settings: Pick<TakeOptions, 'params' | 'size' | 'fps' | 'transparent' | 'defaultBackground'>;
  readonly look: Pick<Look, 'style' | 'hidden' | 'paper' | 'separation' | 'stereo'>;
  /** A take that was recorded before. */
  readonly inputs: readonly Input[];
  /** The script of its worker. */
  readonly worker: string;
  /** By `keyOfQuestion`. Pictures and sounds in them may be `Encoded`. */
  readonly answers: ReadonlyMap<string, Answer>;
}

/** A picture or a sound as a file that browsers decode, which is many times smaller. */
export type Encoded =
  | { readonly encodedImage: Uint8Array }
  | { readonly encodedSound: Uint8Array; readonly sampleRate: number; readonly length: number };

/** Plain data with some of its objects replaced. `swap` gives undefined for those to look inside. */
export function swapped(data: unknown, swap: (value: object) => Promise<unknown> | undefined): Promise<unknown> {
  const results = new Map<object, Promise<unknown>>();
  const copyOf = async (value: object): Promise<unknown> => {
    const entries = Object.entries(value);
    const fields = await Promise.all(entries.map(([, field]) => visit(field)));
    return Array.isArray(value) ? fields : Object.fromEntries(entries.map(([key], i) => [key, fields[i]]));
  };
  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || value instanceof Map) return value;
    if (!results.has(value)) results.set(value, swap(value) ?? copyOf(value));
    return results.get(value);
  };
  return Promise.resolve(visit(data));
}

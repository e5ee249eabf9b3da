// What a page and its room say to each other, as JSON. Edits have a socket of their own: see ../shared/protocol.ts.
import type { Vec3 } from '../../math/vec3.ts';
import type { InputId } from '../../player/session/messages.ts';
import type { SharedValue } from '../../scene/input/controls.ts';
import { type Input, POINTER, type PointerValue } from '../../scene/input/input.ts';
import type { Role } from '../shared/protocol.ts';
import type { Clock } from './clock.ts';

/** Far above real use. */
export const ROOM_LIMITS = { message: 1 << 20, value: 1 << 16, name: 40, people: 200, variables: 200 } as const;

/** Milliseconds between words of where a page's pointer is. */
export const PRESENCE_GAP = 80;

/** Sequences from here on are the server's, which lets go for those who have left. */
export const SERVERS_SEQUENCE = 2 ** 40;

/** An input, ending in its target and value; or, for a pointer's plain move, in its ray and its place on the screen. */
export type PackedInput = readonly [time: number, source: string, sequence: number, ...rest: unknown[]];

/** Inputs of one source whose sequences follow one another. */
export type Span = readonly [source: string, first: number, count: number];

/** What someone is doing at this moment. It is not kept. */
export interface Presence {
  /** Where they point, in the world. */
  readonly point?: Vec3 | null;
  /** The command that their drag of a handle would make if it ended now. */
  readonly draft?: string | null;
}

export interface Person {
  readonly source: string;
  readonly name: string;
  readonly role: Role;
  /** Counts from 0, and gives them their colour. */
  readonly seat: number;
}

/** The addresses that someone may pass on. */
export interface Links {
  readonly editor?: string;
  readonly viewer: string;
}

export interface Changes {
  readonly give?: readonly PackedInput[];
  readonly drop?: readonly Span[];
}

/** All that a page has done since it last said. */
export interface Report extends Changes, Presence {
  readonly type: 'report';
  /** How many inputs it has given and dropped in all, so that none counts twice after a lost connection. */
  readonly serial?: number;
  /** `starts` says that it had stood still at that time. */
  readonly clock?: Clock & { readonly starts: boolean };
  /** The shared variables that it has moved, and those that its film has. */
  readonly values?: readonly (readonly [name: string, value: SharedValue])[];
  readonly uses?: readonly string[];
  readonly name?: string;
}

export type ToRoom =
  /** `pass` is known only to the page and the server, so that nobody else can speak as `source`. */
  | { readonly type: 'hello'; readonly source: string; readonly pass: string; readonly name: string }
  | { readonly type: 'ping'; readonly sent: number }
  | Report;

export type FromRoom =
  /** `serial` is that of the page's last report that has been taken in. Rooms of different epochs share no history. */
  | {
      readonly type: 'welcome';
      readonly epoch: string;
      readonly serial: number;
      readonly inputs: readonly PackedInput[];
      readonly clock: Clock;
      readonly links: Links;
    }
  | { readonly type: 'pong'; readonly sent: number; readonly now: number; readonly serial: number }
  | ({ readonly type: 'news'; readonly presences?: readonly (readonly [source: string, Presence])[] } & Changes)
  /** `by` is whose report it answers. */
  | { readonly type: 'clock'; readonly clock: Clock; readonly by: string }
  | { readonly type: 'people'; readonly people: readonly Person[] }
  | { readonly type: 'refused'; readonly message: string };

/** Whose an input is: each further finger has a source of its own. */
export const authorOf = (source: string): string => source.split('-')[0];

/** Moves are nearly all that travels, so they go without their words. */
export function packInput({ time, source, sequence, target, value }: Input): PackedInput {
  const { ray, screen = [], ...rest } = target === POINTER ? (value as PointerValue) : {};
  const isPlain = ray && Object.values(rest).every((it) => it === undefined);
  return isPlain ? [time, source, sequence, ...ray, ...screen] : [time, source, sequence, target, value];
}

export function unpackInput([time, source, sequence, ...rest]: PackedInput): Input {
  if (typeof rest[0] === 'string') return { time, source, sequence, target: rest[0], value: rest[1] };
  const value = { ray: rest.slice(0, 6), ...(rest.length > 6 && { screen: rest.slice(6) }) };
  return { time, source, sequence, target: POINTER, value };
}

export function spansOf(ids: readonly InputId[]): Span[] {
  const spans: [string, number, number][] = [];
  const latest = new Map<string, [string, number, number]>();
  for (const { source, sequence } of ids) {
    const span = latest.get(source);
    if (span && span[1] + span[2] === sequence) span[2]++;
    else latest.set(source, spans[spans.push([source, sequence, 1]) - 1]);
  }
  return spans;
}

export function idsOf(spans: readonly Span[]): InputId[] {
  return spans.flatMap(([source, first, count]) =>
    Array.from({ length: count }, (_, i) => ({ source, sequence: first + i })),
  );
}

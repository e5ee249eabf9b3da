// Reads what a page says to its room. A message is checked whole before any of it takes effect.
import { checkBoolean, checkInteger, checkNonNegative, checkNumber, checkVec3, mustBe } from '../../math/check.ts';
import { checkText, INPUT_LIMITS } from '../../scene/input/check-input.ts';
import { checkSeconds } from '../../scene/limits.ts';
import { checkSharedInput } from '../../studio/together/check.ts';
import {
  type PackedInput,
  packInput,
  type Report,
  ROOM_LIMITS,
  SERVERS_SEQUENCE,
  type Span,
  type ToRoom,
  unpackInput,
} from '../../studio/together/messages.ts';

const MOST_DROPPED = 20_000;
const FASTEST = 100;

function listOf<T>(given: readonly T[] | undefined, read: (item: T) => T, most = Infinity): T[] | undefined {
  if (given === undefined) return undefined;
  if (Array.isArray(given) && given.length <= most) return given.map(read);
  throw mustBe('A part of the message', `a list of at most ${most}`, typeof given);
}

/** Nothing and null stay as they are. */
const unlessAbsent = <T, Read>(given: T, read: (value: NonNullable<T>) => Read): Read | (T & (null | undefined)) =>
  given === undefined || given === null ? (given as T & (null | undefined)) : read(given);

function readInput(packed: PackedInput): PackedInput {
  const input = checkSharedInput(unpackInput(packed));
  checkInteger('sequence', input.sequence, 0, SERVERS_SEQUENCE - 1);
  if (!/^\w+(-\d{1,2})?$/.test(input.source)) throw mustBe('source', "a page's own", input.source);
  return packInput(input);
}

function readSpans(given: Report['drop']): Span[] | undefined {
  let left = MOST_DROPPED;
  return listOf(given, ([source, first, count]): Span => {
    left -= checkInteger('count', count, 1, left);
    return [checkText('source', source, INPUT_LIMITS.name), checkInteger('first', first, 0, 2 ** 52), count];
  });
}

function readClock({ time, at, rate, end, starts }: NonNullable<Report['clock']>): Report['clock'] {
  return {
    time: checkSeconds('time', time),
    at: checkNumber('at', at),
    rate: Math.min(checkNonNegative('rate', rate), FASTEST),
    end: end === undefined ? undefined : checkSeconds('end', end),
    starts: checkBoolean('starts', starts),
  };
}

function readVariable(name: string): string {
  if (!checkText('variable', name, INPUT_LIMITS.name).startsWith('@')) return name;
  throw mustBe('variable', 'the name of one', name);
}

function readReport({ serial, give, drop, clock, point, draft, values, uses, name }: Report): Report {
  return {
    type: 'report',
    serial: give || drop ? checkInteger('serial', serial, 1, Number.MAX_SAFE_INTEGER) : undefined,
    give: listOf(give, readInput),
    drop: readSpans(drop),
    clock: clock === undefined ? undefined : readClock(clock),
    point: unlessAbsent(point, (it) => checkVec3('point', it)),
    draft: unlessAbsent(draft, (it) => checkText('draft', it)),
    values: listOf(
      values,
      ([target, value]) => {
        checkSharedInput({ time: 0, source: '', sequence: 0, target: readVariable(target), value });
        return [target, value] as const;
      },
      ROOM_LIMITS.variables,
    ),
    uses: listOf(uses, readVariable, ROOM_LIMITS.variables),
    name: name === undefined ? undefined : checkText('name', name, ROOM_LIMITS.name),
  };
}

/** Throws if it is malformed. What it gives holds nothing but what was checked. */
export function readMessage(text: string): ToRoom {
  const message: ToRoom = JSON.parse(text);
  if (message.type === 'report') return readReport(message);
  if (message.type === 'ping') return { type: 'ping', sent: checkNumber('sent', message.sent) };
  const { type, source, pass, name } = message;
  if (type !== 'hello' || !/^\w+$/.test(checkText('source', source, 16))) throw mustBe('type', 'a known one', type);
  return { type, source, pass: checkText('pass', pass, 100), name: checkText('name', name, ROOM_LIMITS.name) };
}

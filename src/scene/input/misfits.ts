import { KinoraError } from '../../math/error.ts';
import type { Fault } from './desk.ts';
import type { Input } from './input.ts';

const MOST_LISTED = 8;

/** The error that says which of a recording's inputs do not fit a film, if any. */
export function misfitError(
  faults: readonly Fault[],
  inputs: readonly Input[],
  file: string,
  madeFor?: string,
): KinoraError | undefined {
  const misfits = faults.filter(({ isMisfit }) => isMisfit);
  if (misfits.length === 0) return undefined;
  const groups = new Map<string, Fault[]>();
  for (const fault of misfits) {
    // Values that are wrong in the same way make one line.
    const key = fault.message.replace(/, but is .*/s, '');
    if (!groups.get(key)?.push(fault)) groups.set(key, [fault]);
  }
  const lines = [...groups.values()].slice(0, MOST_LISTED).map(([{ message, remedy, index }, ...others]) => {
    const when = `t = ${Number(inputs[index].time.toFixed(3))}${others.length > 0 ? `, and ${others.length} more` : ''}`;
    return `  ${when}: ${message}${remedy ? ` ${remedy}` : ''}`;
  });
  if (groups.size > MOST_LISTED) lines.push(`  and ${groups.size - MOST_LISTED} other kinds.`);
  return new KinoraError(
    `${misfits.length} of its ${inputs.length} inputs ${misfits.length === 1 ? 'does' : 'do'} not match this film:\n${lines.join('\n')}`,
    {
      remedy: `${madeFor ? `It was recorded with ${madeFor}. ` : ''}Use the film that it was made for, or record it again.`,
      at: { file },
    },
  );
}

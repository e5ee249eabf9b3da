// The flags of `kinora human`, and readers of their lengths.
import { LENGTH_UNITS, type LengthUnit, quantityOf } from '../../human/population/units.ts';
import { asUsage, UsageError } from '../../jobs/usage.ts';
import { checkChoice } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Size } from '../../scene/frame.ts';

type Text =
  | ('sex' | 'stature' | 'person' | 'suit' | 'units' | 'look' | 'output')
  | ('posture' | 'seat' | 'at' | 'model' | 'modelUnits' | 'modelUp')
  | ('hand' | 'foot' | 'effector' | 'restraint' | 'fingers' | 'palm');

export type Flags = Readonly<
  Partial<
    Record<Text, string> &
      Record<'measure' | 'segment' | 'survey' | 'column' | 'where' | 'angle' | 'target', string[]> &
      Record<'percentile' | 'facing' | 'swivel' | 'count' | 'seed', number> &
      Record<'json' | 'clear' | 'see', boolean> & { size: Size }
  >
>;

export const UNIT_NAMES = Object.keys(LENGTH_UNITS) as LengthUnit[];

/** A flag's value, if it was given, which must be one of some words. */
export function choice<T extends string>(flag: string, value: string | undefined, words: readonly T[]): T | undefined {
  return value === undefined ? undefined : asUsage(() => checkChoice(flag, value, words));
}

export function unitOf({ units }: Flags): LengthUnit {
  return choice('--units', units, UNIT_NAMES) ?? 'm';
}

/** The two sides of NAME=VALUE. */
export function assignment(flag: string, text: string, example: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name !== undefined) return [name.trim(), value.trim()];
  throw new UsageError(`${flag} needs a name and a value, but got "${text}".`, { remedy: `Write ${flag} ${example}.` });
}

export function lengthOf(flag: string, text: string, unit: LengthUnit): number {
  const length = asUsage(() => quantityOf(text, 'stature', unit));
  if (Number.isFinite(length)) return length as number;
  throw new UsageError(`${flag} needs a length, but got "${text}".`, { remedy: 'Write it as 0.45 or 45cm.' });
}

/** Whether some text is meant as coordinates rather than as a name. */
export function isNumeric(text: string): boolean {
  return /^[([\s]*[-+]?\.?\d[^,]*,/.test(text);
}

export function pointOf(flag: string, text: string, unit: LengthUnit): Vec3 {
  const parts = text.replace(/^\s*[([]|[)\]]\s*$/g, '').split(',');
  const [x, y, z] = parts.map((part) => asUsage(() => quantityOf(part, 'stature', unit)) ?? Number.NaN);
  if (parts.length === 3 && Number.isFinite(x + y + z)) return [x, y, z];
  throw new UsageError(`${flag} needs three numbers, but got "${text}".`, {
    remedy: 'Write x,y,z, as in -0.2,1.4,0.5.',
  });
}

// Inputs come from files and from other people, so each is checked before a take sees it.
import { checkBoolean, checkChoice, checkInteger, checkString, checkVec3, mustBe } from '../../math/check.ts';
import { checkSeconds } from '../limits.ts';
import { type Hit, type Input, KEY, type KeyValue, POINTER, type PointerValue } from './input.ts';

/** Far above real use: a day of dragging, and a page of text. */
export const INPUT_LIMITS = { inputs: 5_000_000, name: 1000, text: 10_000 } as const;

export function checkText(what: string, value: unknown, most: number = INPUT_LIMITS.text): string {
  if (checkString(what, value).length <= most) return value as string;
  throw mustBe(what, `at most ${most.toLocaleString('en')} characters long`, value);
}

function checkRecord<T>(what: string, value: unknown): T {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as T;
  throw mustBe(what, 'an object', value);
}

function checkNumbers(what: string, value: unknown, length: number): void {
  const isSound = Array.isArray(value) && value.length === length && value.every(Number.isFinite);
  if (!isSound) throw mustBe(what, `${length} finite numbers`, value);
}

function checkHit(what: string, value: unknown): void {
  const hit = checkRecord<Hit>(what, value);
  checkText(`${what}.node`, hit.node);
  checkText(`${what}.name`, hit.name ?? '');
  checkVec3(`${what}.point`, hit.point);
  for (const key of ['instance', 'face', 'segment', 'character'] as const)
    checkInteger(`${what}.${key}`, hit[key] ?? 0, 0, 2 ** 32);
}

function checkPointer(what: string, value: unknown): void {
  const { phase, ray, hit, facing, secondary, screen } = checkRecord<PointerValue>(what, value);
  if (phase !== undefined) checkChoice(`${what}.phase`, phase, ['down', 'up', 'leave']);
  if (ray !== undefined || phase === 'down') checkNumbers(`${what}.ray`, ray, 6);
  if (ray && !(Math.hypot(...ray.slice(3)) > 0)) throw mustBe(`${what}.ray`, 'a point and a direction', ray);
  if (hit !== undefined) checkHit(`${what}.hit`, hit);
  if (facing !== undefined) checkVec3(`${what}.facing`, facing);
  if (screen !== undefined) checkNumbers(`${what}.screen`, screen, 2);
  checkBoolean(`${what}.secondary`, secondary ?? false);
}

/** Refuses what no film could take. Whether it fits one film is for that film's controls to say. */
export function checkInput(what: string, given: unknown): Input {
  const { time, source, sequence, target, value } = checkRecord<Input>(what, given);
  checkSeconds(`${what}: time`, time);
  checkText(`${what}: source`, source, INPUT_LIMITS.name);
  checkInteger(`${what}: sequence`, sequence, 0, Number.MAX_SAFE_INTEGER);
  checkText(`${what}: target`, target, INPUT_LIMITS.name);
  if (value === undefined) throw mustBe(`${what}: value`, 'given', value);
  if (target === POINTER) checkPointer(`${what}: value`, value);
  if (target === KEY) {
    const { key, down } = checkRecord<KeyValue>(`${what}: value`, value);
    checkText(`${what}: value.key`, key, INPUT_LIMITS.name);
    checkBoolean(`${what}: value.down`, down);
  }
  return { time, source, sequence, target, value };
}

// Opens scripts from a temporary folder.
import type { KinoraError } from 'kinora';
import { load } from 'kinora/node';
import { expect } from 'vitest';
import type { StoryError } from '../../src/story/errors.ts';
import { folderWith } from '../support/folder.ts';

export type Files = Record<string, string | Uint8Array>;

export async function open(script: string | Uint8Array, files: Files = {}, params?: Record<string, unknown>) {
  const folder = folderWith({ ...files, 'main.story': script });
  const take = await load(folder.path('main.story'), { params, size: [160, 90] });
  return { take, folder, at: (t: number) => take.sample(t).objects, values: (t: number) => take.sample(t).values };
}

/** Each as `line:column message remedy`. */
export async function errorsOf(script: string, files: Files = {}, params?: Record<string, unknown>): Promise<string[]> {
  const error: StoryError = await open(script, files, params).then(
    () => expect.unreachable('it opened'),
    (thrown) => thrown,
  );
  const spell = ({ location, message, remedy = '' }: KinoraError) =>
    `${location?.line}:${location?.column} ${message} ${remedy}`.trim();
  return [error, ...(error.others ?? [])].map(spell);
}

export const near = (values: number[], digits = 6) => values.map((value) => expect.closeTo(value, digits));

import { type FilmOptions, film, type Stage, type Take } from 'kinora';
import { load } from 'kinora/node';
import { exactBounds } from '../../src/geometry/extent.ts';
import * as box from '../../src/math/bounds.ts';
import type { Item } from '../../src/scene/frame.ts';

export function open(build: (stage: Stage) => unknown, options: FilmOptions = {}): Promise<Take> {
  return load(film(options, async (stage) => void (await build(stage))));
}

export const itemsAt = (take: Take, t = 0): Item[] => [...take.at(t).views[0].items, ...take.at(t).overlay];

export const wordsAt = (take: Take, t = 0): string[] =>
  itemsAt(take, t).flatMap(({ geometry }) => (geometry.kind === 'outline' && geometry.text) || []);

/** For a billboard, in its own axes. */
export const inkOf = (items: readonly Item[]) =>
  items.reduce((all, { geometry, matrix }) => box.union(all, exactBounds(geometry, matrix)), box.EMPTY);

export const sizeOf = (items: readonly Item[]) => box.size(inkOf(items));

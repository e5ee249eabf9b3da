/** Splits a list wherever `belongs` says that an entry does not go with the one before. */
export function runsOf<T>(list: readonly T[], belongs: (entry: T, before: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const [i, entry] of list.entries()) {
    if (i > 0 && belongs(entry, list[i - 1])) runs[runs.length - 1].push(entry);
    else runs.push([entry]);
  }
  return runs;
}

/** The list that a map holds for a key, which is made if need be. */
export function listFor<K>(lists: Map<K, number[]>, key: K): number[] {
  const list = lists.get(key) ?? [];
  if (list.length === 0) lists.set(key, list);
  return list;
}

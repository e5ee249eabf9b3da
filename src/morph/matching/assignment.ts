/**
 * For each row, its own column, such that the costs add up to the least: the Hungarian method, by shortest augmenting
 * paths. There must be at least as many columns as rows.
 */
export function assign(rows: number, columns: number, costOf: (row: number, column: number) => number): number[] {
  const costs = Float64Array.from({ length: rows * columns }, (_, at) =>
    costOf(Math.floor(at / columns), at % columns),
  );
  const [rowPrice, price] = [new Float64Array(rows), new Float64Array(columns + 1)];
  // The extra column is where each new row's path starts.
  const [owner, before] = [new Int32Array(columns + 1).fill(-1), new Int32Array(columns + 1)];
  for (let row = 0; row < rows; row++) {
    const [slack, isReached] = [new Float64Array(columns).fill(Infinity), new Uint8Array(columns + 1)];
    let column = columns;
    owner[column] = row;
    while (owner[column] >= 0) {
      isReached[column] = 1;
      const from = owner[column];
      let next = -1;
      for (let other = 0; other < columns; other++) {
        if (isReached[other]) continue;
        const cost = costs[from * columns + other] - rowPrice[from] - price[other];
        if (cost < slack[other]) {
          slack[other] = cost;
          before[other] = column;
        }
        if (next < 0 || slack[other] < slack[next]) next = other;
      }
      const step = slack[next];
      for (let other = 0; other <= columns; other++) {
        if (isReached[other]) {
          rowPrice[owner[other]] += step;
          price[other] -= step;
        } else slack[other] -= step;
      }
      column = next;
    }
    for (; column !== columns; column = before[column]) owner[column] = owner[before[column]];
  }
  const chosen = new Array<number>(rows);
  for (let column = 0; column < columns; column++) if (owner[column] >= 0) chosen[owner[column]] = column;
  return chosen;
}

/** Past this many on a side, each takes the nearest that is still free, which is quick but not always the best. */
const MOST_OPTIMAL = 1000;

function assignGreedily(rows: number, columns: number, costOf: (row: number, column: number) => number): number[] {
  const free = new Set(Array.from({ length: columns }, (_, column) => column));
  return Array.from({ length: rows }, (_, row) => {
    let [best, least] = [-1, Infinity];
    for (const column of free) {
      const cost = costOf(row, column);
      if (cost < least || best < 0) [best, least] = [column, cost];
    }
    free.delete(best);
    return best;
  });
}

/** As many pairs as the shorter list allows, at the least cost in all. */
export function pairUp<A, B>(as: readonly A[], bs: readonly B[], costOf: (a: A, b: B) => number): [A, B][] {
  if (as.length > bs.length) return pairUp(bs, as, (b, a) => costOf(a, b)).map(([b, a]) => [a, b]);
  const solve = as.length > MOST_OPTIMAL ? assignGreedily : assign;
  return solve(as.length, bs.length, (i, j) => costOf(as[i], bs[j])).map((j, i) => [as[i], bs[j]]);
}

/** The item of least cost, if there is any. */
export function cheapest<T>(items: readonly T[], costOf: (item: T) => number): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}

/** `pairUp`, after which each that is left over joins the cheapest of the other list. */
function pairAll<A, B>(as: readonly A[], bs: readonly B[], costOf: (a: A, b: B) => number): [A, B][] {
  if (as.length > bs.length) return pairAll(bs, as, (b, a) => costOf(a, b)).map(([b, a]) => [a, b]);
  const pairs = pairUp(as, bs, costOf);
  const taken = new Set(pairs.map(([, b]) => b));
  const spare = as.length > 0 ? bs.filter((b) => !taken.has(b)) : [];
  return [...pairs, ...spare.map((b): [A, B] => [cheapest(as, (a) => costOf(a, b)) ?? as[0], b])];
}

/** Rows with one item of each list, such that every item is in at least one. No list may be empty. */
export function alignLists<T>([first, ...others]: readonly (readonly T[])[], costOf: (a: T, b: T) => number): T[][] {
  return others.reduce(
    (rows, list) => pairAll(rows, list, (row, item) => costOf(row[0], item)).map(([row, item]) => [...row, item]),
    first.map((item) => [item]),
  );
}

/** The strongly connected components of a graph, each after all that it needs: Tarjan's, on a stack of its own. */
export function components<T>(nodes: readonly T[], needsOf: (node: T) => readonly T[]): T[][] {
  const found: T[][] = [];
  /** A node's place in `open`, or Infinity once its component is closed. */
  const places = new Map<T, number>();
  const open: T[] = [];
  const path: { readonly place: number; readonly needs: readonly T[]; next: number; lowest: number }[] = [];
  const enter = (node: T): void => {
    const place = open.push(node) - 1;
    places.set(node, place);
    path.push({ place, needs: needsOf(node), next: 0, lowest: place });
  };
  for (const node of nodes) {
    if (!places.has(node)) enter(node);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      if (top.next < top.needs.length) {
        const need = top.needs[top.next++];
        const place = places.get(need);
        if (place === undefined) enter(need);
        else top.lowest = Math.min(top.lowest, place);
        continue;
      }
      path.pop();
      if (top.lowest < top.place) path[path.length - 1].lowest = Math.min(path[path.length - 1].lowest, top.lowest);
      else {
        const members = open.splice(top.place);
        for (const member of members) places.set(member, Infinity);
        found.push(members);
      }
    }
  }
  return found;
}

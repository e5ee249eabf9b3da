// The named nodes below a node, by the paths that `handle.part` and `kinora sample` know them by.
import { checkString } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Node } from '../../scene/node.ts';

/** A node, and how it is reached from the top. */
export interface Branch {
  readonly node: Node;
  readonly parent?: Branch;
  /** Its place among its parent's children. */
  readonly slot: number;
  /** That of the nearest named node, from this one up. */
  readonly path: string;
}

/** Parents first. A path that is taken gets `#2`, `#3` and so on. */
export function namedBranches(top: Node): Branch[] {
  const named: Branch[] = [];
  const uses = new Map<string, number>();
  const claim = (path: string): string => {
    const use = (uses.get(path) ?? 0) + 1;
    uses.set(path, use);
    return use === 1 ? path : claim(`${path}#${use}`);
  };
  const visit = (parent: Branch): void => {
    for (const [slot, node] of (parent.node.spec.content.children ?? []).entries()) {
      const { name } = node.spec;
      const path = name === undefined ? parent.path : claim(parent.path ? `${parent.path}/${name}` : name);
      const branch = { node, parent, slot, path };
      if (name !== undefined) named.push(branch);
      visit(branch);
    }
  };
  visit({ node: top, slot: 0, path: '' });
  return named;
}

/** The parts whose paths end in `name`, nearest first. A `#2` need not be spelt out. */
export function findBranches(top: Node, name: string): Branch[] {
  checkString("the part's name", name);
  const named = namedBranches(top);
  const ends = (path: string): boolean => `/${path}`.endsWith(`/${name}`);
  const found = named.filter(({ path }) => ends(path) || ends(path.replace(/#\d+(?=\/|$)/g, '')));
  if (found.length > 0) return found.sort((a, b) => a.path.split('/').length - b.path.split('/').length);
  const names = new Set(named.map(({ node }) => String(node.spec.name)));
  throw new KinoraError(`The model has no part "${name}".`, {
    remedy: names.size > 0 ? suggest(name, names) : 'Its file names no parts.',
  });
}

/** The nodes above a branch, nearest first. */
export function nodesAbove({ parent }: Branch): Node[] {
  return parent ? [parent.node, ...nodesAbove(parent)] : [];
}

import { checked, type Varying } from '../time/signal.ts';
import type { Content } from './content.ts';
import { checkNode, loadTree, Node } from './node.ts';
import type { Placed } from './placed.ts';

/** The node that is whichever node a signal gives, such as a variable of geometry. */
export function shown(source: Varying<Node>): Node {
  const current = checked('shown: its argument', source, checkNode);
  const mounts = new WeakMap<object, Placed[]>();
  const content: Content = {
    kind: 'shown node',
    mount(placed): void {
      const { host } = placed.run;
      mounts.set(host, [...(mounts.get(host) ?? []), placed]);
    },
    // Drawing cannot wait for fonts and the like, so it loads what it is at each cue.
    async load(host): Promise<void> {
      const loaded = new Set<Node>();
      for (const { run } of mounts.get(host)?.splice(0) ?? []) {
        const times = run.timeline.score.cues.map(({ timeline, start }) => timeline.convert(start, run.timeline));
        for (const t of new Set([...times, run.duration])) loaded.add(current.at(t));
      }
      for (const node of loaded) await loadTree(node, host);
    },
    draw: (pen, _, t) => pen.node(current.at(t), 'shown'),
  };
  return new Node(content);
}

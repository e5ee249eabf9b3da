import { mustBe } from '../math/check.ts';
import type { Color } from '../math/color.ts';
import { locatedAt } from '../math/error.ts';
import type { Site } from '../math/site.ts';
import { Score } from '../time/score.ts';
import type { Signal } from '../time/signal.ts';
import type { Size } from './frame.ts';
import { Desk } from './input/desk.ts';
import { LIMITS } from './limits.ts';
import type { Placed } from './placed.ts';
import type { Run } from './run.ts';
import type { SoundSource } from './sound/soundtrack.ts';
import type { Space } from './space.ts';

export interface Watch {
  readonly signal: Signal<unknown>;
  readonly run: Run;
  readonly site: Site;
}

/** Hands out names, adding `#2`, `#3` and so on to one that is taken. */
class UniqueNames {
  readonly #uses = new Map<string, number>();

  claim(name: string): string {
    const uses = (this.#uses.get(name) ?? 0) + 1;
    this.#uses.set(name, uses);
    return uses === 1 ? name : this.claim(`${name}#${uses}`);
  }
}

/** All that the builds of one take have put on its stages. */
export class Production {
  readonly score: Score = new Score();
  readonly size: Size;
  /** The background where no film names one. */
  readonly background: Color;
  /** The first is the main one. */
  readonly spaces: Space[] = [];
  readonly named: Map<string, Placed> = new Map();
  readonly watches: Map<string, Watch> = new Map();
  readonly desk: Desk = new Desk(this.score, this.named);
  readonly sounds: SoundSource[] = [];
  /** What the take must wait for before it opens. */
  readonly loads: (() => Promise<void>)[] = [];
  /** Whether every build has ended. */
  isOpen = false;
  readonly #nodeNames = new UniqueNames();
  readonly #watchNames = new UniqueNames();
  #nodeCount = 0;

  constructor(size: Size, background: Color) {
    this.size = size;
    this.background = background;
  }

  /** What default sizes on screen are multiplied by. */
  get pixelScale(): number {
    return Math.min(...this.size) / 1080;
  }

  /** Takes note of a node that was added, and of all below it. */
  register(root: Placed): void {
    const { journal } = this.score;
    journal.put(this.desk.pointers.roots, root.id, root);
    for (const placed of root.tree()) {
      if (++this.#nodeCount > LIMITS.nodes) {
        throw mustBe('the number of nodes', `at most ${LIMITS.nodes.toLocaleString('en')}`, this.#nodeCount);
      }
      const { name, content, site } = placed.spec;
      const { load } = content;
      if (name !== undefined) {
        const above = placed.parent?.nearestPath;
        placed.path = this.#nodeNames.claim(above ? `${above}/${name}` : placed.run.prefix + name);
        journal.put(this.named, placed.path, placed);
      }
      if (load) this.loads.push(() => locatedAt(site, load.call(content, placed.run.host)));
      content.mount?.(placed);
    }
  }

  watch(name: string, watch: Watch): void {
    this.score.journal.put(this.watches, this.#watchNames.claim(watch.run.prefix + name), watch);
  }
}

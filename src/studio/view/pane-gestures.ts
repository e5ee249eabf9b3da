// What pointers and keys do in a pane, away from its handles.
import * as box from '../../math/bounds.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import type { Viewport } from '../../player/viewport/viewport.ts';
import type { Size } from '../../scene/frame.ts';
import { pick } from '../../scene/input/pick.ts';
import { drag } from '../parts/drag.ts';
import type { Entry } from '../shared/survey.ts';
import { entryOfItem, hover, inspection, isPerson, lineageOf, select, selected } from '../state/selection.ts';
import { carry } from './handle-drags.ts';
import { gripOfSelection } from './handles.tsx';
import { type Lens, orbited, panned, zoomed } from './lens.ts';
import { dragHand, handOf } from './reach.tsx';
import type { Sight } from './sight.ts';
import { filmsLens, type Pane, tool } from './views.ts';

/** In heights of the picture. */
const KEY_STEP = 0.04;
const ARROWS: Readonly<Record<string, Vec2>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A click takes the whole of a thing, and each further click goes one part in. */
function nextOf(innermost: Entry | undefined): Entry | undefined {
  const lineage = lineageOf(innermost).filter(({ id }) => id !== undefined);
  // A body's parts are posed by its tasks, and not one by one.
  if (lineage.some(isPerson)) return lineage.find(isPerson);
  const current = lineageOf(selected.value).map(({ key }) => key);
  return lineage.findLast(({ key }) => !current.includes(key)) ?? lineage[0];
}

export class PaneGestures {
  readonly #pane: Pane;
  readonly #viewport: Viewport;
  readonly #sight: Sight;
  readonly #height: number;

  constructor(pane: Pane, viewport: Viewport, sight: Sight, [, height]: Size) {
    this.#pane = pane;
    this.#viewport = viewport;
    this.#sight = sight;
    this.#height = height;
  }

  point(event: PointerEvent): void {
    if (event.buttons !== 0 || tool.value === 'touch') return;
    const { entry } = (event.target as Element).closest('.handle') ? { entry: undefined } : this.#under(event);
    hover(handOf(entry) ? entry?.key : nextOf(entry)?.key);
  }

  press(press: PointerEvent): void {
    if (press.defaultPrevented || (press.target as Element).closest('button')) return;
    const isPlain = press.button === 0 && tool.value !== 'touch';
    const { entry, point } = isPlain ? this.#under(press) : {};
    const click = (): void => (isPlain ? select(nextOf(entry)?.key) : undefined);
    const [hand, grip] = [handOf(entry), gripOfSelection()];
    hover(undefined);
    if (hand && point) dragHand(press, this.#sight, hand, point);
    else if (grip?.has('position') && tool.value === 'move' && this.#canCarry(entry))
      carry(press, this.#sight, grip, undefined, click);
    else {
      const lens = this.#lens;
      const change = press.button !== 0 || press.shiftKey || this.#pane.isFixed ? panned : orbited;
      const move = ({ clientX, clientY }: PointerEvent): void => {
        this.#pane.lens.value = change(lens, [
          (clientX - press.clientX) / this.#height,
          (clientY - press.clientY) / this.#height,
        ]);
      };
      drag(press, { move, click });
    }
  }

  wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1);
    this.#pane.lens.value = zoomed(this.#lens, Math.exp(pixels / 700));
  }

  key(event: KeyboardEvent): void {
    const [arrow, factor] = [ARROWS[event.key], { '+': 0.85, '=': 0.85, '-': 1 / 0.85 }[event.key]];
    if (event.ctrlKey || event.metaKey || tool.value === 'touch') return;
    if (factor) this.#pane.lens.value = zoomed(this.#lens, factor);
    else if (arrow && (event.shiftKey || event.altKey)) {
      const change = event.altKey || this.#pane.isFixed ? panned : orbited;
      this.#pane.lens.value = change(this.#lens, [arrow[0] * KEY_STEP, arrow[1] * KEY_STEP]);
    } else return;
    event.preventDefault();
  }

  get #lens(): Lens {
    return this.#pane.lens.value ?? filmsLens.value;
  }

  #under(event: PointerEvent): { entry?: Entry; point?: Vec3 } {
    const { shown } = this.#viewport;
    const picked = shown && pick(shown, this.#viewport.locate(event));
    return picked ? { entry: entryOfItem(picked.item), point: picked.hit.point } : {};
  }

  /** What fills the picture, as a floor does, is not carried, or there would be nothing left to orbit by. */
  #canCarry(entry: Entry | undefined): boolean {
    const bounds = inspection.value?.bounds;
    if (!bounds || selected.value?.kind === 'FLOOR' || !lineageOf(entry).some(({ key }) => key === selected.value?.key))
      return false;
    const diagonal = box.diagonal(bounds);
    return diagonal > 0 && diagonal / this.#sight.pixelAt(box.centre(bounds)) < 1.2 * this.#height;
  }
}

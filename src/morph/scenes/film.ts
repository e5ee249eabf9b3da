// The film in which one whole scene becomes another: objects, materials, lights, camera and background.
import { byIdentity } from '../../geometry/memo.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Pen } from '../../scene/content.ts';
import { type Film, film } from '../../scene/film.ts';
import type { Camera, Item, Size } from '../../scene/frame.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { transformItem } from '../../scene/pen.ts';
import { meanLights } from '../blend/lights.ts';
import { type Rules, readRules } from '../options.ts';
import { partsOf } from '../parts.ts';
import { Plan } from '../plan.ts';
import { cameraBetween, focusedOn } from './camera.ts';
import { boundsOfStill, type Still } from './still.ts';

export interface Pace {
  /** The first shows the source, and the last the target. */
  readonly frames: number;
  readonly fps: number;
  readonly size: Size;
}

/** How far it has got at each time. Rounding makes the last frame exactly the target. */
export function amountOf({ frames, fps }: Pace): (t: number) => number {
  return (t) => clamp(Math.round((1e9 * t * fps) / (frames - 1)) / 1e9, 0, 1);
}

/** One side, as it is at each amount. */
export type Side = (amount: number) => Still;

type Between = (amount: number, pen: Pen) => readonly Item[];

const partsIn = byIdentity(partsOf);
const focusedCamera = byIdentity((still: Still) => focusedOn(still.camera, box.centre(boundsOfStill(still))));

/** Parts are matched as they are at their own ends, where the very items of that side are shown. */
function between(sides: readonly Side[], layer: 'items' | 'overlay', rules: Rules): { plan: Plan; at: Between } {
  const plan = new Plan(
    sides.map((side, end) => partsIn(side(end)[layer])),
    rules,
  );
  const at: Between = (amount, pen) => {
    if (amount === 0 || amount === 1) return sides[amount](amount)[layer];
    const now = sides.map((side) => partsIn(side(amount)[layer]));
    return plan.itemsAt(now, [1 - amount, amount], { warn: (note) => pen.warn(note) });
  };
  return { plan, at };
}

/** What is pinned to the screen morphs too, or fades if only one side has any. */
function overlayOf(from: Side, to: Side, [width, height]: Size, amountAt: (t: number) => number): Node {
  const faded = ({ overlay }: Still, share: number): Item[] =>
    overlay.map(({ material, ...item }) => ({ ...item, material: { ...material, opacity: material.opacity * share } }));
  const at: Between =
    from(0).overlay.length > 0 && to(1).overlay.length > 0
      ? between([from, to], 'overlay', readRules({}, 2)).at
      : (amount): Item[] => [...faded(from(amount), 1 - amount), ...faded(to(amount), amount)];
  const unit = 10 / height;
  return nodeOf({
    kind: 'morph',
    draw(pen, _, t): void {
      pen.reserve(box.around([0, 0, 0], [10 * width * unit, 100, 0]));
      for (const item of at(amountAt(t), pen)) pen.item(transformItem(item, mat.scaling([unit, unit, unit])));
    },
  }).pin('center');
}

export function morphScenes(from: Side, to: Side, rules: Rules, pace: Pace): { film: Film; plan: Plan } {
  const [{ frames, fps, size }, amountAt] = [pace, amountOf(pace)];
  const { plan, at } = between([from, to], 'items', rules);
  const cameraAt = (amount: number): Camera =>
    amount === 0 || amount === 1
      ? [from, to][amount](amount).camera
      : cameraBetween(focusedCamera(from(amount)), focusedCamera(to(amount)), amount);
  const world = nodeOf({
    kind: 'morph',
    draw(pen, _, t): void {
      const amount = amountAt(t);
      for (const item of at(amount, pen)) pen.item(item);
      for (const light of meanLights([from(amount).lights, to(amount).lights], [1 - amount, amount])) pen.light(light);
    },
  });
  const background = (t: number): Still['background'] =>
    from(amountAt(t)).background.mix(to(amountAt(t)).background, amountAt(t));
  const made = film({ duration: frames / fps, fps, size, background }, (stage) => {
    stage.add(world);
    if (from(0).overlay.length + to(1).overlay.length > 0) stage.add(overlayOf(from, to, size, amountAt));
    stage.camera({ exact: (t) => cameraAt(amountAt(t)) });
  });
  return { film: made, plan };
}

// Each person's pointer is a point of the world, so it is on the same thing from every camera.
import type { JSX } from 'preact';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Viewport } from '../../player/viewport/viewport.ts';
import { pick } from '../../scene/input/pick.ts';
import { time } from '../state/film.ts';
import type { Sight } from '../view/sight.ts';
import { mainLens } from '../view/views.ts';
import { colourOf, nameOf, others, presences, present, room } from './state.ts';

const ARROW = 'M0 0v15.5l4.3-3.7 6.4-.6z';
const TAG = { width: 240, height: 24 };

let last: Vec3 | undefined;

/** What is under the pointer. While it is down it keeps its depth, as what it drags does. */
function placeOf(event: PointerEvent, viewport: Viewport, sight: Sight): Vec3 {
  const { shown } = viewport;
  const picked = event.buttons === 0 && shown ? pick(shown, viewport.locate(event)) : undefined;
  const isInWorld = picked && shown?.views.some(({ items }) => items.includes(picked.item));
  if (isInWorld) return picked.hit.point;
  return sight.onPlane(event, (event.buttons !== 0 && last) || mainLens.peek().to);
}

/** Shows the others where this page's pointer is; or, with no event, that it has left the picture. */
export function showPointer(event?: PointerEvent, viewport?: Viewport, sight?: Sight): void {
  present('point', () => {
    last = event && viewport && sight && placeOf(event, viewport, sight);
    if (!last || !sight || !last.every(Number.isFinite)) return null;
    const step = 10 ** Math.floor(Math.log10(sight.pixelAt(last)));
    return last.map((it) => Number((step > 0 ? Math.round(it / step) * step : it).toPrecision(12))) as unknown as Vec3;
  });
}

/** A pointer that drags is drawn where it is foreseen to be, and so stays on what it holds. */
function foreseen(source: string, point: Vec3): Vec3 {
  const ray = room.peek()?.ensemble.foresight.rayAt(source, time.peek());
  if (!ray) return point;
  const [origin, direction] = [vec.read(ray, 0), vec.normalize(vec.read(ray, 1))];
  return vec.addScaled(origin, direction, vec.dot(vec.sub(point, origin), direction));
}

export function Pointers({ sight }: { sight: Sight }): JSX.Element {
  const drawn = others.value.flatMap((person) => {
    const told = presences.value.get(person.source)?.point;
    const point = told && foreseen(person.source, told);
    if (!point || !sight.isInFront(point)) return [];
    const [x, y] = sight.pixelOf(point);
    return (
      <g key={person.source} class="pointer" style={{ color: colourOf(person), translate: `${x}px ${y}px` }}>
        <path d={ARROW} />
        <foreignObject x={9} y={14} {...TAG}>
          <span style={{ background: colourOf(person) }}>{nameOf(person)}</span>
        </foreignObject>
      </g>
    );
  });
  return <g>{drawn}</g>;
}

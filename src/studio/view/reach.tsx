// A person's hands as handles, and what goes wrong when they reach.

import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { inWords } from '../../math/words.ts';
import type { Frame, Item } from '../../scene/frame.ts';
import { lastsOf, type Timed } from '../../story/editing/sentence-edits.ts';
import { plainValue, spell } from '../../story/editing/words.ts';
import { keyOf } from '../../story/syntax/tree.ts';
import { snapped } from '../parts/drag.ts';
import { withMainView } from '../shared/main-view.ts';
import type { Entry } from '../shared/survey.ts';
import { now } from '../state/commands.ts';
import { ask, playback } from '../state/film.ts';
import { entranceOf, isAnimating, sentencesOf, subjectOf } from '../state/phrasing.ts';
import { spellLength } from '../state/preferences.ts';
import { inspections, isPerson, lineageOf, select, selected } from '../state/selection.ts';
import { dragCommand } from './handle-drags.ts';
import { Stalks } from './handles.tsx';
import type { Sight } from './sight.ts';

type Side = 'left' | 'right';

interface Hand {
  readonly person: Entry;
  readonly side: Side;
}

/** The hand that was last dragged, which also has arrows. */
const lastSide = signal<Side | undefined>(undefined);
const AXES = [vec.X, vec.Y, vec.Z];

interface Trouble {
  readonly misses?: readonly { limb: string; miss: number; limit?: string; target: Vec3 }[];
  readonly collisions?: readonly { part: string; with: string; depth: number; point: Vec3 }[];
}

/** The person and the side, if an entry is a hand. */
export function handOf(entry: Entry | undefined): Hand | undefined {
  const lineage = lineageOf(entry);
  const side = lineage.map(({ name }) => /^(left|right)(Hand|Fingertip)$/.exec(name)?.[1]).find(Boolean) as
    | Side
    | undefined;
  const person = lineage.find(isPerson);
  return side && person ? { person, side } : undefined;
}

function lengthOf({ sentence }: Timed): number {
  const lasts = lastsOf(sentence);
  return lasts ? Number(plainValue(lasts.value) ?? 1) : 1;
}

/** Corrects the reach that the hand is in or has made, or else adds one that arrives at the playhead. */
function reachCommand(person: Entry, side: Side, target: readonly number[]): string {
  const { name, prelude } = subjectOf(person);
  const reaches = sentencesOf(name).filter(({ sentence }) => {
    const hand = sentence.labels.find((label) => keyOf(label.name) === 'hand');
    const isReach = sentence.kind === 'message' && keyOf(sentence.verb) === 'reaches';
    return isReach && keyOf(String(hand ? plainValue(hand.value) : 'right')) === side;
  });
  const last = reaches.findLast((each) => (lengthOf(each) > 0 ? each.time < now.value : each.time <= now.value));
  const end = last ? last.time + lengthOf(last) : entranceOf(name);
  const words = `${name} reaches target ${spell(target)} hand "${side}"`;
  if (last && (!isAnimating.value || end > now.value - 2e-3)) {
    return `AT ${last.time}: ${words} LASTS ${lengthOf(last)} 'was at ${last.time}';`;
  }
  const start = Number(Math.max(end, now.value - 1).toFixed(3));
  return `${prelude}AT ${start}: ${words} LASTS ${Number(Math.max(0, now.value - start).toFixed(3))};`;
}

/** Drags a fingertip, along an axis or else across the view. `held` is the point that was pressed. */
export function dragHand(press: PointerEvent, sight: Sight, { person, side }: Hand, held: Vec3, axis?: Vec3): void {
  let tip = held;
  void ask('inspect', [`${person.key}/${side}Fingertip`], playback.time).then((found) => {
    tip = found?.[0]?.matrix ? mat.origin(found[0].matrix) : held;
  });
  select(person.key);
  lastSide.value = side;
  const placeOf = (at: PointerEvent): Vec3 =>
    axis ? vec.scale(axis, sight.along(at, held, axis)) : sight.onPlane(at, held, sight.upright);
  const start = placeOf(press);
  dragCommand(press, (at) => {
    const target = vec.add(tip, vec.sub(placeOf(at), start));
    return reachCommand(
      person,
      side,
      target.map((part) => snapped(part, sight.stepAt(held, at))),
    );
  });
}

function Flag({ sight, at, children }: { sight: Sight; at: Vec3; children: string }): JSX.Element | null {
  return sight.isInFront(at) ? (
    <g class="trouble" transform={`translate(${sight.pixelOf(at).join(' ')})`}>
      <circle r={5} />
      <text x={9} y={-10}>
        {children}
      </text>
    </g>
  ) : null;
}

const spaced = (name: string): string => inWords(name.replace(/^.*\//, ''));

const troubleOf = (person: Entry | undefined): Trouble => inspections.value.get(person?.key ?? '')?.properties ?? {};

/** The names of the parts that collide, of the person who is selected. They are one string, which seldom changes. */
export const collidingParts = computed(() => {
  const person = lineageOf(selected.value).find(isPerson);
  const parts = troubleOf(person).collisions?.flatMap((each) => [each.part, each.with]) ?? [];
  return parts.map((part) => `${person?.key}/${part}`).join('\n');
});

/** A Frame in which those parts are red. */
export function withCollisions(frame: Frame, parts: string): Frame {
  const endings = parts.split('\n').map((part) => `/${part}`);
  const paint = (item: Item): Item =>
    endings.some((ending) => `/${item.name}`.endsWith(ending))
      ? { ...item, material: { ...item.material, color: [0.9, 0.03, 0.04] } }
      : item;
  return withMainView(frame, (view) => ({ ...view, items: view.items.map(paint) }));
}

export function Reaches({ sight }: { sight: Sight }): JSX.Element | null {
  const person = lineageOf(selected.value).find(isPerson);
  if (!person) return null;
  const { misses = [], collisions = [] } = troubleOf(person);
  const tips = (['left', 'right'] as const).flatMap((side) => {
    const matrix = inspections.value.get(`${person.key}/${side}Fingertip`)?.matrix;
    return matrix && sight.isInFront(mat.origin(matrix)) ? { side, at: mat.origin(matrix) } : [];
  });
  const [deepest] = collisions.toSorted((a, b) => b.depth - a.depth);
  return (
    <>
      {misses.map(({ limb, miss, limit, target }) => (
        <g key={limb}>
          <polyline
            class="gap"
            points={sight.path([target, ...tips.flatMap(({ side, at }) => (limb === `${side}Arm` ? [at] : []))])}
          />
          <Flag sight={sight} at={target}>{`misses by ${spellLength(miss)}${limit ? ` (${limit})` : ''}`}</Flag>
        </g>
      ))}
      {collisions.map((each) => (
        <Flag key={each.part + each.with} sight={sight} at={each.point}>
          {each === deepest ? `${spaced(each.part)} hits ${spaced(each.with)}, ${spellLength(each.depth)} deep` : ''}
        </Flag>
      ))}
      {tips.map(
        ({ side, at }) =>
          side === lastSide.value && (
            <Stalks
              key={side}
              sight={sight}
              origin={at}
              axes={AXES}
              verb="reach"
              reach={44}
              onPress={(event, i) => dragHand(event, sight, { person, side }, at, AXES[i])}
            />
          ),
      )}
      {tips.map(({ side, at }) => {
        const [cx, cy] = sight.pixelOf(at);
        return (
          <circle
            key={side}
            class="handle knob"
            data-handle={`${side} hand`}
            {...{ cx, cy }}
            r={7}
            onPointerDown={(event) => dragHand(event, sight, { person, side }, at)}
          >
            <title>{`Drag the ${side} hand`}</title>
          </circle>
        );
      })}
    </>
  );
}

// How much room things take up: one node at one time, and all that a view ever shows.

import { matrixOfInstance } from '../geometry/extent.ts';
import type { Geometry } from '../geometry/geometry.ts';
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import type { Color } from '../math/color.ts';
import * as mat from '../math/mat4.ts';
import { inTrial } from '../time/evaluation.ts';
import { type Act, actAt } from './acts.ts';
import type { Content } from './content.ts';
import { timesAcross, timesAcrossAll } from './film-times.ts';
import { withFloorsCropped } from './floors.ts';
import type { Item } from './frame.ts';
import { defaultColor, defaultWidth } from './material.ts';
import { Pinboard } from './overlay.ts';
import { drawNode, type Surroundings, topLevel, visit } from './pen.ts';
import type { Placed } from './placed.ts';
import { type Room, roomOfItem, Sheet } from './sheet.ts';
import type { Space } from './space.ts';
import { themeOn } from './theme.ts';

/** What an act shows at fixed times of its film. */
export interface Survey {
  readonly rooms: readonly Room[];
  readonly bounds: Bounds;
  /** A time of the take at which the view is in the picture at its largest. */
  readonly time: number;
}

/** Up to this many things at one time are framed one by one, which is tighter than the box around them all. */
const MOST_SEPARATE_ROOMS = 24;

/** The acts whose size is being found, and so cannot yet give one. */
const beingSized = new WeakSet<Act>();

export function surroundingsOf(space: Space, t: number): Surroundings {
  return {
    theme: themeOn(space.backgroundAt(t)),
    size: space.sizeAt(t),
    sceneSize: () => sceneSizeOf(actAt(space, t)),
  };
}

/** Draws all that a view holds at a time of the take. */
export function drawSpace(space: Space, t: number, surroundings: Surroundings): Sheet {
  const sheet = new Sheet();
  const top = topLevel(sheet, surroundings);
  for (const placed of space.roots) {
    if (placed.run.isPlaying(t)) visit(placed, placed.run.timeline.fromTake(t), top);
  }
  return sheet;
}

function surveyTimes(act: Act): number[] {
  const { space, stays } = act;
  const { timeline, duration, production } = space.run;
  const { root, cues } = timeline.score;
  const moments = cues.flatMap((cue) => [cue.start, cue.start + cue.lasts].map((t) => cue.timeline.convert(t, root)));
  const end = Math.min(timeline.convert(Math.min(duration, space.until), root), production.spaces[0].run.duration);
  const times =
    stays.length > 0
      ? timesAcrossAll(stays, moments)
      : timesAcross(Math.max(0, timeline.convert(0, root)), end, moments);
  return times.filter((t) => space.isShown(t) && actAt(space, t) === act);
}

function merged(rooms: readonly Room[]): readonly Room[] {
  const staysApart = (room: Room): boolean => Boolean(room.padding || room.isPlane);
  const plain = rooms.filter((room) => !staysApart(room));
  if (plain.length <= MOST_SEPARATE_ROOMS) return rooms;
  return [{ bounds: unionOf(plain) }, ...rooms.filter(staysApart)];
}

function unionOf(rooms: readonly Room[]): Bounds {
  return rooms.reduce((all, { bounds }) => box.union(all, bounds), box.EMPTY);
}

function takeSurvey(act: Act, sceneSize: Surroundings['sceneSize']): Survey {
  const [{ space }, times] = [act, surveyTimes(act)];
  const roomsAt = (t: number): readonly Room[] =>
    merged(drawSpace(space, t, { ...surroundingsOf(space, t), sceneSize, isFraming: true }).rooms(false));
  const all = inTrial(() => times.flatMap(roomsAt));
  const distinct = new Map(all.map((room) => [JSON.stringify(room), room]));
  const rooms = withFloorsCropped([...distinct.values()], space.run.up);
  const area = (t: number): number => space.sizeAt(t)[0] * space.sizeAt(t)[1];
  return {
    rooms,
    bounds: unionOf(rooms),
    time: times.reduce((best, t) => (area(t) > area(best) ? t : best), times[0] ?? 0),
  };
}

function whileSizing<T>(act: Act, work: () => T): T {
  beingSized.add(act);
  try {
    return work();
  } finally {
    beingSized.delete(act);
  }
}

function factOf<T>(act: Act, key: string, work: () => T): T {
  return act.run.timeline.score.fact(`${act.id} ${key}`, () => whileSizing(act, work));
}

/** A survey in which nothing has a size that follows the scene's, and whether anything asked for one. */
function firstSurvey(act: Act): { readonly survey: Survey; readonly isFinal: boolean } {
  return factOf(act, 'first survey', () => {
    let isFinal = true;
    const survey = takeSurvey(act, () => {
      isFinal = false;
      return undefined;
    });
    return { survey, isFinal };
  });
}

function sceneSizeOf(act: Act): number | undefined {
  if (beingSized.has(act) || !act.run.production.isOpen) return undefined;
  return box.diagonal(firstSurvey(act).survey.bounds) || 1;
}

/** All that an act shows, or nothing to a node that asks while it is itself being surveyed. */
export function surveyOf(act: Act): Survey {
  if (beingSized.has(act)) return { rooms: [], bounds: box.EMPTY, time: 0 };
  const { survey, isFinal } = firstSurvey(act);
  if (isFinal) return survey;
  const sceneSize = sceneSizeOf(act);
  return factOf(act, 'survey', () => takeSurvey(act, () => sceneSize));
}

/** The box, in pixels from the view's centre, that each thing pinned in an act ever takes up. */
export function pinnedBoxesOf(act: Act): Bounds[] {
  return factOf(act, 'pins', () => {
    const { space } = act;
    const boxes = new Map<string, Bounds>();
    const look = (t: number): void => {
      const board = new Pinboard();
      const pin: Surroundings['pin'] = (placed, local, from) =>
        boxes.set(placed.id, box.union(boxes.get(placed.id) ?? box.EMPTY, board.place(placed, local, from).bounds));
      drawSpace(space, t, { ...surroundingsOf(space, t), isFraming: true, pin });
    };
    const hasPins = space.roots.some((root) => [...root.tree()].some(({ spec }) => spec.pin));
    if (hasPins) inTrial(() => surveyTimes(act).forEach(look));
    return [...boxes.values()].filter((bounds) => !box.isEmpty(bounds));
  });
}

function oneCopy(item: Item, index: number): Item {
  const matrix = item.instances ? mat.multiply(item.matrix, matrixOfInstance(item.instances, index)) : item.matrix;
  return { ...item, matrix, instances: undefined };
}

/**
 * The tightest box around a node, or around one of its instances, at its own time `t`. For one with nothing to draw,
 * it is the node's position.
 */
export function boundsOfNode(placed: Placed, t: number, instance?: number): Bounds {
  const { timeline } = placed.run;
  const sheet = new Sheet();
  const top = topLevel(sheet, surroundingsOf(placed.space, timeline.convert(t, timeline.score.root)));
  const isPinned = placed.spec.pin !== undefined;
  drawNode(placed, t, { ...top, matrix: placed.parentMatrix(t), look: placed.parent?.look(t) ?? {}, isPinned });
  const rooms =
    instance === undefined ? sheet.rooms(true) : sheet.items.map((item) => roomOfItem(oneCopy(item, instance), true));
  const bounds = unionOf(rooms);
  const position = mat.origin(placed.worldMatrix(t));
  return box.isEmpty(bounds) ? [position, position] : bounds;
}

/** The colour and the width that a node has where nothing sets them, judged by the first thing that it draws. */
export function defaultLookOf(placed: Placed, t: number): { readonly color: Color; readonly width: number } {
  const kindOf = (content: Content): Geometry['kind'] | undefined =>
    content.draws ?? content.children?.map((child) => kindOf(child.spec.content)).find(Boolean);
  const { content } = placed.spec;
  const { timeline, production } = placed.run;
  const theme = themeOn(placed.space.backgroundAt(timeline.convert(t, timeline.score.root)));
  const kind = kindOf(content) ?? 'mesh';
  return {
    color: content.defaultColor?.(theme) ?? defaultColor(kind, theme),
    width: defaultWidth(kind, production.pixelScale),
  };
}

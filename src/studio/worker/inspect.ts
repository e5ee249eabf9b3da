// What one entry is like at one time, and what a watched value does over all of them.

import { Color } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import { inDegrees } from '../../math/scalar.ts';
import { CameraHandle } from '../../scene/camera-handle.ts';
import { Handle } from '../../scene/handle.ts';
import { animatablesOf } from '../../scene/handle-targets.ts';
import { boundsOfNode } from '../../scene/measure.ts';
import type { Placed } from '../../scene/placed.ts';
import type { Watch } from '../../scene/production.ts';
import type { Plain } from '../../story/editing/words.ts';
import type { Actor } from '../../story/staging/actor.ts';
import { labelOf } from '../../story/staging/cast.ts';
import { eachNumber } from '../../story/staging/signals.ts';
import { isFixed } from '../../story/types/row.ts';
import type { Inspection, Plot } from '../shared/survey.ts';
import type { Member } from './roster.ts';

const PLOTTED_TIMES = 400;
const MOST_LINES = 4;
const LONGEST_LIST = 16;

/** A value as a script would state it, if it can. */
export function plainOf(value: unknown): Plain | undefined {
  if (value instanceof Color || value instanceof Quat) return value.toJSON();
  if (['number', 'string', 'boolean'].includes(typeof value)) return value as Plain;
  return Array.isArray(value) && value.length <= LONGEST_LIST && value.every(Number.isFinite) ? [...value] : undefined;
}

/** Not every label can be read, nor at every time, and the inspector does without those. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function valuesOfActor(actor: Actor, takeTime: number): [string, unknown][] {
  const { thing } = actor.part;
  const t = actor.home.timeline.fromTake(takeTime);
  return Object.entries(thing.type.labels).flatMap(([name, label]): [string, unknown][] => {
    if (isFixed(label) || label.axis !== undefined) return [];
    const value = attempt(() => actor.read(labelOf(thing, name)).at(t));
    return [[name, label.degrees ? eachNumber(value, inDegrees) : value]];
  });
}

function valuesOfNode(placed: Placed, t: number): [string, unknown][] {
  return [...animatablesOf(placed)].map(([name, { key, written }]) => [
    name === 'emissive' ? 'glow' : name,
    attempt(() => placed.override(key, t) ?? written(t)),
  ]);
}

/** A person's collisions are shown whether or not the film itself highlights them. */
async function propertiesOf(placed: Placed, t: number): Promise<Inspection['properties']> {
  const human = placed.spec.content.kind === 'person' ? await import('../../human/index.ts') : undefined;
  const collisions = attempt(() => human?.asPerson(new Handle(placed)).collisions.at(t));
  return attempt(() => JSON.parse(JSON.stringify({ ...placed.properties(t), collisions }))) ?? {};
}

export async function inspect({ entry: { key }, placed, actor }: Member, takeTime: number): Promise<Inspection> {
  const t = placed ? Math.min(Math.max(placed.run.timeline.fromTake(takeTime), placed.since), placed.until) : 0;
  const read = [
    ...(placed ? valuesOfNode(placed, t) : []),
    ...(actor ? valuesOfActor(actor, takeTime) : []),
    ...Object.entries(attempt(() => placed && mat.decompose(placed.localMatrix(t))) ?? {}),
  ];
  const plain = read.map(([name, value]) => [name, plainOf(value)]);
  const values = Object.fromEntries(plain.filter(([, value]) => value !== undefined));
  const camera = attempt(() => actor?.handleAt(takeTime));
  if (camera instanceof CameraHandle) {
    const { shot } = camera;
    const matrix = attempt(() => shot.cameraAt(shot.place.run.timeline.fromTake(takeTime)).matrix);
    return { key, values, matrix, parent: mat.IDENTITY, properties: {} };
  }
  return {
    key,
    values,
    matrix: attempt(() => (placed?.spec.pin ? undefined : placed?.worldMatrix(t))),
    parent: attempt(() => placed?.parentMatrix(t)),
    bounds: attempt(() => placed && boundsOfNode(placed, t)),
    properties: placed ? await propertiesOf(placed, t) : {},
  };
}

export function plot(name: string, { signal, run }: Watch, duration: number): Plot {
  const rows = Array.from({ length: PLOTTED_TIMES + 1 }, (_, i) => {
    const value = attempt(() => signal.at(run.timeline.fromTake((duration * i) / PLOTTED_TIMES)));
    return [plainOf(value)].flat().map(Number);
  });
  return { name, lines: rows[0].slice(0, MOST_LINES).map((_, line) => rows.map((row) => row[line])) };
}

// A captured skeleton, whatever its maker called its joints: which of them are ours, and where they are at any time.

import { rotationOf, valueAt } from '../../formats/models/channel.ts';
import type { Channel, ModelData } from '../../formats/models/data.ts';
import { KinoraError } from '../../math/error.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { capitalised } from '../../math/words.ts';
import type { Limb } from '../reach/chain.ts';
import type { Side } from '../skeleton/joints.ts';

/** Every captured joint at one time, in the figure's axes but the file's units. A turn is from the rest pose. */
export interface Snapshot {
  readonly points: readonly Vec3[];
  readonly turns: readonly Quat[];
}

/** Bones that only spread a twist along a limb. */
const HELPER = /twist|roll/i;

function sideOf(name: string): Side | undefined {
  const match =
    /(left|right)/i.exec(name) ??
    /(?:^|[\s_.:-])([lr])(?=$|[\s_.:-])/i.exec(name) ??
    /(?:^|:)([lr])(?=hand|wrist|foot|ankle)/i.exec(name);
  return match ? (match[1][0].toLowerCase() === 'l' ? 'left' : 'right') : undefined;
}

/** The axis that a direction is nearest to. */
function squared(direction: Vec3): Vec3 {
  const most = Math.max(...direction.map(Math.abs));
  const axis = direction.findIndex((value) => Math.abs(value) === most);
  return vec.scale([vec.X, vec.Y, vec.Z][axis], Math.sign(direction[axis]));
}

export class Capture {
  readonly duration: number;
  /** For each limb, the indices of its three joints from the trunk out. */
  readonly limbs: Readonly<Record<Limb, readonly [number, number, number]>>;
  readonly pelvis: number;
  readonly chest: number;
  readonly head: number;
  readonly rest: Snapshot;
  readonly #data: ModelData;
  readonly #parents: number[];
  readonly #channels = new Map<string, Channel>();
  #toFigure = Quat.IDENTITY;

  constructor(data: ModelData, file: string) {
    const { parts, clips } = data;
    const refusal = (lack: string, remedy: string): KinoraError =>
      new KinoraError(`This file has no ${lack}.`, { remedy, at: { file } });
    if (clips.length === 0) throw refusal('frames of motion', 'Export it again with its animation.');
    this.#data = data;
    this.duration = clips[0].duration;
    this.#parents = parts.map(() => -1);
    for (const [index, { children }] of parts.entries()) for (const child of children) this.#parents[child] = index;
    for (const channel of clips[0].channels) this.#channels.set(`${channel.part} ${channel.property}`, channel);
    const limb = (side: Side, end: RegExp, word: string): [number, number, number] => {
      const last = parts.findIndex(({ name = '' }) => end.test(name) && !HELPER.test(name) && sideOf(name) === side);
      const [middle, first] = this.#lineOf(last)
        .slice(1)
        .filter((index) => !HELPER.test(parts[index].name ?? ''));
      if (first > 0) return [first, middle, last];
      const example = `${capitalised(side)}${word}`;
      throw refusal(
        `${side} ${word.toLowerCase()}`,
        `A person's clip needs two arms and two legs. Name that joint "${example}".`,
      );
    };
    this.limbs = {
      leftArm: limb('left', /hand|wrist/i, 'Hand'),
      rightArm: limb('right', /hand|wrist/i, 'Hand'),
      leftLeg: limb('left', /foot|ankle/i, 'Foot'),
      rightLeg: limb('right', /foot|ankle/i, 'Foot'),
    };
    const [[leftShoulder], [rightShoulder], [leftHip], [rightHip]] = Object.values(this.limbs);
    const meeting = (a: number, b: number): number =>
      this.#lineOf(a).find((index) => this.#lineOf(b).includes(index)) ?? 0;
    this.pelvis = meeting(leftHip, rightHip);
    this.chest = meeting(leftShoulder, rightShoulder);
    const head = parts.findIndex(({ name = '' }) => /head|skull/i.test(name));
    this.head = head < 0 ? this.chest : head;
    const { points } = this.at();
    const left = squared(vec.sub(points[leftHip], points[rightHip]));
    const up = squared(vec.reject(vec.sub(points[leftShoulder], points[leftHip]), left));
    if (vec.length(vec.cross(left, up)) === 0)
      throw refusal('body to speak of', 'Give its joints offsets that are not 0.');
    this.#toFigure = Quat.fromAxes(left, up, vec.cross(left, up)).inverse();
    this.rest = this.at();
  }

  /** With no time, the rest pose. */
  at(t?: number): Snapshot {
    const [points, turns]: [Vec3[], Quat[]] = [[], []];
    for (const [index, part] of this.#data.parts.entries()) {
      const value = (property: string): readonly number[] | undefined => {
        const channel = this.#channels.get(`${index} ${property}`);
        return channel && t !== undefined ? valueAt(channel, t) : undefined;
      };
      const parent = this.#parents[index];
      const [origin, frame] = parent < 0 ? [vec.ZERO, this.#toFigure] : [points[parent], turns[parent]];
      points.push(vec.add(origin, frame.rotate((value('position') as Vec3 | undefined) ?? part.position ?? vec.ZERO)));
      turns.push(frame.times(rotationOf(value('rotation') ?? [0, 0, 0, 1])));
    }
    const back = this.#toFigure.inverse();
    return { points, turns: turns.map((turn) => turn.times(back)) };
  }

  /** A joint and those above it. */
  #lineOf(index: number): number[] {
    const line = [];
    for (let at = index; at >= 0; at = this.#parents[at]) line.push(at);
    return line;
  }
}

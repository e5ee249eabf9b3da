import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { ModelData } from './data.ts';
import { atRest, type Playback } from './playback.ts';

/** A model's data, with what follows from its tree. */
export class Rig {
  readonly data: ModelData;
  /** Whether the file's lights shine. */
  readonly hasLights: boolean;
  readonly #parents: number[];
  readonly #rest: readonly Mat4[];

  constructor(data: ModelData, hasLights: boolean) {
    this.data = data;
    this.hasLights = hasLights;
    this.#parents = data.parts.map(() => -1);
    for (const [index, { children }] of data.parts.entries())
      for (const child of children) this.#parents[child] = index;
    const rest = atRest();
    this.#rest = data.parts.map((part, index) => rest.matrixOf(part, index, 0));
  }

  /** That of the whole is -1. */
  parentOf(index: number): number {
    return this.#parents[index];
  }

  /** A part and those above it. */
  lineOf(index: number): number[] {
    const line = [];
    for (let at = index; at >= 0; at = this.#parents[at]) line.push(at);
    return line;
  }

  /** From a part to its parent, at a moment of a clip. */
  localMatrix(index: number, playback: Playback, moment: number): Mat4 {
    return playback.moves(index) ? playback.matrixOf(this.data.parts[index], index, moment) : this.#rest[index];
  }

  /** From a part to the whole, with no clip playing. */
  restMatrix(index: number): Mat4 {
    return this.lineOf(index).reduce((matrix, at) => mat.multiply(this.#rest[at], matrix), mat.IDENTITY);
  }
}

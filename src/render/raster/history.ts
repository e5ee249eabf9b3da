// What a picture shares with the last one, so that the kernel can leave alone the tiles in which nothing has changed.
import { isSame } from '../../time/reuse.ts';
import type { Piece } from './pieces.ts';

interface Stamped {
  readonly piece: Piece;
  readonly setting: readonly number[];
  readonly stamp: number;
}

/** The stamped pieces of one scene, by their ids. */
type Stamps = Map<string, Stamped[]>;

interface Described {
  readonly conditions: unknown[];
  readonly scenes: Stamps[];
}

export class History {
  /** Counts the pictures that had other conditions than the one before. */
  era = 0;
  /** Whether all the conditions so far are those of the last picture. */
  isSteady = false;
  private last: Described = { conditions: [], scenes: [] };
  private current: Described = this.last;
  private stamps = 0;

  beginPicture(): void {
    [this.last, this.current, this.isSteady] = [this.current, { conditions: [], scenes: [] }, true];
  }

  /** Plain data on which any tile may depend. */
  dependOn(...condition: unknown[]): void {
    const index = this.current.conditions.push(condition) - 1;
    this.isSteady &&= isSame(condition, this.last.conditions[index]);
  }

  /** For what cannot be compared. */
  dependOnAll(): void {
    this.dependOn(++this.stamps);
  }

  beginScene(): void {
    this.current.scenes.push(new Map());
  }

  /** The same number as in the last picture if the piece is the same there, in the same setting; or else a new one. */
  stampOf(piece: Piece, setting: readonly number[]): number {
    const { scenes } = this.current;
    const stamps = scenes[scenes.length - 1];
    const namesakes = stamps.get(piece.id) ?? [];
    // What a shader paints may change with time, and with anything that its rays meet.
    const isComparable = this.isSteady && !piece.material.programs?.surface;
    const old = isComparable ? this.last.scenes[scenes.length - 1]?.get(piece.id)?.[namesakes.length] : undefined;
    const stamp = old && isSame(old.setting, setting) && isSame(old.piece, piece) ? old.stamp : ++this.stamps;
    namesakes.push({ piece, setting, stamp });
    stamps.set(piece.id, namesakes);
    return stamp;
  }

  /** To be called once a picture is described. */
  endPicture(): void {
    this.isSteady &&= this.current.conditions.length === this.last.conditions.length;
    if (!this.isSteady) this.era++;
  }
}

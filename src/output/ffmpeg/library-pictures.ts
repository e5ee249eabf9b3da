import * as av from 'node-av/lib';
import type { Video } from './find.ts';
import { Repeats } from './h264-repeats.ts';
import { must } from './library-errors.ts';
import { Track } from './library-track.ts';

/** The encoder still sees this many frames of a hold, over which it sharpens the picture. */
const SHARPENING_FRAMES = 3;
/** And one in this many, so that its packets keep up with the sound's. */
const LONGEST_GAP = 120;

/** A file's pictures. Where H.264 allows, those that are held do not go through the encoder. */
export class PictureTrack extends Track {
  readonly #repeat = new av.Packet();
  #repeats?: Repeats;
  #given?: Uint8Array;
  /** A copy of that. */
  #last?: Buffer;
  #heldFor = 0;
  #added = 0;
  #written = 0n;

  async openFor({ encoding, size: [width, height], rate }: Video): Promise<void> {
    const format = av.avGetPixFmtFromName(encoding.pixelFormat);
    await this.open(encoding.picture, {
      width,
      height,
      pixelFormat: format,
      bitRate: 0n,
      timeBase: new av.Rational(rate.seconds, rate.frames),
      framerate: new av.Rational(rate.frames, rate.seconds),
      sampleAspectRatio: new av.Rational(1, 1),
    });
    const { colorSpace, colorPrimaries, colorTrc, colorRange, extraData } = this.context;
    Object.assign(this.frame, { width, height, format, colorSpace, colorPrimaries, colorTrc, colorRange });
    must(this.frame.allocBuffer(), 'making room for a picture');
    this.#repeat.alloc();
    if (encoding.picture.name === 'libx264' && extraData) this.#repeats = Repeats.of(extraData);
  }

  /** Takes the next picture, as packed planes. */
  async add(planes: Uint8Array): Promise<void> {
    const index = this.#added++;
    if (this.#repeats) {
      this.#heldFor = planes === this.#given || this.#last?.equals(planes) ? this.#heldFor + 1 : 0;
      this.#given = planes;
      this.#last ??= Buffer.allocUnsafe(planes.length);
      if (this.#heldFor === 0) this.#last.set(planes);
    }
    if (this.#heldFor <= SHARPENING_FRAMES || this.#heldFor % LONGEST_GAP === 0) await this.encode(planes, index);
  }

  async finish(): Promise<void> {
    await this.send(null);
    this.#repeatUpTo(BigInt(this.#added));
  }

  override write(packet: av.Packet): void {
    if (this.#repeats) {
      this.#repeatUpTo(packet.pts);
      const { flags } = packet;
      this.#write(Object.assign(packet, { data: this.#repeats.renumbered(packet.data as Buffer), flags }));
    } else super.write(packet);
  }

  override free(): void {
    this.#repeat.free();
    super.free();
  }

  #repeatUpTo(end: bigint): void {
    while (this.#repeats && this.#written < end)
      this.#write(Object.assign(this.#repeat, { data: this.#repeats.next() }));
  }

  #write(packet: av.Packet): void {
    super.write(Object.assign(packet, { pts: this.#written, dts: this.#written++, duration: 1n }));
  }
}

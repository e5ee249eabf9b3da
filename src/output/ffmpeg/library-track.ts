import type { FFEncoderCodec } from 'node-av/constants';
import * as av from 'node-av/lib';
import { KinoraError } from '../../math/error.ts';
import type { Codec } from './codecs.ts';
import { must, received } from './library-errors.ts';

export const asBuffer = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** One stream of a file, with its encoder. */
export class Track {
  readonly context = new av.CodecContext();
  readonly frame = new av.Frame();
  readonly #packet = new av.Packet();
  readonly #file: av.FormatContext;
  readonly #stream: av.Stream;

  constructor(file: av.FormatContext) {
    this.#file = file;
    this.#stream = file.newStream(null);
    this.#packet.alloc();
    this.frame.alloc();
  }

  async open({ name, options }: Codec, settings: Partial<av.CodecContext>): Promise<void> {
    const codec = av.Codec.findEncoderByName(name as FFEncoderCodec);
    if (!codec) throw new KinoraError(`This build of node-av has no ${name} encoder.`);
    this.context.allocContext3(codec);
    Object.assign(this.context, settings);
    const flags = `${options.flags ?? ''}+global_header`;
    // Not open2Sync, which frees its dictionary twice.
    must(await this.context.open2(codec, av.Dictionary.fromObject({ ...options, flags })), `starting ${name}`);
    must(this.#stream.codecpar.fromContext(this.context), `starting ${name}`);
    this.#stream.timeBase = this.context.timeBase;
    this.#stream.avgFrameRate = this.context.framerate;
  }

  /** Encodes `frame` off this thread, or with `null` what the encoder still holds. */
  async send(frame: av.Frame | null): Promise<void> {
    must(await this.context.sendFrame(frame), 'encoding');
    const packet = this.#packet;
    while (received(this.context.receivePacketSync(packet), 'encoding')) {
      this.write(packet);
    }
  }

  /** Adds a packet to the file, and empties it. */
  write(packet: av.Packet): void {
    packet.streamIndex = this.#stream.index;
    packet.duration ||= 1n;
    packet.rescaleTs(this.context.timeBase, this.#stream.timeBase);
    must(this.#file.interleavedWriteFrameSync(packet), 'writing');
    packet.unref();
  }

  /** Fills `frame` with packed planes, and encodes it. */
  async encode(planes: ArrayBufferView, pts: number): Promise<void> {
    must(this.frame.makeWritable(), 'encoding');
    must(this.frame.fromBuffer(asBuffer(planes)), 'encoding');
    this.frame.pts = BigInt(pts);
    await this.send(this.frame);
  }

  free(): void {
    this.frame.free();
    this.#packet.free();
    this.context.freeContext();
  }
}

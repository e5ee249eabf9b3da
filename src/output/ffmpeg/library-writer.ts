import {
  AV_CHANNEL_LAYOUT_STEREO,
  AV_SAMPLE_FMT_FLT,
  AV_SAMPLE_FMT_FLTP,
  type FFEncoderCodec,
} from 'node-av/constants';
import * as av from 'node-av/lib';
import { KinoraError } from '../../math/error.ts';
import { SAMPLE_RATE } from '../../render/audio/mixer.ts';
import { timeOfFrame } from '../frame-rate.ts';
import { interleave, type SoundTrack } from '../sound-track.ts';
import type { Codec } from './codecs.ts';
import type { Video } from './find.ts';
import { must, received } from './library-errors.ts';

const asBuffer = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** One stream of a file, with its encoder. */
class Track {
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
      packet.streamIndex = this.#stream.index;
      packet.duration ||= 1n;
      packet.rescaleTs(this.context.timeBase, this.#stream.timeBase);
      must(this.#file.interleavedWriteFrameSync(packet), 'writing');
      packet.unref();
    }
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

async function openForPictures(track: Track, { encoding, size: [width, height], rate }: Video): Promise<void> {
  const format = av.avGetPixFmtFromName(encoding.pixelFormat);
  await track.open(encoding.picture, {
    width,
    height,
    pixelFormat: format,
    bitRate: 0n,
    timeBase: new av.Rational(rate.seconds, rate.frames),
    framerate: new av.Rational(rate.frames, rate.seconds),
    sampleAspectRatio: new av.Rational(1, 1),
  });
  const { colorSpace, colorPrimaries, colorTrc, colorRange } = track.context;
  Object.assign(track.frame, { width, height, format, colorSpace, colorPrimaries, colorTrc, colorRange });
  must(track.frame.allocBuffer(), 'making room for a picture');
}

/** Feeds a sound to its encoder, in the blocks that the encoder wants. */
export class SoundFeed {
  readonly track: Track;
  readonly #sound: SoundTrack;
  #sent = 0;

  constructor(file: av.FormatContext, sound: SoundTrack) {
    this.track = new Track(file);
    this.#sound = sound;
  }

  async open(codec: Codec): Promise<void> {
    const { frame, context } = this.track;
    const format = codec.name === 'aac' ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_FLT;
    const layout = { sampleRate: SAMPLE_RATE, channelLayout: AV_CHANNEL_LAYOUT_STEREO };
    await this.track.open(codec, { ...layout, sampleFormat: format, timeBase: new av.Rational(1, SAMPLE_RATE) });
    Object.assign(frame, { ...layout, format, nbSamples: context.frameSize });
    must(frame.allocBuffer(), 'making room for sound');
  }

  async sendUpTo(seconds: number): Promise<void> {
    const { frame, context } = this.track;
    while (this.#sent < Math.min(seconds * SAMPLE_RATE, this.#sound.length)) {
      const count = Math.min(context.frameSize, this.#sound.length - this.#sent);
      const block = this.#sound.read(count);
      frame.nbSamples = count;
      const samples = frame.format === AV_SAMPLE_FMT_FLT ? interleave(block) : Buffer.concat(block.map(asBuffer));
      await this.track.encode(samples, this.#sent);
      this.#sent += count;
    }
  }
}

export async function writeVideo(path: string, video: Video, pictures: AsyncIterable<Uint8Array>): Promise<void> {
  const { encoding, rate, sound } = video;
  const file = new av.FormatContext();
  must(file.allocOutputContext2(null, encoding.container, `file:${path}`), 'making the file');
  const picture = new Track(file);
  const feed = sound && new SoundFeed(file, sound);
  const tracks = feed ? [picture, feed.track] : [picture];
  try {
    await openForPictures(picture, video);
    await feed?.open(encoding.sound);
    must(file.openOutputSync(), 'making the file');
    must(await file.writeHeader(av.Dictionary.fromObject(encoding.containerOptions)), 'writing');
    let count = 0;
    for await (const planes of pictures) {
      await picture.encode(planes, count++);
      await feed?.sendUpTo(timeOfFrame(count, rate));
    }
    await feed?.sendUpTo(Infinity);
    for (const track of tracks) await track.send(null);
    must(await file.writeTrailer(), 'writing');
  } finally {
    for (const track of tracks) track.free();
    file.closeOutputSync();
    file.freeContext();
  }
}

import { AV_CHANNEL_LAYOUT_STEREO, AV_SAMPLE_FMT_FLT, AV_SAMPLE_FMT_FLTP } from 'node-av/constants';
import * as av from 'node-av/lib';
import { SAMPLE_RATE } from '../../render/audio/mixer.ts';
import { timeOfFrame } from '../frame-rate.ts';
import { interleave, type SoundTrack } from '../sound-track.ts';
import type { Codec } from './codecs.ts';
import type { Video } from './find.ts';
import { must } from './library-errors.ts';
import { PictureTrack } from './library-pictures.ts';
import { asBuffer, Track } from './library-track.ts';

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
  const picture = new PictureTrack(file);
  const feed = sound && new SoundFeed(file, sound);
  const tracks = feed ? [picture, feed.track] : [picture];
  try {
    await picture.openFor(video);
    await feed?.open(encoding.sound);
    must(file.openOutputSync(), 'making the file');
    must(await file.writeHeader(av.Dictionary.fromObject(encoding.containerOptions)), 'writing');
    let count = 0;
    for await (const planes of pictures) {
      await picture.add(planes);
      await feed?.sendUpTo(timeOfFrame(++count, rate));
    }
    await feed?.sendUpTo(Infinity);
    await picture.finish();
    await feed?.track.send(null);
    must(await file.writeTrailer(), 'writing');
  } finally {
    for (const track of tracks) track.free();
    file.closeOutputSync();
    file.freeContext();
  }
}

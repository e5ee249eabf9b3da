import { AV_SAMPLE_FMT_FLT, AVMEDIA_TYPE_AUDIO } from 'node-av/constants';
import * as av from 'node-av/lib';
import {
  type InterleavedSound,
  joinSamples,
  MOST_SOUND_BYTES,
  SOUND_CONTAINERS,
  soundTooLong,
} from './decoded-sound.ts';
import { must, received } from './library-errors.ts';

/** Turns decoded frames of any sample format into interleaved floats, at their own rate. */
class Collector {
  readonly #converter = new av.SoftwareResampleContext();
  readonly #blocks: Buffer[] = [];
  #format?: { sampleRate: number; channelCount: number; sampleFormat: number };
  #bytes = 0;

  add(frame: av.Frame): void {
    const { sampleRate, channels: channelCount, nbSamples } = frame;
    const sampleFormat = frame.format as typeof AV_SAMPLE_FMT_FLT;
    if (!this.#format) {
      const layout = av.avChannelLayoutDefault(channelCount);
      this.#converter.allocSetOpts2(layout, AV_SAMPLE_FMT_FLT, sampleRate, layout, sampleFormat, sampleRate);
      must(this.#converter.init(), 'converting samples');
      this.#format = { sampleRate, channelCount, sampleFormat };
    }
    if (channelCount !== this.#format.channelCount || sampleFormat !== this.#format.sampleFormat) {
      throw new Error('its channels change part of the way through');
    }
    const block = Buffer.alloc(4 * channelCount * nbSamples);
    this.#bytes += block.length;
    if (this.#bytes > MOST_SOUND_BYTES) throw soundTooLong();
    must(this.#converter.convertSync([block], nbSamples, frame.extendedData, nbSamples), 'converting samples');
    this.#blocks.push(block);
  }

  finish(): InterleavedSound {
    if (!this.#format) throw new Error('it holds no sound');
    return { ...this.#format, samples: joinSamples(this.#blocks) };
  }

  free(): void {
    this.#converter.free();
  }
}

function decodeStream(file: av.FormatContext, stream: av.Stream): InterleavedSound {
  const [context, packet, frame] = [new av.CodecContext(), new av.Packet(), new av.Frame()];
  const collector = new Collector();
  const decode = (input: av.Packet | null): void => {
    // Players pass over a damaged packet, and files in the wild have them.
    if (context.sendPacketSync(input) < 0) return;
    while (received(context.receiveFrameSync(frame), 'decoding')) collector.add(frame);
  };
  try {
    const codec = av.Codec.findDecoder(stream.codecpar.codecId);
    context.allocContext3(codec);
    must(context.parametersToContext(stream.codecpar), 'decoding');
    context.pktTimebase = stream.timeBase;
    must(context.open2Sync(codec), 'decoding');
    packet.alloc();
    frame.alloc();
    for (; file.readFrameSync(packet) >= 0; packet.unref()) if (packet.streamIndex === stream.index) decode(packet);
    decode(null);
    return collector.finish();
  } finally {
    for (const held of [packet, frame, collector]) held.free();
    context.freeContext();
  }
}

export async function decodeSound(path: string): Promise<InterleavedSound> {
  const file = new av.FormatContext();
  const allowed = av.Dictionary.fromObject({ format_whitelist: SOUND_CONTAINERS });
  must(await file.openInput(`file:${path}`, null, allowed), 'opening it');
  try {
    must(file.findStreamInfoSync(), 'opening it');
    const stream = file.streams.find(({ codecpar }) => codecpar.codecType === AVMEDIA_TYPE_AUDIO);
    if (!stream) throw new Error('it holds no sound');
    return decodeStream(file, stream);
  } finally {
    file.closeInputSync();
  }
}

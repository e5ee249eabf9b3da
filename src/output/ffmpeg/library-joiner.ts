import * as av from 'node-av/lib';
import { KinoraError } from '../../math/error.ts';
import { timeOfFrame } from '../frame-rate.ts';
import type { Video, VideoSegment } from './find.ts';
import { must } from './library-errors.ts';
import { SoundFeed } from './library-writer.ts';

function describePictures(stream: av.Stream, source: av.Stream, { encoding, rate }: Video): void {
  must(source.codecpar.copy(stream.codecpar), 'joining');
  // Only decoding would tell this, and WebM's flag for alpha follows from it.
  stream.codecpar.format = av.avGetPixFmtFromName(encoding.pixelFormat);
  stream.codecpar.sampleAspectRatio = new av.Rational(1, 1);
  stream.timeBase = new av.Rational(rate.seconds, rate.frames);
  stream.avgFrameRate = new av.Rational(rate.frames, rate.seconds);
}

/** Copies each segment's packets as it comes. They are stamped by their count, so no rounding adds up at the joins. */
export async function joinVideo(path: string, video: Video, segments: AsyncIterable<VideoSegment>): Promise<void> {
  const { encoding, rate, sound } = video;
  const [file, packet] = [new av.FormatContext(), new av.Packet()];
  must(file.allocOutputContext2(null, encoding.container, `file:${path}`), 'making the file');
  const stream = file.newStream(null);
  const feed = sound && new SoundFeed(file, sound);
  const frameTime = new av.Rational(rate.seconds, rate.frames);
  let count = 0;
  const copy = async (input: av.FormatContext): Promise<void> => {
    if (count === 0) {
      describePictures(stream, input.streams[0], video);
      await feed?.open(encoding.sound);
      must(file.openOutputSync(), 'making the file');
      must(await file.writeHeader(av.Dictionary.fromObject(encoding.containerOptions)), 'writing');
    }
    while (input.readFrameSync(packet) >= 0) {
      Object.assign(packet, { streamIndex: stream.index, pts: BigInt(count), dts: BigInt(count), duration: 1n });
      packet.rescaleTs(frameTime, stream.timeBase);
      must(file.interleavedWriteFrameSync(packet), 'writing');
      packet.unref();
      count++;
      await feed?.sendUpTo(timeOfFrame(count, rate));
    }
  };
  try {
    packet.alloc();
    for await (const segment of segments) {
      const input = new av.FormatContext();
      must(
        await input.openInput(`file:${segment.path}`, av.InputFormat.findInputFormat(encoding.container)),
        'reading a segment',
      );
      await copy(input).finally(() => input.closeInput());
      if (count !== segment.end)
        throw new KinoraError(`The segments hold ${count} frames where ${segment.end} belong.`);
    }
    await feed?.sendUpTo(Infinity);
    await feed?.track.send(null);
    must(await file.writeTrailer(), 'writing');
  } finally {
    packet.free();
    feed?.track.free();
    file.closeOutputSync();
    file.freeContext();
  }
}

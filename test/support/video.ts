// Reads video back through FFmpeg's decoders, as node-av has them, so that no program need be installed.
import { AVMEDIA_TYPE_AUDIO, AVMEDIA_TYPE_VIDEO } from 'node-av/constants';
import * as av from 'node-av/lib';

function decodeAll(file: av.FormatContext, { codecpar, index, timeBase }: av.Stream) {
  const name = av.avGetCodecName(codecpar.codecId);
  // FFmpeg's own decoder of VP9 drops alpha.
  const codec = av.Codec.findDecoderByName((name === 'vp9' ? 'libvpx-vp9' : name) as never);
  const [context, packet, frame] = [new av.CodecContext(), new av.Packet(), new av.Frame()];
  context.allocContext3(codec);
  context.parametersToContext(codecpar);
  context.open2Sync(codec);
  packet.alloc();
  frame.alloc();
  const frames: { time: number; planes: Buffer }[] = [];
  const decode = (input: av.Packet | null) => {
    context.sendPacketSync(input);
    while (context.receiveFrameSync(frame) >= 0) {
      frames.push({ time: (Number(frame.pts) * timeBase.num) / timeBase.den, planes: frame.toBuffer() });
    }
  };
  for (; file.readFrameSync(packet) >= 0; packet.unref()) if (packet.streamIndex === index) decode(packet);
  decode(null);
  return { codec: name, pixelFormat: av.avGetPixFmtName(context.pixelFormat), frames };
}

/** What a video says of itself, and each frame as packed planes. */
export async function readVideo(path: string) {
  const file = new av.FormatContext();
  av.FFmpegError.throwIfError(await file.openInput(path));
  await file.findStreamInfo();
  const [picture, sound] = [AVMEDIA_TYPE_VIDEO, AVMEDIA_TYPE_AUDIO].map((type) =>
    file.streams.find(({ codecpar }) => codecpar.codecType === type),
  );
  if (!picture) throw new Error(`${path} has no pictures.`);
  const { width, height, colorSpace, colorPrimaries, colorTrc, colorRange } = picture.codecpar;
  const tags = { colorSpace, colorPrimaries, colorTrc, colorRange };
  const video = {
    ...decodeAll(file, picture),
    sound: sound && av.avGetCodecName(sound.codecpar.codecId),
    width,
    height,
    tags,
  };
  await file.closeInput();
  return video;
}

/** BT.709 in limited range to sRGB, with the factors as ITU-R BT.709 gives them. Samples have eight bits. */
export function rgbOfYuv(y: number, cb: number, cr: number): number[] {
  const [luma, blue, red] = [(y - 16) / 219, (cb - 128) / 224, (cr - 128) / 224];
  return [luma + 1.5748 * red, luma - 0.1873 * blue - 0.4681 * red, luma + 1.8556 * blue].map((part) => 255 * part);
}

/** One pixel of a frame of yuv420p or yuva420p. */
export function colorIn420(planes: Uint8Array, [width, height]: readonly number[], x: number, y: number): number[] {
  const chroma = width * height + (y >> 1) * (width / 2) + (x >> 1);
  return rgbOfYuv(planes[y * width + x], planes[chroma], planes[chroma + (width * height) / 4]);
}

// What each kind of video is made of, in FFmpeg's names, which serve its library and its program alike.
import { availableParallelism } from 'node:os';

export type Container = 'mp4' | 'mov' | 'webm';
export type PixelFormat = 'yuv420p' | 'yuva420p' | 'yuva444p10le';

type Options = Readonly<Record<string, string>>;

export interface Codec {
  readonly name: string;
  readonly options: Options;
}

export interface Encoding {
  readonly container: Container;
  readonly containerOptions: Options;
  readonly pixelFormat: PixelFormat;
  readonly picture: Codec;
  readonly sound: Codec;
}

export interface EncodingWishes {
  readonly transparent?: boolean;
  /** Lower is better and larger. */
  readonly crf?: number;
  /** Spends less time, for a larger file. */
  readonly hurried?: boolean;
}

/** It follows the machine and not the number of drawing threads, because it changes the bytes of the file. */
const threads = (): string => String(Math.min(availableParallelism(), 8));

export const BT709: Options = { colorspace: 'bt709', color_primaries: 'bt709', color_trc: 'bt709', color_range: 'tv' };
const AAC: Codec = { name: 'aac', options: { b: '192000' } };
const OPUS: Codec = { name: 'libopus', options: { b: '160000' } };

/**
 * Drawn pictures have no grain, and gain little from x264's finer searches or from B-frames. With these, its superfast
 * preset keeps more of the picture than veryfast does at the same crf, in about half the time, for a file that is
 * a third to three quarters larger.
 */
const LEAN_X264 = 'mbtree=1:rc-lookahead=4:bframes=0:weightp=0:qcomp=0.68:aq-mode=2';

function h264({ crf = 18, hurried }: EncodingWishes): Codec {
  const speed: Options = hurried ? { preset: 'ultrafast' } : { preset: 'superfast', 'x264-params': LEAN_X264 };
  // At 0 x264 turns lossless, in a profile that browsers and QuickTime do not play.
  return { name: 'libx264', options: { ...BT709, ...speed, crf: String(Math.max(1, crf)), threads: threads() } };
}

function vp9({ crf = 20, hurried }: EncodingWishes): Codec {
  const speed = { deadline: 'realtime', 'cpu-used': hurried ? '8' : '6', 'row-mt': '1', threads: threads() };
  // Looking ahead would hold 25 frames in memory, for hidden reference frames that cannot carry alpha.
  const inOrder = { 'auto-alt-ref': '0', 'lag-in-frames': '0' };
  return { name: 'libvpx-vp9', options: { ...BT709, ...speed, ...inOrder, crf: String(crf), b: '0' } };
}

function proRes4444(): Codec {
  // A fixed quantiser spares the search for one, which takes most of this encoder's time.
  const quality = { profile: '4444', vendor: 'apl0', flags: '+qscale', global_quality: String(2 * 118) };
  return { name: 'prores_ks', options: { ...BT709, ...quality, threads: threads() } };
}

export function encodingOf(container: Container, wishes: EncodingWishes): Encoding {
  const { transparent } = wishes;
  if (container === 'webm') {
    const pixelFormat = transparent ? 'yuva420p' : 'yuv420p';
    // Otherwise the file gets a random identity, and two renders of one film differ.
    return { container, containerOptions: { fflags: '+bitexact' }, pixelFormat, picture: vp9(wishes), sound: OPUS };
  }
  const common = { container, containerOptions: { movflags: '+faststart+write_colr' }, sound: AAC };
  if (transparent) return { ...common, pixelFormat: 'yuva444p10le', picture: proRes4444() };
  return { ...common, pixelFormat: 'yuv420p', picture: h264(wishes) };
}

/** The frames after which the encoder starts afresh of its own accord: every other time, for VP9. */
export function keyframeInterval({ picture }: Encoding): number {
  return picture.name === 'libvpx-vp9' ? 256 : 250;
}

/** The same for a segment, which nothing streams. `threads` limits the encoder's. */
export function segmentOf(encoding: Encoding, threads?: number): Encoding {
  const { picture, containerOptions } = encoding;
  return {
    ...encoding,
    containerOptions: 'movflags' in containerOptions ? { movflags: '+write_colr' } : containerOptions,
    picture: threads ? { ...picture, options: { ...picture.options, threads: String(threads) } } : picture,
  };
}

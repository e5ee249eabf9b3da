import { checkChoice } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Size } from '../../scene/frame.ts';
import type { FrameRate } from '../frame-rate.ts';
import type { SoundTrack } from '../sound-track.ts';
import type { Encoding } from './codecs.ts';
import type { InterleavedSound } from './decoded-sound.ts';

export interface Video {
  readonly encoding: Encoding;
  readonly size: Size;
  readonly rate: FrameRate;
  /** Its first sample goes with the first picture. */
  readonly sound?: SoundTrack;
}

/**
 * Writes a file from packed planar pictures. It asks for each only when it has room, and is done with the last. One that
 * is the same object as the last must be the same picture.
 */
export type VideoWriter = (path: string, video: Video, pictures: AsyncIterable<Uint8Array>) => Promise<void>;

/** A file that holds some frames of a video, and no sound. */
export interface VideoSegment {
  readonly path: string;
  readonly first: number;
  readonly end: number;
}

/** FFmpeg's work, done by its library or by its program. */
export interface Ffmpeg {
  readonly name: 'library' | 'program';
  readonly writeVideo: VideoWriter;
  /** Writes a file from its segments, in order, without encoding their pictures again. */
  joinVideo(path: string, video: Video, segments: AsyncIterable<VideoSegment>): Promise<void>;
  /** The first sound in a file, as interleaved samples. It rejects if there is none. */
  decodeSound(path: string): Promise<InterleavedSound>;
}

async function library(): Promise<Ffmpeg | undefined> {
  try {
    return { name: 'library', ...(await import('./library.ts')) };
  } catch {
    // It is an optional dependency, and has no binary for some systems, such as Alpine Linux.
    return undefined;
  }
}

async function program(): Promise<Ffmpeg | undefined> {
  const { isInstalled, ...ffmpeg } = await import('./program.ts');
  return isInstalled() ? { name: 'program', ...ffmpeg } : undefined;
}

/** The embedded library if it loads here, and else the program on the PATH. `purpose` completes "Cannot …". */
export async function findFfmpeg(purpose: string): Promise<Ffmpeg> {
  const chosen = checkChoice('KINORA_ENCODER', process.env.KINORA_ENCODER || 'embedded', ['embedded', 'ffmpeg']);
  const ffmpeg = (chosen === 'embedded' ? await library() : undefined) ?? (await program());
  if (ffmpeg) return ffmpeg;
  const embedded = chosen === 'embedded' ? 'does not load on this system' : 'is turned off by KINORA_ENCODER';
  throw new KinoraError(
    `Cannot ${purpose}: the embedded encoder (node-av) ${embedded}, and ffmpeg is not on the PATH.`,
    {
      remedy: 'Install ffmpeg, or install Kinora with its optional dependencies. GIF and PNG output need neither.',
    },
  );
}

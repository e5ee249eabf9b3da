// Draws Frames as `kinora render` would. It works beside the take, since compiled shaders cannot leave their thread.
import type { Look } from '../../jobs/drawing/look.ts';
import { Rasteriser } from '../../render/raster/rasteriser.ts';
import { stereoFrame } from '../../render/stereo.ts';
import { framesOfExposure } from '../../render/trace/exposure.ts';
import type { Tracer } from '../../render/trace/tracer.ts';
import { lineFrame } from '../../render/vector/line-frame.ts';
import type { Camera, Frame, Size } from '../../scene/frame.ts';
import type { Take } from '../../scene/take.ts';
import { through } from '../shared/main-view.ts';

export interface Order {
  readonly time: number;
  readonly size: Size;
  /** In place of the film's. */
  readonly camera: Camera | undefined;
  readonly look: Pick<Look, 'style' | 'stereo' | 'quality'>;
}

/** The picture so far, as RGBA, and the share of the work that is done. */
export interface Print {
  readonly pixels: Uint8Array;
  readonly done: number;
}

let rasteriser: Rasteriser | undefined;
let tracer: Tracer | undefined;

/** Ever better pictures. Only the final quality has more than one. */
export async function* printsOf(take: Take, { time, size, camera, look }: Order): AsyncGenerator<Print, undefined> {
  const frameAt = (t: number): Frame => {
    const plain = through(take.at(t), camera);
    return look.stereo ? stereoFrame(plain, look.stereo, { size }) : plain;
  };
  const frame = look.style === 'lines' ? lineFrame(frameAt(time), {}) : frameAt(time);
  const options = { size, style: look.style === 'lines' ? undefined : look.style };
  if (look.quality === 'final') {
    tracer ??= await (await import('../../render/trace/tracer.ts')).Tracer.create();
    const open = look.style === 'lines' ? 0 : (frame.shutter ?? 0) / take.fps;
    const frames = open > 0 ? framesOfExposure(frameAt, time, open) : [frame];
    for await (const { pixels, done } of tracer.refine(frames, options)) yield { pixels: pixels.slice(), done };
  } else {
    rasteriser ??= await Rasteriser.create();
    yield { pixels: rasteriser.drawRgba(frame, options).slice(), done: 1 };
  }
}

// The ray tracer's floats and passes, as the bands of PNG and EXR files.
import { srgbToLinear } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import { compressExrBand, type ExrChannel } from '../../output/exr.ts';
import { compressBand, compressDeepBand } from '../../output/png.ts';
import type { Passes } from '../../render/trace/passes.ts';
import type { Size } from '../../scene/frame.ts';
import type { Look } from './look.ts';

/** A band of a picture, of which only what is wanted is traced. */
export interface TracedBand {
  readonly size: Size;
  readonly rows: readonly [number, number];
  readonly alpha: boolean;
  /** The depth that a PNG shows as middle grey. */
  readonly middleDepth: number;
  floats(): Float32Array;
  passes(): Passes;
}

/** Red, green, blue and straight alpha, from 0 to 1. */
function shownValues(band: TracedBand, pass: Look['pass']): Float32Array {
  if (!pass || pass === 'color') {
    const floats = band.floats();
    for (let i = 0; i < floats.length; i++) if ((i & 3) < 3) floats[i] /= floats[i | 3] || 1;
    return floats;
  }
  const { depths, normals, ids } = band.passes();
  const channelOf = (pixel: number, k: number): number => {
    if (pass === 'depth') return band.middleDepth / (band.middleDepth + Math.max(0, depths[pixel]));
    return pass === 'id' ? ((ids[pixel] >> (16 - 8 * k)) & 255) / 255 : (1 + normals[3 * pixel + k]) / 2;
  };
  const values = new Float32Array(4 * ids.length);
  for (let i = 0; i < values.length; i++) if (ids[i >> 2]) values[i] = (i & 3) === 3 ? 1 : channelOf(i >> 2, i & 3);
  return values;
}

/** For `joinBands`. Depths have 16 bits unless fewer are asked for. */
export function pngBandOf(band: TracedBand, { pass, bitDepth = pass === 'depth' ? 16 : 8 }: Look): Uint8Array {
  const values = shownValues(band, pass);
  const most = 2 ** bitDepth - 1;
  const whole = bitDepth === 8 ? new Uint8Array(values.length) : new Uint16Array(values.length);
  for (let i = 0; i < values.length; i++) whole[i] = most * clamp(values[i], 0, 1) + 0.5;
  return whole instanceof Uint8Array ? compressBand(whole, band) : compressDeepBand(whole, band);
}

function colorChannels(band: TracedBand, bits: 16 | 32): ExrChannel[] {
  const values = band.floats().slice();
  for (let i = 0; i < values.length; i++) {
    const alpha = values[i | 3];
    if ((i & 3) < 3) values[i] = alpha > 0 ? alpha * srgbToLinear(values[i] / alpha) : 0;
  }
  return [...'RGBA'].map((name, first) => ({ name, bits, values, first, step: 4 }));
}

/** For `joinExrBands`. A pass alone is in red, green and blue, where any viewer shows it. */
export function exrBandOf(band: TracedBand, { pass = 'color', bitDepth }: Look): Uint8Array {
  const channels = pass === 'color' || pass === 'all' ? colorChannels(band, bitDepth === 32 ? 32 : 16) : [];
  if (pass !== 'color') {
    const { depths, normals, ids } = band.passes();
    const normal = (name: string, first: number): ExrChannel => ({ name, bits: 32, values: normals, first, step: 3 });
    const plain = (name: string, values: Float32Array): ExrChannel => ({ name, bits: 32, values });
    if (pass === 'all') channels.push(plain('Z', depths), plain('id', ids), ...['N.X', 'N.Y', 'N.Z'].map(normal));
    else
      channels.push(
        ...[...'RGB'].map((name, k) =>
          pass === 'normal' ? normal(name, k) : plain(name, pass === 'id' ? ids : depths),
        ),
      );
  }
  return compressExrBand(channels, band.size[0], band.rows);
}

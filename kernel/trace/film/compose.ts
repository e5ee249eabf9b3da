// Work on runs of pixels that are four floats each: red, green and blue as they are shown, times alpha, and alpha.
import { packColor, premultiplied, unpackColor } from '../../core/color';
import { all4, allW, allY, div4, lanesOf, mad4, max4, min4, mul4, saturate4, sub4 } from '../../core/simd';
import { fourth, times, withFourth } from '../core/vector';

const PER_BYTE: f32 = 1.0 / 255;

export function fillPixels(to: usize, count: i32, red: f32, green: f32, blue: f32, alpha: f32): void {
  const color = f32x4(red, green, blue, alpha);
  for (let at = to, end = to + (usize(count) << 4); at < end; at += 16) v128.store(at, color);
}

/** Lays on the rasteriser's words, whose alpha is straight. */
export function layWords(to: usize, words: usize, count: i32): void {
  for (let index = 0, at = to; index < count; index++, at += 16) {
    const word = load<u32>(words + (index << 2));
    if (word >> 24 === 0) continue;
    const above = mul4(premultiplied(word), f32x4(PER_BYTE, PER_BYTE, PER_BYTE, 1));
    v128.store(at, mad4(v128.load(at), sub4(all4(1), allW(above)), above));
  }
}

/** Lays on marks that were drawn twice, among black things and among white ones. The difference is what shows past them. */
export function layMarks(to: usize, onBlack: usize, onWhite: usize, count: i32): void {
  for (let index = 0, at = to; index < count; index++, at += 16) {
    const marks = times(unpackColor(load<u32>(onBlack + (index << 2))), PER_BYTE);
    const past = allY(saturate4(sub4(times(unpackColor(load<u32>(onWhite + (index << 2))), PER_BYTE), marks)));
    v128.store(at, mad4(v128.load(at), past, withFourth(marks, -fourth(past) + 1)));
  }
}

/** Lays a view on the picture. `channels` has a bit for each of red, green and blue that it touches. */
export function layView(to: usize, from: usize, count: i32, opacity: f32, adds: bool, channels: i32): void {
  const touched = lanesOf(channels | 8);
  for (let at: usize = 0; at < usize(count) << 4; at += 16) {
    const above = times(v128.load(from + at), opacity);
    const laid = mad4(v128.load(to + at), adds ? all4(1) : sub4(all4(1), allW(above)), above);
    v128.store(
      to + at,
      v128.bitselect(min4(laid, f32x4(Infinity, Infinity, Infinity, 1)), v128.load(to + at), touched),
    );
  }
}

/** As bytes, with straight alpha. */
export function toWords(words: usize, from: usize, count: i32): void {
  for (let index = 0, at = from; index < count; index++, at += 16) {
    const color = v128.load(at);
    const straight = div4(color, withFourth(max4(all4(1e-9), allW(color)), 1));
    store<u32>(words + (index << 2), fourth(color) * 255 < 0.5 ? 0 : packColor(times(saturate4(straight), 255)));
  }
}

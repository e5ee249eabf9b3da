import { decodeRadiance } from '../../../src/formats/environment/radiance.ts';
import { decodeWav } from '../../../src/jobs/decode-wav.ts';
import { film } from '../../../src/scene/film.ts';
import { text } from '../../../src/scene/text/index.ts';
import { parseMarkup } from '../../../src/scene/text/markup.ts';
import { play, type Target } from '../target.ts';

const latin = (bytes: string): Uint8Array => Buffer.from(bytes, 'latin1');

export const hdr: Target = {
  file: 'a.hdr',
  seeds: [
    latin(
      `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n${'\x02\x02\0\x08\x88\x10\x84\x20\x04abcd\x88\0\x88\x80'.repeat(2)}`,
    ),
    latin('#?RGBE\n\n+Y 1 -X 4\n\x10\x20\0\x80\x01\x01\x01\x02\x40\x40\x40\x81'),
  ],
  read({ bytes, file }) {
    if (!decodeRadiance(bytes, file).pixels.every(Number.isFinite)) throw new Error('A pixel is not finite.');
    return undefined;
  },
};

function sound(kind: number, channels: number, width: number): Uint8Array {
  const format = Buffer.from(
    Uint16Array.of(kind, channels, 8000, 0, 0, 0, channels * width, 8 * width, 22, 0, 0, 0, 1, 0).buffer,
  );
  return Buffer.concat([
    latin('RIFF\0\0\0\0WAVELIST\x01\0\0\0a\0fmt \x1c\0\0\0'),
    format,
    latin('data\x18\0\0\0'),
    Buffer.alloc(24, 60),
  ]);
}

export const wav: Target = {
  file: 'a.wav',
  seeds: [sound(1, 1, 1), sound(1, 2, 2), sound(0xfffe, 2, 3), sound(3, 1, 4), sound(3, 1, 8)],
  read({ bytes }) {
    if (decodeWav(bytes)?.samples.every(Number.isFinite) === false) throw new Error('A sample is not finite.');
    return undefined;
  },
};

export const markup: Target = {
  file: 'text.txt',
  isInline: true,
  seeds: ['It costs \\$5, or $x^2$ é\nand $\\frac{a}{2}$ more', '$\\sqrt[3]{\\color{red} y_1} \\text{ é}$ and $5'],
  usedOneIn: 200,
  read({ bytes, host }) {
    const source = Buffer.from(bytes).toString();
    parseMarkup(source, true);
    return () =>
      play(
        film((stage) => void stage.add(text(source))),
        { host },
      );
  },
};

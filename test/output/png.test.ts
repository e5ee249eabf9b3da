import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compressBand, encodePng, joinBands, STRIP_ROWS } from '../../src/output/png.ts';
import { readPicture } from '../support/pictures.ts';

const pictures = fc
  .record({
    width: fc.integer({ min: 1, max: 40 }),
    height: fc.integer({ min: 1, max: 3 * STRIP_ROWS + 5 }),
    alpha: fc.boolean(),
    pattern: fc.uint8Array({ minLength: 1, maxLength: 23 }),
  })
  .map(({ width, height, alpha, pattern }) => ({
    layout: { size: [width, height] as const, alpha },
    rgba: Uint8Array.from({ length: 4 * width * height }, (_, i) =>
      i % 4 === 3 && !alpha ? 255 : pattern[i % pattern.length],
    ),
  }));

test('libpng reads back every pixel', async () => {
  const property = fc.asyncProperty(pictures, async ({ rgba, layout }) => {
    const { width, height, pixels } = await readPicture(encodePng(rgba, layout));
    expect([width, height]).toEqual(layout.size);
    expect(Buffer.compare(pixels, rgba)).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('bands join into the very file of the whole picture, with a checksum that zlib accepts', () => {
  const property = fc.property(pictures, ({ rgba, layout }) => {
    const [width, height] = layout.size;
    const bytes = 4 * width * STRIP_ROWS;
    const bands = Array.from({ length: Math.ceil(height / STRIP_ROWS) }, (_, i) =>
      compressBand(rgba.subarray(i * bytes, (i + 1) * bytes), layout),
    );
    const file = Buffer.from(joinBands(bands, layout.size));
    expect(file.equals(encodePng(rgba, layout))).toBe(true);

    const data = [];
    for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
      if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
        data.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
    expect(inflateSync(Buffer.concat(data))).toHaveLength(height * (1 + width * (layout.alpha ? 4 : 3)));
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});

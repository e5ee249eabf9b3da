// Draws the gallery's pictures from the examples, and writes its page: `npm run gallery [NAME…]`.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import sharp from 'sharp';
import type * as Kinora from '../src/node.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const { load, render } = (await import(pathToFileURL(join(ROOT, 'dist/node.js')).href)) as typeof Kinora;

/** How far through its film an example is shown, where half way is not the best. */
const MOMENTS: Readonly<Record<string, number>> = { showpiece: 0.655, 'cube-to-sphere': 0.25, 'sphere-to-torus': 0.62 };
const OPTIONS: Readonly<Record<string, Kinora.RenderOptions>> = {
  'stellated-dodecahedron': { stereo: 'side-by-side' },
  'still-life': { quality: 'final', size: [1280, 720] },
};
const COLUMNS = 2;

async function drawPicture(file: string, scratch: string): Promise<void> {
  const { name } = parse(file);
  const [film, picture] = [join(ROOT, 'examples', file), join(scratch, `${name}.png`)];
  await render(film, picture, { at: (await load(film)).duration * (MOMENTS[name] ?? 0.5), ...OPTIONS[name] });
  await sharp(picture)
    .resize(1280)
    .webp({ quality: 82, smartSubsample: true })
    .toFile(join(ROOT, 'docs/images', `${name}.webp`));
}

/** The first sentence of the comment that opens an example. */
function captionOf(file: string): string {
  const source = readFileSync(join(ROOT, 'examples', file), 'utf8');
  const comment = /^(?:\/\/.*\n)+/.exec(source)?.[0].replaceAll('//', '') ?? /'([^']*)'/.exec(source)?.[1] ?? '';
  return comment
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=\.) (?=[A-Z])/)[0];
}

function pageOf(files: readonly string[]): string {
  const cell = (file: string): string =>
    `![${parse(file).name}](images/${parse(file).name}.webp)<br>[${file}](../examples/${file}): ${captionOf(file)}`;
  const rows = Array.from({ length: Math.ceil(files.length / COLUMNS) }, (_, row) =>
    files.slice(COLUMNS * row, COLUMNS * (row + 1)),
  );
  return [
    '# Gallery\n',
    'One frame of each film in `examples/`. `kinora render examples/lorenz.ts -o lorenz.mp4` makes a whole one, and',
    '`npm run gallery` makes this page.\n',
    '| | |\n| --- | --- |',
    ...rows.map((row) => `| ${row.map(cell).join(' | ')} |`),
    '',
  ].join('\n');
}

const files = readdirSync(join(ROOT, 'examples')).filter((file) => /\.(ts|story)$/.test(file));
const wanted = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'kinora-gallery-'));
try {
  for (const file of files)
    if (wanted.length === 0 || wanted.includes(parse(file).name)) await drawPicture(file, scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
writeFileSync(join(ROOT, 'docs/gallery.md'), pageOf(files));

// The size of exported pages, what is in the smallest, and what it costs to make.
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { unpack } from '../../src/jobs/page/pack.ts';
import type { Reel } from '../../src/jobs/page/reel.ts';
import { kinora, median, report, sceneFile, scratchFile } from '../harness/index.ts';

/** For each heavy part, a word that its code cannot be without. */
const HEAVY_PARTS = {
  text: /harfbuzz/i,
  TeX: /MathJax/,
  physics: /rapier/i,
  booleans: /manifold/i,
  RIB: /WorldBegin/,
  STORYBOARD: /compileStory/,
  glTF: /KHR_draco/,
  constraints: /\bSolver\b/,
  manipulators: /\bDrag\b/,
  drawing: /\bSketch\b/,
};

function exported(film: string): { html: string; cpuSeconds: number } {
  const { cpuSeconds } = kinora('render', film, '-o', scratchFile('page.html'));
  return { html: readFileSync(scratchFile('page.html'), 'latin1'), cpuSeconds };
}

const runs = Array.from({ length: 3 }, () => exported(sceneFile('hello')));
const [{ html }] = runs;
const { worker } = unpack(
  inflateSync(Buffer.from(/kinora-reel"[^>]*>([^<]*)/.exec(html)?.[1] ?? '', 'base64')),
) as Reel;
report('hello.html', html.length / 1000, 'kB', { atMost: 900 });
report('heavy parts in hello.html', Object.values(HEAVY_PARTS).filter((word) => word.test(worker)).length, 'parts', {
  atMost: 0,
});
report('hello to a page', median(runs.map(({ cpuSeconds }) => cpuSeconds)), 'CPU s');
report('a page with text, TeX and a plot', exported('examples/showpiece.ts').html.length / 1000, 'kB');
report('a page with rigid bodies', exported('examples/dominoes.ts').html.length / 1000, 'kB');

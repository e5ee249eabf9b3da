// The studio in Chromium: how soon a save is seen, what the timeline costs to redraw, and whether reloads leak.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { chromium, type Page } from 'playwright-core';
import { median, note, report, scratchFile, yardstick } from '../harness/index.ts';
import { chromiumPath } from '../harness/peers.ts';
import { processTree } from '../harness/process-tree.mjs';

const [SAVES, WARM_UP, RELOADS, REDRAWS, CUES] = [15, 50, 200, 200, 1000];
const FOLDER = scratchFile('studio');
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-blink-features=ForceEagerMeasureMemory',
];

const colorOf = (save: number): string => (save % 2 ? 'red' : 'blue');

/** Each save has another radius, so that nothing made for an earlier one will do. */
const FILMS: Readonly<Record<string, (save: number) => string>> = {
  'small.story': (save) => `VAR SPHERE ball; BOX crate; TEXT title;
AT 0: ball set radius ${1 + save / 1000} color "${colorOf(save)}"; crate set position [0, 0, -2];
      title set text "Save ${save}" pin "top";
AT 1: crate turns angle 90 LASTS 2;`,
  'small.ts': (save) => `import { box, film, sphere, text } from 'kinora';
export default film({ duration: 3 }, (stage) => {
  stage.add(sphere({ radius: ${1 + save / 1000} }).color('${colorOf(save)}'), text('Save ${save}').pin('top'));
  stage.add(box().rotate([0, 1, 0], (t) => t).move([0, 0, -2]));
});`,
};

function crowded(): string {
  const names = Array.from({ length: 6 }, (_, i) => `s${i}`);
  const cues = Array.from({ length: CUES }, (_, i) => `AT ${i / 10}: ${names[i % 6]} set x ${i % 7} LASTS 0.5;`);
  return `VAR SPHERE ${names.join(', ')};\n${cues.join('\n')}`;
}

async function inStudio(
  name: string,
  text: string,
  work: (page: Page, server: number) => Promise<void>,
): Promise<void> {
  writeFileSync(`${FOLDER}/${name}`, text);
  const server = spawn(process.execPath, ['dist/cli.js', 'studio', `${FOLDER}/${name}`, '--no-open', '--port', '0']);
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    // The bundler of this program names functions with a helper that the page lacks.
    await page.addInitScript('globalThis.__name = (f) => f');
    await page.goto(String((await once(server.stdout, 'data'))[0]).trim());
    await page.locator('.picture canvas').waitFor();
    await work(page, server.pid as number);
  } finally {
    await browser.close();
    server.kill();
  }
}

/** Runs in the page. It gives the time at which the middle of the picture, read back from WebGL, has a colour. */
function whenDrawn(color: string): Promise<number> {
  return new Promise((resolve) => {
    const look = (): void => {
      const gl = document
        .querySelector<HTMLCanvasElement>('.picture canvas')
        ?.getContext('webgl2') as WebGL2RenderingContext;
      const pixel = new Uint8Array(4);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
      gl.readPixels(gl.canvas.width / 2, gl.canvas.height / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      if (pixel[0] > pixel[2] !== (color === 'red')) return;
      removeEventListener('drawn', look);
      resolve(Date.now());
    };
    addEventListener('drawn', look);
  });
}

/** Saves as another editor would, and gives the seconds until the new picture. */
async function save(page: Page, name: string, count: number): Promise<number> {
  const drawn = page.evaluate(whenDrawn, colorOf(count));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const start = Date.now();
  writeFileSync(`${FOLDER}/${name}`, FILMS[name](count));
  return ((await drawn) - start) / 1000;
}

/** Runs in the page. Each turn of the wheel zooms the timeline, and reading a pixel waits for all of its drawing. */
async function redrawTimes(count: number): Promise<number[]> {
  const canvas = document.querySelector('.timeline canvas') as HTMLCanvasElement;
  const times: number[] = [];
  for (let i = 0; i < count; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    const redrawn = new Promise((done) =>
      new MutationObserver((_, own) => done(own.disconnect())).observe(canvas, { attributes: true }),
    );
    canvas.dispatchEvent(new WheelEvent('wheel', { ctrlKey: true, deltaY: i % 20 < 10 ? -10 : 10, clientX: 600 }));
    await redrawn;
    canvas.getContext('2d')?.getImageData(0, 0, 1, 1);
    times.push((performance.now() - start) / 1000);
  }
  return times;
}

/** After a collection: all that the page and its worker hold, and the server's resident size. */
async function megabytes(page: Page, server: number): Promise<[page: number, server: number]> {
  const { bytes } = (await page.evaluate('performance.measureUserAgentSpecificMemory()')) as { bytes: number };
  return [bytes / 1e6, processTree(server)[0]?.megabytes('status', 'VmRSS')];
}

async function measure(): Promise<void> {
  const T = await yardstick();
  mkdirSync(FOLDER, { recursive: true });
  for (const name of Object.keys(FILMS)) {
    await inStudio(name, FILMS[name](0), async (page, server) => {
      let count = 0;
      const saves = async (many: number): Promise<number[]> => {
        const times: number[] = [];
        while (times.length < many) times.push(await save(page, name, ++count));
        return times;
      };
      report(`${name}: from a save to its picture`, median(await saves(SAVES)) / T, 'T', { atMost: 1 });
      await saves(WARM_UP - SAVES);
      const before = await megabytes(page, server);
      await saves(RELOADS);
      const after = await megabytes(page, server);
      for (const [i, part] of ['page and worker', 'server'].entries()) {
        if (before[i])
          report(`${name}: growth of ${part} in ${RELOADS} reloads`, 100 * (after[i] / before[i] - 1), '%', {
            atMost: 10,
          });
      }
    });
  }
  await inStudio('crowded.story', crowded(), async (page) => {
    const times = (await page.evaluate(redrawTimes, REDRAWS)).sort((a, b) => a - b);
    report('timeline of 1,000 cues: 95% of redraws are under', times[0.95 * REDRAWS] / T, 'T', { atMost: 0.07 });
  });
}

if (chromiumPath()) await measure();
else note('The studio is left out: it needs Chromium, on the PATH or named by CHROMIUM.');

import { film, sphere } from 'kinora';
import { render } from 'kinora/node';
import { bakedPartsOf } from '../../src/formats/export/baked.ts';
import { GLB_LIMITS, Recorder } from '../../src/formats/export/gltf/recorder.ts';
import { igesOf } from '../../src/formats/export/iges.ts';
import { partsOf } from '../../src/formats/export/parts.ts';
import { openMorph } from '../../src/jobs/morph/job.ts';
import { PAGE_LIMITS, pageHtml } from '../../src/jobs/page/page-html.ts';
import { readProcedure } from '../../src/jobs/procedures/read.ts';
import { runProcedure } from '../../src/jobs/procedures/run.ts';
import { random } from '../../src/math/random.ts';
import { writeWav } from '../../src/output/wav.ts';
import { compileKernel, Kernel } from '../../src/render/raster/kernel.ts';
import { checkInput, checkText } from '../../src/scene/input/check-input.ts';
import { readRecording } from '../../src/scene/input/recording.ts';
import { LIMITS } from '../../src/scene/limits.ts';
import { Folder } from '../../src/server/folder.ts';
import { bodyOf } from '../../src/server/http.ts';
import { LARGEST_UPLOAD } from '../../src/server/routes.ts';
import { readMessage } from '../../src/server/together/read-message.ts';
import { LARGEST_DOCUMENT } from '../../src/studio/shared/protocol.ts';
import { checkSharedInput } from '../../src/studio/together/check.ts';
import { folderWith } from '../support/folder.ts';
import { open } from '../text/support.ts';
import { type Excesses, listOf, lowered } from './support.ts';

const rendered = (options: object, duration = 1) =>
  render(
    film({ duration }, () => {}),
    folderWith().path('a.mp4'),
    options,
  );
const balls = async (count: number) => (await open((stage) => listOf(count, () => stage.add(sphere())))).at(0);
const input = (more: object) => ({ time: 0, source: 'me', sequence: 0, target: 'a', value: 1, ...more });
const report = (more: object) => readMessage(JSON.stringify({ type: 'report', ...more }));
const procedure = (files: Record<string, string>) => readProcedure(folderWith(files).path('0.yaml'), () => {});

export const JOBS: Excesses = {
  'frames in one render': (most) => rendered({ fps: 1000 }, most / 1000 + 1),
  '`--frames` of `kinora morph`': (most) => openMorph('a.obj', 'b.obj', { frames: most + 1, rendering: {} } as never),
  '`--workers`': (most) => rendered({ workers: most + 1 }),
  '`--samples`': (most) => rendered({ quality: 'final', samples: most + 1 }),
  '`--bounces`': (most) => rendered({ quality: 'final', bounces: most + 1 }),
  'frames in a `--segment`': (most) => rendered({ segment: most + 1 }),
  'memory of a renderer, of which one array or texture may take half': async (most) =>
    new Kernel(await compileKernel()).allocate(most * 2 ** 29),
  'height of a video 16,384 wide; others may have as many pixels': (most) => rendered({ size: [16_384, most + 2] }),
  'hours in a `.wav` file': (most) =>
    writeWav(folderWith().path('a.wav'), { length: most * 3600 * 48_000 + 1 } as never),
  'vertices written to OBJ, STL, PLY or IGES': lowered(LIMITS, 'vertices', async () => bakedPartsOf(await balls(1))),
  async 'faces written to IGES'(most) {
    return igesOf([{ ...bakedPartsOf(await balls(1))[0], elements: new Uint32Array(3 * most + 3) }]);
  },
  'parts written to GLB': lowered(GLB_LIMITS, 'parts', async (most) =>
    new Recorder().record(partsOf(await balls(most + 1))),
  ),
  'motion written to GLB': lowered(
    GLB_LIMITS,
    'bytes',
    async () => new Recorder().record(partsOf(await balls(1))),
    1e9,
    1e-8,
  ),
  "a page's files, compressed": lowered(
    PAGE_LIMITS,
    'megabytes',
    () =>
      pageHtml({
        reel: { data: Float64Array.from({ length: 1e4 }, random()) },
        player: '',
        title: '',
        credits: '',
      } as never),
    1,
    0.01,
  ),

  'inputs in a take': (most) =>
    readRecording(`{"format":"kinora-take","version":1,"inputs":[${'0,'.repeat(most)}0]}`, 'a.json'),
  "characters in an input's source, target or key": (most) =>
    checkInput('An input', input({ target: 'a'.repeat(most + 1) })),
  'characters in a field': (most) => checkText('A field', 'a'.repeat(most + 1)),
  'a value that is shared with other people': (most) => checkSharedInput(input({ value: 'a'.repeat(1024 * most) })),
  'shared variables in a session': (most) => report({ uses: listOf(most + 1, String) }),
  "characters in a person's name": (most) => report({ name: 'a'.repeat(most + 1) }),
  "a text file in the studio's editor": (most) =>
    new Folder(folderWith({ 'a.story': new Uint8Array(most * 2 ** 20 + 1) }).root).read('a.story', LARGEST_DOCUMENT),
  'a file that is dropped on the studio': (most) =>
    bodyOf({ request: { headers: { 'content-length': most * 2 ** 20 + 1 } } } as never, LARGEST_UPLOAD),
  "a procedure's file": (most) => procedure({ '0.yaml': ' '.repeat(most * 2 ** 20 + 1) }),
  'procedures that call each other': (most) =>
    procedure(Object.fromEntries(listOf(most + 1, (i) => [`${i}.yaml`, `steps: [{name: a, call: ${i + 1}.yaml}]`]))),
  async 'runs of a sweep'(most) {
    const read = await procedure({
      '0.yaml': `steps: [{name: a, run: check, sweep: {k: "${listOf(most + 1, String)}"}}]`,
    });
    return runProcedure(read, new Map(), { signal: new AbortController().signal } as never);
  },
};

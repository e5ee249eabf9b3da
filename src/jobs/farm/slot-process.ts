// The program in which a worker draws: one thread, with its encoder, for the segments of one job. In a process of its
// own, a film that loops for ever or crashes cannot take the worker along, nor keep it from renewing its locks.
import { writeFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { deflateRawSync } from 'node:zlib';
import { asKinoraError } from '../../math/error.ts';
import { segmentOf } from '../../output/ffmpeg/codecs.ts';
import { findFfmpeg } from '../../output/ffmpeg/find.ts';
import { Rasteriser } from '../../render/raster/rasteriser.ts';
import { lookOf } from '../drawing/look.ts';
import { Painter } from '../drawing/painter.ts';
import type { Job, Work } from '../job.ts';
import { packPicture } from '../segments/picture-file.ts';
import { Warnings } from '../warnings.ts';
import type { Delivery } from './delivery.ts';
import { endWithWorker } from './lifeline.ts';
import { openShipped } from './shipped-film.ts';
import type { SlotNews, SlotTask } from './slot.ts';

interface Drawing extends Work {
  readonly job: Job;
  readonly painter: Painter;
}

/** Told to the worker from here, so that it is not mistaken for a fault of this machine. */
class FilmFailure extends Error {}

const tell = (news: SlotNews): unknown => process.connected && process.send?.(news);
const warnings = new Warnings((warning) => tell({ warning }));
const ffmpeg = findFfmpeg('encode a segment');
let drawing: Drawing | undefined;

function blameFilm(cause: unknown): never {
  throw new FilmFailure('', { cause });
}

function tellFailure(thrown: unknown): void {
  const isFilms = thrown instanceof FilmFailure;
  const { message, remedy, location } = asKinoraError(isFilms ? thrown.cause : thrown);
  tell({ problem: { message, remedy, location }, isFilms });
}

async function open(delivery: Delivery): Promise<Drawing> {
  const { job, writer } = await openShipped(delivery, warnings);
  const work = writer.divide(job);
  const { size, packing } = work.plan;
  return { ...work, job, painter: new Painter(job, { look: lookOf(job.options), size, packing }) };
}

async function* picturesOf({ job, plan, painter }: Drawing, { range, state }: SlotTask): AsyncGenerator<Uint8Array> {
  if (state.length > 0) job.take.adopt(deserialize(state));
  for (let index = range.first; index < range.end; index++) {
    yield await painter.paint(plan.shot(index)).catch(blameFilm);
    tell({ done: index + 1 - range.first });
    // Only between turns of the event loop does it hear that the worker has gone.
    await setImmediate();
  }
  warnings.add(...job.take.warnings);
}

async function* packed(pictures: AsyncIterable<Uint8Array>, { plan }: Work): AsyncGenerator<Uint8Array> {
  for await (const bytes of pictures)
    yield packPicture(plan.packing === 'rgba' ? deflateRawSync(bytes, { level: 1 }) : bytes);
}

async function run(task: SlotTask): Promise<void> {
  drawing ??= await open(task.delivery as Delivery).catch(blameFilm);
  const [{ video }, pictures] = [drawing, picturesOf(drawing, task)];
  if (video) await (await ffmpeg).writeVideo(task.path, { ...video, encoding: segmentOf(video.encoding, 1) }, pictures);
  else await writeFile(task.path, packed(pictures, drawing));
  tell({ isWhole: true });
}

// While it waits for a job, it loads what nearly all of them need. A failure is told if and when it matters.
void Promise.allSettled([ffmpeg, Rasteriser.create()]);
process.on('message', (task: SlotTask) => run(task).catch(tellFailure));
process.on('uncaughtException', (cause) => tellFailure(new FilmFailure('', { cause })));
endWithWorker();
// Ctrl-C reaches the whole group. It is for the worker, which gives its segments back and then ends this.
process.on('SIGINT', () => {});

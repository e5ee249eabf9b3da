// Brings a job's segments from the farm to this machine's store as they are finished, and sees to it that each one
// that is lacking is on its way, whatever Redis or the workers have lost.
import { setTimeout as sleep } from 'node:timers/promises';
import { inflateRawSync } from 'node:zlib';
import { KinoraError, problem } from '../../math/error.ts';
import type { Ffmpeg, Video } from '../../output/ffmpeg/find.ts';
import { writeWhole } from '../../output/staging.ts';
import type { DrawingPlan } from '../drawing/draw.ts';
import type { Job, Supplier } from '../job.ts';
import { discard } from '../segments/cache.ts';
import { picturesIn } from '../segments/picture-file.ts';
import { countIn } from '../segments/ranges.ts';
import { damageTo, type Segment, type SegmentKind, SegmentStore } from '../segments/store.ts';
import { saveBlob } from './blobs.ts';
import { type FarmJob, type Order, rangeIn, type Standing, segmentsIn } from './farm-job.ts';
import { Lookout } from './lookout.ts';

const [POLL_MILLISECONDS, MEND_MILLISECONDS] = [50, 1000];
/** How many of the lacking segments are looked after at each mending. */
const MENDED = 32;
/** A job that is smaller than this stays in Redis when it has been fetched, so that it can be fetched again. */
const SMALL_BYTES = 8 << 20;
const MOST_DAMAGE = 3;

/** Sends the job, or what Redis has lost of it. */
export type Sender = (collector: Collector) => Promise<void>;

/** Supplies one output from a farm. */
export class Collector implements Supplier {
  readonly isSpread = true;
  /** The segments that are on this machine, by their numbers. */
  readonly have = new Map<number, Segment>();
  /** How many pictures were done before this run. */
  resumed = 0;
  readonly #job: Job;
  readonly #remote: FarmJob;
  readonly #order: Order;
  readonly #send: Sender;
  readonly #store: SegmentStore;
  readonly #lookout: Lookout;
  readonly #damage = new Map<number, number>();
  #kind: SegmentKind = 'pictures';
  #cursor = 0;
  #mendedAt = -Infinity;
  #isLarge = false;
  #shown = 0;

  constructor(job: Job, remote: FarmJob, order: Order, send: Sender) {
    [this.#job, this.#remote, this.#order, this.#send] = [job, remote, order, send];
    this.#store = new SegmentStore(job.target, () => remote.id);
    this.#lookout = new Lookout(remote, job.warnings);
  }

  async pictures({ packing }: DrawingPlan): Promise<AsyncIterable<Uint8Array>> {
    const segments = await this.#begin('pictures');
    return (async function* (): AsyncGenerator<Uint8Array> {
      for await (const { path } of segments) {
        for await (const bytes of picturesIn(path))
          yield packing === 'rgba' ? new Uint8Array(inflateRawSync(bytes)) : bytes;
      }
    })();
  }

  async writeVideo(ffmpeg: Ffmpeg, video: Video): Promise<void> {
    const segments = await this.#begin('video');
    await writeWhole(this.#job.target, (path) => ffmpeg.joinVideo(path, video, segments));
  }

  /** To be called when the output is whole. */
  finish(): void {
    this.#store.clear();
  }

  #patiently<T>(work: Promise<T>): Promise<T> {
    return this.#remote.farm.patiently(work, this.#job.options.signal);
  }

  async #begin(kind: SegmentKind): Promise<AsyncGenerator<Segment>> {
    this.#kind = kind;
    for (const segment of await this.#store.recover(this.#job.warnings))
      this.have.set(segment.first / this.#order.length, segment);
    const before = (await this.#patiently(this.#remote.standing()))?.done ?? 0;
    this.resumed = Math.max(before, countIn([...this.have.values()]));
    await this.#patiently(this.#send(this));
    this.#job.options.onProgress?.({ done: 0, total: this.#order.total, job: this.#remote.id });
    return this.#inOrder();
  }

  async *#inOrder(): AsyncGenerator<Segment> {
    for (let index = 0; index < segmentsIn(this.#order); index++) {
      while (!this.have.has(index)) {
        await this.#patiently(this.#poll(index));
        if (!this.have.has(index)) await sleep(POLL_MILLISECONDS);
        this.#job.options.signal?.throwIfAborted();
      }
      this.#job.options.signal?.throwIfAborted();
      yield this.have.get(index) as Segment;
    }
    this.#show(this.#order.total);
    // All is here, so the output does not wait for a Redis that is away.
    await this.#remote.farm.patiently(this.#tidy(), AbortSignal.timeout(3000)).catch(() => {});
  }

  async #poll(wanted: number): Promise<void> {
    const remote = this.#remote;
    const [standing, ready] = await Promise.all([
      remote.standing(),
      remote.farm.redis.lrange(remote.key('ready'), this.#cursor, -1),
    ]);
    if (!standing) {
      this.#job.warnings.add(problem('Redis has lost the job, so what is lacking of it is sent again.'));
      this.#cursor = 0;
      return this.#send(this);
    }
    this.#checkState(standing);
    this.#isLarge ||= standing.held > Math.min(SMALL_BYTES, this.#order.hold / 2);
    this.#cursor += ready.length;
    for (const index of ready) await this.#fetch(Number(index));
    if (performance.now() - this.#mendedAt > MEND_MILLISECONDS && !this.have.has(wanted)) await this.#mend(wanted);
    this.#show(standing.done + (await this.#lookout.inHand(this.have)));
  }

  #checkState({ state, problem }: Standing): void {
    if (problem && state === 'failed')
      throw new KinoraError(problem.message, { remedy: problem.remedy, at: problem.location });
    if (state !== 'cancelled') return;
    throw new KinoraError(`The job ${this.#remote.id} was cancelled.`, {
      remedy: `Go on with: kinora jobs retry ${this.#remote.id}`,
    });
  }

  /** Gives false if the segment is not finished, or not any more. */
  async #fetch(index: number): Promise<boolean> {
    const [remote, range] = [this.#remote, rangeIn(this.#order, index)];
    const receipt = await remote.receipt(index);
    if (!receipt) return false;
    if (!this.have.has(index)) {
      const key = remote.key('segment', index, receipt.hash);
      const segment = await this.#store.add(this.#kind, range, (path) => saveBlob(remote.farm.redis, key, path));
      if (segment.hash !== receipt.hash) {
        discard(segment.path);
        if (receipt.bytes > 0) await this.#noteDamage(index);
        else this.#job.warnings.add(problem('Redis let go of what was fetched before, so that is drawn again.'));
        await remote.release(index, receipt.hash, range.end - range.first);
        await remote.enqueue(this.#order, [index]);
        return false;
      }
      this.have.set(index, segment);
    }
    if (this.#isLarge) await remote.release(index, receipt.hash);
    return true;
  }

  async #noteDamage(index: number): Promise<void> {
    const [times, warning] = [(this.#damage.get(index) ?? 0) + 1, damageTo(rangeIn(this.#order, index))];
    if (times > MOST_DAMAGE)
      throw new KinoraError(`Segment ${index} arrives damaged each time.`, { remedy: "Check the workers' disks." });
    this.#damage.set(index, times);
    this.#job.warnings.add(warning);
    await this.#remote.log(warning.message);
  }

  /** A Redis that restarts from an old snapshot has forgotten some tasks, and some that were done. */
  async #mend(from: number): Promise<void> {
    const lacking: number[] = [];
    for (let index = from; index < segmentsIn(this.#order) && lacking.length < MENDED; index++) {
      if (!this.have.has(index) && !(await this.#fetch(index))) lacking.push(index);
    }
    await this.#remote.enqueue(this.#order, lacking);
    this.#cursor = Math.min(this.#cursor, await this.#remote.farm.redis.llen(this.#remote.key('ready')));
    this.#mendedAt = performance.now();
  }

  /** Tells the farm of the segments that are here and that it does not know to be done. */
  async declare(): Promise<void> {
    for (const index of await this.#remote.unfinished(this.#order)) {
      const segment = this.have.get(index);
      if (segment) await this.#remote.commit(this.#order, index, { hash: segment.hash, bytes: 0 });
    }
  }

  async #tidy(): Promise<void> {
    const remote = this.#remote;
    for (const text of await remote.farm.redis.smembers(remote.key('warnings')))
      this.#job.warnings.add(JSON.parse(text));
    await this.declare();
    if (this.#isLarge) await Promise.all(Array.from(this.have, ([index, { hash }]) => remote.release(index, hash)));
    await remote.log('Fetched.');
  }

  #show(reached: number): void {
    const { total } = this.#order;
    const done = Math.min(reached, this.have.size < segmentsIn(this.#order) ? total - 1 : total);
    if (done <= this.#shown) return;
    this.#shown = done;
    this.#job.options.onProgress?.({
      done,
      total,
      job: this.#remote.id,
      ...(this.resumed > 0 && { resumed: this.resumed }),
    });
  }
}

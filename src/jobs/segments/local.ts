// Drawing on this machine, in such a way that the same command goes on from where a crash left it.
import { keyframeInterval, segmentOf } from '../../output/ffmpeg/codecs.ts';
import type { Ffmpeg, Video, VideoSegment } from '../../output/ffmpeg/find.ts';
import { writeWhole } from '../../output/staging.ts';
import { type DrawingPlan, draw } from '../drawing/draw.ts';
import type { Job, Supplier } from '../job.ts';
import { Backlog } from './backlog.ts';
import { PictureKeeper } from './keeper.ts';
import { keyOfJob } from './key.ts';
import { picturesIn } from './picture-file.ts';
import { countIn, cut, gapsIn, memberAt, type Range } from './ranges.ts';
import { type Segment, SegmentStore } from './store.ts';

const [SEGMENTS_WANTED, SHORTEST_SEGMENT] = [8, 60];

/** A long film is cut where the encoder starts afresh anyway. A shorter one pays a few keyframes to lose less in a crash. */
function usualLength({ encoding }: Video, { count }: DrawingPlan): number {
  return Math.min(keyframeInterval(encoding), Math.max(SHORTEST_SEGMENT, Math.ceil(count / SEGMENTS_WANTED)));
}

function videoOf(range: Range, kept: readonly Segment[]): Segment | undefined {
  return kept.find(({ kind, first }) => kind === 'video' && first === range.first);
}

/** Supplies one output. */
export class LocalSupplier implements Supplier {
  readonly isSpread = false;
  /** How many pictures an earlier run had left. */
  resumed = 0;
  readonly #job: Job;
  #store?: SegmentStore;
  #keeper?: PictureKeeper;

  constructor(job: Job) {
    this.#job = job;
  }

  async pictures(plan: DrawingPlan): Promise<AsyncIterable<Uint8Array>> {
    return this.#pictures(plan, await this.#recover(plan));
  }

  async writeVideo(ffmpeg: Ffmpeg, video: Video, plan: DrawingPlan): Promise<void> {
    const { target, options } = this.#job;
    const length = options.segment ?? usualLength(video, plan);
    const kept = await this.#recover(plan, [length, ffmpeg.name]);
    const ranges = cut(plan.count, length);
    if (ranges.length === 1 || !this.#store?.isUsable()) {
      return writeWhole(target, (path) => ffmpeg.writeVideo(path, video, this.#pictures(plan, kept)));
    }
    const backlog = new Backlog(ranges.filter((range) => !videoOf(range, kept)));
    const pictures = this.#pictures(plan, kept, backlog);
    const encode = (path: string, some: AsyncIterable<Uint8Array>): Promise<void> =>
      ffmpeg.writeVideo(path, { ...video, encoding: segmentOf(video.encoding), sound: undefined }, some);
    const segments = this.#segments(this.#store, { ranges, kept, backlog, pictures, encode });
    return writeWhole(target, (path) => ffmpeg.joinVideo(path, video, segments));
  }

  /** To be called when the output is whole. */
  finish(): void {
    this.#store?.clear();
  }

  async #recover({ count, packing, shot }: DrawingPlan, more?: unknown): Promise<Segment[]> {
    const job = this.#job;
    // A film that was given as an object has no content to know it by.
    if (!job.recipe || count === 1) return [];
    const division = [count, packing, packing.endsWith('-band') && shot(0).rows, process.versions.v8, more];
    this.#store = new SegmentStore(job.target, () => keyOfJob(job, division));
    const kept = await this.#store.recover(job.warnings);
    const pictures = kept.filter(({ kind }) => kind === 'pictures');
    this.#keeper = new PictureKeeper(this.#store, packing, pictures);
    return kept;
  }

  /** Each picture that is not in a segment of video, in order: from a segment of pictures, or newly drawn. */
  #pictures(plan: DrawingPlan, kept: readonly Segment[], backlog?: Backlog): AsyncGenerator<Uint8Array> {
    const { options } = this.#job;
    const [gaps, total] = [gapsIn(kept, plan.count), plan.count];
    const count = countIn(gaps);
    const resumed = total - count;
    this.resumed = resumed;
    const onProgress = ({ done }: { done: number }): void =>
      options.onProgress?.(resumed > 0 ? { done: resumed + done, total, resumed } : { done, total });
    const job = { ...this.#job, options: { ...options, onProgress } };
    const lacking: DrawingPlan = {
      ...plan,
      count,
      shot: (n) => plan.shot(memberAt(gaps, n)),
      hold: (n, threads) => backlog?.hold(memberAt(gaps, n), threads),
    };
    const drawn = count > 0 ? draw(job, lacking) : undefined;
    if (!drawn) onProgress({ done: 0 });
    return this.#merge(total, kept, drawn);
  }

  async *#merge(
    total: number,
    kept: readonly Segment[],
    drawn?: AsyncGenerator<Uint8Array>,
  ): AsyncGenerator<Uint8Array> {
    const [videos, stored] = ['video', 'pictures'].map((kind) => kept.filter((segment) => segment.kind === kind));
    try {
      for (const { first, end } of gapsIn(videos, total)) {
        for (let index = first; index < end; ) {
          this.#job.options.signal?.throwIfAborted();
          const segment = stored.find((it) => it.first <= index && index < it.end);
          if (segment) {
            let at = segment.first;
            for await (const picture of picturesIn(segment.path)) if (at++ >= index && at <= end) yield picture;
            index = segment.end;
            continue;
          }
          const start = performance.now();
          const picture: Uint8Array = (await drawn?.next())?.value;
          await this.#keeper?.offer(index, picture, performance.now() - start);
          index++;
          yield picture;
        }
      }
      await drawn?.next();
    } finally {
      await drawn?.return(undefined);
    }
  }

  /** Each is joined while the next is being drawn, so that drawing never waits at a join. */
  async *#segments(store: SegmentStore, encoding: Encoding): AsyncGenerator<VideoSegment> {
    const { ranges, kept, backlog, pictures, encode } = encoding;
    const unjoined: Promise<Segment>[] = [];
    const stop = new AbortController();
    async function* picturesOf({ first, end }: Range, onFed: () => void): AsyncGenerator<Uint8Array> {
      for (let index = first; index < end; index++) {
        stop.signal.throwIfAborted();
        yield (await pictures.next()).value;
      }
      onFed();
    }
    const start = (range: Range): Promise<unknown> =>
      new Promise((fed) => {
        const segment = store.add('video', range, (path) =>
          encode(
            path,
            picturesOf(range, () => fed(undefined)),
          ),
        );
        unjoined.push(segment);
        segment.catch((thrown) => fed(stop.abort(thrown))).finally(() => backlog.close(range));
      });
    try {
      for (const range of ranges) {
        const old = videoOf(range, kept);
        const fed = old ? unjoined.push(Promise.resolve(old)) : start(range);
        while (unjoined.length > (old ? 0 : 1)) yield await this.#safe(unjoined.shift());
        await fed;
        stop.signal.throwIfAborted();
      }
      await pictures.next();
      while (unjoined.length > 0) yield await this.#safe(unjoined.shift());
    } finally {
      stop.abort();
      await Promise.allSettled(unjoined);
      await pictures.return(undefined);
    }
  }

  async #safe(making: Promise<Segment> | undefined): Promise<Segment> {
    const segment = await (making as Promise<Segment>);
    this.#job.options.signal?.throwIfAborted();
    this.#keeper?.release(segment.end);
    return segment;
  }
}

interface Encoding {
  readonly ranges: readonly Range[];
  readonly kept: readonly Segment[];
  readonly backlog: Backlog;
  readonly pictures: AsyncGenerator<Uint8Array>;
  encode(path: string, pictures: AsyncIterable<Uint8Array>): Promise<void>;
}

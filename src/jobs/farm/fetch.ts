// `kinora jobs fetch`: writes the output of a job, on any machine, waiting for what is not yet drawn.
import { basename, extname, posix, win32 } from 'node:path';
import { KinoraError } from '../../math/error.ts';
import { isNumbered } from '../../output/numbered.ts';
import { checkTarget } from '../../output/staging.ts';
import type { Written } from '../job.ts';
import { fullPath } from '../open-film.ts';
import type { RenderOptions } from '../options.ts';
import { UsageError } from '../usage.ts';
import { Warnings } from '../warnings.ts';
import { Collector } from './collector.ts';
import { Farm } from './connection.ts';
import { deliver } from './delivery.ts';
import { checkVersion, findJob } from './manage.ts';
import { openShipped } from './shipped-film.ts';

/** How a job is fetched. */
export interface FetchOptions extends Pick<RenderOptions, 'farm' | 'signal' | 'onProgress' | 'onWarning'> {
  /** By default, the name that the job was sent with, in the current folder. */
  readonly output?: string;
}

const kindOf = (name: string): string => `${isNumbered(name) ? 'frame%04d' : ''}${extname(name).toLowerCase()}`;

/** The film is opened here too, for its sound. */
export function fetchJob(
  id: string,
  { output, ...options }: FetchOptions,
): Promise<Written & { output: string; job: string }> {
  return Farm.use(options.farm, async (farm) => {
    const { job: remote, standing } = await findJob(farm, id);
    const { order } = standing;
    checkVersion(remote, order);
    const name = (order.output.startsWith('/') ? posix : win32).basename(order.output);
    const target = fullPath('The output', output ?? name);
    if (kindOf(target) !== kindOf(name)) {
      throw new UsageError(`The job ${remote.id} makes ${kindOf(name)}, which ${basename(target)} is not.`, {
        remedy: `Give a name such as ${name}.`,
      });
    }
    checkTarget(target);
    const opened = await openShipped(await deliver(farm, order.shipment), new Warnings(options.onWarning));
    const job = { ...opened.job, target, options: { ...opened.job.options, ...options } };
    const collector = new Collector(job, remote, order, async () => {
      if (await remote.standing()) return;
      throw new KinoraError(`Redis has lost the job ${remote.id}.`, { remedy: 'Render it again.' });
    });
    const written = await opened.writer.write(job, collector);
    collector.finish();
    return { ...written, output: target, job: remote.id };
  });
}

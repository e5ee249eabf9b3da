// What a render's segments depend on. If any of it differs, so does the key, and they are not used.
import { join } from 'node:path';
import { inspect } from 'node:util';
import { lookOf } from '../drawing/look.ts';
import type { FilmSource } from '../film-kinds.ts';
import { PACKAGE_ROOT, VERSION } from '../installation.ts';
import type { Job } from '../job.ts';
import type { RenderOptions } from '../options.ts';
import type { Script } from '../script/reader.ts';
import { namesIn } from './cache.ts';
import { hashOf, hashOfData } from './hash.ts';
import { filesOfPackage, packagesBehind } from './packages.ts';

/** The options that change what is drawn, beside those with which the film is opened. */
export function drawingOptions(options: RenderOptions): RenderOptions {
  const { at, from, to, crf, transparent } = options;
  return { ...lookOf(options), at, from, to, crf, transparent };
}

function sourcesOf({ recipe, host }: Job): FilmSource[] {
  return [...(recipe ? [recipe.source] : []), ...host.films.values()];
}

/** The film's programs, and those of the films that it runs. */
export function scriptsOf(job: Job): Script[] {
  const prepared = sourcesOf(job).map((source) => source.prepared as Script);
  return prepared.filter((it) => typeof it.code === 'string');
}

/** A hash of the film, its files and packages, the options, and this build of Kinora. */
export function keyOfJob(job: Job, more: unknown): string {
  const { recipe, host, format, options } = job;
  const packages = packagesBehind(scriptsOf(job).flatMap((script) => script.packages));
  return hashOfData({
    // The name of each chunk holds a hash of its code.
    kinora: [VERSION, namesIn(join(PACKAGE_ROOT, 'dist', 'chunks')).sort()],
    // Texts count in full. A model's arrays need not, since its file is among the assets.
    sources: new Set(sourcesOf(job).map((source) => hashOf(inspect(source, { maxStringLength: null })))),
    packages: packages.map(({ folder }) => Array.from(filesOfPackage(folder), ([name, bytes]) => name + hashOf(bytes))),
    files: [host.assets, host.listings],
    options: [recipe?.settings, format, drawingOptions(options)],
    more,
  });
}

import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { linearToSrgb } from '../../math/color.ts';
import { writeWhole } from '../../output/staging.ts';
import type { Backdrop } from '../../scene/frame.ts';
import type { LiveTake } from '../../scene/input/live-take.ts';
import { PACKAGE_ROOT } from '../installation.ts';
import type { Job, Written } from '../job.ts';
import { creditsOf } from '../page/credits.ts';
import { pageHtml } from '../page/page-html.ts';
import { keyOfQuestion } from '../page/questions.ts';
import { rehearse } from '../page/rehearsal.ts';
import { bundleWorker } from '../page/worker-script.ts';
import { UsageError } from '../usage.ts';

function cssOf({ color, opacity }: Backdrop): string {
  return `rgb(${color.map((value) => Math.round(255 * linearToSrgb(value))).join(' ')} / ${opacity})`;
}

/** One page that holds the film, its files and the player. */
export async function write({ recipe, take, options, size, target }: Job): Promise<Written> {
  if (!recipe) {
    throw new UsageError(
      "A page holds its film's source, so it needs the film's file, and parameters that are plain data.",
      {
        remedy: "Give the film by its path: render('orbit.ts', 'orbit.html').",
      },
    );
  }
  const { file } = recipe.source;
  const { fps, transparent, style, hidden, paper, separation, stereo } = options;
  const settings = { params: recipe.settings.params, fps, transparent, size: take.size, defaultBackground: paper };
  const inputs = (take as LiveTake).inputs.filter(({ source }) => !source.startsWith('@'));
  const { background } = take.at(0);
  const rehearsal = await rehearse(file, { settings, inputs });
  options.signal?.throwIfAborted();
  const { code, wasm, sources } = await bundleWorker(rehearsal);
  const { answers } = rehearsal;
  const credits = creditsOf(
    sources,
    [...answers.keys()].some((key) => key.startsWith('bundled fonts/')),
  );
  for (const [path, value] of wasm) answers.set(keyOfQuestion({ kind: 'bundled', path }), { value });
  const look = { style, hidden, paper, separation, stereo };
  const html = pageHtml({
    reel: { file: basename(file), settings, look, inputs, worker: code, answers },
    player: readFileSync(join(PACKAGE_ROOT, 'dist', 'player.js'), 'utf8'),
    title: parse(file).name,
    background: cssOf(background),
    loops: take.sounds.length === 0 && !(take as LiveTake).pauses.length,
    credits,
  });
  options.signal?.throwIfAborted();
  await writeWhole(target, (path) => writeFile(path, html));
  return { frames: Math.max(1, Math.round(take.duration * take.fps)), size, fps: take.fps };
}

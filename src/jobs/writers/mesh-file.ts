import { writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { type BakedPart, bakedPartsOf } from '../../formats/export/baked.ts';
import { igesOf } from '../../formats/export/iges.ts';
import { objOf } from '../../formats/export/obj.ts';
import { plyOf } from '../../formats/export/ply.ts';
import { stlOf } from '../../formats/export/stl.ts';
import { pngOfImage } from '../../output/png-image.ts';
import { writeTogether, writeWhole } from '../../output/staging.ts';
import { type Job, momentOfJob, type Written } from '../job.ts';
import { lossesOfFrame, lossesOfParts } from '../losses.ts';

const LINES_A_WRITE = 10_000;

function* inBatches(lines: readonly string[]): Generator<string> {
  for (let at = 0; at < lines.length; at += LINES_A_WRITE) yield lines.slice(at, at + LINES_A_WRITE).join('');
}

function writeObj(target: string, parts: readonly BakedPart[]): Promise<void> {
  const { obj, mtl, mtlName, textures } = objOf(parts, parse(target).name);
  return writeTogether(target, async (folder) => {
    await writeFile(join(folder, basename(target)), obj);
    await writeFile(join(folder, mtlName), mtl());
    for (const [name, image] of textures) await writeFile(join(folder, name), pngOfImage(image));
  });
}

/** One moment of a film as OBJ, STL, PLY or IGES. */
export async function write(job: Job): Promise<Written> {
  const { take, format, target, warnings } = job;
  const frame = take.at(momentOfJob(job));
  const parts = bakedPartsOf(frame);
  warnings.add(...lossesOfFrame(frame, format));
  if (format === 'obj') await writeObj(target, parts);
  else {
    const contents = format === 'stl' ? stlOf(parts) : format === 'ply' ? plyOf(parts) : inBatches(igesOf(parts));
    warnings.add(...lossesOfParts(parts, format));
    await writeWhole(target, (path) => writeFile(path, contents));
  }
  return { frames: 1, size: job.size, fps: take.fps };
}

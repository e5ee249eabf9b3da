// Draws a film in threads as for an mp4, and throws the pictures away.
import { dirname, resolve } from 'node:path';
import { load } from 'kinora/node';
import { draw, framesOf } from '../../src/jobs/drawing/draw.ts';
import { prepareFilm } from '../../src/jobs/film-kinds.ts';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { spanOf } from '../../src/jobs/timing.ts';
import { Warnings } from '../../src/jobs/warnings.ts';

const { film, frames, workers } = JSON.parse(process.argv[2]);
const [take, host] = [await load(film), new NodeHost(dirname(film))];
const recipe = { source: await prepareFilm(resolve(film), host), settings: {}, results: host.results };
const { size } = take;
const job = { take, host, size, recipe, target: '', format: 'mp4', options: { workers }, warnings: new Warnings() };
const span = spanOf({ from: 0, to: frames / take.fps, fps: take.fps });
for await (const _ of draw(job, { ...framesOf(span), size, packing: 'yuv420p' }));

// Prints the CPU seconds to encode the finished frames of a film as an mp4: the floor for the whole job.
import { load } from 'kinora/node';
import { encodingOf } from '../../src/output/ffmpeg/codecs.ts';
import { findFfmpeg } from '../../src/output/ffmpeg/find.ts';
import { frameRateOf } from '../../src/output/frame-rate.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { cpuSeconds } from '../harness/cpu.ts';

const { film, output, from = 0, to, ...options } = JSON.parse(process.argv[2]);
const take = await load(film, options);
const rasteriser = await Rasteriser.create();
const frames = Array.from({ length: Math.round(((to ?? take.duration) - from) * take.fps) }, (_, k) =>
  rasteriser.drawYuv(take.at(from + k / take.fps)).slice(),
);
const { writeVideo } = await findFfmpeg('encode');
const video = { encoding: encodingOf('mp4', {}), size: take.size, rate: frameRateOf(take.fps) };

async function* pictures(): AsyncGenerator<Uint8Array> {
  yield* frames;
}

console.log(await cpuSeconds(() => writeVideo(output, video, pictures())));

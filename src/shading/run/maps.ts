// texture() and environment(). The four lanes are a point and its neighbours, which give the size of the filter.
import { TAU } from '../../math/scalar.ts';
import type { Asking, Services } from './asking.ts';
import { Sampler } from './pictures.ts';

const sampler = new Sampler();
/** s and t for each lane, and then their extents. */
const places = new Float64Array(10);

/** `options` is the index of the channel, after which come the blur, the width and the fill. */
function lookUp(asking: Asking, options: number, wraps: boolean): void {
  const { binding, job, question } = asking;
  const { speaker } = asking;
  const image = binding.shader.textures?.get(asking.text(0, speaker));
  const channel = Math.floor(asking.float(options, speaker));
  const blur = asking.float(options + 1, speaker);
  const width = asking.float(options + 2, speaker);
  const fill = asking.float(options + 3, speaker);
  if (!image) {
    asking.answerAll([fill, fill, fill]);
    return;
  }
  sampler.choose(image, binding.shader.isSrgb);
  const step = (to: number, from: number): number =>
    width * (places[to] - places[from] - (wraps ? Math.round(places[to] - places[from]) : 0));
  const isSpanned = places[8] > 0 || places[9] > 0;
  let s1 = isSpanned ? width * places[8] : step(2, 0);
  let t2 = isSpanned ? width * places[9] : step(5, 1);
  s1 += s1 < 0 ? -blur : blur;
  t2 += t2 < 0 ? -blur : blur;
  const t1 = isSpanned ? 0 : step(3, 1);
  const s2 = isSpanned ? 0 : step(4, 0);
  for (let lane = 0; lane < 4; lane++) {
    // The neighbours' own values matter only to derivatives.
    if (lane === 0 || job.hasDerivatives) sampler.lookUp(places[2 * lane], places[2 * lane + 1], s1, t1, s2, t2);
    for (let k = 0; k < question.answers; k++) asking.answer(k, lane, sampler.found[channel + k] ?? fill);
  }
}

export const MAPS: Services = {
  texture(asking): void {
    for (let i = 0; i < 8; i++) places[i] = asking.float(1 + (i & 1), i >> 1);
    places[8] = asking.float(3, 0);
    places[9] = asking.float(4, 0);
    lookUp(asking, 5, false);
  },
  /** A map of longitude and latitude. Its pole is Z in a RIB file, as the specification says, and otherwise Y. */
  environment(asking): void {
    if (asking.text(0) === 'raytrace') {
      asking.job.rays.answer(asking, 1);
      return;
    }
    for (let lane = 0; lane < 4; lane++) {
      const [x, y, z] = asking.triple(1, lane);
      const [east, north, up] = asking.binding.shader.isSrgb ? [-x, -z, y] : [x, y, z];
      places[2 * lane] = Math.atan2(north, east) / TAU;
      places[2 * lane + 1] = Math.min(0.9995, Math.max(0.0005, Math.atan2(Math.hypot(east, north), up) / Math.PI));
    }
    const spread = Math.max(...asking.triple(4, 0)) / Math.hypot(...asking.triple(1, 0));
    places[8] = spread / TAU;
    places[9] = spread / Math.PI;
    lookUp(asking, 7, true);
  },
};

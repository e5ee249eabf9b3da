// What the kernel is told in order to draw a part of a view.
import { linearToSrgb, srgbToLinear } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Backdrop, Camera } from '../../scene/frame.ts';
import type { Shot } from './kernel.generated.ts';
import { addressIn, type Plane, type Region, widthOf } from './region.ts';
import type { StagedView } from './scenes.ts';
import { TONE_MAPS, type TraceSettings } from './settings.ts';

/** Red, green and blue as they are shown, times alpha, and alpha. */
export type Shown = readonly [number, number, number, number];

export const CLEAR: Shown = [0, 0, 0, 0];

/** A backdrop over another. */
export function over({ color, opacity }: Backdrop, below: Shown = CLEAR): Shown {
  const above = [...color.map((part) => linearToSrgb(clamp(part, 0, 1))), 1];
  return above.map((part, k) => part * opacity + below[k] * (1 - opacity)) as unknown as Shown;
}

/** Settings, with nothing left open. */
export interface Quality extends Required<TraceSettings> {
  /** Light is kept as bright as it is, past white. */
  readonly unclipped: boolean;
}

const gainOf = ({ exposure }: Camera, stops: number): number => (exposure?.gain ?? 1) * 2 ** stops || 1e-30;

/** The light that a camera would show in a colour. */
export function lightBehind(shown: Shown, camera: Camera, stops: number): Vec3 {
  const decode = camera.exposure ? (value: number): number => value ** (camera.exposure?.gamma ?? 1) : srgbToLinear;
  return [0, 1, 2].map((k) => decode(shown[k] / (shown[3] || 1)) / gainOf(camera, stops)) as unknown as Vec3;
}

/** Where nothing is left to chance, a few samples only antialias, and a pixel like its neighbours needs but one. */
function firstSamplesOf(samples: number, isGrainy: boolean): number {
  if (!isGrainy && samples <= 9) return 1;
  return Math.min(samples, Math.max(4, 2 ** Math.floor(Math.log2(samples / (isGrainy ? 4 : 16)))));
}

/** A part of a view, and where it goes. */
export interface Framing {
  readonly region: Region;
  /** All of the view that is in the picture. */
  readonly whole: Region;
  readonly output: Plane;
  readonly backdrop: Shown;
  readonly behind: Vec3;
}

/** The fields of the kernel's Shot. */
export function shotOf(
  staged: StagedView,
  { region, whole, output, backdrop, behind }: Framing,
  quality: Quality,
): Shot {
  const { scenes, sceneCount, hasShaders, blurs, isGrainy, opening } = staged;
  const { samples, bounces, toneMap, unclipped } = quality;
  const { camera } = opening.view;
  const [gain, denoise] = [gainOf(camera, quality.exposure), quality.denoise && isGrainy];
  return {
    scenes,
    sceneCount,
    ...region,
    viewLeft: whole.left,
    viewTop: whole.top,
    viewRight: whole.right,
    viewBottom: whole.bottom,
    output: addressIn(output, region.left, region.top),
    stride: output.pixelBytes * widthOf(output.region),
    firstSamples: firstSamplesOf(samples, isGrainy),
    samples,
    fullSpread: denoise ? (blurs ? 0.11 : 0.16) : 0.06,
    bounces,
    denoise,
    hasShaders,
    blurs,
    toneMap: TONE_MAPS.indexOf(toneMap),
    gain,
    gamma: camera.exposure?.gamma ?? 0,
    sampleCeiling: (unclipped || blurs ? 6e4 : toneMap === 'none' ? 4 : 16) / gain,
    pixelCeiling: unclipped ? 6e4 : 1,
    backdropRed: backdrop[0],
    backdropGreen: backdrop[1],
    backdropBlue: backdrop[2],
    backdropAlpha: backdrop[3],
    behindRed: behind[0],
    behindGreen: behind[1],
    behindBlue: behind[2],
  };
}

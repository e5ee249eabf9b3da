import { checkBoolean, checkNonNegative, checkNumber } from '../../math/check.ts';
import { srgbToLinear } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import * as vec from '../../math/vec3.ts';
import { loadAsset } from '../../scene/assets.ts';
import type { Image, Panorama } from '../../scene/frame.ts';
import type { Host } from '../../scene/host.ts';
import { type LightOptions, lightNode, shining } from '../../scene/lights.ts';
import type { Node } from '../../scene/node.ts';
import type { Varying } from '../../time/signal.ts';
import { decodeRadiance, type FloatImage, isRadiance } from './radiance.ts';

/** Its `intensity` multiplies the file's own values, and is 1 unless given. */
export interface EnvironmentOptions extends Omit<LightOptions, 'shadows'> {
  /** Radians about the axis that points up. */
  readonly turn?: Varying<number>;
  /** Whether it is seen in place of the background: false unless given. */
  readonly backdrop?: Varying<boolean>;
}

function inLinearLight({ width, height, pixels }: Image): FloatImage {
  const curve = Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
  const linear = new Float32Array(3 * width * height);
  for (let i = 0; i < linear.length; i++) linear[i] = curve[pixels[i + Math.floor(i / 3)]];
  return { width, height, pixels: linear };
}

/** A picture of all directions, with its mean. */
export function panoramaOf(image: FloatImage): Panorama {
  const { width, height, pixels } = image;
  const mean: [number, number, number] = [0, 0, 0];
  for (let y = 0; y < height; y++) {
    const share = (Math.cos((Math.PI * y) / height) - Math.cos((Math.PI * (y + 1)) / height)) / (2 * width);
    for (let i = 3 * width * y; i < 3 * width * (y + 1); i++) mean[i % 3] += share * pixels[i];
  }
  return { ...image, mean };
}

async function readPanorama(host: Host, path: string): Promise<Panorama> {
  const bytes = await host.read(path);
  if (isRadiance(bytes) || /\.hdr$/i.test(path)) return panoramaOf(decodeRadiance(bytes, host.locate(path)));
  return panoramaOf(inLinearLight(await host.decodeImage(bytes, path)));
}

const RULES = { intensity: [checkNonNegative, 1], turn: [checkNumber, 0], backdrop: [checkBoolean, false] } as const;
const Y_TO_Z = axisAngle(vec.X, Math.PI / 2);

function environmentOf(map: Panorama, options: EnvironmentOptions): Node {
  return lightNode<{ intensity: number; turn: number; backdrop: boolean }>('environment', options, RULES, {
    draw(pen, { intensity, turn, backdrop }): void {
      const [red, green, blue] = shining(pen, Math.PI * intensity).radiance;
      const turned = mat.decompose(pen.matrix).rotation.times(axisAngle(pen.up, turn));
      pen.light({
        kind: 'ambient',
        radiance: [red * map.mean[0], green * map.mean[1], blue * map.mean[2]],
        environment: { map, axes: mat.rotation(pen.up === vec.Z ? turned.times(Y_TO_Z) : turned), backdrop },
      });
    },
  });
}

/**
 * Light from all around, as a panorama in latitude and longitude shows it: `stage.add(await environment('sky.hdr'))`.
 * It is a Radiance .hdr file or any ordinary picture, and the path is relative to the film.
 */
export function environment(path: string, options: EnvironmentOptions = {}): Promise<Node> {
  return loadAsset('environment', path, async (host) => environmentOf(await readPanorama(host, path), options));
}

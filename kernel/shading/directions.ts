// Where each point is, and the ways from it to the eye and to a light.
import { power4 } from '../core/power';
import { add4, all4, div4, dot4, mad4, max4, mul4, saturate4, sub4 } from '../core/simd';
import type { Light, Scene } from '../layout';
import { screen } from '../tile/canvas';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';

/** @inline */
function inverseLength(x: v128, y: v128, z: v128): v128 {
  return div4(all4(1), f32x4.sqrt(add4(dot4(x, y, z, x, y, z), all4(1e-37))));
}

/** Finds each point in view space from its pixel and depth, and the way from it to the eye. */
export function locate(scene: Scene, end: usize): void {
  const perPixel = all4(1 / scene.focal);
  const perColumn = all4(1 / scene.focalAcross);
  const cornerX = all4(scene.cornerX + f32(screen.left) / scene.focalAcross);
  const cornerY = all4(scene.cornerY - f32(screen.top) / scene.focal);
  const upright: f32 = 1 / sqrt<f32>(1 + scene.leanX * scene.leanX + scene.leanY * scene.leanY);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const x = mad4(lanes.x, perColumn, cornerX);
    const y = sub4(cornerY, mul4(lanes.y, perPixel));
    if (scene.perspective) {
      const distance = div4(all4(1), max4(all4(1e-30), lanes.depth));
      const inverse = div4(all4(-1), f32x4.sqrt(mad4(x, x, mad4(y, y, all4(1)))));
      lanes.positionX = mul4(x, distance);
      lanes.positionY = mul4(y, distance);
      lanes.positionZ = f32x4.neg(distance);
      lanes.viewX = mul4(x, inverse);
      lanes.viewY = mul4(y, inverse);
      lanes.viewZ = f32x4.neg(inverse);
    } else {
      const z = mul4(lanes.depth, perPixel);
      lanes.positionX = sub4(x, mul4(z, all4(scene.leanX)));
      lanes.positionY = sub4(y, mul4(z, all4(scene.leanY)));
      lanes.positionZ = z;
      lanes.viewX = all4(-scene.leanX * upright);
      lanes.viewY = all4(-scene.leanY * upright);
      lanes.viewZ = all4(upright);
    }
    const shorten = inverseLength(lanes.normalX, lanes.normalY, lanes.normalZ);
    lanes.normalX = mul4(lanes.normalX, shorten);
    lanes.normalY = mul4(lanes.normalY, shorten);
    lanes.normalZ = mul4(lanes.normalZ, shorten);
  }
}

/** Finds the way to a light and how much of it arrives, shadows aside. Tells whether any does. */
export function aim(light: Light, end: usize): bool {
  const lightX = all4(light.x);
  const lightY = all4(light.y);
  const lightZ = all4(light.z);
  let reached = all4(0);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    let x = lightX;
    let y = lightY;
    let z = lightZ;
    let falloff = all4(1);
    if (!light.isSun) {
      x = sub4(x, lanes.positionX);
      y = sub4(y, lanes.positionY);
      z = sub4(z, lanes.positionZ);
      const nearness = inverseLength(x, y, z);
      x = mul4(x, nearness);
      y = mul4(y, nearness);
      z = mul4(z, nearness);
      lanes.nearness = nearness;
      falloff = mul4(nearness, nearness);
      if (light.coneRate > 0) {
        const cosine = dot4(x, y, z, all4(light.axisX), all4(light.axisY), all4(light.axisZ));
        const inside = saturate4(mul4(sub4(cosine, all4(light.coneEdge)), all4(light.coneRate)));
        falloff = mul4(falloff, mul4(mul4(inside, inside), mad4(inside, all4(-2), all4(3))));
      }
    }
    const facing = dot4(x, y, z, lanes.normalX, lanes.normalY, lanes.normalZ);
    const strength = mul4(max4(all4(0), facing), falloff);
    lanes.lightX = x;
    lanes.lightY = y;
    lanes.lightZ = z;
    lanes.facingLight = facing;
    lanes.strength = strength;
    reached = max4(reached, strength);
  }
  return v128.any_true(reached);
}

/** Dims a spot that was last aimed at by its beam. */
export function narrowBeam(light: Light, end: usize): void {
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const cosine = dot4(
      lanes.lightX,
      lanes.lightY,
      lanes.lightZ,
      all4(light.axisX),
      all4(light.axisY),
      all4(light.axisZ),
    );
    lanes.strength = mul4(lanes.strength, power4(cosine, light.beam));
  }
}

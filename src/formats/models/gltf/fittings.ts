// What a glTF node may carry beside its mesh: a camera, a light, a skin, or the places of its copies.
import type { Camera, Skin as GltfSkin, Node } from '@gltf-transform/core';
import type { InstancedMesh, Light } from '@gltf-transform/extensions';
import { writeInstance } from '../../../geometry/extent.ts';
import { INSTANCE_STRIDE, type Instances } from '../../../geometry/geometry.ts';
import * as mat from '../../../math/mat4.ts';
import { clamp, degrees } from '../../../math/scalar.ts';
import * as vec from '../../../math/vec3.ts';
import { rotationOf } from '../channel.ts';
import type { Part, PartLight, Skin } from '../data.ts';
import { checkLimit } from '../limits.ts';
import { floatsOf, gathered, inTurn } from './accessors.ts';
import { damaged } from './container.ts';

export function cameraOf(camera: Camera): Part['camera'] {
  return camera.getType() === 'orthographic'
    ? { height: 2 * Math.abs(camera.getYMag()) }
    : { fov: camera.getYFov() / degrees(1) };
}

export function lightOf(light: Light): PartLight {
  const angle = clamp(light.getOuterConeAngle(), 1e-3, Math.PI / 2);
  return {
    kind: light.getType() === 'directional' ? 'sun' : light.getType() === 'spot' ? 'spot' : 'lamp',
    radiance: vec.scale(light.getColor(), light.getIntensity()),
    angle,
    penumbra: clamp(1 - light.getInnerConeAngle() / angle, 0, 1),
  };
}

export function skinOf(skin: GltfSkin, indexOf: (joint: Node) => number, file: string): Skin {
  const joints = skin.listJoints().map(indexOf);
  const accessor = skin.getInverseBindMatrices();
  const numbers = accessor && floatsOf(accessor);
  if (numbers && (numbers.length < 16 * joints.length || !numbers.every(Number.isFinite))) {
    throw damaged(`A skin of ${joints.length} joints does not have as many inverse bind matrices.`, file);
  }
  return {
    joints,
    inverseBinds: joints.map((_, i) => (numbers ? [...numbers.subarray(16 * i, 16 * i + 16)] : mat.IDENTITY)),
  };
}

export function instancesOf(node: Node, file: string): Instances | undefined {
  const copies = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const count = copies?.listAttributes()[0]?.getCount();
  if (!copies || count === undefined) return undefined;
  checkLimit('copies of one mesh', count, file);
  const [positions, rotations, scales] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((semantic) => {
    const accessor = copies.getAttribute(semantic);
    const numbers = accessor ? floatsOf(accessor) : undefined;
    if (!numbers || (numbers.length === count * (semantic === 'ROTATION' ? 4 : 3) && numbers.every(Number.isFinite)))
      return numbers;
    throw damaged(`The node "${node.getName()}" does not have a ${semantic} for each of its ${count} copies.`, file);
  });
  const matrices = new Float64Array(INSTANCE_STRIDE * count);
  for (let i = 0; i < count; i++) {
    const rotation = rotations && rotationOf([...rotations.subarray(4 * i, 4 * i + 4)]);
    writeInstance(
      matrices,
      i,
      mat.compose({ position: positions && vec.read(positions, i), rotation, scale: scales && vec.read(scales, i) }),
    );
  }
  // Not in the standard, but what three.js writes.
  const tints = copies.getAttribute('_COLOR_0');
  const colors = tints?.getCount() === count && tints.getElementSize() >= 3 ? tints : undefined;
  return {
    count,
    matrices,
    colors: colors && gathered(floatsOf(colors), colors.getElementSize(), inTurn(count), [0, 1, 2]),
  };
}

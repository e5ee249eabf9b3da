// Values that were sampled at each frame, as a glTF animation.
import type { Animation, Document, Node } from '@gltf-transform/core';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import type { Quat } from '../../../math/quat.ts';
import { isSame } from '../../../time/reuse.ts';
import type { MeshLibrary } from './meshes.ts';

type Path = 'translation' | 'rotation' | 'scale' | 'weights';
type Values = readonly (readonly number[])[];

/** The same rotations, each on the side of the last, so that none is blended the long way round. */
function continuous(rotations: readonly Quat[]): number[][] {
  let last = rotations[0];
  return rotations.map((rotation) => {
    last = rotation.times(last.inverse()).w < 0 ? rotation.negated() : rotation;
    return last.toJSON();
  });
}

export class Motion {
  readonly #document: Document;
  readonly #library: MeshLibrary;
  readonly #times: readonly number[];
  #animation: Animation | undefined;

  constructor(document: Document, library: MeshLibrary, times: readonly number[]) {
    this.#document = document;
    this.#library = library;
    this.#times = times;
  }

  /** Places a node by one matrix for each frame. Any shear is dropped. */
  place(node: Node, matrices: readonly Mat4[]): void {
    const poses = (matrices.every((matrix) => isSame(matrix, matrices[0])) ? matrices.slice(0, 1) : matrices).map(
      mat.decompose,
    );
    const [{ position, rotation, scale }] = poses;
    node
      .setTranslation([...position])
      .setRotation(rotation.toJSON())
      .setScale([...scale]);
    this.animate(
      node,
      'translation',
      poses.map((pose) => pose.position),
    );
    this.animate(node, 'rotation', continuous(poses.map((pose) => pose.rotation)));
    this.animate(
      node,
      'scale',
      poses.map((pose) => pose.scale),
    );
  }

  /** Hides a node in some frames, by shrinking it to nothing, since glTF has no other way that all viewers know. */
  show(node: Node, isShown: readonly boolean[]): void {
    const scales = isShown.map((shown): [number, number, number] => (shown ? [1, 1, 1] : [0, 0, 0]));
    this.animate(node.setScale(scales[0]), 'scale', scales, 'STEP');
  }

  /** Adds a channel, unless its value never changes. Keys in the middle of a still stretch are left out. */
  animate(node: Node, path: Path, values: Values, interpolation: 'LINEAR' | 'STEP' = 'LINEAR'): void {
    const isStill = (a: number, b: number): boolean =>
      values[a].every((x, k) => Math.abs(x - values[b][k]) <= 1e-12 * Math.abs(x) + (path === 'rotation' ? 1e-12 : 0));
    if (values.every((_, i) => isStill(i, 0))) return;
    const kept = [...values.keys()].filter(
      (i) => i === 0 || i === values.length - 1 || !isStill(i, i - 1) || !isStill(i, i + 1),
    );
    const type = path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3';
    const sampler = this.#document
      .createAnimationSampler()
      .setInput(
        this.#library.accessor(
          Float32Array.from(kept, (i) => this.#times[i]),
          'SCALAR',
        ),
      )
      .setOutput(this.#library.accessor(Float32Array.from(kept.flatMap((i) => values[i])), type))
      .setInterpolation(interpolation);
    this.#animation ??= this.#document.createAnimation('film');
    this.#animation
      .addSampler(sampler)
      .addChannel(this.#document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  }
}

import { Document, type Node, WebIO } from '@gltf-transform/core';
import {
  KHRLightsPunctual,
  KHRMaterialsIOR,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
} from '@gltf-transform/extensions';
import type { Mat4 } from '../../../math/mat4.ts';
import * as mat from '../../../math/mat4.ts';
import { Quat } from '../../../math/quat.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Camera, Frame, Image, Light } from '../../../scene/frame.ts';
import { handednessOf, mainViewOf, partsOf } from '../parts.ts';
import { MeshLibrary } from './meshes.ts';
import { Motion } from './motion.ts';
import { Recorder, type Spell } from './recorder.ts';

export interface GlbOptions {
  /** The film's up, which becomes glTF's, +Y. */
  readonly up: Vec3;
  /** The width of the picture over its height. */
  readonly aspect: number;
  readonly withCamera: boolean;
  encodePng(image: Image): Uint8Array;
}

type PointedLight = Exclude<Light, { kind: 'ambient' }>;

/** A light shines along its node's -Z. */
function matrixOfLight(light: PointedLight): Mat4 {
  const towards =
    light.kind === 'sun' ? vec.scale(light.direction, -1) : light.kind === 'spot' ? light.direction : vec.Z;
  const turn = mat.rotation(Quat.between([0, 0, -1], towards));
  return light.kind === 'sun' ? turn : mat.withOrigin(turn, light.position);
}

/** Gathers a film's Frames, one after another, into a GLB with their motion as its animation. */
export class GlbBuilder {
  readonly #options: GlbOptions;
  readonly #document = new Document();
  readonly #recorder = new Recorder();
  readonly #times: number[] = [];
  readonly #stagings: {
    readonly camera: Camera;
    readonly lights: readonly PointedLight[];
    readonly handedness: Mat4;
  }[] = [];
  readonly #named = new Map<string, Node>();

  constructor(options: GlbOptions) {
    this.#options = options;
  }

  add(frame: Frame): void {
    const view = mainViewOf(frame);
    // Automatic lights, which have a sky, are left to the viewer's own.
    const isAutomatic = view.lights.some((light) => light.kind === 'ambient' && light.sky);
    const lights = isAutomatic ? [] : view.lights.filter((light) => light.kind !== 'ambient');
    this.#times.push(frame.time);
    this.#stagings.push({ camera: view.camera, lights, handedness: handednessOf(view) });
    this.#recorder.record(partsOf(frame));
  }

  finish(): Promise<Uint8Array> {
    const document = this.#document;
    document.getRoot().getAsset().generator = 'Kinora';
    const library = new MeshLibrary(document, this.#options.encodePng);
    const motion = new Motion(
      document,
      library,
      this.#times.map((time) => time - this.#times[0]),
    );
    const root = document.createNode().setRotation(Quat.between(this.#options.up, vec.Y).toJSON());
    document.getRoot().setDefaultScene(document.createScene().addChild(root));
    for (const { name, spells } of this.#recorder.histories.values()) {
      for (const spell of spells) this.#nodeNamed(name, root).addChild(this.#nodeOf(spell, library, motion));
    }
    if (this.#options.withCamera) this.#addCamera(root, motion);
    this.#addLights(root, motion);
    const extensions = [KHRLightsPunctual, KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsUnlit];
    return new WebIO().registerExtensions(extensions).writeBinary(document);
  }

  /** The node for a path of names, below those for the names before. */
  #nodeNamed(path: string | undefined, root: Node): Node {
    if (!path) return root;
    const known = this.#named.get(path);
    if (known) return known;
    const slash = path.lastIndexOf('/');
    const node = this.#document.createNode(path.slice(slash + 1));
    this.#nodeNamed(path.slice(0, Math.max(0, slash)), root).addChild(node);
    this.#named.set(path, node);
    return node;
  }

  #nodeOf({ shapes, material, firstFrame, matrices, shapeIndices }: Spell, library: MeshLibrary, motion: Motion): Node {
    const { mesh, weights } = library.mesh(shapes, material);
    const node = this.#document.createNode().setMesh(mesh);
    const own = this.#times.map((_, frame) => clamp(frame - firstFrame, 0, matrices.length - 1));
    motion.place(
      node,
      own.map((i) => matrices[i]),
    );
    if (shapes.length > 1)
      motion.animate(
        node,
        'weights',
        own.map((i) => weights[shapeIndices[i]]),
      );
    if (matrices.length === own.length) return node;
    const holder = this.#document.createNode().addChild(node);
    motion.show(
      holder,
      own.map((i, frame) => i === frame - firstFrame),
    );
    return holder;
  }

  #addCamera(root: Node, motion: Motion): void {
    const { projection, screen } = this.#stagings[0].camera;
    const camera = this.#document
      .createCamera()
      .setType(projection)
      .setZNear(screen.distance / 1000)
      .setZFar(1000 * screen.distance);
    if (projection === 'perspective') camera.setYFov(2 * Math.atan(screen.size / 2 / screen.distance));
    else camera.setYMag(screen.size / 2).setXMag((screen.size / 2) * this.#options.aspect);
    const node = this.#document.createNode('camera').setCamera(camera);
    motion.place(
      node,
      this.#stagings.map((staging) => mat.multiply(staging.handedness, staging.camera.matrix)),
    );
    root.addChild(node);
  }

  /** The lights of the first frame, which move but keep their brightness. */
  #addLights(root: Node, motion: Motion): void {
    for (const [index, first] of this.#stagings[0].lights.entries()) {
      const intensity = Math.max(...first.radiance);
      const light = this.#document
        .createExtension(KHRLightsPunctual)
        .createLight()
        .setType(({ sun: 'directional', lamp: 'point', spot: 'spot' } as const)[first.kind])
        .setColor(
          [...vec.scale(first.radiance, 1 / (intensity || 1))].map((channel) => clamp(channel, 0, 1)) as [
            number,
            number,
            number,
          ],
        )
        .setIntensity(Math.max(0, intensity));
      if (first.kind === 'spot')
        light.setOuterConeAngle(first.angle).setInnerConeAngle(first.angle * Math.min(0.999, 1 - first.penumbra));
      const node = this.#document.createNode(first.kind).setExtension(KHRLightsPunctual.EXTENSION_NAME, light);
      motion.place(
        node,
        this.#stagings.map(({ lights, handedness }) => mat.multiply(handedness, matrixOfLight(lights[index] ?? first))),
      );
      root.addChild(node);
    }
  }
}

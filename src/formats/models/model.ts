import { checkFunction, checkOptions } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { suggest } from '../../math/suggest.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { CameraOptions } from '../../scene/camera.ts';
import { checkNode, Node } from '../../scene/node.ts';
import { stageBeingBuilt } from '../../scene/stage.ts';
import type { ModelData } from './data.ts';
import { PartContent, type Top } from './part-content.ts';
import { type Branch, findBranches, namedBranches, nodesAbove } from './part-paths.ts';
import { type ClipChoice, chooseClips, Playback, type PlayOptions } from './playback.ts';
import { Rig } from './rig.ts';

/** One of the animations in a model's file. */
export interface ClipInfo {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
}

function withChildren(node: Node, children: readonly Node[]): Node {
  const { content } = node.spec;
  const depth = children.reduce((most, child) => Math.max(most, child.spec.depth + 1), 0);
  return node.with({
    depth,
    content: content instanceof PartContent ? content.with({ children }) : { ...content, children },
  });
}

/** What `change` makes of a part. Its transforms go within the part's placing, so that it turns about its own origin. */
function changed(part: Node, change: (part: Node) => Node): Node {
  const result = checkNode('edit: what its function gives', change(part));
  const { content, transforms } = result.spec;
  if (content !== part.spec.content || !(content instanceof PartContent)) return result;
  return result.with({ transforms: [], content: content.with({ edits: [...content.edits, ...transforms] }) });
}

/** A node from a model's file. Its named parts are nodes below it, which `handle.part` finds too. */
export class Model extends Node {
  private get content(): PartContent {
    return this.spec.content as PartContent;
  }

  private get top(): Top {
    return this.content.top as Top;
  }

  /** The paths of its named parts, such as `'axle/wheel'`, parents first. */
  get parts(): string[] {
    return namedBranches(this).map(({ path }) => path);
  }

  /** The animations in its file. */
  get clips(): ClipInfo[] {
    return this.content.rig.data.clips.map(({ name, duration }) => ({ name, duration }));
  }

  /** The paths of those of its parts that are cameras. */
  get cameras(): string[] {
    return this.cameraBranches().map(({ path }) => path);
  }

  /** The same model, playing another clip. */
  play(clip: ClipChoice, options: PlayOptions = {}): this {
    checkOptions('play', options, ['speed', 'loop', 'time']);
    const playback = new Playback(chooseClips(this.content.rig.data.clips, clip), options);
    return this.with({ content: this.content.with({ top: { ...this.top, playback } }) });
  }

  /**
   * The same model with each part of this name changed: `car.edit('door', (door) => door.color('red'))`.
   * A part moves along the model's axes, and turns and grows about its own origin.
   */
  edit(name: string, change: (part: Node) => Node): this {
    checkFunction('edit: its second argument', change);
    const found = new Set(findBranches(this, name));
    const affected = new Map<Branch, Set<Branch>>();
    let top: Branch | undefined;
    for (const branch of found) {
      for (top = branch; top.parent; top = top.parent)
        affected.set(top.parent, (affected.get(top.parent) ?? new Set()).add(top));
    }
    const rebuilt = (branch: Branch): Node => {
      // A part within another of its name changes with it.
      if (found.has(branch)) return changed(branch.node, change);
      const children = [...(branch.node.spec.content.children ?? [])];
      for (const child of affected.get(branch) ?? []) children[child.slot] = rebuilt(child);
      return withChildren(branch.node, children);
    };
    return rebuilt(top as Branch) as this;
  }

  /** The same model with the parts of these names hidden. */
  hide(...names: readonly string[]): this {
    return names.reduce((model, name) => model.edit(name, (part) => part.visible(false)), this);
  }

  /** The nearest part of this name by itself, where it is in the model and looking as it does there. */
  part(name: string): Model {
    return this.picked(findBranches(this, name)[0]);
  }

  /** One of its cameras, or the first, for `stage.camera`. It follows the model as if that were added now. */
  camera(name?: string): CameraOptions {
    const cameras = this.cameraBranches();
    const branch = cameras.find(({ path }) => name === undefined || `/${path}`.endsWith(`/${name}`));
    if (!branch) {
      throw new KinoraError(`The model has no camera${name === undefined ? '' : ` "${name}"`}.`, {
        remedy:
          cameras.length > 0
            ? suggest(
                String(name),
                cameras.map(({ node }) => String(node.spec.name)),
              )
            : 'Its file holds none.',
      });
    }
    const { content, top, spec } = this.picked(branch);
    const { now, current } = stageBeingBuilt('model.camera()');
    const matrixAt = (t: number): Mat4 =>
      spec.transforms.reduce(
        (matrix, transform) => mat.multiply(transform.at(t), matrix),
        content.matrixAt(t, [top.playback, top.playback.momentAt(t, now)], current.up),
      );
    const focus = vec.length(mat.origin(content.rig.restMatrix(content.index))) || 1;
    const ahead = (matrix: Mat4): Vec3 =>
      vec.addScaled(mat.origin(matrix), vec.normalize(mat.column(matrix, 2)), -focus);
    return {
      at: (t) => mat.origin(matrixAt(t)),
      lookAt: (t) => ahead(matrixAt(t)),
      up: (t) => mat.column(matrixAt(t), 1),
      ...content.rig.data.parts[content.index].camera,
    };
  }

  private cameraBranches(): Branch[] {
    return namedBranches(this).filter(
      ({
        node: {
          spec: { content },
        },
      }) => content instanceof PartContent && content.rig.data.parts[content.index].camera,
    );
  }

  private picked(branch: Branch): Model {
    const above = nodesAbove(branch).map(({ spec }) => spec);
    const { spec } = branch.node;
    const line = [spec, ...above];
    const transforms = line.flatMap((node) => node.transforms);
    const look = Object.assign({}, ...line.map((node) => node.look).reverse());
    const parts = above.flatMap(({ content }) =>
      content instanceof PartContent ? content.with({ top: undefined }) : [],
    );
    const top = { ...this.top, above: [...parts, ...this.top.above] };
    // A node that is not from a model's data hangs from an empty whole.
    const content =
      spec.content instanceof PartContent
        ? spec.content.with({ top })
        : this.content.with({ children: [branch.node.with({ name: undefined, transforms: [], opacity: undefined })] });
    return this.with({ ...spec, content, transforms, look, depth: spec.depth + 1 });
  }
}

export interface Staging {
  readonly up?: Vec3;
  readonly lights: boolean;
  readonly playback: Playback;
  /** Nodes to hang from the whole, beside the data's parts. */
  readonly extra?: readonly Node[];
}

export function modelOf(data: ModelData, { up, lights, playback, extra = [] }: Staging): Model {
  const rig = new Rig(data, lights);
  const contentOf = (index: number): PartContent =>
    new PartContent({ rig, index, edits: [], children: data.parts[index].children.map(nodeOf) });
  const nodeOf = (index: number): Node => {
    // A slash would read as a path.
    const name = data.parts[index].name?.replaceAll('/', '_');
    const node = new Node(contentOf(index));
    return name ? node.named(name) : node;
  };
  const whole = contentOf(0);
  return new Model(whole.with({ children: [...whole.children, ...extra], top: { playback, up, above: [] } }));
}

// What a node is, apart from where it is and how it looks. Shapes, lights and toolkits implement this.
import type { Geometry, Instances } from '../geometry/geometry.ts';
import type { Bounds } from '../math/bounds.ts';
import type { Color } from '../math/color.ts';
import type { Mat4 } from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Billboard, Item, Light, Material, Size } from './frame.ts';
import type { Handle } from './handle.ts';
import type { Host } from './host.ts';
import type { Look } from './look.ts';
import type { Node } from './node.ts';
import type { Placed } from './placed.ts';
import type { Projection } from './projection.ts';
import type { Settings } from './settings.ts';
import type { BoundShader } from './shaders.ts';

/** `V` holds the values of its settings. */
export interface Content<V = unknown> {
  /** What messages call it: "sphere". */
  readonly kind: string;
  /** What it mostly draws, where that is not a surface. An animation of its colour or width starts from that kind's default. */
  readonly draws?: Geometry['kind'];
  readonly settings?: Settings<V>;
  /** Drawn after it, in its coordinates. Handles and `kinora sample` find the named ones. */
  readonly children?: readonly Node[];
  /** Its colour where it inherits none. Unless given, surfaces are blue, and lines and text contrast with the background. */
  defaultColor?(theme: Theme): Color;
  /** Where it is itself, within the node's transforms, such as a cylinder between two points. */
  place?(values: V, up: Vec3, placed: Placed, t: number): Mat4;
  /** Where one of its copies is, for `handle.instance`. */
  instance?(index: number, values: V, t: number): Mat4;
  /** Fetches fonts and the like. The take waits for it before it opens. */
  load?(host: Host): Promise<void>;
  /** Told each time that it is put on a stage. */
  mount?(placed: Placed): void;
  /** Makes the handle that `stage.add` returns, where that has methods of its own. */
  handle?(placed: Placed): Handle;
  /** What it has to say of itself at a time, which joins its properties in a sample. */
  report?(placed: Placed, t: number): Record<string, unknown>;
  /** A pure function of `values`, `t` and what the pen says. */
  draw?(pen: Pen, values: V, t: number): void;
}

/** Colours that suit the background. */
export interface Theme {
  readonly background: Color;
  /** For lines and text. */
  readonly ink: Color;
  readonly surface: Color;
}

export interface Stroke {
  /** Within the node's own coordinates. For a billboard, from the geometry to the axes that face the camera. */
  readonly matrix?: Mat4;
  readonly instances?: Instances;
  /** Its anchor is in the node's own coordinates. */
  readonly billboard?: Billboard;
  /** Replace what the node's look says. */
  readonly look?: Look;
  /** Multiplies the node's opacity. */
  readonly opacity?: number;
  /** Replace what the look and the defaults give. */
  readonly material?: Partial<Material>;
  /** Tells this item's id from the node's others; by default, its place among them. */
  readonly key?: string;
  /** It takes up no room: cameras and bounds ignore it. */
  readonly unbounded?: boolean;
  /** Gives finer geometry, for as many pixels as one unit covers at its nearest. Not called when only measuring. */
  refine?(pixelsPerUnit: number): Geometry;
  /** The box around the shape that it is a piece of. Pieces are refined alike, so that they meet. */
  readonly whole?: Bounds;
}

/** Pixels to keep free to the left of, below, to the right of and above something. */
export type Padding = readonly [left: number, bottom: number, right: number, top: number];

/** What content draws with, at one time. The same calls also measure it, for bounds and the automatic camera. */
export interface Pen {
  /** The node that is being drawn, for content that depends on those above or below it. */
  readonly placed: Placed;
  /** From the node's own coordinates to the world, or to pixels where it is pinned. */
  readonly matrix: Mat4;
  readonly look: Look;
  readonly theme: Theme;
  /** The view's size in pixels. */
  readonly size: Size;
  /** What default widths and sizes on screen are multiplied by: 1 in a picture 1080 pixels high. */
  readonly pixelScale: number;
  /** Whether it is fixed to the screen, where one unit is a tenth of the view's height. */
  readonly isPinned: boolean;
  /** Whether it is drawn only to find the automatic camera. What lies in room that is reserved need not be drawn. */
  readonly isFraming: boolean;
  readonly up: Vec3;
  /** How much of it `write` has drawn, from 0 to 1. The pen shortens lines and fades the rest, unless this is read. */
  readonly progress: number;
  /** When it came on stage. */
  readonly since: number;
  /** The diagonal of all that the view ever holds, for default sizes. It is absent while that is being found. */
  readonly sceneSize: number | undefined;
  /** Fixed times that cover its stay on stage, for `fact`. */
  readonly filmTimes: readonly number[];
  draw(geometry: Geometry, stroke?: Stroke): void;
  /** In the world's coordinates. */
  light(light: Light): void;
  /** Gives the view an imager, in place of any other. */
  imager(shader: BoundShader): void;
  /** Draws a node that is made on the spot, as a child. It must already be loaded. */
  node(node: Node, key: string): void;
  /**
   * The items that a node would give as a child at `t`, in this node's coordinates, without drawing them.
   * For a handle, they are those that its node gives on stage, in the world's.
   */
  collect(subject: Node | Handle, key: string, t?: number): Item[];
  /**
   * As `collect`, but with its lights, and with its items named from the node down. If what is drawn `standsIn` for
   * the node, the view counts it as there: a floor brings shadows.
   */
  gather(
    node: Node,
    key: string,
    how?: { readonly t?: number; readonly standsIn?: boolean },
  ): { readonly items: readonly Item[]; readonly lights: readonly Light[] };
  /** Draws an item from `collect`. */
  item(item: Item): void;
  /** Says that it takes up this much room, whatever it draws now. */
  reserve(bounds: Bounds, padding?: Padding): void;
  /** Draws what depends on the camera, once that is known. Not called when only measuring. */
  withCamera(draw: (projection: Projection) => void): void;
  /** Plain data that holds for the whole film. It is worked out once for this node, and shared between workers. */
  fact<T>(key: string, compute: () => T): T;
  /** Given once for this node, with its name and line. */
  warn(message: string, remedy?: string): void;
}

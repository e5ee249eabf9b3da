declare module 'occt-import-js' {
  /** Linear red, green and blue. */
  type Rgb = readonly [number, number, number];

  export interface OcctMesh {
    readonly name: string;
    readonly color?: Rgb;
    /** Runs of triangles, with both ends included. */
    readonly brep_faces: readonly { readonly first: number; readonly last: number; readonly color: Rgb | null }[];
    readonly attributes: {
      readonly position: { readonly array: number[] };
      readonly normal?: { readonly array: number[] };
    };
    readonly index: { readonly array: number[] };
  }

  export interface OcctNode {
    readonly name: string;
    readonly meshes: readonly number[];
    readonly children: readonly OcctNode[];
  }

  export interface OcctResult {
    readonly success: boolean;
    readonly root: OcctNode;
    readonly meshes: readonly OcctMesh[];
  }

  type Read = (content: Uint8Array, meshing: Readonly<Record<string, string | number>>) => OcctResult;

  export default function start(options: {
    print(line: string): void;
    printErr(line: string): void;
  }): Promise<{ ReadStepFile: Read; ReadIgesFile: Read }>;
}

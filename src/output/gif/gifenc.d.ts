declare module 'gifenc' {
  interface FrameOptions {
    /** The first frame's becomes the file's; a later frame without one uses that. */
    palette?: number[][];
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  interface Encoder {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    readonly stream: { bytesView(): Uint8Array; reset(): void };
  }

  export function GIFEncoder(): Encoder;
  /** It reads the whole of the array's buffer. */
  export function quantize(rgba: Uint8Array, mostColors: number): number[][];
}

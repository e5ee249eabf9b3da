import type { Screen } from '../viewport/screen.ts';

/** A canvas drawn with WebGL 2, if the browser can have one. `onLost` is called if it can no longer. */
export function webglScreen(_onLost: () => void): Screen | undefined {
  return undefined;
}

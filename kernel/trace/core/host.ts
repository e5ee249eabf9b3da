// What the tracer asks of the TypeScript side in the middle of a picture.

/** Runs the shader of a scene's draw: it reads the `points`, and fills the `answers`. A shadow ray has no `paths`. */
export declare function runShader(
  scene: usize,
  draw: i32,
  paths: usize,
  count: i32,
  points: usize,
  answers: usize,
): void;

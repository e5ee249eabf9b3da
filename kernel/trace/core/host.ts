// What the tracer asks of the TypeScript side in the middle of a picture.

/** Runs the shader of a draw of a scene on some paths: it reads their `points`, and fills the `answers`. */
export declare function runShader(
  scene: usize,
  draw: i32,
  paths: usize,
  count: i32,
  points: usize,
  answers: usize,
): void;

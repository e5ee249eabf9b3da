// GLSL that surfaces and marks share.

/** What every fragment shader ends with. */
export const ENCODE = /* glsl */ `
uniform vec2 exposure;

vec4 encode(vec3 color, float alpha) {
  color = max(color, 0.0);
  vec3 curved = exposure.y > 0.0
    ? pow(exposure.x * color, vec3(1.0 / exposure.y))
    : mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
  return vec4(min(curved, 1.0), 1.0) * clamp(alpha, 0.0, 1.0);
}`;

/** What every vertex shader of a view ends with. */
export const PROJECT = /* glsl */ `
uniform mat4 projection;
uniform mat4 toView;
/** Whether it has perspective, the length of a pixel at distance 1, and how many pixels to lift by. */
uniform vec3 lifting;

/** Lifting towards the eye changes a point's depth alone, which settles the order of what lies in one plane. */
vec4 project(vec3 point, float morePixels) {
  float lift = lifting.y * (lifting.z + morePixels);
  vec4 clip = projection * vec4(point, 1.0);
  if (lifting.x > 0.0) clip.z += projection[3][2] * lift;
  else clip.z += projection[2][2] * lift;
  return clip;
}`;

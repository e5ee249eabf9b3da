// Draws triangles. Like the rasteriser, it works in view space and blends in sRGB.
import { METAL_ROUGHNESS, RENDERMAN, SHADOWS } from './lighting-shader.ts';
import { ENCODE, PROJECT } from './shader-parts.ts';
import { SURROUNDINGS } from './surroundings.ts';

export const SURFACE_VERTEX = /* glsl */ `
${PROJECT}
/** The centre and the scale that were taken out of the positions. */
uniform vec4 unpacking;
uniform vec4 paint;
in vec3 position;
#ifdef NORMALS
in vec3 normal;
centroid out vec3 vNormal;
#endif
#ifdef COLORS
in vec3 color;
#endif
#ifdef TEXTURE
in vec2 uv;
out vec2 vUv;
#endif
#ifdef COPIES
in vec3 copyX, copyY, copyZ, copyOrigin;
in vec4 copyTint;
#endif
out vec3 vPoint;
centroid out vec4 vColor;
flat out float vHandedness;

void main() {
  mat4 matrix = toView;
  vColor = paint;
#ifdef COPIES
  matrix *= mat4(vec4(copyX, 0.0), vec4(copyY, 0.0), vec4(copyZ, 0.0), vec4(copyOrigin, 1.0));
  vColor *= copyTint;
#endif
  vPoint = (matrix * vec4(unpacking.xyz + unpacking.w * position, 1.0)).xyz;
  vec3 largest = max(max(abs(matrix[0].xyz), abs(matrix[1].xyz)), abs(matrix[2].xyz));
  mat3 axes = mat3(matrix) / max(max(largest.x, largest.y), max(largest.z, 1e-36));
  vHandedness = determinant(axes);
#ifdef NORMALS
  vNormal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
  vNormal *= inversesqrt(max(dot(vNormal, vNormal), 1e-36));
#endif
#ifdef COLORS
  vColor.rgb *= color;
#endif
#ifdef TEXTURE
  vUv = vec2(uv.x, 1.0 - uv.y);
#endif
  gl_Position = project(vPoint, 0.0);
}`;

const INPUTS = /* glsl */ `
in vec3 vPoint;
centroid in vec4 vColor;
flat in float vHandedness;
#ifdef TEXTURE
in vec2 vUv;
uniform sampler2D picture;
#endif
out vec4 pixel;

vec4 surfaceColor() {
#ifdef TEXTURE
  return vColor * texture(picture, vUv);
#else
  return vColor;
#endif
}`;

/** What is opaque only leaves its depths. The rest leaves what it lets through: see kernel/tile/tints.ts. */
export const CASTER_FRAGMENT = /* glsl */ `
${INPUTS}
/** Its clearness, and the power of its colour that each surface has. */
uniform vec2 glassShadow;

void main() {
  pixel = vec4(1.0);
#ifdef SEE_THROUGH
  bool isOpaque = vColor.a > 0.9999 && glassShadow.x == 0.0;
#ifdef TINTS
  if (isOpaque) discard;
  vec3 color = clamp(vColor.rgb, 1e-9, 1.0);
  if (glassShadow.x > 0.0) pixel.rgb = mix(vec3(1.0), glassShadow.x * pow(color, vec3(glassShadow.y)), vColor.a);
  else pixel.rgb = mix(vec3(1.0), color, vColor.a) * (1.0 - vColor.a);
#else
  if (!isOpaque || surfaceColor().a < 0.5) discard;
#endif
#endif
}`;

export const SURFACE_FRAGMENT = /* glsl */ `
${INPUTS}
${ENCODE}
#ifdef NORMALS
centroid in vec3 vNormal;
#endif
/** The way to an orthographic camera, or else 0; and the eye's Z. */
uniform vec4 eye;
uniform vec3 ambient, emissive;
/** 1 or -1 for the only side that is seen. */
uniform float side;
/** Its colour and kind: 1 for fog, 2 for a depth cue. Then where it starts, and over what length. */
uniform vec4 haze;
uniform vec2 hazeRange;
uniform int unlitBy;
uniform bool isShadowed;
/** Its place, or the way to a sun; and whether it has a place. */
uniform vec4 lightPlaces[LIGHTS + 1];
/** Radiance over pi, and the exponent of its beam. */
uniform vec4 lightColors[LIGHTS + 1];
/** The way back along a spot, and the cosine at its edge. */
uniform vec4 lightCones[LIGHTS + 1];
/** Its first sheet, how many it has, its channel, and how fast its cone fades. */
uniform vec4 lightSheets[LIGHTS + 1];
/** For glass, how much of white paint is clear. */
uniform float glass;
${SHADOWS}
${SURROUNDINGS}
#ifdef RENDERMAN
${RENDERMAN}
#else
${METAL_ROUGHNESS}
#endif

/** The way to a light, and the share of it that arrives, shadows aside. */
vec4 aim(int light) {
  if (lightPlaces[light].w == 0.0) return vec4(lightPlaces[light].xyz, 1.0);
  vec3 way = lightPlaces[light].xyz - vPoint;
  float share = 1.0 / dot(way, way);
  way *= sqrt(share);
  float cosine = dot(way, lightCones[light].xyz);
  if (lightSheets[light].w > 0.0) share *= smoothstep(0.0, 1.0, (cosine - lightCones[light].w) * lightSheets[light].w);
  if (lightColors[light].w > 0.0) share *= pow(max(cosine, 1e-9), lightColors[light].w);
  return vec4(way, share);
}

void main() {
  vec4 color = surfaceColor();
  vec3 toEye = normalize(eye.xyz == vec3(0.0) ? -vPoint : eye.xyz);
  vec3 facet = normalize(cross(normalize(dFdx(vPoint)), normalize(dFdy(vPoint))));
  vec3 normal = facet;
  float curvature = 0.0;
#ifdef NORMALS
  normal = normalize(vNormal) * (dot(vNormal, facet) < 0.0 ? -1.0 : 1.0);
  vec3 change = max(abs(dFdx(vNormal)), abs(dFdy(vNormal)));
  curvature = max(change.x, max(change.y, change.z));
#endif
#ifdef SEE_THROUGH
  if (side * vHandedness * (gl_FrontFacing ? 1.0 : -1.0) < 0.0 || color.a < 0.002) discard;
#endif
  vec3 sum = color.rgb;
#ifndef UNLIT
  float body = 1.0 - glass * dot(sqrt(clamp(color.rgb, 0.0, 1.0)), vec3(1.0 / 3.0));
  color.rgb *= body;
  sum = ambientPart(color.rgb, normal, toEye, curvature);
  float arriving = 0.0, blocked = 0.0;
  for (int light = 0; light < LIGHTS; light++) {
    vec4 way = aim(light);
    float facing = dot(normal, way.xyz);
    if (facing <= 0.0 || (int(lightSheets[light].z) & unlitBy) != 0) continue;
    bool casts = lightSheets[light].y > 0.0;
    vec3 lit = casts && isShadowed ? litShare(light, facet, way.xyz) : vec3(1.0);
    float strength = casts ? facing * way.w * dot(lightColors[light].rgb, vec3(1.0)) : 0.0;
    arriving += strength;
    blocked += strength * (1.0 - dot(lit, vec3(1.0 / 3.0)));
    sum += directPart(color.rgb, normal, toEye, way.xyz) * lightColors[light].rgb * way.w * lit;
  }
#ifdef SHADOW_ONLY
  pixel = encode(vec3(0.0), color.a * blocked / max(arriving, 1e-30));
  return;
#endif
#endif
  sum += emissive;
#ifndef UNLIT
  if (glass > 0.0) {
    float rim = mix(body, 1.0, 0.8 * pow(clamp(1.0 - dot(normal, toEye), 0.0, 1.0), 3.0));
    float opacity = min(1.0, max(max(rim, sum.r), max(sum.g, sum.b)));
    sum /= opacity;
    color.a *= opacity;
  }
#endif
  float depth = eye.w - vPoint.z;
  if (haze.w == 1.0) sum = mix(sum, haze.rgb, 1.0 - exp(-depth / toEye.z / hazeRange.y));
  if (haze.w == 2.0) sum = mix(sum, haze.rgb, clamp((depth - hazeRange.x) / hazeRange.y, 0.0, 1.0));
  pixel = encode(sum, color.a);
}`;

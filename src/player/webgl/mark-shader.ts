// Draws lines and dots. Each segment is a quad on screen, in which a pixel's distance from the segment gives its
// coverage. Neighbours part along the bisector of their joint, so that no pixel of a line is blended twice.
import { ENCODE, PROJECT } from './shader-parts.ts';

/** The most lengths that a pattern of dashes can have. */
export const MOST_DASHES = 16;

export const MARK_VERTEX = /* glsl */ `
${PROJECT}
uniform vec4 paint;
uniform float width;
/** The view's left, bottom, width and height in pixels. */
uniform vec4 pixels;
in vec2 position;
/** Four points in a row, each with its size, which is negative for a gap. */
in vec4 before, start, end, after;
in vec4 startTint, endTint;
#ifdef DASHES
in float travelled;
#endif
flat out vec4 vEnds, vCuts, vStartColor, vEndColor;
flat out vec2 vWidthAndTravel;

vec4 clipOf(vec4 point) {
  return project((toView * vec4(point.xyz, 1.0)).xyz, lifting.z > 0.0 ? 0.75 * width * start.w + 1.0 : 0.0);
}

vec2 pixelOf(vec4 clip) {
  return pixels.xy + (clip.xy / clip.w * 0.5 + 0.5) * pixels.zw;
}

vec2 unit(vec2 way) {
  return dot(way, way) > 1e-10 ? normalize(way) : vec2(0.0);
}

/** Points past a joint, into the neighbour's share. It is 0 where there is no neighbour. */
vec2 cutAt(vec2 joint, vec2 outward, vec4 neighbour) {
  vec4 clip = clipOf(neighbour);
  vec2 onward = unit(pixelOf(clip) - joint);
  return neighbour.w < 0.0 || clip.w <= 0.0 || onward == vec2(0.0) ? vec2(0.0) : outward + onward;
}

void main() {
  vec4 a = clipOf(start), b = a;
  vStartColor = vEndColor = paint * startTint;
  bool isGap = start.w <= 0.0;
#ifndef DOTS
  b = clipOf(end);
  vEndColor = paint * endTint;
  isGap = isGap || end.w < 0.0;
#endif
  vec2 inside = vec2(a.z + a.w, b.z + b.w);
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (isGap || max(inside.x, inside.y) <= 0.0) return;
  if (inside.x < 0.0) a = mix(a, b, 1.0001 * inside.x / (inside.x - inside.y));
  else if (inside.y < 0.0) b = mix(b, a, 1.0001 * inside.y / (inside.y - inside.x));
  vEnds = vec4(pixelOf(a), pixelOf(b));
  vec2 along = unit(vEnds.zw - vEnds.xy);
  vCuts = vec4(0.0);
#ifndef DOTS
  vCuts = vec4(cutAt(vEnds.xy, -along, before), cutAt(vEnds.zw, along, after));
  if (along == vec2(0.0) && max(before.w, after.w) > 0.0) return;
#endif
  if (along == vec2(0.0)) along = vec2(1.0, 0.0);
  vWidthAndTravel = vec2(width * start.w, 0.0);
#ifdef DASHES
  vWidthAndTravel.y = travelled;
#endif
  vec4 own = position.x < 0.0 ? a : b;
  vec2 reach = (0.5 * vWidthAndTravel.x + 1.0) * (position.x * along + position.y * vec2(-along.y, along.x));
  gl_Position = vec4(own.xy / own.w + 2.0 * reach / pixels.zw, own.z / own.w, 1.0);
}`;

export const MARK_FRAGMENT = /* glsl */ `
${ENCODE}
/** Only pixels whose opacity is in this range are drawn. */
uniform vec2 opacities;
uniform float dashes[${MOST_DASHES}];
uniform float dashPeriod;
flat in vec4 vEnds, vCuts, vStartColor, vEndColor;
flat in vec2 vWidthAndTravel;
out vec4 pixel;

/** How far a place along a line is from the nearest dash. */
float fromDash(float travel) {
  float at = mod(travel, dashPeriod), nearest = dashPeriod - at;
  for (int i = 0; i < ${MOST_DASHES}; i += 2) {
    nearest = min(nearest, max(0.0, max(-at, at - dashes[i])));
    at -= dashes[i] + dashes[i + 1];
  }
  return nearest;
}

void main() {
  vec2 offset = gl_FragCoord.xy - vEnds.xy, way = vEnds.zw - vEnds.xy;
  if (dot(offset, vCuts.xy) > 0.0 || dot(gl_FragCoord.xy - vEnds.zw, vCuts.zw) > 0.0) discard;
  float share = clamp(dot(offset, way) / max(dot(way, way), 1e-12), 0.0, 1.0);
  float away = length(offset - share * way), radius = 0.5 * vWidthAndTravel.x;
#ifdef DASHES
  away = length(vec2(away, fromDash(vWidthAndTravel.y + share * length(way))));
#endif
  float coverage = max(0.0, min(away + radius, 0.5) - max(away - radius, -0.5));
#ifdef DOTS
  coverage *= min(1.0, 1.57 * radius);
#endif
  vec4 color = mix(vStartColor, vEndColor, share);
  float alpha = coverage * color.a;
  if (alpha < opacities.x || alpha >= opacities.y) discard;
  pixel = encode(color.rgb, alpha);
}`;

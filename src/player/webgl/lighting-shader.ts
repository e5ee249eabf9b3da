// The lighting of kernel/shading, in GLSL. A test holds the two together.

/** The depth in view space out to which the first of a sun's two sheets serves. */
export const NEAR_CASCADE = 1.4;

/** How much of a light gets past the casters. */
export const SHADOWS = /* glsl */ `
#if SHEETS > 0
uniform highp sampler2DShadow atlas;
uniform mat4 sheetMatrices[SHEETS];
/** Each sheet's corner and side in the atlas, and the length of a texel at distance 1. */
uniform vec4 sheetPlaces[SHEETS];
#ifdef TINTS
/** What see-through casters leave of the light, and the depths of the nearest of them. */
uniform sampler2D tints;
uniform highp sampler2DShadow tintAtlas;
#endif

vec3 litShare(int light, vec3 facet, vec3 toLight) {
  int sheet = int(lightSheets[light].x);
  if (lightSheets[light].y == 2.0) sheet += int(-vPoint.z > ${NEAR_CASCADE});
  if (lightSheets[light].y == 6.0) {
    vec3 along = abs(toLight);
    int axis = along.x > max(along.y, along.z) ? 0 : along.y > along.z ? 1 : 2;
    sheet += 2 * axis + int(toLight[axis] > 0.0);
  }
  vec4 place = sheetPlaces[sheet];
  float texel = place.w * abs((sheetMatrices[sheet] * vec4(vPoint, 1.0)).w);
  float facing = dot(facet, toLight);
  vec3 clear = facet * sign(facing) * (0.4 + 2.2 * sqrt(max(0.0, 1.0 - facing * facing))) + 0.5 * toLight;
  vec4 clip = sheetMatrices[sheet] * vec4(vPoint + texel * clear, 1.0);
  vec3 at = clip.xyz / clip.w * 0.5 + 0.5;
  if (clip.w <= 0.0 || max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.4975) return vec3(1.0);
  at = vec3(place.xy + place.z * at.xy, min(at.z, 0.99999));
  vec2 stride = 1.0 / vec2(textureSize(atlas, 0));
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 9; i++) {
    vec3 tap = at + vec3(vec2(i % 3 - 1, i / 3 - 1) * stride, 0.0);
    vec3 share = vec3(textureLod(atlas, tap, 0.0));
#ifdef TINTS
    share *= mix(textureLod(tints, tap.xy, 0.0).rgb, vec3(1.0), textureLod(tintAtlas, tap, 0.0));
#endif
    sum += share;
  }
  return sum / 9.0;
}
#else
vec3 litShare(int light, vec3 facet, vec3 toLight) { return vec3(1.0); }
#endif`;

/** glTF's model, with the energy that single scattering loses put back. */
export const METAL_ROUGHNESS = /* glsl */ `
uniform vec2 finish;
uniform float energyCurves[15];
uniform vec3 sky;
float width, lost;

float energy(int curve, float cosine) {
  float sum = 0.0;
  for (int i = 0; i < 5; i++) sum = sum * cosine + energyCurves[5 * curve + i];
  return sum;
}

vec3 ambientPart(vec3 color, vec3 normal, vec3 toEye, float curvature) {
  float cosine = max(0.0, dot(normal, toEye));
  float rough = min(1.0, max(finish.x, 0.045) + curvature);
  width = rough * rough * rough * rough;
  lost = energy(1, cosine);
  float entering = energy(0, cosine), mirrored = 1.0;
  if (sky != vec3(0.0)) {
    float height = dot(sky, reflect(-toEye, normal));
    mirrored = 2.2 * smoothstep(0.0, 1.0, (height - 0.15) / (2.2 * rough + 0.2) + 0.5) + 0.9 * height + 1.4;
  }
  vec3 painted = color * entering * (1.0 + 0.3 * dot(sky, normal)) + (1.0 - entering) * (0.5 + 0.5 * mirrored);
  float white = 1.0 / (1.0 + lost), black = energy(2, cosine);
  vec3 metal = (color * (white - black) + black) / (1.0 - (1.0 - white) * (color * 20.0 + 1.0) / 21.0);
  vec3 reflected = skyIn(normal, toEye, finish.x, curvature);
  vec3 underSky = mix(color * entering * skyOn(normal) + (1.0 - entering) * reflected, metal * reflected, finish.y);
  return mix(painted, metal * mirrored, finish.y) * ambient + underSky;
}

vec3 directPart(vec3 color, vec3 normal, vec3 toEye, vec3 toLight) {
  vec3 halfway = normalize(toEye + toLight);
  float facingLight = max(1e-6, dot(normal, toLight)), facingEye = max(0.0, dot(normal, toEye));
  float spread = max(width, 1.0 - dot(normal, halfway) * dot(normal, halfway) * (1.0 - width));
  float masking = facingLight * sqrt(mix(facingEye * facingEye, 1.0, width))
    + facingEye * sqrt(mix(facingLight * facingLight, 1.0, width));
  float coat = width / max(1e-30, 2.0 * spread * spread * masking);
  float fresnel = pow(clamp(1.0 - dot(halfway, toEye), 0.0, 1.0), 5.0);
  vec3 headOn = mix(vec3(0.04), color, finish.y);
  vec3 gloss = coat * mix(headOn, vec3(1.0), fresnel) * (1.0 + headOn * lost);
  return facingLight * (gloss + color * (1.0 - fresnel) * (1.0 - finish.y) * 0.96);
}`;

/** See `Reflectance`. */
export const RENDERMAN = /* glsl */ `
/** The weights of ambient, diffuse and facing light, and whether the colour tints the highlight. */
uniform vec4 weights;
/** Its colour and its exponent. */
uniform vec4 highlight;

vec3 ambientPart(vec3 color, vec3 normal, vec3 toEye, float curvature) {
  float facing = dot(normal, toEye);
  return color * (weights.x * (ambient + skyOn(normal)) + weights.z * (0.2 + 0.8 * facing * facing));
}

vec3 directPart(vec3 color, vec3 normal, vec3 toEye, vec3 toLight) {
  float shine = pow(clamp(dot(normal, normalize(toEye + toLight)), 1e-9, 1.0), highlight.w);
  return color * weights.y * dot(normal, toLight) + shine * highlight.rgb * mix(vec3(1.0), color, weights.w);
}`;

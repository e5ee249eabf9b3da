// A view's environment on the graphics card: its light, and its background. See kernel/shading/surroundings.ts.
import { DataTexture, DataUtils, HalfFloatType, LinearFilter, RepeatWrapping, RGBAFormat, type Texture } from 'three';
import { ATLAS_SIZE, atlasOf, LEVELS } from '../../render/raster/surroundings/levels.ts';
import { axesOf, gainOf, type Surrounding, type Vista } from '../../render/raster/surroundings/lighting.ts';
import { noWiderThan } from '../../render/raster/surroundings/panorama.ts';
import type { ViewSpace } from '../../render/raster/view-space.ts';
import type { Uniforms } from './programs.ts';
import { ENCODE } from './shader-parts.ts';
import type { Store } from './store.ts';

/** What every graphics card can hold. */
const WIDEST_TEXTURE = 4096;
const LARGEST_HALF = 65504;

/** The light that a panorama gives paint, and a coat. */
export const SURROUNDINGS = /* glsl */ `
#ifdef SURROUNDINGS
uniform sampler2D skyAtlas;
uniform mat3 skyAxes;
uniform vec3 skyGain;
uniform int skyChannel;
const vec2 LEVELS[${LEVELS.length}] = vec2[](${LEVELS.map((level) => `vec2(${level})`)});

vec3 skyAlong(vec3 way, int level) {
  way *= skyAxes;
  vec2 place = way.xz + max(0.0, -way.y) * (2.0 * step(0.0, way.xz) - 1.0);
  place = 0.5 + 0.5 * place / dot(abs(way), vec3(1.0));
  vec2 texel = place * LEVELS[level].x + vec2(0.5, 0.5 + LEVELS[level].y);
  return (skyChannel & unlitBy) != 0 ? vec3(0.0) : skyGain * textureLod(skyAtlas, texel / vec2(${ATLAS_SIZE}), 0.0).rgb;
}

vec3 skyOn(vec3 normal) { return skyAlong(normal, ${LEVELS.length - 1}); }

vec3 skyIn(vec3 normal, vec3 toEye, float roughness, float curvature) {
  float width = min(1.0, roughness * roughness + 0.5 * curvature);
  vec3 way = mix(normal, reflect(-toEye, normal), (1.0 - width) * (sqrt(1.0 - width) + width));
  float level = (2.0 * sqrt(width) - width) * ${LEVELS.length - 1}.0;
  int finer = min(int(level), ${LEVELS.length - 2});
  return mix(skyAlong(way, finer), skyAlong(way, finer + 1), level - float(finer));
}
#else
vec3 skyOn(vec3 normal) { return vec3(0.0); }
vec3 skyIn(vec3 normal, vec3 toEye, float roughness, float curvature) { return vec3(0.0); }
#endif`;

export const VISTA_FRAGMENT = /* glsl */ `
${ENCODE}
uniform sampler2D picture;
uniform mat3 rays;
uniform vec3 gain;
uniform vec2 size;
in vec2 vUv;
out vec4 pixel;
void main() {
  vec3 way = rays * vec3(1.0, size * vec2(vUv.x, 1.0 - vUv.y));
  vec2 place = vec2(atan(way.z, way.x) / 2.0, atan(length(way.xz), way.y)) / ${Math.PI} + vec2(0.5, 0.0);
  pixel = encode(gain * textureLod(picture, place, 0.0).rgb, 1.0);
}`;

/** Half floats, as those can be filtered everywhere. */
function textureOf(store: Store, floats: Float32Array, [width, height]: readonly number[]): Texture {
  return store.get(floats, undefined, () => {
    const stride = floats.length / (width * height);
    const halves = new Uint16Array(4 * width * height);
    for (let texel = 0; texel < width * height; texel++) {
      for (let k = 0; k < 3; k++)
        halves[4 * texel + k] = DataUtils.toHalfFloat(Math.min(LARGEST_HALF, floats[stride * texel + k]));
    }
    const filtered = { wrapS: RepeatWrapping, magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true };
    return Object.assign(new DataTexture(halves, width, height, RGBAFormat, HalfFloatType), filtered);
  });
}

export function skyUniforms(store: Store, sky: Surrounding, space: ViewSpace): Uniforms {
  return {
    skyAtlas: textureOf(store, atlasOf(sky.environment.map), ATLAS_SIZE),
    skyAxes: axesOf(sky, space).flat(),
    skyGain: gainOf(sky),
    skyChannel: sky.channel ?? 0,
  };
}

export function vistaUniforms(store: Store, vista: Vista, space: ViewSpace): Uniforms {
  const { pixels, width, height } = noWiderThan(vista.map, WIDEST_TEXTURE);
  const picture = textureOf(store, pixels, [width, height]);
  return { picture, rays: vista.rays.flat(), gain: vista.gain, size: space.rect.slice(2) };
}

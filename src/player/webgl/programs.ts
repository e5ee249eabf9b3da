// three.js materials for Kinora's own shaders. One serves every draw with the same switches, so each draw sets its
// uniforms just before it is made.
import {
  type BufferGeometry,
  Camera,
  CustomBlending,
  DoubleSide,
  GLSL3,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RawShaderMaterial,
  Scene,
  SrcColorFactor,
  type WebGLRenderer,
  ZeroFactor,
} from 'three';
import { MARK_FRAGMENT, MARK_VERTEX } from './mark-shader.ts';
import { CASTER_FRAGMENT, SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.ts';
import { VISTA_FRAGMENT } from './surroundings.ts';

const SHEET_VERTEX = /* glsl */ `
in vec2 position;
out vec2 vUv;
void main() {
  vUv = position * 0.5 + 0.5;
  gl_Position = vec4(position, 0.0, 1.0);
}`;

const SHEET_FRAGMENT = /* glsl */ `
uniform sampler2D picture;
uniform vec4 paint;
in vec2 vUv;
out vec4 pixel;
void main() {
  pixel = paint;
#ifdef TEXTURE
  pixel *= texture(picture, vUv);
#endif
}`;

const SHADERS = {
  surface: [SURFACE_VERTEX, SURFACE_FRAGMENT],
  caster: [SURFACE_VERTEX, CASTER_FRAGMENT],
  /** Multiplies what is there. */
  tint: [SURFACE_VERTEX, CASTER_FRAGMENT],
  mark: [MARK_VERTEX, MARK_FRAGMENT],
  /** Covers the viewport with a colour or a picture. */
  sheet: [SHEET_VERTEX, SHEET_FRAGMENT],
  vista: [SHEET_VERTEX, VISTA_FRAGMENT],
} as const;

export type Uniforms = Readonly<Record<string, unknown>>;

export interface Draw {
  readonly shader: keyof typeof SHADERS;
  readonly switches: Readonly<Record<string, number | boolean>>;
  readonly geometry: BufferGeometry;
  readonly uniforms: Uniforms;
  readonly writesDepth: boolean;
  /** It is summed with what is below, and not laid over it. */
  readonly adds?: boolean;
}

export class Programs {
  readonly #renderer: WebGLRenderer;
  readonly #materials = new Map<string, RawShaderMaterial>();
  readonly #scene = new Scene();
  readonly #camera = new Camera();
  readonly #meshes: Mesh[] = [];

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#scene.matrixWorldAutoUpdate = false;
  }

  /** Makes draws in order, into the renderer's present target. `shared` are uniforms that they all have. */
  run(draws: readonly Draw[], shared: Uniforms = {}): void {
    if (draws.length === 0) return;
    const used = new Set<RawShaderMaterial>();
    this.#scene.children = draws.map((draw, index) => {
      const material = this.#materialOf(draw);
      // All must have their names before three.js first looks the material over.
      if (!used.has(material)) assign(material, { ...shared, ...draw.uniforms });
      used.add(material);
      this.#meshes[index] ??= Object.assign(new Mesh(draw.geometry, material), { frustumCulled: false });
      const onBeforeRender = (): void => assign(material, draw.uniforms);
      return Object.assign(this.#meshes[index], { geometry: draw.geometry, material, onBeforeRender });
    });
    this.#renderer.render(this.#scene, this.#camera);
  }

  #materialOf({ shader, switches, writesDepth, adds }: Draw): RawShaderMaterial {
    const key = `${shader} ${Object.values(switches)} ${writesDepth} ${adds}`;
    let material = this.#materials.get(key);
    if (!material) {
      material = new RawShaderMaterial({
        glslVersion: GLSL3,
        defines: switches,
        vertexShader: `precision highp float;\n${SHADERS[shader][0]}`,
        fragmentShader: `precision highp float;\nprecision highp int;\n${SHADERS[shader][1]}`,
        side: DoubleSide,
        depthTest: shader !== 'sheet' && shader !== 'vista',
        depthWrite: writesDepth,
        colorWrite: shader !== 'caster',
        // Blending without `transparent` keeps the draws in one list, in their order.
        blending: CustomBlending,
        blendSrc: shader === 'tint' ? ZeroFactor : OneFactor,
        blendDst: shader === 'tint' ? SrcColorFactor : adds ? OneFactor : OneMinusSrcAlphaFactor,
      });
      this.#materials.set(key, material);
    }
    return material;
  }
}

function assign(material: RawShaderMaterial, uniforms: Uniforms): void {
  for (const name in uniforms) {
    material.uniforms[name] ??= { value: undefined };
    material.uniforms[name].value = uniforms[name];
  }
  material.uniformsNeedUpdate = true;
}

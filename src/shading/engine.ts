// Joins the compiler to what runs its code. Every program carries the engine, which is how renderers come by it.
import type { Item, Material, View } from '../scene/frame.ts';
import type { BoundShader, Programs, ShadingEngine } from '../scene/shaders.ts';
import { compileShader } from './compile/shader.ts';
import { isSpatial } from './compile/values.ts';
import { displace } from './displace/displace.ts';
import { INTERNAL_SHADERS } from './library/internal.ts';
import { SHADER_LIMITS } from './limits.ts';
import { type Code, codeOf, type Program } from './program.ts';
import { CameraSpaces } from './run/spaces.ts';
import { Shading } from './run/view-shading.ts';
import { FrameShaders } from './stand-ins.ts';

const internals = new Map<string, Program>();

const standIns = new FrameShaders((name, isTextured) => {
  const text = `${isTextured ? '#define TEXTURED' : ''}\n${INTERNAL_SHADERS[name]}`;
  const outputs = name === 'admission' ? (['P', 'I', 'N', 'Ng'] as const) : undefined;
  if (!internals.has(text)) internals.set(text, programOf(compileShader({ file: name, text }, name, outputs)));
  return internals.get(text) as Program;
});

/** The power of N·H in a shader's sharpest highlight, if that is all the detail that it has. */
function sharpnessOf(shader: BoundShader): number | undefined {
  const { highlights, parameters } = codeOf(shader);
  const roughnesses = highlights?.map((it) =>
    typeof it === 'number' ? it : Number((shader.values[it] ?? parameters.get(it)?.usual)?.[0]),
  );
  const sharpness = roughnesses && 8 / Math.max(1e-4, Math.min(1, ...roughnesses));
  return Number.isNaN(sharpness) ? undefined : sharpness;
}

/** Whether a shader needs to know where on its item a point is. */
function isPlaced(shader: BoundShader): boolean {
  const { kind, needs, parameters } = codeOf(shader);
  const hasPoints = [...parameters.values()].some(({ type }) => isSpatial(type));
  return needs.has('parameters') || (kind !== 'light' && (needs.has('spaces') || hasPoints));
}

function completed(item: Item, { lights, camera }: View): Item {
  const { material, geometry } = item;
  const given = material.programs;
  if ((geometry.kind !== 'mesh' && geometry.kind !== 'solid') || material.shadowOnly)
    return given ? { ...item, material: { ...material, programs: undefined } } : item;
  const isShone = lights.some(({ shader, channel = 0 }) => shader && !(channel & (material.unlitBy ?? 0)));
  if (!given?.surface && !given?.atmosphere && (!isShone || material.unlit)) return item;
  const surface = given?.surface ?? standIns.surface(material);
  const atmosphere = given?.atmosphere ?? (material.haze && standIns.atmosphere(material.haze, camera.unit ?? 1));
  const beneath = (surface.strength ?? 1) < 1 ? standIns.surface(material) : undefined;
  const running = [surface, beneath, atmosphere, ...(isShone ? lights.map(({ shader }) => shader) : [])];
  const isPlain = !(geometry.kind === 'mesh' && geometry.variables) && !running.some((it) => it && isPlaced(it));
  const sharpness = isPlain && !isShone && !given?.atmosphere && !beneath ? sharpnessOf(surface) : undefined;
  const programs: Programs = { ...given, surface, beneath, atmosphere, isPlain, sharpness };
  return { ...item, material: { ...material, programs } satisfies Material };
}

export const ENGINE = {
  begin: (view, setup): Shading => new Shading(view, setup, standIns),

  prepare(view, size, warn, mostTriangles: number = SHADER_LIMITS.dicedTriangles): View {
    const { toWorld } = new CameraSpaces(view.camera, size);
    const shading = new Shading(view, { toWorld, size, background: [0, 0, 0] }, standIns);
    const displaced = displace(view.items, shading, mostTriangles, () =>
      warn(
        `Displacement is diced coarsely, to stay within ${mostTriangles.toLocaleString('en')} triangles.`,
        'Raise its shading rate, displace less of the picture, or use a smaller --size.',
      ),
    );
    const items = displaced.map((item) => completed(item, view));
    const runs = view.imager || items.some(({ material }) => material.programs?.surface);
    return { ...view, items, shading: runs ? ENGINE : undefined };
  },
} satisfies ShadingEngine;

export function programOf(code: Code): Program {
  const { kind, name, setsOpacity } = code;
  const hidden = { code, module: new WebAssembly.Module(code.wasm), engine: ENGINE };
  const properties = Object.entries(hidden).map(([key, value]) => [key, { value }]);
  return Object.defineProperties({ kind, name, setsOpacity }, Object.fromEntries(properties)) as Program;
}

// Each parser that is fuzzed. They load on first use.
import type { Target } from '../target.ts';

export const TARGETS: Readonly<Record<string, () => Promise<Target>>> = {
  story: async () => (await import('./story.ts')).story,
  rib: async () => (await import('./rib.ts')).text,
  'rib-binary': async () => (await import('./rib.ts')).binary,
  template: async () => (await import('./rib.ts')).template,
  shader: async () => (await import('./shader.ts')).shader,
  csv: async () => (await import('./data.ts')).csv,
  json: async () => (await import('./data.ts')).json,
  npy: async () => (await import('./data.ts')).npy,
  xyz: async () => (await import('./data.ts')).xyz,
  curve: async () => (await import('./data.ts')).curve,
  survey: async () => (await import('./people.ts')).survey,
  condition: async () => (await import('./people.ts')).condition,
  obj: async () => (await import('./models.ts')).obj,
  mtl: async () => (await import('./models.ts')).mtl,
  stl: async () => (await import('./models.ts')).stl,
  ply: async () => (await import('./models.ts')).ply,
  bvh: async () => (await import('./models.ts')).bvh,
  gltf: async () => (await import('./gltf.ts')).gltf,
  glb: async () => (await import('./gltf.ts')).glb,
  hdr: async () => (await import('./media.ts')).hdr,
  wav: async () => (await import('./media.ts')).wav,
  markup: async () => (await import('./media.ts')).markup,
  recording: async () => (await import('./stored.ts')).recording,
  procedure: async () => (await import('./stored.ts')).procedure,
};
